ascdrift_tests(audit USES audit)
