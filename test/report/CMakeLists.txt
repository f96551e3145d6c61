pkg_check_modules(cmark_gfm REQUIRED IMPORTED_TARGET libcmark-gfm)

ascdrift_tests(report USES report LIBRARIES nlohmann_json::nlohmann_json PkgConfig::cmark_gfm)
