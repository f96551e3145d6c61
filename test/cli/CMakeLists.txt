ascdrift_tests(cli LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(cli_test ascdrift)
