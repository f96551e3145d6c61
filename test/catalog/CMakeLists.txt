ascdrift_tests(catalog USES catalog)
