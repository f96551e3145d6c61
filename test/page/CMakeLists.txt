# Debian's Python packages belong to its own interpreter, whatever else is on the PATH.
find_program(ASCDRIFT_SYSTEM_PYTHON python3 HINTS /usr/bin)

add_test(NAME page
  COMMAND ${ASCDRIFT_SYSTEM_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/page_test.py $<TARGET_FILE:ascdrift>)
set_tests_properties(page PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1200)
