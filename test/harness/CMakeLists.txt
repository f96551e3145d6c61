add_library(ascdrift_harness STATIC)
ascdrift_add_sources(ascdrift_harness)
target_include_directories(ascdrift_harness PUBLIC
  ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/test)
target_compile_definitions(ascdrift_harness PRIVATE
  ASCDRIFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ASCDRIFT_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(ascdrift_harness PUBLIC ascdrift_support GTest::gmock GTest::gtest)
