ascdrift_tests(project USES project)
