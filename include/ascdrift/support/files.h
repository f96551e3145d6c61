#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "ascdrift/support/result.h"

namespace ascdrift {

inline constexpr std::size_t kDefaultFileLimit = std::size_t{1} << 30;

/// Reads a regular file that the user named. Audited files go through `project::FileSource`.
Result<std::string> readFile(const std::string& path, std::size_t limit = kDefaultFileLimit);

Error tooLarge(const std::string& path, std::size_t size, std::size_t limit);

/// Creates the folders, writes beside the target and renames: readers see all of it or none.
Result<> writeFileAtomically(const std::string& path, std::string_view bytes);

/// As above, without waiting for the disk: for files that can be made again.
Result<> writeCacheFile(const std::string& path, std::string_view bytes);

/// `$ASCDRIFT_CACHE`, else "ascdrift" in the user's cache folder; empty if there is none.
std::string cacheFolder();

/// Empty if the variable is not set.
std::string environment(const char* name);

}  // namespace ascdrift
