pkg_check_modules(CMARK_GFM REQUIRED IMPORTED_TARGET libcmark-gfm)
pkg_check_modules(GUMBO REQUIRED IMPORTED_TARGET gumbo)

ascdrift_module(design USES support expr catalog
  LIBRARIES PkgConfig::CMARK_GFM PkgConfig::GUMBO yaml-cpp nlohmann_json::nlohmann_json)
