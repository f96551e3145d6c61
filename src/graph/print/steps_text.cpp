#include <fmt/core.h>

#include <unordered_set>

#include "ascdrift/graph/print.h"
#include "ascdrift/graph/queries.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "graph/print/names.h"

namespace ascdrift::graph {
namespace {

class StepPrinter {
 public:
  explicit StepPrinter(const Entry& entry) : entry_(entry) {}

  std::string listing() {
    printBlock(entry_.body, 1);
    return std::move(text_);
  }

 private:
  std::string tensorNames(const std::vector<TensorId>& tensors) const {
    std::vector<std::string> names;
    names.reserve(tensors.size());
    for (const TensorId id : tensors) {
      names.push_back(fmt::format("{}%{}", entry_.tensors[id].name, id));
    }
    return join(names, "|");
  }

  std::string bufferNames(const std::vector<BufferId>& buffers) const {
    std::vector<std::string> names;
    names.reserve(buffers.size());
    for (const BufferId id : buffers) {
      names.push_back(entry_.buffers[id].name);
    }
    return join(names, "|");
  }

  std::string operandText(const Operand& operand) const {
    if (!operand.type.empty() ||
        (operand.tensors.empty() && operand.tier == Tier::Unknown && !operand.members.empty())) {
      std::vector<std::string> members;
      for (const auto& [name, value] : operand.members) {
        members.push_back(name + ": " + expr::toString(value));
      }
      return operand.type + "{" + join(members, ", ") + "}";
    }
    const Tier tier = tierOf(entry_, operand);
    if (operand.tensors.empty() && tier == Tier::Unknown) {
      return expr::toString(operand.value);
    }

    std::string text = fmt::format("{} ", print::spell(operand.role));
    text += operand.tensors.empty() ? operand.name : tensorNames(operand.tensors);
    if (!print::isBlank(operand.value) && !operand.value.isFalse()) {
      text += "[" + expr::toString(operand.value) + "]";
    }
    return text + fmt::format(" {}{}{}", catalog::nameOf(tier), operand.dtype.empty() ? "" : " ",
                              operand.dtype);
  }

  std::string operationText(const Operation& operation) const {
    std::string text;
    if (!operation.results.empty()) {
      text += tensorNames(operation.results) + " = ";
    }
    if (!operation.queues.empty()) {
      text += bufferNames(operation.queues) + ".";
    }
    text += operation.api;

    std::vector<std::string> parts;
    for (const Term& term : operation.templateArguments) {
      parts.push_back(expr::toString(term));
    }
    if (!parts.empty()) {
      text += "<" + join(parts, ", ") + ">";
    }
    parts.clear();
    for (const Operand& operand : operation.operands) {
      parts.push_back(operandText(operand));
    }
    text += "(" + join(parts, ", ") + ")";

    if (!operation.roundMode.empty()) {
      text += " " + operation.roundMode;
    }
    if (operation.unit != Unit::None) {
      text += fmt::format(" @{}", catalog::nameOf(operation.unit));
    }
    if (operation.certainty != Certainty::Instantiated) {
      text += fmt::format(" ({})", print::spell(operation.certainty));
    }
    return text;
  }

  void printLine(std::size_t depth, const std::string& line, const SourceRange& range) {
    text_.append(2 * depth, ' ').append(replaceAll(line, "\n", "\\n"));
    if (range.known()) {
      text_ += fmt::format("  // {}:{}", paths::baseName(range.file.str()), range.line);
    }
    text_ += '\n';
  }

  void printStep(const Step& step, std::size_t depth) {
    if (const auto* operation = std::get_if<Operation>(&step.node)) {
      printLine(depth, operationText(*operation), step.range);
    } else if (const auto* branch = std::get_if<Branch>(&step.node)) {
      printLine(depth, "if " + expr::toString(branch->condition), step.range);
      printBlock(branch->then, depth + 1);
      if (!branch->otherwise.empty()) {
        printLine(depth, "else", {});
      }
      printBlock(branch->otherwise, depth + 1);
    } else if (const auto* loop = std::get_if<Loop>(&step.node)) {
      printLine(depth,
                loop->trips.isUnknown()
                    ? "while " + expr::toString(loop->condition)
                    : fmt::format("loop {}, {} times", expr::toString(loop->counter),
                                  expr::toString(loop->trips)),
                step.range);
      printBlock(loop->body, depth + 1);
    } else if (const auto* exit = std::get_if<Exit>(&step.node)) {
      printLine(depth, std::string(print::spell(exit->kind)), step.range);
    } else if (const auto* helper = std::get_if<Helper>(&step.node)) {
      const bool isNew = printed_.insert(helper->body.get()).second || helper->body->empty();
      printLine(depth,
                fmt::format("call {}{}{}{}", helper->owner, helper->owner.empty() ? "" : "::",
                            helper->name, isNew ? "" : " (as above)"),
                step.range);
      if (isNew) {
        printBlock(*helper->body, depth + 1);
      }
    } else {
      printLine(depth, "unread " + std::get<Unread>(step.node).what, step.range);
    }
  }

  void printBlock(const Block& block, std::size_t depth) {
    for (const Step& step : block) {
      printStep(step, depth);
    }
  }

  const Entry& entry_;
  std::string text_;
  std::unordered_set<const Block*> printed_;
};

}  // namespace

std::string stepsToText(const Entry& entry) { return StepPrinter(entry).listing(); }

}  // namespace ascdrift::graph
