#include "diff/steps/arguments.h"

#include <algorithm>
#include <cmath>

#include "ascdrift/support/strings.h"
#include "diff/work/vocabulary.h"

namespace ascdrift::diff::steps {
namespace {

using catalog::ArgumentRole;
using catalog::Effect;
using expr::Term;

/// Documents round their decimals.
constexpr double kRoundingSlack = 0.01;

bool areOfOneEnumeration(const std::string& left, const std::string& right) {
  const auto& enumerations = work::vocabulary().enumerations;
  return std::any_of(enumerations.begin(), enumerations.end(), [&](const auto& words) {
    return contains(words, left) && contains(words, right);
  });
}

bool plainlyDiffer(const Term& documented, const Term& coded) {
  if (documented.asInteger() && coded.asInteger()) {
    return documented != coded;
  }
  if (documented.asReal() && coded.asReal()) {
    const double meant = *documented.asReal();
    return std::abs(meant - *coded.asReal()) > kRoundingSlack * std::abs(meant);
  }
  const bool isNamed = documented.isWord() || documented.isSymbol(expr::SymbolKind::Name);
  return isNamed && coded.isWord() && documented.name() != coded.name() &&
         areOfOneEnumeration(documented.name(), coded.name());
}

Mismatch mismatchOf(const std::string& member, const Term& documented, const Term& coded) {
  const std::string label = member.empty() ? "" : member + " = ";
  return {label + expr::toString(documented), label + expr::toString(coded), member};
}

std::optional<Mismatch> otherMember(const graph::Operand& documented,
                                    const graph::Operation& coded) {
  for (const graph::Operand& operand : coded.operands) {
    for (const auto& [member, value] : documented.members) {
      const auto own = operand.members.find(member);
      if (own != operand.members.end() && plainlyDiffer(value, own->second)) {
        return mismatchOf(member, value, own->second);
      }
    }
  }
  return std::nullopt;
}

/// An informal copy may name its source first, so either order will do.
std::optional<Mismatch> otherTier(const graph::Operation& documented,
                                  const graph::Operation& coded) {
  if (coded.effect != Effect::Copy || documented.operands.size() < 2) {
    return std::nullopt;
  }
  const auto fits = [&](std::size_t written, std::size_t own) {
    const graph::Tier tier = documented.operands[written].tier;
    const graph::Tier actual = coded.operands[own].tier;
    return tier == graph::Tier::Unknown || actual == graph::Tier::Unknown ||
           actual == graph::Tier::Register || tier == actual;
  };
  if ((fits(0, 0) && fits(1, 1)) || (fits(0, 1) && fits(1, 0))) {
    return std::nullopt;
  }
  const std::size_t at = fits(0, 0) ? 1 : 0;
  return Mismatch{std::string(catalog::nameOf(documented.operands[at].tier)),
                  std::string(catalog::nameOf(coded.operands[at].tier))};
}

/// `Muls(x, 0.5)` and `Muls(0.5)` leave tensors out, so their number is the first scalar.
const graph::Operand* counterpartOf(std::size_t index, const graph::Operation& coded) {
  const auto scalar =
      std::find_if(coded.operands.begin() + static_cast<std::ptrdiff_t>(index),
                   coded.operands.end(), [](const auto& each) { return each.tensors.empty(); });
  return scalar == coded.operands.end() ? nullptr : &*scalar;
}

/// A document counts the object among the operands of its method, and a kernel does not.
std::optional<Mismatch> otherMethodArgument(const graph::Operation& documented,
                                            const graph::Operation& coded) {
  for (std::size_t at = 0; at < coded.operands.size(); ++at) {
    const Term& meant = documented.operands[at + 1].value;
    if (coded.operands[at].tensors.empty() && plainlyDiffer(meant, coded.operands[at].value)) {
      return mismatchOf("", meant, coded.operands[at].value);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Mismatch> otherArgument(const graph::Operation& documented,
                                      const graph::Operation& coded, bool isExcerpt) {
  if (documented.api == coded.api && coded.dialect == catalog::Dialect::MatmulApi &&
      documented.operands.size() == coded.operands.size() + 1) {
    return otherMethodArgument(documented, coded);
  }
  if (documented.api != coded.api || documented.operands.size() > coded.operands.size()) {
    return std::nullopt;
  }
  const std::vector<Term>& modes = documented.templateArguments;
  for (std::size_t at = 0; at < std::min(modes.size(), coded.templateArguments.size()); ++at) {
    if (plainlyDiffer(modes[at], coded.templateArguments[at])) {
      return mismatchOf("", modes[at], coded.templateArguments[at]);
    }
  }
  // Where an object receives the call, the two sides count their operands differently.
  if (coded.dialect == catalog::Dialect::MatmulApi || !coded.queues.empty()) {
    return std::nullopt;
  }
  if (auto tier = otherTier(documented, coded)) {
    return tier;
  }
  const bool isWhole = isExcerpt && documented.operands.size() == coded.operands.size();
  for (std::size_t at = 0; at < documented.operands.size(); ++at) {
    const graph::Operand& operand = documented.operands[at];
    if (auto member = otherMember(operand, coded)) {
      return member;
    }
    const graph::Operand* own = counterpartOf(at, coded);
    if (own == nullptr || !plainlyDiffer(operand.value, own->value)) {
      continue;
    }
    const bool isGivenElsewhere = std::any_of(
        coded.operands.begin(), coded.operands.end(),
        [&](const auto& other) { return other.tensors.empty() && other.value == operand.value; });
    const bool isOfTheWork = coded.effect == Effect::Compute && own->role != ArgumentRole::Count &&
                             (own->value.isWord() || own == counterpartOf(0, coded));
    if (isWhole ? own == &coded.operands[at] : isOfTheWork && !isGivenElsewhere) {
      return mismatchOf("", operand.value, own->value);
    }
  }
  return std::nullopt;
}

}  // namespace ascdrift::diff::steps
