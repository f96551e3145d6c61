ascdrift_module(graph USES support expr catalog LIBRARIES Boost::headers nlohmann_json::nlohmann_json)
