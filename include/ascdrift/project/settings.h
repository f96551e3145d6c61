#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/catalog/rules.h"
#include "ascdrift/project/file_source.h"
#include "ascdrift/project/limits.h"
#include "ascdrift/support/source_range.h"

namespace ascdrift::project {

inline constexpr const char* kSettingsFile = ".ascdrift.yml";

struct DocumentMapping {
  std::string operators;  ///< A glob over operators' paths.
  std::vector<std::string> documents;
};

/// Accepts findings. An empty member restricts nothing. Its faults are reported, not fatal.
struct Waiver {
  std::string rule;
  std::string operators;  ///< A glob over operators' paths.
  std::string subject;
  std::string fingerprint;
  std::string reason;
  std::string expires;  ///< The last day on which it holds: "2027-03-31".
  SourceRange place;
  /// Of a waiver in a comment: the last line of its file that it covers.
  std::uint32_t lastLine = 0;
  std::string unknownKey;
  /// Under `--since`: the only subjects that it may accept.
  std::vector<std::string> subjectsInBase;
};

struct Owner {
  std::string operators;  ///< A glob over operators' paths; the last that matches wins.
  std::string name;
};

/// `.ascdrift.yml`. Paths are relative to the root.
struct Settings {
  std::string rootName;  ///< Names an operator that is the root itself.
  std::vector<std::string> excluded;
  std::vector<std::string> includePaths;
  std::map<std::string, std::string> definitions;
  std::vector<DocumentMapping> documents;
  /// By rule; none switches the rule off.
  std::map<std::string, std::optional<catalog::Severity>> severities;
  std::vector<Waiver> waivers;
  std::vector<std::string> policies;
  std::vector<std::string> vocabularies;
  std::vector<Owner> owners;
  std::int64_t staleAfterDays = 21;
  Limits limits;

  /// Whether a pattern matches the path, or a folder above it.
  bool excludes(std::string_view path) const;
};

std::vector<std::string> ruleIds();

/// The defaults, if the root has no settings.
Result<Settings> loadSettings(const FileSource& files);

}  // namespace ascdrift::project
