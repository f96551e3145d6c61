ascdrift_module(expr USES support catalog LIBRARIES z3)
