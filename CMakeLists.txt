cmake_minimum_required(VERSION 3.25)
project(ascdrift VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Finds where an Ascend C operator and its design document disagree")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

option(ASCDRIFT_TESTS "Build the tests" ON)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Modules)

find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(spdlog REQUIRED)
find_package(tl-expected REQUIRED)
find_package(yaml-cpp REQUIRED)

if(ASCDRIFT_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
endif()

file(GLOB module_lists CONFIGURE_DEPENDS src/*/CMakeLists.txt test/*/CMakeLists.txt)
if(NOT ASCDRIFT_TESTS)
  list(FILTER module_lists INCLUDE REGEX "/src/[^/]+/CMakeLists.txt$")
endif()
foreach(module_list IN LISTS module_lists)
  get_filename_component(folder ${module_list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

include(Packaging)
