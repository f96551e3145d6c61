ascdrift_module(history
  USES design project report result support
  LIBRARIES nlohmann_json::nlohmann_json)
