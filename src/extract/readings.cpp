#include "extract/readings.h"

#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/Hashing.h>

#include <algorithm>
#include <deque>
#include <tuple>

#include "ascdrift/catalog/apis.h"
#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "extract/frontend/identifiers.h"
#include "extract/frontend/key_tests.h"
#include "extract/frontend/unit_state.h"

namespace ascdrift::extract {
namespace {

using Definitions = std::map<std::string, std::string>;

constexpr const char* kAnyKey = "ascdrift_key()";

/// Equal for two units only if they have the same tokens, at the same places.
llvm::hash_code hashOfTokens(const frontend::Unit& unit) {
  const clang::SourceManager& sources = unit.preprocessor().getSourceManager();
  llvm::hash_code hash(0);
  clang::SourceLocation last;
  llvm::SmallString<32> buffer;
  for (const clang::Token& token : unit.state().tokens.all()) {
    llvm::StringRef spelling;
    if (token.isLiteral()) {
      spelling = unit.preprocessor().getSpelling(token, buffer);
    } else if (token.is(clang::tok::identifier)) {
      spelling = token.getIdentifierInfo()->getName();
    } else if (token.is(clang::tok::semi)) {
      last = sources.getFileLoc(token.getLocation());
      const bool isGenerated = sources.isWrittenInMainFile(last);
      hash = llvm::hash_combine(hash, isGenerated ? 0 : sources.getFileOffset(last));
    }
    hash = llvm::hash_combine(hash, token.getKind(), spelling);
  }
  return hash;
}

/// The same for the other kind of core; none if the chip has one kind, or the unit never asks.
std::optional<Definitions> forCubeCore(Definitions definitions, const frontend::Unit& unit) {
  constexpr std::string_view kVector = "_VEC__";
  bool isAsked = false;
  for (const auto& [name, value] : Definitions(definitions)) {
    if (name.starts_with("__DAV_") && name.ends_with(kVector)) {
      const std::string cube = replaceAll(name, kVector, "_CUBE__");
      const llvm::StringSet<>& consulted = unit.state().consultedMacros;
      isAsked |= consulted.contains(name) || consulted.contains(cube);
      definitions.erase(name);
      definitions[cube] = value;
    }
  }
  return isAsked ? std::optional(std::move(definitions)) : std::nullopt;
}

/// The file and offset of each statement's end.
std::set<std::pair<FileName, std::uint32_t>> statementsOf(const frontend::Unit& unit) {
  const clang::SourceManager& sources = unit.preprocessor().getSourceManager();
  std::set<std::pair<FileName, std::uint32_t>> places;
  for (const clang::Token& token : unit.state().tokens.all()) {
    if (token.is(clang::tok::semi)) {
      const auto [file, offset] = sources.getDecomposedSpellingLoc(token.getLocation());
      if (const auto& found = unit.state().fileOf(file);
          found.origin == frontend::Origin::Project) {
        places.emplace(found.path, offset);
      }
    }
  }
  return places;
}

/// Where `__global__` stands, which the prelude turns into an annotation.
std::set<SourceRange> entriesOf(const frontend::Unit& unit) {
  const frontend::TokenList& tokens = unit.state().tokens;
  std::set<SourceRange> places;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    if (tokens.name(index) == "annotate" &&
        unit.preprocessor().getSpelling(tokens[index + 2]) == "\"global\"") {
      places.insert(unit.range(tokens[index].getLocation()));
    }
  }
  return places;
}

bool namesAny(const frontend::Unit& unit, llvm::function_ref<bool(llvm::StringRef)> isWanted) {
  llvm::DenseSet<const clang::IdentifierInfo*> seen;
  return llvm::any_of(unit.state().tokens.all(), [&](const clang::Token& token) {
    return token.is(clang::tok::identifier) && seen.insert(token.getIdentifierInfo()).second &&
           isWanted(token.getIdentifierInfo()->getName());
  });
}

/// False for a vector kernel that merely hides its code from the cube core's compiler.
bool hasOwnWork(const frontend::Unit& cube, const frontend::Unit& vector) {
  const auto involvesCube = [](llvm::StringRef name) {
    return llvm::any_of(catalog::apisNamed(name), [](const catalog::Api* api) {
      return api->unit == catalog::Unit::Cube || api->effect == catalog::Effect::CrossCoreSet ||
             api->effect == catalog::Effect::CrossCoreWait;
    });
  };
  const bool hidesNothing = cube.state().tokens.size() >= vector.state().tokens.size();
  return hidesNothing || !cube.exceededLimit().empty() || namesAny(cube, involvesCube) ||
         !std::ranges::includes(statementsOf(vector), statementsOf(cube));
}

bool needsRegisters(llvm::StringRef name) {
  return name == "RegTensor" || name == "VF_CALL" || name == "asc_vf_call";
}

/// Names the struct that GET_TILING_DATA declares. Where keys have their own, each run picks one.
std::string tilingAliases(const host::KernelSupport& support, std::string_view file) {
  const auto own = support.structByOperator.find(toLower(replaceAll(paths::stem(file), "_", "")));
  const std::string& usual =
      own != support.structByOperator.end() ? own->second : support.defaultStruct;
  std::string text;
  const auto add = [&](std::string_view alias, const std::string& name) {
    text += name.empty() ? "" : fmt::format("using ascdrift_tiling_{} = struct {};\n", alias, name);
  };
  if (support.structByKey.empty()) {
    add("type", usual);
    return text;
  }
  for (const auto& [key, name] : support.structByKey) {
    add(fmt::format("of_{}", key), name);
  }
  add("of_others", usual);
  return text +
         "using ascdrift_tiling_of_key = ascdrift_unknown;\n"
         "using ascdrift_tiling_type = ascdrift_tiling_of_key;\n";
}

std::string textBefore(std::string_view file, const Variant& variant,
                       const host::KernelSupport& support) {
  std::string text = support.tilingStructs + "\n" + tilingAliases(support, file);
  std::set<std::string> declared;
  for (const TensorChoice& tensor : variant.tensors) {
    if (!declared.insert(dtypeAliasOf(tensor)).second) {
      continue;
    }
    const catalog::Dtype* dtype = catalog::findDtype(tensor.dtype);
    text +=
        fmt::format("typedef {} {};\n", dtype == nullptr ? "ascdrift_unknown" : dtype->kernelType,
                    dtypeAliasOf(tensor));
  }
  return text;
}

class Grouper {
 public:
  Grouper(const std::string& file, const host::KernelSupport& support,
          frontend::Workspace& workspace)
      : file_(file), support_(support), workspace_(workspace) {}

  /// A chip that is only guessed is dropped if the code needs registers and it `mayBeMisfit`.
  void add(const Variant& variant, bool mayBeMisfit, std::int64_t most) {
    std::set<std::uint64_t> seen;
    std::deque<std::optional<std::uint64_t>> pending = {std::nullopt};
    for (; !pending.empty() && std::ssize(readings_) <= most; pending.pop_front()) {
      const KeyedVariant keyed{&variant, pending.front()};
      const Trial& trial = trialOf(keyed);
      if (mayBeMisfit && trial.needsRegisters) {
        return;
      }
      for (const std::uint64_t key : trial.keys) {
        if (seen.insert(key).second) {
          pending.emplace_back(key);
        }
      }
      if (trial.reading) {
        readings_[*trial.reading].variants.push_back(keyed);
      }
    }
  }

  std::vector<Reading> take() {
    std::erase_if(readings_, [](const Reading& reading) { return reading.variants.empty(); });
    return std::move(readings_);
  }

 private:
  /// One run of the preprocessor.
  struct Trial {
    Definitions definitions;
    std::set<std::string> consulted;
    std::set<std::uint64_t> keys;
    std::optional<std::size_t> reading;  ///< None if it only served to find the keys.
    bool needsRegisters = false;

    bool serves(const Definitions& other) const {
      const auto agrees = [&](const Definitions& from, const Definitions& in) {
        return std::ranges::all_of(from, [&](const auto& definition) {
          const auto found = in.find(definition.first);
          return (found != in.end() && found->second == definition.second) ||
                 !consulted.contains(definition.first);
        });
      };
      return agrees(definitions, other) && agrees(other, definitions);
    }
  };

  const Trial& trialOf(const KeyedVariant& keyed) {
    Definitions definitions = keyed.variant->definitions;
    definitions[frontend::kKeyMacro.str()] = keyed.key ? fmt::format("{}UL", *keyed.key) : kAnyKey;
    const auto known = std::ranges::find_if(
        trials_, [&](const Trial& trial) { return trial.serves(definitions); });
    if (known != trials_.end()) {
      return *known;
    }

    const bool holdsHost = paths::extension(file_) == ".asc" ||
                           !workspace_.launches(file_).empty() ||
                           frontend::mentions(*workspace_.text(file_), "main");
    frontend::ParseRequest request = requestFor({file_}, *keyed.variant, support_);
    request.prelude = holdsHost ? frontend::Prelude::Mixed : frontend::Prelude::Kernel;
    request.definitions = definitions;
    Trial trial{.definitions = std::move(definitions)};
    const auto compile = [&] {
      Compilation compilation{request, workspace_.preprocess(request)};
      trial.keys.merge(frontend::keysToCompile(*compilation.unit));
      for (const auto& macro : compilation.unit->state().consultedMacros) {
        trial.consulted.insert(macro.getKey().str());
      }
      return compilation;
    };
    Reading reading{.main = compile()};
    const frontend::Unit& main = *reading.main.unit;
    trial.needsRegisters = keyed.variant->chip.empty() && namesAny(main, needsRegisters);
    if (std::optional<Definitions> cube = forCubeCore(trial.definitions, main)) {
      request.definitions = std::move(*cube);
      reading.cube = compile();
      const frontend::Unit& other = *reading.cube->unit;
      reading.cubeHasOwnEntry = !std::ranges::includes(entriesOf(main), entriesOf(other));
      if (hashOfTokens(other) == hashOfTokens(main) ||
          !(reading.cubeHasOwnEntry || hasOwnWork(other, main))) {
        reading.cube.reset();
      }
    }
    if (keyed.key || trial.keys.empty()) {
      trial.reading = keep(std::move(reading), trial.consulted);
    }
    return trials_.emplace_back(std::move(trial));
  }

  std::size_t keep(Reading reading, const std::set<std::string>& consulted) {
    constexpr std::size_t kUnitsKept = 8;
    const llvm::hash_code hash =
        llvm::hash_combine(hashOfTokens(*reading.main.unit),
                           reading.cube ? hashOfTokens(*reading.cube->unit) : llvm::hash_code(0));
    const auto [entry, isNew] = byHash_.try_emplace(hash, readings_.size());
    if (isNew) {
      if (readings_.size() >= kUnitsKept) {
        reading.main.unit.reset();
      }
      if (reading.cube && !readings_.empty()) {
        reading.cube->unit.reset();
      }
      readings_.push_back(std::move(reading));
    }
    readings_[entry->second].consulted.insert(consulted.begin(), consulted.end());
    return entry->second;
  }

  const std::string& file_;
  const host::KernelSupport& support_;
  frontend::Workspace& workspace_;
  std::deque<Trial> trials_;
  std::map<std::size_t, std::size_t> byHash_;
  std::vector<Reading> readings_;
};

const TensorChoice* tensorAt(const Variant& variant, const frontend::TensorPosition& position) {
  std::size_t index = 0;
  for (const TensorChoice& tensor : variant.tensors) {
    if (tensor.direction == position.direction && index++ == position.index) {
      return &tensor;
    }
  }
  return nullptr;
}

graph::Configuration withRow(graph::Configuration configuration, const Variant& variant,
                             const frontend::KeyRow& row) {
  if (!configuration.tilingKey) {
    configuration.tilingKey = row.key;
  }
  configuration.templateArguments = row.arguments;
  for (const auto& [name, position] : row.dtypeArguments) {
    const TensorChoice* tensor = tensorAt(variant, position);
    const bool isKnown = tensor != nullptr && !tensor->dtype.empty();
    configuration.templateArguments[name] =
        isKnown ? expr::word(tensor->dtype) : expr::unknown("a tensor's dtype");
    if (isKnown) {
      configuration.dtypes[tensor->parameter] = tensor->dtype;
    }
  }
  return configuration;
}

}  // namespace

frontend::ParseRequest requestFor(std::vector<std::string> files, const Variant& variant,
                                  const host::KernelSupport& support) {
  frontend::ParseRequest request{.files = std::move(files), .definitions = variant.definitions};
  request.before = textBefore(request.files.front(), variant, support);
  request.definitions[frontend::kKeyMacro.str()] = kAnyKey;
  return request;
}

std::vector<Reading> groupReadings(const std::string& file, const std::vector<Variant>& variants,
                                   const host::KernelSupport& support,
                                   frontend::Workspace& workspace, std::int64_t most) {
  Grouper grouper(file, support, workspace);
  const bool oneHasRegisters = std::ranges::any_of(
      variants, [](const Variant& variant) { return hasRegisters(*variant.hardware); });
  for (const Variant& variant : variants) {
    grouper.add(variant,
                oneHasRegisters && variant.chip.empty() && !hasRegisters(*variant.hardware), most);
  }
  return grouper.take();
}

std::vector<graph::Configuration> configurationsOf(const Reading& reading,
                                                   const std::vector<frontend::KeyRow>& rows) {
  std::vector<graph::Configuration> configurations;
  std::map<std::tuple<Definitions, Definitions, std::optional<std::uint64_t>, std::size_t>,
           std::size_t>
      known;
  for (const auto& [variant, key] : reading.variants) {
    graph::Configuration base{.tilingKey = key};
    for (const TensorChoice& tensor : variant->tensors) {
      const std::string macro = "DTYPE_" + toUpper(tensor.parameter);
      if (!tensor.dtype.empty() &&
          (reading.consulted.contains(macro) || reading.consulted.contains("ORIG_" + macro))) {
        base.dtypes[tensor.parameter] = tensor.dtype;
      }
    }
    if (const std::string& option = variant->scenarioOption; reading.consulted.contains(option)) {
      base.definitions[option] = variant->definitions.at(option);
    }
    for (std::size_t row = 0; row < std::max<std::size_t>(rows.size(), 1); ++row) {
      graph::Configuration configuration = rows.empty() ? base : withRow(base, *variant, rows[row]);
      const auto [entry, isNew] = known.try_emplace(
          {configuration.dtypes, base.definitions, key, row}, configurations.size());
      if (isNew) {
        configurations.push_back(std::move(configuration));
      }
      std::vector<std::string>& chips = configurations[entry->second].chips;
      if (!variant->chip.empty() && !contains(chips, variant->chip)) {
        chips.push_back(variant->chip);
      }
    }
  }
  return configurations;
}

}  // namespace ascdrift::extract
