#include "extract/frontend/include_search.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "ascdrift/project/kernel_folders.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/resources.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::extract::frontend {
namespace {

std::vector<std::string_view> foldersOf(std::string_view path) {
  std::vector<std::string_view> parts = split(path, '/');
  parts.pop_back();
  std::erase_if(parts, [](std::string_view part) { return part == "." || part == ".."; });
  return parts;
}

bool occursInOrder(const std::vector<std::string_view>& wanted,
                   const std::vector<std::string_view>& parts) {
  auto next = wanted.begin();
  for (const std::string_view part : parts) {
    if (next != wanted.end() && *next == part) {
      ++next;
    }
  }
  return next == wanted.end();
}

std::ptrdiff_t sharedDepth(const std::vector<std::string_view>& left,
                           const std::vector<std::string_view>& right) {
  return std::ranges::mismatch(left, right).in1 - left.begin();
}

/// Tests and stubs keep mock copies of real headers.
bool isMock(const std::vector<std::string_view>& folders, std::ptrdiff_t shared) {
  constexpr std::array<std::string_view, 5> kMockFolders = {"tests", "test", "ut", "stub", "build"};
  return std::any_of(folders.begin() + shared, folders.end(),
                     [&](std::string_view folder) { return contains(kMockFolders, folder); });
}

const std::vector<std::string_view>& toolkitPatterns() {
  static const std::vector<std::string_view> kPatterns = [] {
    std::vector<std::string_view> lines = splitLines(resource("specs/toolkit-headers.txt"));
    std::erase_if(lines, [](std::string_view line) { return line.empty() || line[0] == '#'; });
    return lines;
  }();
  return kPatterns;
}

bool isSurelyToolkits(std::string_view name) {
  // Most patterns differ in their first letter, and every parse asks for every header.
  const auto matches = [&](std::string_view pattern) {
    return name.starts_with(pattern.front()) && matchesGlob(pattern, name);
  };
  return paths::extension(name).empty() || std::ranges::any_of(toolkitPatterns(), matches);
}

}  // namespace

bool isToolkitHeader(std::string_view name) {
  return isSurelyToolkits(name) || contains(toolkitPatterns(), "?" + std::string(name));
}

const std::optional<std::string>& IncludeSearch::find(const std::string& name,
                                                      const std::string& includer) {
  const auto [entry, isNew] = found_.try_emplace({name, paths::parent(includer)});
  if (isNew && !isSurelyToolkits(name)) {
    entry->second = inFolders(name, includer);
    if (!entry->second) {
      entry->second = anywhere(name, includer);
    }
  }
  return entry->second;
}

std::optional<std::string> IncludeSearch::inFolders(const std::string& name,
                                                    const std::string& includer) const {
  std::vector<std::string> folders;
  for (std::string folder = paths::parent(includer);
       folder != operatorFolder_ && paths::isWithin(folder, operatorFolder_);) {
    folder = paths::parent(folder);
    folders.push_back(folder);
  }
  folders.insert(folders.end(), folders_.begin(), folders_.end());
  std::ranges::copy(project::kernelFoldersOf(operatorFolder_), std::back_inserter(folders));
  folders.emplace_back(".");
  for (const std::string& folder : folders) {
    std::string path = paths::join(folder, name);
    if (!path.starts_with("..") && path != includer &&
        files_.kind(path) == project::FileKind::File) {
      return path;
    }
  }
  return std::nullopt;
}

std::optional<std::string> IncludeSearch::anywhere(const std::string& name,
                                                   const std::string& includer) const {
  const std::vector<std::string_view> wanted = foldersOf(name);
  const std::vector<std::string_view> near = foldersOf(includer);
  const std::string_view side = contains(near, "op_host") ? "op_host" : "op_kernel";

  const bool namesOwner = std::ranges::any_of(
      wanted, [](std::string_view folder) { return !folder.starts_with("op_"); });

  using Rank = std::tuple<bool, bool, bool, bool, std::ptrdiff_t, bool, std::ptrdiff_t>;
  std::vector<std::pair<Rank, std::string>> ranked;
  for (const std::string& path : files_.findBySuffix(std::string(paths::baseName(name)))) {
    const std::vector<std::string_view> folders = foldersOf(path);
    const std::ptrdiff_t shared = sharedDepth(folders, near);
    if (path == includer || isMock(folders, shared) || !occursInOrder(wanted, folders)) {
      continue;
    }
    const bool isCommon = std::ranges::any_of(folders, [](std::string_view folder) {
      return folder.ends_with("common") || folder.ends_with("utils") || folder == "include";
    });
    const bool isOwn = paths::isWithin(path, operatorFolder_);
    // Another operator's folder is no likelier for being near, unless the name says which.
    const bool isAtHand = isCommon || shared + 1 >= std::ssize(near);
    ranked.emplace_back(Rank{isOwn, !wanted.empty() || isAtHand, namesOwner || isAtHand,
                             contains(folders, side), shared, isCommon, -std::ssize(folders)},
                        path);
  }
  if (ranked.empty()) {
    return std::nullopt;
  }
  const auto best = std::ranges::max_element(ranked, {}, &std::pair<Rank, std::string>::first);
  const bool isLikely = std::get<0>(best->first) || std::get<1>(best->first);
  if (!isLikely && ranked.size() > 1) {
    return std::nullopt;
  }
  return best->second;
}

}  // namespace ascdrift::extract::frontend
