ascdrift_tests(history USES history LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(history_test ascdrift)
