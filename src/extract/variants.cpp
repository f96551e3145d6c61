#include "extract/variants.h"

#include <algorithm>
#include <array>
#include <functional>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/project/kernel_folders.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "extract/frontend/identifiers.h"

namespace ascdrift::extract {
namespace {

using Files = std::vector<std::string>;

constexpr std::string_view kRegisterFolder = "arch35";
constexpr std::string_view kRegisterSuffix = "_apt";

/// "MseLoss" and "mse_loss_apt" give the same.
std::string bareName(std::string_view name) {
  if (name.ends_with(kRegisterSuffix)) {
    name.remove_suffix(kRegisterSuffix.size());
  }
  return toLower(replaceAll(name, "_", ""));
}

/// The per-chip folder that the file is in or stands for; empty if it serves any chip.
std::string chipFolderOf(const std::string& file) {
  for (const catalog::Chip& chip : catalog::allChips()) {
    for (const std::string& folder : chip.folders) {
      if (paths::hasPart(file, folder)) {
        return folder;
      }
    }
  }
  return std::string(paths::stem(file).ends_with(kRegisterSuffix) ? kRegisterFolder : "");
}

/// Keeps the files that satisfy the test, unless none does.
bool prefer(Files& files, const std::function<bool(const std::string&)>& test) {
  if (std::ranges::none_of(files, test)) {
    return false;
  }
  std::erase_if(files, std::not_fn(test));
  return true;
}

Files filesForChip(Files files, const graph::ChipConfig& config, const catalog::Chip& hardware,
                   const build::ChipBuild& build) {
  if (contains(files, build.kernelFile)) {
    return {build.kernelFile};
  }
  const bool isNamed = prefer(files, [&](const std::string& file) {
    return paths::stem(file) == paths::baseName(config.kernelFile);
  });
  const auto isForChip = [&](const std::string& file) {
    const std::string folder = chipFolderOf(file);
    return !folder.empty() && (folder == build.folder || contains(hardware.folders, folder));
  };
  const auto isForAny = [](const std::string& file) { return chipFolderOf(file).empty(); };
  if (prefer(files, isForChip) || prefer(files, isForAny) || isNamed) {
    return files;
  }
  // Chips with no folder of their own borrow another's code.
  return hardware.folders.empty() ? files : Files();
}

std::map<std::string, std::string> chipDefinitions(const catalog::Chip& hardware,
                                                   const build::BuildFacts& build) {
  std::map<std::string, std::string> definitions = build.definitions;
  if (const auto own = build.chipDefinitions.find(hardware.name);
      own != build.chipDefinitions.end()) {
    for (const auto& [name, value] : own->second) {
      definitions[name] = value;
    }
  }
  definitions["__NPU_ARCH__"] = std::to_string(hardware.npuArch);
  if (hardware.cceAicore != 0) {
    definitions["__CCE_AICORE__"] = std::to_string(hardware.cceAicore);
  }
  for (const std::string& macro : hardware.macros) {
    definitions[macro] = "1";
    // For the vector core. A file that tests these is read for the cube core too.
    if (hardware.separateCores) {
      definitions[macro.substr(0, macro.size() - 1) + "VEC__"] = "1";
      definitions["__DAV_VEC__"] = "1";
    }
  }
  return definitions;
}

std::vector<graph::Parameter> tensorsOf(const graph::Interface* interface,
                                        const graph::ChipConfig& config) {
  std::vector<graph::Parameter> tensors;
  if (interface == nullptr) {
    return tensors;
  }
  for (const graph::Parameter& parameter : interface->parameters) {
    if (parameter.direction == graph::Direction::Attribute) {
      continue;
    }
    const auto replaced = std::ranges::find_if(config.overrides, [&](const graph::Parameter& own) {
      return own.name == parameter.name && own.direction == parameter.direction;
    });
    tensors.push_back(replaced == config.overrides.end() ? parameter : *replaced);
  }
  return tensors;
}

void addColumns(const Variant& base, const std::vector<graph::Parameter>& tensors,
                std::vector<Variant>& variants) {
  std::size_t columns = 1;
  for (const graph::Parameter& tensor : tensors) {
    columns = std::max(columns, tensor.dtypes.size());
  }
  for (std::size_t column = 0; column < columns; ++column) {
    const auto pick = [&](const std::vector<std::string>& list) {
      return list.empty() ? std::string() : list[column % list.size()];
    };
    Variant& variant = variants.emplace_back(base);
    for (const graph::Parameter& tensor : tensors) {
      const TensorChoice& choice = variant.tensors.emplace_back(
          TensorChoice{tensor.name, tensor.direction, pick(tensor.dtypes), pick(tensor.formats)});
      const std::string name = toUpper(tensor.name);
      variant.definitions.try_emplace("DTYPE_" + name, dtypeAliasOf(choice));
      if (const catalog::Dtype* dtype = catalog::findDtype(choice.dtype)) {
        variant.definitions.try_emplace("ORIG_DTYPE_" + name, std::to_string(dtype->hostValue));
      }
      if (!choice.format.empty()) {
        variant.definitions.try_emplace("FORMAT_" + name, "FORMAT_" + choice.format);
      }
    }
  }
}

/// The OpDefs, or a null one for an operator that has none.
std::vector<const graph::Interface*> opDefsOf(const std::vector<graph::Interface>& interfaces) {
  std::vector<const graph::Interface*> opDefs;
  for (const graph::Interface& interface : interfaces) {
    if (interface.source == graph::InterfaceSource::OpDef) {
      opDefs.push_back(&interface);
    }
  }
  if (opDefs.empty()) {
    opDefs.push_back(nullptr);
  }
  return opDefs;
}

std::vector<graph::ChipConfig> chipConfigsOf(const graph::Interface* opDef,
                                             const build::BuildFacts& build) {
  if (opDef != nullptr && !opDef->chips.empty()) {
    return opDef->chips;
  }
  std::vector<graph::ChipConfig> configs;
  configs.reserve(build.chips.size());
  for (const auto& [chip, unused] : build.chips) {
    configs.push_back({.chip = chip});
  }
  return configs;
}

}  // namespace

bool hasRegisters(const catalog::Chip& hardware) {
  return contains(hardware.folders, kRegisterFolder);
}

std::string dtypeAliasOf(const TensorChoice& tensor) {
  return "ascdrift_dtype_" + toUpper(tensor.parameter);
}

std::vector<std::string> kernelFilesOf(const project::Operator& op,
                                       frontend::Workspace& workspace) {
  constexpr std::array<std::string_view, 5> kExtensions = {".cpp", ".cc", ".cxx", ".cce", ".asc"};
  Files files;
  for (const std::string& path : op.sources) {
    if (!contains(kExtensions, paths::extension(path))) {
      continue;
    }
    const std::string* text = workspace.text(path);
    const bool inKernelFolder = project::isInKernelFolder(paths::relativeTo(path, op.path));
    if (inKernelFolder || (text != nullptr && (frontend::mentions(*text, "__global__") ||
                                               !workspace.launches(path).empty() ||
                                               hasSubstring(*text, "catlass/")))) {
      files.push_back(path);
    }
  }
  return files;
}

std::vector<Variant> guessVariants(const std::string& file,
                                   const std::vector<graph::Interface>& interfaces,
                                   const build::BuildFacts& build) {
  const std::string folder = chipFolderOf(file);
  std::vector<const catalog::Chip*> guesses;
  for (const char* name : {"ascend910b", "ascend950", "ascend310p"}) {
    const catalog::Chip* chip = catalog::findChip(name);
    if (folder.empty() ? chip->separateCores : contains(chip->folders, folder)) {
      guesses.push_back(chip);
    }
  }
  std::vector<Variant> variants;
  for (const catalog::Chip* hardware : guesses) {
    addColumns({.hardware = hardware, .definitions = chipDefinitions(*hardware, build)},
               tensorsOf(opDefsOf(interfaces).front(), {}), variants);
  }
  return variants;
}

std::vector<Variant> inEachScenario(const std::vector<Variant>& variants,
                                    const build::Scenarios& scenarios) {
  std::vector<Variant> all;
  for (const std::int64_t number : scenarios.numbers) {
    for (Variant variant : variants) {
      variant.scenarioOption = scenarios.option;
      variant.definitions[scenarios.option] = std::to_string(number);
      all.push_back(std::move(variant));
    }
  }
  return all.empty() ? variants : all;
}

void keepGuessesThatFit(std::map<std::string, std::vector<Variant>>& plan,
                        const project::Operator& op, frontend::Workspace& workspace) {
  const auto isMentioned = [&](std::string_view name) {
    return std::ranges::any_of(op.sources, [&](const std::string& path) {
      const std::string* text = workspace.text(path);
      return text != nullptr && hasSubstring(*text, name);
    });
  };
  if (!isMentioned("catlass/")) {
    return;
  }
  const bool isOlder = isMentioned("AtlasA2");
  if (isOlder == isMentioned("Ascend950")) {
    return;
  }
  for (auto& [file, variants] : plan) {
    const auto isMisfit = [&](const Variant& variant) {
      return variant.chip.empty() && hasRegisters(*variant.hardware) == isOlder;
    };
    if (!std::ranges::all_of(variants, isMisfit)) {
      std::erase_if(variants, isMisfit);
    }
  }
}

std::map<std::string, std::vector<Variant>> planVariants(
    const std::vector<std::string>& files, const std::vector<graph::Interface>& interfaces,
    const build::BuildFacts& build) {
  std::map<std::string, std::vector<Variant>> plan;
  const std::vector<const graph::Interface*> opDefs = opDefsOf(interfaces);
  for (const graph::Interface* opDef : opDefs) {
    Files own = files;
    if (opDefs.size() > 1) {
      prefer(own, [&](const std::string& file) {
        return bareName(paths::stem(file)) == bareName(opDef->name);
      });
    }
    for (const graph::ChipConfig& config : chipConfigsOf(opDef, build)) {
      const catalog::Chip* hardware = catalog::findChip(config.chip);
      if (hardware == nullptr) {
        continue;
      }
      const auto built = build.chips.find(hardware->name);
      const Variant base{.chip = hardware->name,
                         .hardware = hardware,
                         .definitions = chipDefinitions(*hardware, build)};
      for (const std::string& file :
           filesForChip(own, config, *hardware,
                        built == build.chips.end() ? build::ChipBuild() : built->second)) {
        addColumns(base, tensorsOf(opDef, config), plan[file]);
      }
    }
  }
  for (const std::string& file : files) {
    if (!plan.contains(file)) {
      plan[file] = guessVariants(file, interfaces, build);
    }
  }
  return plan;
}

}  // namespace ascdrift::extract
