ascdrift_tests(diff USES design diff extract)
