ascdrift_module(expr USES support catalog LIBRARIES Boost::headers yaml-cpp z3)
