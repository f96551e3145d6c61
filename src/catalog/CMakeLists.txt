ascdrift_module(catalog USES support LIBRARIES yaml-cpp)
