find_package(CURL REQUIRED)

ascdrift_module(forge
  USES project report result support
  LIBRARIES CURL::libcurl nlohmann_json::nlohmann_json spdlog::spdlog)
