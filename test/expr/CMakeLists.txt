ascdrift_tests(expr USES expr)
