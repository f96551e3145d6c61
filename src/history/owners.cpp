#include "history/owners.h"

#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::history {
namespace {

/// As in .gitignore, a pattern with no slash before its end matches at any depth.
std::string globOfOwnerPattern(std::string_view pattern) {
  if (pattern.ends_with('/')) {
    pattern.remove_suffix(1);
  }
  if (pattern.starts_with('/')) {
    return std::string(pattern.substr(1));
  }
  return hasSubstring(pattern, "/") ? std::string(pattern) : "**/" + std::string(pattern);
}

std::vector<std::string> wordsBeforeComment(std::string_view line) {
  const std::string spaced = replaceAll(line, "\t", " ");
  std::vector<std::string> words;
  for (const std::string_view word : split(spaced, ' ')) {
    if (word.starts_with('#')) {
      break;
    }
    if (!word.empty()) {
      words.emplace_back(word);
    }
  }
  return words;
}

std::vector<project::Owner> readCodeOwners(std::string_view text) {
  std::vector<project::Owner> rules;
  std::string ofSection;
  for (std::string_view line : splitLines(text)) {
    line = trim(line);
    // GitLab's "[Section] @owner" gives the owners of the patterns under it that name none.
    if (line.starts_with('[') || line.starts_with("^[")) {
      ofSection = join(wordsBeforeComment(line.substr(line.rfind(']') + 1)), " ");
      continue;
    }
    std::vector<std::string> words = wordsBeforeComment(line);
    if (words.empty()) {
      continue;
    }
    // Gitea's patterns are regular expressions, mostly a folder and ".*".
    const std::string glob =
        globOfOwnerPattern(words.front() == ".*" ? "*" : replaceAll(words.front(), "/.*", "/**"));
    words.erase(words.begin());
    rules.push_back({.operators = glob, .name = words.empty() ? ofSection : join(words, " ")});
  }
  return rules;
}

/// The pattern names the folder, one above it, or every file in it.
bool coversFolder(const std::string& glob, const std::string& folder) {
  if (glob.ends_with("*") && matchesGlob(glob, paths::join(folder, "-"))) {
    return true;
  }
  for (std::string path = folder; path != "." && path != "/"; path = paths::parent(path)) {
    if (matchesGlob(glob, path)) {
      return true;
    }
  }
  return false;
}

}  // namespace

Owners::Owners(const project::FileSource& files, const project::Settings& settings) {
  for (const char* folder : {".gitcode", ".gitee", ".github", ".gitlab", ".gitea", ".", "docs"}) {
    if (const Result<std::string> text = files.text(paths::join(folder, "CODEOWNERS"))) {
      rules_ = readCodeOwners(*text);
      break;
    }
  }
  rules_.insert(rules_.end(), settings.owners.begin(), settings.owners.end());
}

std::string Owners::of(const std::string& operatorPath) const {
  for (auto rule = rules_.rbegin(); rule != rules_.rend(); ++rule) {
    if (coversFolder(rule->operators, operatorPath)) {
      return rule->name;
    }
  }
  return "";
}

}  // namespace ascdrift::history
