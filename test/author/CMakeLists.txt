ascdrift_tests(author USES author LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(author_test ascdrift)
