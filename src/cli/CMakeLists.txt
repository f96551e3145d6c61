find_package(CLI11 REQUIRED)

add_executable(ascdrift)
ascdrift_add_sources(ascdrift)
ascdrift_list_files(commands.inc COMMAND commands/*.cpp)
target_include_directories(ascdrift PRIVATE ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(ascdrift PRIVATE
  ASCDRIFT_VERSION="${PROJECT_VERSION}" ASCDRIFT_DESCRIPTION="${PROJECT_DESCRIPTION}")

# The commands join all the other modules.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src
  ${PROJECT_SOURCE_DIR}/src/*/CMakeLists.txt)
list(REMOVE_ITEM modules cli/CMakeLists.txt)
list(TRANSFORM modules REPLACE "(.*)/CMakeLists.txt" "ascdrift_\\1")
target_link_libraries(ascdrift PRIVATE ${modules} CLI11::CLI11 spdlog::spdlog)

# A fifth of an audit's time is otherwise spent in malloc. The sanitizers bring their own.
if(NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  find_library(MIMALLOC mimalloc REQUIRED)
  target_link_libraries(ascdrift PRIVATE ${MIMALLOC})
endif()
