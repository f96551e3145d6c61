ascdrift_module(project USES support LIBRARIES yaml-cpp)
