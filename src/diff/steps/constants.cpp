#include "diff/steps/constants.h"

#include <string_view>

#include "ascdrift/support/strings.h"

namespace ascdrift::diff::steps {

using expr::Term;

Constants::Constants(const Context& context) {
  for (const graph::Definition& definition : context.code().definitions) {
    auto& values = definition.kind == graph::ValueKind::Variable ? variables_ : constants_;
    const auto [known, isNew] = values.try_emplace(definition.name, definition.value);
    if (!isNew && known->second != definition.value) {
      known->second = Term();
    }
  }
}

Term Constants::filled(const Term& term) const {
  return expr::substitute(term, [&](const Term& symbol) -> std::optional<Term> {
    const std::string& name = symbol.name();
    if (!symbol.isSymbol(expr::SymbolKind::Name) || variables_.contains(name)) {
      return std::nullopt;
    }
    if (const auto known = constants_.find(name); known != constants_.end()) {
      const Term& value = known->second;
      return value.asReal() || value.isWord() ? std::optional(value) : std::nullopt;
    }
    constexpr std::string_view kEventPrefix = "EVENT_ID";
    const auto id = name.starts_with(kEventPrefix) ? parseInteger(name.substr(kEventPrefix.size()))
                                                   : std::nullopt;
    return id ? std::optional(expr::integer(*id)) : std::nullopt;
  });
}

graph::Block Constants::filled(graph::Block steps) const {
  for (graph::Step& step : steps) {
    if (auto* operation = std::get_if<graph::Operation>(&step.node)) {
      for (graph::Operand& operand : operation->operands) {
        operand.value = filled(operand.value);
        for (auto& [member, value] : operand.members) {
          value = filled(value);
        }
      }
      for (Term& argument : operation->templateArguments) {
        argument = filled(argument);
      }
    } else if (auto* loop = std::get_if<graph::Loop>(&step.node)) {
      loop->trips = filled(loop->trips);
      loop->body = filled(std::move(loop->body));
    } else if (auto* branch = std::get_if<graph::Branch>(&step.node)) {
      branch->then = filled(std::move(branch->then));
      branch->otherwise = filled(std::move(branch->otherwise));
    }
  }
  return steps;
}

Term Constants::variable(const std::string& name) const {
  const auto known = variables_.find(name);
  return known == variables_.end() ? Term() : known->second;
}

}  // namespace ascdrift::diff::steps
