ascdrift_module(project USES support catalog LIBRARIES yaml-cpp)
