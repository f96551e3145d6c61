ascdrift_tests(graph USES graph LIBRARIES nlohmann_json::nlohmann_json)
