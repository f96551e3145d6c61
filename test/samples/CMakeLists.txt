ascdrift_tests(samples LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(samples_test ascdrift)
