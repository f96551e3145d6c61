# Run as a script: writes OUTPUT with hashes of the sources, which key the cache. Graphs are keyed
# by the extractor's sources alone, so that an upgrade that changes only rules keeps them.
function(hash_folders result)
  set(patterns ${ARGN})
  list(TRANSFORM patterns PREPEND ${SOURCE_DIR}/)
  file(GLOB_RECURSE files RELATIVE ${SOURCE_DIR} ${patterns})
  set(hashes "${LIBRARIES}")
  foreach(file IN LISTS files)
    file(SHA1 ${SOURCE_DIR}/${file} hash)
    string(APPEND hashes "${file}${hash}")
  endforeach()
  string(SHA1 hash "${hashes}")
  set(${result} ${hash} PARENT_SCOPE)
endfunction()

hash_folders(extractor
  src/extract/* src/catalog/* src/expr/* src/support/* src/audit/archive.* src/audit/packing.*
  include/ascdrift/catalog/* include/ascdrift/graph/* specs/apis/* specs/chips.yaml specs/dtypes.yaml
  src/graph/* src/project/file_source.cpp src/project/kernel_folders.cpp specs/layout.yaml
  include/ascdrift/expr/* include/ascdrift/support/* specs/switches.yaml specs/toolkit-headers.txt)
hash_folders(program src/* include/* specs/* rules/*)

file(CONFIGURE OUTPUT ${OUTPUT} CONTENT [[
namespace ascdrift::audit {
extern const char* const kExtractorBuild = "@extractor@";
extern const char* const kProgramBuild = "@program@";
}
]])
