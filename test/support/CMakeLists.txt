ascdrift_tests(support USES support LIBRARIES yaml-cpp)
