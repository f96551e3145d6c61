#include "diff/policy/packs.h"

#include <algorithm>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/catalog/rounding.h"
#include "ascdrift/support/resources.h"
#include "ascdrift/support/strings.h"
#include "ascdrift/support/yaml.h"

namespace ascdrift::diff::policy {
namespace {

using Names = std::vector<std::string>;

constexpr std::string_view kBuiltInFolder = "rules/policies/";

/// Reads one pack, and keeps the first fault that it finds.
class PackReader {
 public:
  PackReader(std::string file, Packs& packs) : file_(std::move(file)), packs_(packs) {}

  Result<> read(const YAML::Node& root) {
    if (hasOnlyKeys(root, {"version", "name", "description", "forbid", "require", "round_modes",
                           "precision"})) {
      if (scalar(root, "version") != "1") {
        complain(root, {"needs `version: 1`", "需要 `version: 1`"});
      }
      name_ = scalar(root, "name");
      for (const YAML::Node& node : clauses(root, "forbid")) {
        readForbidden(node);
      }
      for (const YAML::Node& node : clauses(root, "require")) {
        readRequired(node);
      }
      for (const YAML::Node& node : clauses(root, "round_modes")) {
        readRounding(node);
      }
      for (const YAML::Node& node : clauses(root, "precision")) {
        readPrecision(node);
      }
    }
    if (fault_) {
      return fail(*fault_);
    }
    return {};
  }

 private:
  void complain(const YAML::Node& node, Text cause) {
    if (!fault_) {
      fault_ = Error{.cause = std::move(cause), .file = file_, .line = yamlLine(node)};
    }
  }

  bool hasOnlyKeys(const YAML::Node& node, const Names& keys) {
    if (!node.IsMap()) {
      complain(node, {"a mapping is expected here", "此处应为映射"});
      return false;
    }
    for (const auto& item : node) {
      if (!contains(keys, item.first.Scalar())) {
        complain(item.first,
                 bilingual("unknown key `{}`; the keys are {}", "未知的键 `{}`；可用的键：{}",
                           item.first.Scalar(), join(keys, ", ")));
      }
    }
    return !fault_;
  }

  std::vector<YAML::Node> clauses(const YAML::Node& root, const char* key) {
    std::vector<YAML::Node> items;
    const YAML::Node list = root[key];
    if (list && !list.IsSequence()) {
      complain(list, bilingual("`{}` must be a list", "`{}` 应为列表", key));
    } else if (list) {
      for (const auto& item : list) {
        items.push_back(item);
      }
    }
    return items;
  }

  Names strings(const YAML::Node& node, const char* key) {
    Names values = yamlStrings(node[key]);
    if (values.empty()) {
      complain(node, bilingual("`{}` is missing", "缺少 `{}`", key));
    }
    return values;
  }

  std::string scalar(const YAML::Node& node, const char* key) {
    const Names values = strings(node, key);
    if (values.size() > 1) {
      complain(node, bilingual("`{}` takes one value", "`{}` 只能有一个值", key));
    }
    return values.empty() ? std::string() : values.front();
  }

  template <class Find>
  std::string known(const YAML::Node& node, const std::string& name, Find find) {
    if (const auto* found = find(name)) {
      return found->name;
    }
    complain(node,
             bilingual("`{}` is not a known dtype or chip", "`{}` 不是已知的数据类型或芯片", name));
    return {};
  }

  std::optional<Clause> readClause(const YAML::Node& node, Names keys) {
    keys.insert(keys.end(), {"reason", "chips", "dtypes", "operators"});
    if (!hasOnlyKeys(node, keys)) {
      return std::nullopt;
    }
    Clause clause{.pack = name_,
                  .range = atLine(file_, yamlLine(node)),
                  .operators = yamlStrings(node["operators"])};
    if (const YAML::Node reason = node["reason"]; reason && reason.IsMap()) {
      clause.reason = {scalar(reason, "en"), scalar(reason, "zh")};
    } else {
      clause.reason.en = clause.reason.zh = scalar(node, "reason");
    }
    for (const std::string& chip : yamlStrings(node["chips"])) {
      clause.scope.chips.push_back(known(node, chip, catalog::findChip));
    }
    for (const std::string& dtype : yamlStrings(node["dtypes"])) {
      clause.scope.dtypes.push_back(known(node, dtype, catalog::findDtype));
    }
    return clause;
  }

  void readForbidden(const YAML::Node& node) {
    const auto clause = readClause(node, {"api", "in_loops"});
    if (!clause) {
      return;
    }
    bool inLoops = false;
    if (node["in_loops"] && !YAML::convert<bool>::decode(node["in_loops"], inLoops)) {
      complain(node, {"`in_loops` must be true or false", "`in_loops` 应为 true 或 false"});
    }
    for (const std::string& api : strings(node, "api")) {
      packs_.apis.push_back({.clause = *clause, .api = api, .inLoops = inLoops});
    }
  }

  void readRequired(const YAML::Node& node) {
    const auto clause = readClause(node, {"api"});
    if (!clause) {
      return;
    }
    const Names apis = strings(node, "api");
    if (apis.empty()) {
      return;
    }
    packs_.apis.push_back({.clause = *clause,
                           .api = apis.front(),
                           .required = true,
                           .alternatives = Names(apis.begin() + 1, apis.end())});
  }

  void readRounding(const YAML::Node& node) {
    const auto clause = readClause(node, {"from", "to", "require", "forbid"});
    if (!clause) {
      return;
    }
    RoundingClause rounding{.clause = *clause, .required = !node["forbid"]};
    if (node["forbid"] && node["require"]) {
      complain(node, {"give `require` or `forbid`, not both", "`require` 与 `forbid` 只能选其一"});
    }
    if (node["from"]) {
      rounding.conversion.from = known(node, scalar(node, "from"), catalog::findDtype);
    }
    if (node["to"]) {
      rounding.conversion.to = known(node, scalar(node, "to"), catalog::findDtype);
    }
    for (const std::string& mode : strings(node, rounding.required ? "require" : "forbid")) {
      rounding.modes.push_back(toUpper(mode));
      if (!catalog::isRoundMode(rounding.modes.back())) {
        complain(node, bilingual("`{}` is not a RoundMode", "`{}` 不是 RoundMode", mode));
      }
    }
    packs_.roundings.push_back(std::move(rounding));
  }

  void readPrecision(const YAML::Node& node) {
    const auto clause = readClause(node, {"api", "at_least"});
    if (!clause) {
      return;
    }
    packs_.precisions.push_back(
        {.clause = *clause,
         .apis = strings(node, "api"),
         .dtype = known(node, scalar(node, "at_least"), catalog::findDtype)});
  }

  std::string file_;
  std::string name_;
  Packs& packs_;
  std::optional<Error> fault_;
};

Result<NamedText> withBuiltInText(const NamedText& file) {
  if (!file.text.empty()) {
    return file;
  }
  Names names;
  for (const Resource& pack : allResources()) {
    if (!pack.path.starts_with(kBuiltInFolder)) {
      continue;
    }
    const std::string_view name = pack.path.substr(kBuiltInFolder.size());
    names.emplace_back(name.substr(0, name.rfind('.')));
    if (names.back() == file.path) {
      return NamedText{std::string(pack.path), std::string(pack.text)};
    }
  }
  return fail(bilingual("is an empty policy pack, and none of the built-in ones: {}",
                        "策略包为空，也不是内置策略包：{}", join(names, ", ")),
              file.path);
}

}  // namespace

Result<Packs> readPacks(const std::vector<NamedText>& files) {
  Packs packs;
  for (const NamedText& given : files) {
    const Result<NamedText> file = withBuiltInText(given);
    if (!file) {
      return fail(file.error());
    }
    const Result<YAML::Node> root = parseYaml(file->text, file->path);
    if (!root) {
      return fail(root.error());
    }
    if (const Result<> read = PackReader(file->path, packs).read(*root); !read) {
      return fail(read.error());
    }
  }
  return packs;
}

Packs packsFor(const Inputs& inputs) {
  // `validate` has refused faulty packs before any operator is read.
  Packs packs = readPacks(inputs.options.policies).value_or(Packs{});
  const auto isForOthers = [&](const auto& item) {
    const Names& globs = item.clause.operators;
    return !globs.empty() && std::none_of(globs.begin(), globs.end(), [&](const std::string& glob) {
      return matchesGlob(glob, inputs.op.path);
    });
  };
  std::erase_if(packs.apis, isForOthers);
  std::erase_if(packs.roundings, isForOthers);
  std::erase_if(packs.precisions, isForOthers);
  return packs;
}

}  // namespace ascdrift::diff::policy
