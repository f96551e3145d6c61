ascdrift_tests(design USES design LIBRARIES nlohmann_json::nlohmann_json)
target_compile_definitions(design_test PRIVATE
  ASCDRIFT_DESIGN_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
