ascdrift_module(diff USES catalog expr graph project result support LIBRARIES nlohmann_json::nlohmann_json yaml-cpp)
ascdrift_list_files(rule_list.inc ASCDRIFT_RULE skeleton/*.cpp flow/*.cpp detail/*.cpp)
target_include_directories(ascdrift_diff PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
