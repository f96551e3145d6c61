pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

ascdrift_tests(forge USES forge LIBRARIES PkgConfig::httplib nlohmann_json::nlohmann_json)
add_dependencies(forge_test ascdrift)
