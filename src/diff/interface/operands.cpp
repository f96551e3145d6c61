#include "diff/interface/operands.h"

#include <algorithm>
#include <tuple>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/interface/declared.h"
#include "diff/interface/pairing.h"
#include "diff/names.h"
#include "diff/work/uses.h"

namespace ascdrift::diff::interface {
namespace {

using Words = std::vector<std::string>;

/// "matA", "A" and "a_gm" are all the matrix "a".
std::string matrixKey(Words words) {
  std::erase_if(words, [](const std::string& word) {
    return contains(Words{"mat", "matrix", "gm", "is", "tag", "type"}, word);
  });
  return join(words, "");
}

/// The matrix that a call of the Matmul API names.
std::string matrixOfCall(const std::string& api) {
  if (api == "SetTensorA") {
    return "a";
  }
  if (api == "SetTensorB") {
    return "b";
  }
  if (api == "SetBias") {
    return "bias";
  }
  return api == "GetTensorC" || api == "IterateAll" ? "c" : "";
}

/// Gathers the facts of one tensor, or of all if it has no name.
class OperandReader {
 public:
  OperandReader(Context& context, std::string documented, std::string argument)
      : context_(context),
        matrix_(matrixKey(wordsOf(documented))),
        argument_(std::move(argument)),
        all_(documented.empty()) {}

  OperandFacts read(const work::Entries& entries) {
    for (const graph::Entry* entry : entries) {
      for (const graph::Parameter& argument : entry->arguments) {
        for (const std::string& dtype : argument.dtypes) {
          if (isIt(argument.name)) {
            facts_.dtypes.emplace(dtype, argument.range);
          }
        }
      }
      for (const graph::Tensor& tensor : entry->tensors) {
        if (!tensor.dtype.empty() && isIt(*entry, tensor.buffers)) {
          facts_.dtypes.emplace(tensor.dtype, tensor.range);
        }
      }
      for (const work::Use& use : work::usesOf(context_, *entry)) {
        readUse(use);
      }
    }
    for (const graph::Definition& definition : context_.code().definitions) {
      readDefinition(definition);
    }
    return facts_;
  }

 private:
  bool isIt(const std::string& name) {
    const auto [answer, isNew] = answers_.try_emplace(name);
    if (isNew) {
      answer->second = !name.empty() && (all_ ? !isPlumbing(name) : name == argument_);
    }
    return answer->second;
  }

  bool isIt(const graph::Entry& entry, const std::vector<graph::BufferId>& buffers) {
    return std::any_of(buffers.begin(), buffers.end(), [&](graph::BufferId id) {
      return entry.buffers[id].kind == graph::BufferKind::Global &&
             isIt(entry.buffers[id].parameter);
    });
  }

  void readUse(const work::Use& use) {
    if (use.operation->effect != catalog::Effect::Copy && !work::usesMatmulApi(use) &&
        !work::isCubeWork(use)) {
      return;
    }
    const std::vector<graph::Operand>& operands = use.operation->operands;
    const std::string matrix = work::usesMatmulApi(use) ? matrixOfCall(use.api()) : "";
    for (std::size_t index = 0; index < operands.size(); ++index) {
      const graph::Operand& operand = operands[index];
      const bool isMatrix =
          !matrix.empty() && (all_ || matrix == matrix_) && !operand.tensors.empty();
      if (!isMatrix && !isIt(*use.entry, graph::buffersOf(*use.entry, operand))) {
        continue;
      }
      if (const auto format = operand.members.find("format"); format != operand.members.end()) {
        if (format->second.isWord()) {
          facts_.layouts.emplace(layoutName(format->second.name()), use.place());
        }
      } else if (use.operation->effect == catalog::Effect::Copy) {
        readCopy(use);
      }
      if (isMatrix && !operand.dtype.empty()) {
        facts_.dtypes.emplace(operand.dtype, use.place());
      }
      if (matrix != "a" && matrix != "b") {
        continue;
      }
      const graph::Term flag =
          index + 1 < operands.size() ? operands[index + 1].value : expr::boolean(false);
      if (flag.op() == expr::Op::Integer) {
        facts_.transposed.emplace(flag.isTrue() ? "true" : "false", use.place());
      }
    }
  }

  /// A plain copy keeps the format, so only one that vector work takes as it is shows ND.
  void readCopy(const work::Use& use) {
    for (const graph::Operand& operand : use.operation->operands) {
      const bool convertsNd = operand.type.starts_with("Nd2Nz") ||
                              operand.type.starts_with("Nz2Nd") ||
                              operand.type.starts_with("Dn2Nz");
      if (convertsNd || graph::tierOf(*use.entry, operand) == graph::Tier::UB) {
        facts_.layouts.emplace("ND", use.place());
      }
    }
  }

  /// A template library takes aliases such as `ElementA` and `LayoutB`.
  void readDefinition(const graph::Definition& definition) {
    const graph::Term& value = definition.value;
    if (definition.kind == graph::ValueKind::Variable ||
        (!value.isWord() && value.op() != expr::Op::Integer)) {
      return;
    }
    const Words words = wordsOf(definition.name);
    const auto isOfIt = [&](const Words& roles) {
      Words rest = words;
      return std::erase_if(rest, [&](const std::string& word) { return contains(roles, word); }) >
                 0 &&
             (all_ || matrixKey(rest) == matrix_);
    };
    if (!value.isWord()) {
      if (isOfIt({"trans", "transpose", "transposed"})) {
        facts_.transposed.emplace(value.isTrue() ? "true" : "false", definition.range);
      }
    } else if (isOfIt({"layout"})) {
      facts_.layouts.emplace(layoutName(value.name()), definition.range);
    } else if (isOfIt({"element"}) && catalog::findDtype(value.name()) != nullptr) {
      facts_.dtypes.emplace(value.name(), definition.range);
    }
  }

  Context& context_;
  std::string matrix_;
  std::string argument_;
  bool all_;
  OperandFacts facts_;
  std::map<std::string, bool> answers_;
};

/// Many claims speak of one tensor.
class KnownOperands {
 public:
  explicit KnownOperands(Context& context) : context_(context) {}

  const OperandFacts& of(const std::string& documented, const std::string& argument,
                         const graph::Scope& scope) const {
    const work::Entries entries = context_.entries(scope);
    const auto [known, isNew] = facts_.try_emplace({documented, argument, entries});
    if (isNew) {
      known->second = OperandReader(context_, documented, argument).read(entries);
    }
    return known->second;
  }

 private:
  Context& context_;
  mutable std::map<std::tuple<std::string, std::string, work::Entries>, OperandFacts> facts_;
};

}  // namespace

OperandFacts operandFacts(Context& context, const graph::Claim& claim) {
  const Counterpart counterpart = context.shared<Pairing>().counterpartOf(claim, claim.owner);
  const auto& known = context.shared<KnownOperands>();
  OperandFacts facts =
      known.of(claim.owner, counterpart.renamed ? "" : counterpart.name, claim.scope);
  if (facts.empty() && counterpart.renamed) {
    facts = known.of(claim.owner, counterpart.name, claim.scope);
    facts.guessed = true;
  }
  return facts;
}

OperandFacts allOperandFacts(Context& context, const graph::Scope& scope) {
  return context.shared<KnownOperands>().of("", "", scope);
}

std::string layoutName(std::string_view written) {
  return equalsIgnoringCase(written, "FRACTAL_NZ") || written == "zN" || written == "Nz"
             ? "NZ"
             : std::string(written);
}

}  // namespace ascdrift::diff::interface
