# Builds specs/, rules/ and the assets/ folders of src/ into a target.
function(ascdrift_embed_resources target)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/specs/* ${PROJECT_SOURCE_DIR}/rules/*)
  file(GLOB assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/src/*/assets/*)
  list(APPEND files ${assets})
  list(SORT files)

  set(data "")
  set(table "")
  set(paths "")
  foreach(file IN LISTS files)
    string(MD5 label ${file})
    string(APPEND data "EMBED(r${label}, \"${PROJECT_SOURCE_DIR}/${file}\")\n")
    string(APPEND table "      {\"${file}\", {r${label}, r${label}_end}},\n")
    list(APPEND paths ${PROJECT_SOURCE_DIR}/${file})
  endforeach()

  set(source ${CMAKE_CURRENT_BINARY_DIR}/resource_table.cpp)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/resource_table.cpp.in ${source} @ONLY)
  set_source_files_properties(${source} PROPERTIES
    OBJECT_DEPENDS "${paths}" SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${source})
endfunction()
