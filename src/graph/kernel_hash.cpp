#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/hash.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::graph {
namespace {

using expr::Op;
using expr::SymbolKind;

constexpr std::array kCommutative = {Op::Add,    Op::Mul, Op::Min, Op::Max, Op::BitAnd, Op::BitOr,
                                     Op::BitXor, Op::Eq,  Op::Ne,  Op::And, Op::Or};

bool isNamedAfterALocal(const Term& term) {
  return term.isUnknown() || term.isSymbol(SymbolKind::Counter) ||
         term.isSymbol(SymbolKind::Runtime) || term.isSymbol(SymbolKind::Name);
}

class Hasher {
 public:
  std::string ofTerm(const Term& term) {
    if (isNamedAfterALocal(term)) {
      return "?";
    }
    if (term.operands().empty()) {
      return expr::toString(term);
    }
    if (const auto known = terms_.find(term); known != terms_.end()) {
      return known->second;
    }

    std::vector<std::string> parts;
    for (const Term& operand : term.operands()) {
      parts.push_back(ofTerm(operand));
    }
    // The order of such operands may follow their names.
    if (contains(kCommutative, term.op()) || term.hasUnknown()) {
      std::sort(parts.begin(), parts.end());
    }
    parts.push_back(term.op() == Op::Call ? term.name()
                                          : std::to_string(static_cast<int>(term.op())));
    return terms_[term] = contentHash(join(parts, ","));
  }

  std::string ofEntry(const Entry& entry) {
    bodies_.clear();
    std::string text = fmt::format("{} {} {}:{}", entry.name, entry.declaredType.spelling,
                                   entry.declaredType.cubeCores, entry.declaredType.vectorCores);
    for (const Buffer& buffer : entry.buffers) {
      text += fmt::format("[{} {} {} {} {}]", buffer.position, catalog::nameOf(buffer.tier),
                          ofTerm(buffer.depth), ofTerm(buffer.count), ofTerm(buffer.bytes));
    }
    return hashParts({text, ofBlock(entry, entry.body)});
  }

 private:
  std::string ofOperation(const Entry& entry, const Operation& operation) {
    std::string text = operation.api + " " + operation.roundMode;
    for (const Term& argument : operation.templateArguments) {
      text += "<" + ofTerm(argument);
    }
    for (const BufferId queue : operation.queues) {
      text += fmt::format(" q{}", queue);
    }
    for (const Operand& operand : operation.operands) {
      text += fmt::format("({} {}", operand.dtype, ofTerm(operand.value));
      for (const BufferId buffer : buffersOf(entry, operand)) {
        text += fmt::format(" b{}", buffer);
      }
      for (const auto& [name, value] : operand.members) {
        text += " " + name + "=" + ofTerm(value);
      }
    }
    return text;
  }

  std::string ofStep(const Entry& entry, const Step& step) {
    if (const auto* operation = std::get_if<Operation>(&step.node)) {
      return ofOperation(entry, *operation);
    }
    if (const auto* branch = std::get_if<Branch>(&step.node)) {
      return hashParts({"if", ofTerm(branch->condition), ofBlock(entry, branch->then),
                        ofBlock(entry, branch->otherwise)});
    }
    if (const auto* loop = std::get_if<Loop>(&step.node)) {
      return hashParts(
          {"for", ofTerm(loop->trips), ofTerm(loop->condition), ofBlock(entry, loop->body)});
    }
    if (const auto* exit = std::get_if<Exit>(&step.node)) {
      return fmt::format("exit {}", static_cast<int>(exit->kind));
    }
    if (const auto* helper = std::get_if<Helper>(&step.node)) {
      if (const auto known = bodies_.find(helper->body.get()); known != bodies_.end()) {
        return known->second;
      }
      return bodies_[helper->body.get()] = ofBlock(entry, *helper->body);
    }
    return "unread";
  }

  std::string ofBlock(const Entry& entry, const Block& block) {
    std::string text;
    for (const Step& step : block) {
      text += ofStep(entry, step) + ";";
    }
    return contentHash(text);
  }

  std::unordered_map<Term, std::string> terms_;
  std::unordered_map<const Block*, std::string> bodies_;
};

}  // namespace

std::string kernelHash(const KernelGraph& graph) {
  Hasher hasher;
  std::vector<std::string> parts;
  for (const Entry& entry : graph.entries) {
    parts.push_back(hasher.ofEntry(entry));
  }
  for (const Tiling& tiling : graph.tilings) {
    for (const Definition& result : tiling.results) {
      parts.push_back(result.name + "=" + hasher.ofTerm(result.value));
    }
  }
  for (const Interface& interface : graph.interfaces) {
    for (const Parameter& parameter : interface.parameters) {
      parts.push_back(parameter.name + ":" + join(parameter.dtypes, ",") + ":" +
                      join(parameter.formats, ","));
    }
    for (const ChipConfig& config : interface.chips) {
      parts.push_back(config.chip);
    }
  }
  sortUnique(parts);
  return contentHash(join(parts, "\n"));
}

}  // namespace ascdrift::graph
