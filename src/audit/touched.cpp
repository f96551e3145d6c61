#include "audit/touched.h"

#include <map>
#include <set>

#include "ascdrift/project/discovery.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::audit {
namespace {

using project::FileSource;

/// Every path that follows "include" in the text, live or not: this only chooses what to audit.
std::vector<std::string> includesOf(std::string_view text) {
  constexpr std::string_view kWord = "include";
  std::vector<std::string> found;
  for (std::size_t at = text.find(kWord); at != std::string_view::npos; at = text.find(kWord, at)) {
    at += kWord.size();
    const std::size_t open = text.find_first_not_of(" \t(", at);
    if (open == std::string_view::npos || (text[open] != '"' && text[open] != '<')) {
      continue;
    }
    at = text.find_first_of("\">\n", open + 1);
    found.emplace_back(text.substr(open + 1, at - open - 1));
  }
  return found;
}

struct Inclusion {
  std::string includer;
  std::string spelling;
};

/// Who may include which file, among operators' sources and the headers that they lead to.
class IncludeIndex {
 public:
  IncludeIndex(const std::vector<project::Operator>& operators, const FileSource& files)
      : files_(files) {
    std::vector<std::string> unread;
    for (const project::Operator& op : operators) {
      for (const std::string& source : op.sources) {
        owners_[source] = op.path;
        unread.push_back(source);
      }
    }
    while (!unread.empty()) {
      const std::string path = std::move(unread.back());
      unread.pop_back();
      for (std::string& spelling : includesOf(files.bytes(path).value_or(""))) {
        const std::string name(paths::baseName(spelling));
        if (!byName_.contains(name)) {
          for (const std::string& header : files.findBySuffix(name)) {
            if (owners_.try_emplace(header).second) {
              unread.push_back(header);
            }
          }
        }
        byName_[name].push_back({path, std::move(spelling)});
      }
    }
  }

  /// The files, and all that include them at any remove.
  std::set<std::string> reaching(std::vector<std::string> unvisited) const {
    std::set<std::string> reached(unvisited.begin(), unvisited.end());
    while (!unvisited.empty()) {
      const std::string header = std::move(unvisited.back());
      unvisited.pop_back();
      const auto named = byName_.find(paths::baseName(header));
      if (named == byName_.end()) {
        continue;
      }
      for (const Inclusion& inclusion : named->second) {
        if (mayMean(inclusion, header) && reached.insert(inclusion.includer).second) {
          unvisited.push_back(inclusion.includer);
        }
      }
    }
    return reached;
  }

 private:
  bool mayMean(const Inclusion& inclusion, const std::string& header) const {
    const std::string beside = paths::join(paths::parent(inclusion.includer), inclusion.spelling);
    if (beside == header || files_.kind(beside) == project::FileKind::File) {
      return beside == header;
    }
    // The installed layout leaves folders out, so the spelled ones need only occur.
    const std::string folders = paths::parent(paths::normalize(inclusion.spelling));
    for (const std::string_view folder : split(folders, '/')) {
      if (folder != "." && folder != ".." && !paths::hasPart(header, folder)) {
        return files_.findBySuffix(std::string(paths::baseName(header))).size() <= 1;
      }
    }
    const std::string& owner = owners_.at(inclusion.includer);
    if (folders != "." || owner.empty() || paths::isWithin(header, owner)) {
      return true;
    }
    const std::vector<std::string> namesakes = files_.findBySuffix(inclusion.spelling);
    return std::none_of(namesakes.begin(), namesakes.end(),
                        [&](const std::string& path) { return paths::isWithin(path, owner); });
  }

  const FileSource& files_;
  std::map<std::string, std::string> owners_;
  std::map<std::string, std::vector<Inclusion>, std::less<>> byName_;
};

bool isBuildFile(const std::string& path) {
  const std::string_view name = paths::baseName(path);
  return name == "CMakeLists.txt" || name == "ascendc_config.json" || name.ends_with(".cmake");
}

/// The lines that only one version has, in lower case and without underscores, so that "row_sum"
/// is found in "RowSum".
std::string changedLines(const std::string& path, const FileSource& files,
                         const FileSource& before) {
  const std::string now = files.text(path).value_or("");
  const std::string then = before.text(path).value_or("");
  std::map<std::string_view, int> surplus;
  for (const std::string_view line : splitLines(now)) {
    ++surplus[line];
  }
  for (const std::string_view line : splitLines(then)) {
    --surplus[line];
  }
  std::string changed;
  for (const auto& [line, count] : surplus) {
    changed.append(count != 0 ? line : "").append("\n");
  }
  return toLower(replaceAll(changed, "_", ""));
}

}  // namespace

std::vector<project::Operator> touchedOperators(std::vector<project::Operator> operators,
                                                const std::vector<std::string>& changed,
                                                const FileSource& files, const FileSource* before) {
  std::set<std::string> reached(changed.begin(), changed.end());
  if (std::any_of(changed.begin(), changed.end(), project::isSourceFile)) {
    reached = IncludeIndex(operators, files).reaching(changed);
  }
  std::string buildLines;
  for (const std::string& path : changed) {
    const auto holds = [&](const project::Operator& op) { return paths::isWithin(path, op.path); };
    if (before != nullptr && isBuildFile(path) &&
        std::none_of(operators.begin(), operators.end(), holds)) {
      buildLines += changedLines(path, files, *before);
    }
  }
  const auto anyReached = [&](const std::vector<std::string>& paths) {
    return std::any_of(paths.begin(), paths.end(),
                       [&](const std::string& path) { return reached.contains(path); });
  };
  std::erase_if(operators, [&](const project::Operator& op) {
    const auto isOwn = [&](const std::string& path) { return paths::isWithin(path, op.path); };
    return std::none_of(changed.begin(), changed.end(), isOwn) && !anyReached(op.sources) &&
           !anyReached(op.documents) &&
           !hasSubstring(buildLines, toLower(replaceAll(op.name, "_", "")));
  });
  return operators;
}

}  // namespace ascdrift::audit
