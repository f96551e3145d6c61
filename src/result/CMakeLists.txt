ascdrift_module(result USES support catalog)
