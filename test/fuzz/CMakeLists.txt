# Declared in every build, so that it is linted; built only by scripts/fuzz.
add_executable(fuzz_readers EXCLUDE_FROM_ALL)
ascdrift_add_sources(fuzz_readers)
target_include_directories(fuzz_readers PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz_readers PRIVATE ascdrift_design ascdrift_result)
if(NOT ASCDRIFT_FUZZ)
  return()
endif()

# Two readers are compiled here, since their modules would bring in every rule and Clang.
set(readers audit/baseline.cpp audit/known_findings.cpp diff/evidence/read.cpp
  diff/evidence/table.cpp diff/names.cpp project/file_source.cpp)
list(TRANSFORM readers PREPEND ${PROJECT_SOURCE_DIR}/src/)
target_sources(fuzz_readers PRIVATE ${readers})
target_link_libraries(fuzz_readers PRIVATE nlohmann_json::nlohmann_json yaml-cpp)

foreach(target fuzz_readers ascdrift_design)
  target_compile_options(${target} PRIVATE -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS
    -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
endforeach()
target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer,address,undefined)
