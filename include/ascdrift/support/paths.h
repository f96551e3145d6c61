#pragma once

#include <string>
#include <string_view>

/// Paths as text, with `/` between parts. The root is ".".
namespace ascdrift::paths {

/// Joins and resolves `.` and `..`; a result that leaves the root starts with "..".
std::string join(std::string_view folder, std::string_view path);
std::string normalize(std::string_view path);
std::string parent(std::string_view path);
std::string_view baseName(std::string_view path);
/// The base name without its extension.
std::string_view stem(std::string_view path);
/// With its dot and in lower case, or empty.
std::string extension(std::string_view path);
/// True for the folder itself too.
bool isWithin(std::string_view path, std::string_view folder);
/// `path` must be within `folder`.
std::string relativeTo(std::string_view path, std::string_view folder);
bool hasPart(std::string_view path, std::string_view part);

}  // namespace ascdrift::paths
