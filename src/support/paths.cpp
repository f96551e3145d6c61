#include "ascdrift/support/paths.h"

#include "ascdrift/support/strings.h"

namespace ascdrift::paths {

std::string join(std::string_view folder, std::string_view path) {
  if (path.starts_with('/') || folder.empty()) {
    return normalize(path);
  }
  return normalize(std::string(folder).append("/").append(path));
}

std::string normalize(std::string_view path) {
  const bool absolute = path.starts_with('/');
  std::vector<std::string_view> parts;
  for (const std::string_view part : split(path, '/')) {
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (!part.empty() && part != "." && (part != ".." || !absolute)) {
      parts.push_back(part);
    }
  }
  std::string normal;
  for (const std::string_view part : parts) {
    normal.append(absolute || !normal.empty() ? "/" : "").append(part);
  }
  if (normal.empty()) {
    return absolute ? "/" : ".";
  }
  return normal;
}

std::string parent(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) {
    return ".";
  }
  return std::string(path.substr(0, std::max<std::size_t>(slash, 1)));
}

std::string_view baseName(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view stem(std::string_view path) {
  const std::string_view name = baseName(path);
  const std::size_t dot = name.rfind('.');
  return dot == 0 ? name : name.substr(0, dot);
}

std::string extension(std::string_view path) {
  return toLower(baseName(path).substr(stem(path).size()));
}

bool isWithin(std::string_view path, std::string_view folder) {
  if (folder == "." || folder.empty()) {
    return path != ".." && !path.starts_with("../") && !path.starts_with('/');
  }
  return path.starts_with(folder) &&
         (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

std::string relativeTo(std::string_view path, std::string_view folder) {
  if (folder == "." || folder.empty()) {
    return std::string(path);
  }
  if (path.size() == folder.size()) {
    return ".";
  }
  return std::string(path.substr(folder.size() + (folder.ends_with('/') ? 0 : 1)));
}

bool hasPart(std::string_view path, std::string_view part) {
  return contains(split(path, '/'), part);
}

}  // namespace ascdrift::paths
