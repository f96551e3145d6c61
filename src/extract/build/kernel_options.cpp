#include "extract/build/kernel_options.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "extract/build/cmake_script.h"

namespace ascdrift::extract::build {
namespace {

constexpr std::string_view kConfigPath = "scripts/kernel/binary_config/ascendc_config.json";

expr::Term definedValue(std::string_view text) {
  if (hasUnsetPart(text)) {
    return expr::unknown("the build files give no default");
  }
  if (const auto number = parseInteger(text)) {
    return expr::integer(*number);
  }
  if (text == "true" || text == "false") {
    return expr::boolean(text == "true");
  }
  return expr::word(replaceAll(text, "\"", ""));
}

std::string nearestConfig(std::string folder, const project::FileSource& files) {
  for (;; folder = paths::parent(folder)) {
    for (const std::string_view name : {kConfigPath, paths::baseName(kConfigPath)}) {
      std::string path = paths::join(folder, name);
      if (files.kind(path) == project::FileKind::File) {
        return path;
      }
    }
    if (folder == ".") {
      return "";
    }
  }
}

void readConfigRow(const nlohmann::json& row, const SourceRange& range, BuildFacts& facts) {
  // One truth value for all chips iterates as itself.
  for (const nlohmann::json& value : row.value("auto_sync", nlohmann::json())) {
    facts.autoSync = facts.autoSync && value != false;
  }
  const nlohmann::json options = row.value("compile_options", nlohmann::json());
  if (!options.is_object()) {
    return;
  }
  for (const auto& [chip, list] : options.items()) {
    for (const nlohmann::json& option : list) {
      if (option.is_string()) {
        addCompilerOption(facts, option.get<std::string>(), range, {chipNamed(chip)});
      }
    }
  }
}

}  // namespace

void addDefault(BuildFacts& facts, const std::string& name, std::string_view value,
                const SourceRange& range) {
  const expr::Term term = definedValue(value);
  std::erase_if(facts.defaults, [&](const auto& known) { return known.name == name; });
  facts.defaults.push_back({.name = name,
                            .range = range,
                            .kind = graph::ValueKind::Macro,
                            .side = graph::Side::Both,
                            .value = term,
                            .asWritten = term});
}

void addDefinition(BuildFacts& facts, std::string_view text, const SourceRange& range,
                   const std::vector<std::string>& chips) {
  if (text.starts_with("-D")) {
    text.remove_prefix(2);
  }
  const std::size_t equals = text.find('=');
  const std::string name(text.substr(0, equals));
  if (name.empty() || !std::ranges::all_of(name, isIdentifierChar)) {
    return;
  }
  const std::string value =
      equals == std::string_view::npos ? "1" : replaceAll(text.substr(equals + 1), kRootMark, "");
  addDefault(facts, name, value, range);
  if (hasUnsetPart(value) || hasSubstring(value, "\n")) {
    return;
  }
  if (chips.empty()) {
    facts.definitions[name] = value;
  }
  for (const std::string& chip : chips) {
    facts.chipDefinitions[chip][name] = value;
  }
}

void addCompilerOption(BuildFacts& facts, std::string_view option, const SourceRange& range,
                       const std::vector<std::string>& chips) {
  const std::string_view value = option.substr(std::min(option.find('='), option.size() - 1) + 1);
  if (option.starts_with("-D")) {
    addDefinition(facts, option, range, chips);
  } else if (option.starts_with("--cce-auto-sync=")) {
    facts.autoSync = facts.autoSync && value != "off" && value != "false";
  } else if (option.starts_with("--npu-arch=") || option.starts_with("--npu-soc=")) {
    const std::string chip = chipNamed(value);
    if (catalog::findChip(chip) != nullptr) {
      facts.chips.try_emplace(chip);
    }
  }
}

std::string chipNamed(std::string_view text) {
  if (const catalog::Chip* chip = catalog::findChip(text)) {
    return chip->name;
  }
  const auto architecture = parseInteger(text.starts_with("dav-") ? text.substr(4) : text);
  std::string variantOf;
  for (const catalog::Chip& chip : catalog::allChips()) {
    if (architecture == chip.npuArch) {
      return chip.name;
    }
    // A SoC version adds a variant to its family's name: Ascend910B4.
    if (toLower(text).starts_with(chip.name) && chip.name.size() > variantOf.size()) {
      variantOf = chip.name;
    }
  }
  return variantOf.empty() ? std::string(text) : variantOf;
}

void readAscendcConfig(const project::Operator& op, const project::FileSource& files,
                       BuildFacts& facts) {
  const std::string path = nearestConfig(op.path, files);
  if (path.empty()) {
    return;
  }
  const std::string text = files.text(path).value_or("");
  const std::string wanted = replaceAll(paths::baseName(op.path), "_", "");
  const nlohmann::json rows = nlohmann::json::parse(text, nullptr, false);
  if (!rows.is_array()) {
    return;
  }
  for (const nlohmann::json& row : rows) {
    if (!row.is_object() || !row.contains("name") || !row["name"].is_string()) {
      continue;
    }
    const auto name = row["name"].get<std::string>();
    if (!equalsIgnoringCase(name, wanted)) {
      continue;
    }
    const std::string_view before = std::string_view(text).substr(0, text.find('"' + name + '"'));
    readConfigRow(row, atLine(path, std::ranges::count(before, '\n') + 1), facts);
  }
}

}  // namespace ascdrift::extract::build
