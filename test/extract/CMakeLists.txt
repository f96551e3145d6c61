ascdrift_tests(extract USES extract graph project)
target_include_directories(extract_test SYSTEM PRIVATE ${CLANG_INCLUDE_DIR})
