ascdrift_module(report USES support catalog result LIBRARIES nlohmann_json::nlohmann_json)
