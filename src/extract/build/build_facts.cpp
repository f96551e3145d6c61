#include "extract/build/build_facts.h"

#include <algorithm>
#include <array>
#include <set>
#include <span>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/project/kernel_folders.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "extract/build/cmake_script.h"
#include "extract/build/kernel_options.h"
#include "extract/build/scenario_option.h"

namespace ascdrift::extract::build {
namespace {

using Texts = std::vector<std::string>;

/// The arguments that follow a keyword, up to the next word in capitals.
Texts valuesAfter(const CmakeCommand& command, std::string_view keyword) {
  Texts values;
  bool inside = false;
  for (const CmakeArgument& argument : command.arguments) {
    const std::string& text = argument.text;
    const bool isKeyword = !argument.quoted && text == toUpper(text) && text != toLower(text) &&
                           text[0] != '-' && text != "FALSE" && text != "OFF";
    if (isKeyword) {
      inside = text == keyword;
    } else if (inside && !hasUnsetPart(text)) {
      values.push_back(text);
    }
  }
  return values;
}

Texts chipsAfter(const CmakeCommand& command, std::string_view keyword) {
  Texts chips = valuesAfter(command, keyword);
  std::ranges::transform(chips, chips.begin(), chipNamed);
  return chips;
}

/// The arguments without the target and its visibility, and with generators evaluated.
std::vector<CmakeArgument> itemsOf(const CmakeCommand& command) {
  const std::array<std::string_view, 4> keywords{"PRIVATE", "PUBLIC", "INTERFACE", "SYSTEM"};
  const bool hasTarget =
      command.name.starts_with("target_") || command.name.starts_with("ascendc_");
  std::vector<CmakeArgument> items;
  for (const CmakeArgument& argument : std::span(command.arguments).subspan(hasTarget ? 1 : 0)) {
    const std::string text = evaluateGenerators(argument.text);
    for (const std::string_view item : split(text, ';')) {
      if (item.empty() || contains(keywords, item)) {
        continue;
      }
      items.push_back({std::string(item), argument.range});
    }
  }
  return items;
}

class FactReader {
 public:
  FactReader(const project::Operator& op, const project::FileSource& files)
      : op_(op), files_(files) {}

  BuildFacts read() {
    std::vector<std::string> folders = project::kernelFoldersOf(op_.path);
    folders.insert(folders.begin(), {op_.path, paths::join(op_.path, "op_host")});
    const CmakeTrace trace = traceCmake(folders, files_);
    for (const CmakeCall& call : trace.calls) {
      noteTarget(call.command);
      noteArchitectures(call.command);
    }
    for (const CmakeCall& call : trace.calls) {
      readCall(call, trace.values);
    }
    dropTargetsOwnDefinitions();
    facts_.scenarios = scenariosOf(facts_, trace);
    if (facts_.chips.empty()) {
      readDefaultChip(trace.values);
    }
    readAscendcConfig(op_, files_, facts_);
    return facts_;
  }

 private:
  void noteTarget(const CmakeCommand& command) {
    if (command.name == "add_executable") {
      executables_.insert(command.arguments[0].text);
    }
  }

  void noteArchitectures(const CmakeCommand& command) {
    constexpr std::string_view kPrefix = "dav-";
    constexpr std::size_t kDigits = 4;
    for (const CmakeArgument& argument : command.arguments) {
      const std::string& text = argument.text;
      for (std::size_t at = text.find(kPrefix);
           at != std::string::npos && command.name != "message"; at = text.find(kPrefix, at + 1)) {
        const std::string chip = chipNamed(text.substr(at, kPrefix.size() + kDigits));
        if (catalog::findChip(chip) != nullptr) {
          facts_.namedChips.try_emplace(chip, argument.range);
        }
      }
    }
  }

  void readCall(const CmakeCall& call, const CmakeValues& values) {
    const CmakeCommand& command = call.command;
    const std::string& name = command.name;
    if (name == "set" || name == "option") {
      readSetting(command, values);
    } else if (name.ends_with("modules_sources")) {
      readModule(command);
    } else if (name == "add_kernel_sources") {
      readKernelSources(call);
    } else if (name == "add_ops_compile_options") {
      readOptions(command, chipsAfter(command, "COMPUTE_UNIT"));
    } else if (name.ends_with("compile_options") && call.certain) {
      readOptions(command, {});
    } else if (name.ends_with("_definitions")) {
      noteOpenDefinitions(command);
      if (call.certain) {
        readDefinitions(command);
      }
    } else if (name.ends_with("include_directories")) {
      readIncludeFolders(call);
    }
  }

  /// A cached variable is an option of the build, which documents name like a constant.
  void readSetting(const CmakeCommand& command, const CmakeValues& values) {
    const std::string& name = command.arguments[0].text;
    const CmakeValues::Variable* variable = values.find(name);
    if (variable == nullptr) {
      return;
    }
    if (name.ends_with("_depends")) {
      for (const std::string_view item : split(variable->text, ';')) {
        addDependency(item);
      }
      return;
    }
    const auto isCache = [](const CmakeArgument& word) { return word.text == "CACHE"; };
    const bool isOption =
        command.name == "option" || std::ranges::any_of(command.arguments, isCache);
    if (!isOption || name.starts_with("CMAKE_") || hasSubstring(variable->text, "/")) {
      return;
    }
    const std::string& text = variable->text;
    const bool isSwitch = text == "ON" || text == "OFF";
    addDefault(facts_, name, isSwitch ? (text == "ON" ? "1" : "0") : text, variable->range);
  }

  void readModule(const CmakeCommand& command) {
    const Texts chips = chipsAfter(command, "COMPUTE_UNIT");
    const Texts folders = valuesAfter(command, "TILING_DIR");
    for (std::size_t index = 0; index < chips.size(); ++index) {
      ChipBuild& chip = facts_.chips[chips[index]];
      if (folders.size() == chips.size()) {
        chip.folder = folders[index];
      }
    }
    for (const std::string& name : valuesAfter(command, "DEPENDENCIES")) {
      addDependency(name);
    }
  }

  void readKernelSources(const CmakeCall& call) {
    const Texts chips = chipsAfter(call.command, "COMPUTE_UNITS");
    for (const std::string& source : valuesAfter(call.command, "KERNEL_SRC")) {
      const std::string path = resolveCmakePath(source.ends_with(".cpp") ? source : source + ".cpp",
                                                project::kernelFoldersOf(op_.path).front());
      for (const std::string& chip : chips) {
        facts_.chips[chip].kernelFile = path;
      }
    }
    for (const std::string& value : valuesAfter(call.command, "AUTO_SYNC")) {
      facts_.autoSync = facts_.autoSync && isCmakeTrue(value);
    }
    readOptions(call.command, chips);
  }

  void readOptions(const CmakeCommand& command, const Texts& chips) {
    for (const CmakeArgument& item : itemsOf(command)) {
      const std::string text = replaceAll(item.text, "SHELL:", "");
      for (const std::string_view option : split(text, ' ')) {
        if (!option.empty()) {
          addCompilerOption(facts_, option, item.range, chips);
        }
      }
    }
  }

  void noteOpenDefinitions(const CmakeCommand& command) {
    for (const CmakeArgument& item : itemsOf(command)) {
      const std::string text = item.text.substr(item.text.starts_with("-D") ? 2 : 0);
      const std::string name = text.substr(0, text.find('='));
      if (hasUnsetPart(text) && !name.empty() && std::ranges::all_of(name, isIdentifierChar)) {
        facts_.openDefinitions.push_back(name);
      }
    }
  }

  void readDefinitions(const CmakeCommand& command) {
    const std::string& target = command.arguments[0].text;
    for (const CmakeArgument& item : itemsOf(command)) {
      addDefinition(facts_, item.text, item.range);
      if (executables_.contains(target)) {
        targetsByDefinition_[item.text].insert(target);
      }
    }
  }

  /// Where several programs are built from the same sources, a switch that only some of them
  /// define is no default.
  void dropTargetsOwnDefinitions() {
    for (const auto& [text, targets] : targetsByDefinition_) {
      if (targets.size() < executables_.size() && !hasSubstring(text, "=")) {
        facts_.definitions.erase(text);
      }
    }
  }

  void readIncludeFolders(const CmakeCall& call) {
    Texts& found = facts_.includeFolders;
    for (const CmakeArgument& item : itemsOf(call.command)) {
      const std::string path = resolveCmakePath(item.text, call.folder);
      if (!path.empty() && !contains(found, path) &&
          files_.kind(path) == project::FileKind::Folder) {
        found.push_back(path);
      }
    }
  }

  /// A dependency is a path from a folder above, or the name of an operator in any group.
  void addDependency(std::string_view name) {
    if (name.empty() || hasUnsetPart(name) || hasSubstring(name, "..")) {
      return;
    }
    const std::string group = paths::parent(op_.path);
    const std::string top = paths::parent(group);
    Texts candidates{paths::join(group, name), paths::join(top, name),
                     paths::join(paths::parent(top), name)};
    for (const project::FolderItem& item : files_.list(top)) {
      candidates.push_back(paths::join(paths::join(top, item.name), name));
    }
    const auto found = std::ranges::find_if(candidates, [&](const std::string& path) {
      return files_.kind(path) == project::FileKind::Folder;
    });
    if (found != candidates.end() && *found != op_.path && !contains(facts_.dependencies, *found)) {
      facts_.dependencies.push_back(*found);
    }
  }

  void readDefaultChip(const CmakeValues& values) {
    for (const char* name :
         {"CMAKE_ASC_ARCHITECTURES", "NPU_ARCH", "SOC_VERSION", "CATLASS_ARCH"}) {
      const CmakeValues::Variable* variable = values.find(name);
      const std::string chip = variable != nullptr ? chipNamed(variable->text) : "";
      if (catalog::findChip(chip) == nullptr) {
        continue;
      }
      facts_.chips.try_emplace(chip);
      return;
    }
    if (facts_.namedChips.size() == 1) {
      facts_.chips.try_emplace(facts_.namedChips.begin()->first);
    }
  }

  const project::Operator& op_;
  const project::FileSource& files_;
  BuildFacts facts_;
  std::set<std::string> executables_;
  std::map<std::string, std::set<std::string>> targetsByDefinition_;
};

}  // namespace

BuildFacts readBuildFacts(const project::Operator& op, const project::FileSource& files) {
  return FactReader(op, files).read();
}

}  // namespace ascdrift::extract::build
