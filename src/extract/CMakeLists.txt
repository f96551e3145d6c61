# Clang's own CMake package insists on every tool of the release, so its two libraries are found
# by name.
set(ASCDRIFT_LLVM_ROOT /usr/lib/llvm-19 CACHE PATH "Where LLVM and Clang 19 are installed")
find_path(CLANG_INCLUDE_DIR clang/Sema/Sema.h HINTS ${ASCDRIFT_LLVM_ROOT}/include REQUIRED)
find_library(CLANG_CPP_LIBRARY clang-cpp HINTS ${ASCDRIFT_LLVM_ROOT}/lib REQUIRED)
find_library(LLVM_LIBRARY LLVM HINTS ${ASCDRIFT_LLVM_ROOT}/lib REQUIRED)

ascdrift_module(extract
  USES catalog expr project support
  LIBRARIES ${CLANG_CPP_LIBRARY} ${LLVM_LIBRARY} nlohmann_json::nlohmann_json spdlog::spdlog)
target_include_directories(ascdrift_extract SYSTEM PRIVATE ${CLANG_INCLUDE_DIR})
