include(Resources)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

ascdrift_module(support LIBRARIES PkgConfig::xxhash yaml-cpp)
target_link_libraries(ascdrift_support PUBLIC fmt::fmt tl::expected)
ascdrift_embed_resources(ascdrift_support)
