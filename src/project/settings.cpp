#include "ascdrift/project/settings.h"

#include <functional>

#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "ascdrift/support/yaml.h"

namespace ascdrift::project {
namespace {

constexpr std::int64_t kSettingsVersion = 1;

/// Reads one file, and keeps its first fault.
class SettingsReader {
 public:
  explicit SettingsReader(std::string file) : file_(std::move(file)) {}

  Result<Settings> read(const YAML::Node& root) {
    readKeys(root,
             {
                 {"version", [&](const YAML::Node& node) { readVersion(node); }},
                 {"exclude", [&](const YAML::Node& node) { settings_.excluded = pathsOf(node); }},
                 {"include_paths",
                  [&](const YAML::Node& node) { settings_.includePaths = pathsOf(node); }},
                 {"policies", [&](const YAML::Node& node) { settings_.policies = pathsOf(node); }},
                 {"vocabularies",
                  [&](const YAML::Node& node) { settings_.vocabularies = pathsOf(node); }},
                 {"definitions", [&](const YAML::Node& node) { readDefinitions(node); }},
                 {"documents", [&](const YAML::Node& node) { readDocuments(node); }},
                 {"severities", [&](const YAML::Node& node) { readSeverities(node); }},
                 {"waivers", [&](const YAML::Node& node) { readWaivers(node); }},
                 {"owners", [&](const YAML::Node& node) { readOwners(node); }},
                 {"stale_after_days", numberInto(settings_.staleAfterDays)},
                 {"limits", [&](const YAML::Node& node) { readLimits(node); }},
             });
    return fault_ ? Result<Settings>(fail(*fault_)) : std::move(settings_);
  }

 private:
  using Reader = std::function<void(const YAML::Node&)>;

  void reject(const YAML::Node& node, Text cause) {
    if (!fault_) {
      fault_ = Error{std::move(cause), file_, yamlLine(node)};
    }
  }

  void rejectUnknown(const YAML::Node& node, const Text& what,
                     const std::vector<std::string>& known) {
    const std::string& name = node.Scalar();
    if (const auto closest = closestWord(name, known)) {
      reject(node, {fmt::format("unknown {} \"{}\"; did you mean \"{}\"?", what.en, name, *closest),
                    fmt::format("未知的{}“{}”，是否应为“{}”？", what.zh, name, *closest)});
    } else {
      reject(node,
             {fmt::format("unknown {} \"{}\"; it can be: {}", what.en, name, join(known, ", ")),
              fmt::format("未知的{}“{}”，可用的有：{}", what.zh, name, join(known, "、"))});
    }
  }

  void forEachPair(const YAML::Node& map,
                   const std::function<void(const YAML::Node&, const YAML::Node&)>& visit) {
    if (!map.IsMap()) {
      if (!map.IsNull()) {
        reject(map, {"expected `key: value` lines, with an ASCII colon and a space",
                     "此处应为 `键: 值` 形式，冒号须为半角且后跟空格"});
      }
      return;
    }
    std::vector<std::string> seen;
    for (const auto& pair : map) {
      if (contains(seen, pair.first.Scalar())) {
        reject(pair.first, bilingual("\"{}\" is given twice", "“{}”重复出现", pair.first.Scalar()));
      }
      seen.push_back(pair.first.Scalar());
      visit(pair.first, pair.second);
    }
  }

  void readKeys(const YAML::Node& map, const std::map<std::string, Reader>& readers) {
    std::vector<std::string> known;
    known.reserve(readers.size());
    for (const auto& reader : readers) {
      known.push_back(reader.first);
    }
    forEachPair(map, [&](const YAML::Node& key, const YAML::Node& value) {
      if (const auto reader = readers.find(toLower(key.Scalar())); reader != readers.end()) {
        reader->second(value);
      } else {
        rejectUnknown(key, {"key", "键"}, known);
      }
    });
  }

  std::string scalarOf(const YAML::Node& node) {
    if (!node.IsScalar() && !node.IsNull()) {
      reject(node, {"expected a single value", "此处应为单个值"});
    }
    return node.Scalar();
  }

  std::string pathOf(const YAML::Node& node) {
    std::string path = paths::normalize(replaceAll(scalarOf(node), "\\", "/"));
    if (!paths::isWithin(path, ".")) {
      reject(node, bilingual("\"{}\" is outside the root; give a path relative to it",
                             "“{}”在根目录之外，请使用相对于根目录的路径", node.Scalar()));
    }
    return path;
  }

  std::vector<std::string> pathsOf(const YAML::Node& node) {
    std::vector<std::string> found;
    if (node.IsSequence()) {
      for (const auto& item : node) {
        if (!item.IsNull()) {
          found.push_back(pathOf(item));
        }
      }
    } else if (!node.IsNull()) {
      found.push_back(pathOf(node));
    }
    return found;
  }

  Reader numberInto(std::int64_t& target) {
    return [this, &target](const YAML::Node& node) {
      constexpr std::int64_t kLargest = std::int64_t{1} << 40;
      target = parseInteger(scalarOf(node)).value_or(0);
      if (target < 1 || target > kLargest) {
        reject(node,
               bilingual("\"{}\" is not a positive whole number", "“{}”不是正整数", node.Scalar()));
      }
    };
  }

  void readVersion(const YAML::Node& node) {
    if (parseInteger(scalarOf(node)) != kSettingsVersion) {
      reject(node, bilingual("has version \"{}\", and this ascdrift reads version {}",
                             "版本为“{}”，而当前 ascdrift 只能读取版本 {}", node.Scalar(),
                             kSettingsVersion));
    }
  }

  void readDefinitions(const YAML::Node& map) {
    forEachPair(map, [&](const YAML::Node& name, const YAML::Node& value) {
      settings_.definitions[scalarOf(name)] = value.IsNull() ? "1" : scalarOf(value);
    });
  }

  void readDocuments(const YAML::Node& map) {
    forEachPair(map, [&](const YAML::Node& operators, const YAML::Node& documents) {
      settings_.documents.push_back({pathOf(operators), pathsOf(documents)});
    });
  }

  void readOwners(const YAML::Node& map) {
    forEachPair(map, [&](const YAML::Node& operators, const YAML::Node& name) {
      settings_.owners.push_back({pathOf(operators), scalarOf(name)});
    });
  }

  void readSeverities(const YAML::Node& map) {
    forEachPair(map, [&](const YAML::Node& rule, const YAML::Node& value) {
      const std::string severity = toLower(scalarOf(value));
      if (catalog::findRule(toLower(rule.Scalar())) == nullptr) {
        rejectUnknown(rule, {"rule", "规则"}, ruleIds());
      } else if (severity != "off" && !catalog::parseSeverity(severity)) {
        rejectUnknown(value, {"severity", "级别"}, {"error", "warning", "note", "off"});
      }
      settings_.severities[toLower(rule.Scalar())] = catalog::parseSeverity(severity);
    });
  }

  void readWaivers(const YAML::Node& list) {
    if (!list.IsSequence()) {
      if (!list.IsNull()) {
        reject(list, {"expected a list of waivers, each starting with `- `",
                      "此处应为豁免列表，每项以 `- ` 开头"});
      }
      return;
    }
    for (const auto& item : list) {
      Waiver waiver{.place = atLine(file_, yamlLine(item))};
      const std::map<std::string, std::string*> members = {
          {"rule", &waiver.rule},       {"operator", &waiver.operators},
          {"subject", &waiver.subject}, {"fingerprint", &waiver.fingerprint},
          {"reason", &waiver.reason},   {"expires", &waiver.expires}};
      forEachPair(item, [&](const YAML::Node& key, const YAML::Node& value) {
        if (const auto member = members.find(toLower(key.Scalar())); member != members.end()) {
          *member->second = member->first == "operator" ? pathOf(value) : scalarOf(value);
        } else {
          waiver.unknownKey = key.Scalar();
        }
      });
      settings_.waivers.push_back(std::move(waiver));
    }
  }

  void readLimits(const YAML::Node& map) {
    Limits& limits = settings_.limits;
    readKeys(map, {{"file_bytes", numberInto(limits.fileBytes)},
                   {"nesting", numberInto(limits.nesting)},
                   {"macro_tokens", numberInto(limits.macroTokens)},
                   {"configurations", numberInto(limits.configurations)},
                   {"steps", numberInto(limits.steps)},
                   {"solver_effort", numberInto(limits.solverEffort)},
                   {"seconds", numberInto(limits.seconds)},
                   {"memory_mib", numberInto(limits.memoryMib)}});
  }

  std::string file_;
  Settings settings_;
  std::optional<Error> fault_;
};

}  // namespace

bool Settings::excludes(std::string_view path) const {
  for (const std::string& pattern : excluded) {
    if (matchesGlob(pattern, path) || matchesGlob(pattern + "/**", path)) {
      return true;
    }
  }
  return false;
}

std::vector<std::string> ruleIds() {
  std::vector<std::string> ids;
  for (const catalog::Rule& rule : catalog::allRules()) {
    ids.push_back(rule.id);
  }
  return ids;
}

Result<Settings> loadSettings(const FileSource& files) {
  for (const char* name : {kSettingsFile, ".ascdrift.yaml"}) {
    if (files.kind(name) == FileKind::Missing) {
      continue;
    }
    return files.text(name)
        .and_then([&](const std::string& text) { return parseYaml(text, name); })
        .and_then([&](const YAML::Node& root) { return SettingsReader(name).read(root); });
  }
  return Settings();
}

}  // namespace ascdrift::project
