# How a module and its tests are declared.

add_library(ascdrift_warnings INTERFACE)
target_compile_options(ascdrift_warnings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual
  -Wimplicit-fallthrough -Wno-missing-field-initializers
  # Clang 19 reports a deprecated call inside libstdc++ 12's own std::stable_sort.
  -Wno-deprecated-declarations)

# Adds every .cpp file under the current folder. A unity build compiles each folder as one unit,
# which parses the heavy headers once; file-local names must therefore differ within a folder.
function(ascdrift_add_sources target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/(assets|fixtures)/")
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    get_filename_component(folder ${source} DIRECTORY)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  target_link_libraries(${target} PRIVATE ascdrift_warnings)
endfunction()

# ascdrift_module(NAME [USES module...] [LIBRARIES library...])
function(ascdrift_module name)
  cmake_parse_arguments(arg "" "" "USES;LIBRARIES" ${ARGN})
  list(TRANSFORM arg_USES PREPEND ascdrift_)
  add_library(ascdrift_${name} STATIC)
  ascdrift_add_sources(ascdrift_${name})
  target_include_directories(ascdrift_${name}
    PUBLIC ${PROJECT_SOURCE_DIR}/include
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(ascdrift_${name} PUBLIC ${arg_USES} PRIVATE ${arg_LIBRARIES})
endfunction()

# ascdrift_tests(NAME [USES module...] [LIBRARIES library...]) makes the program NAME_test.
function(ascdrift_tests name)
  cmake_parse_arguments(arg "" "" "USES;LIBRARIES" ${ARGN})
  list(TRANSFORM arg_USES PREPEND ascdrift_)
  add_executable(${name}_test)
  ascdrift_add_sources(${name}_test)
  # Optimising test bodies takes longer than running them.
  target_compile_options(${name}_test PRIVATE -O0)
  target_link_libraries(${name}_test PRIVATE ${arg_USES} ${arg_LIBRARIES} ascdrift_harness)
  set_target_properties(${name}_test PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin)
  add_test(NAME ${name} COMMAND ${name}_test)
  set_tests_properties(${name} PROPERTIES TIMEOUT 1200)
endfunction()

# Writes OUTPUT with a line MACRO(stem) for each file that matches the patterns, so that adding a
# rule or a command is adding a file.
function(ascdrift_list_files output macro)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set(lines "")
  foreach(file IN LISTS files)
    get_filename_component(stem ${file} NAME_WE)
    string(APPEND lines "${macro}(${stem})\n")
  endforeach()
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${output} CONTENT "${lines}")
endfunction()
