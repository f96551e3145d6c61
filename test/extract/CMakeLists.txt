ascdrift_tests(extract USES extract graph project)
