ascdrift_module(author USES catalog expr graph project report result support LIBRARIES yaml-cpp)
