#include "diff/references/templates.h"

#include <algorithm>
#include <vector>

#include "ascdrift/support/strings.h"
#include "diff/references/spelled_code.h"
#include "diff/values/mentions.h"

namespace ascdrift::diff::references {
namespace {

/// The last word of each item in the `<...>` that `words` open with, before any default. Empty if
/// the list does not close, or has dots or a brace that could stand for other items.
std::vector<std::string> itemsInAngles(const Spelling& words) {
  std::vector<std::string> items(1);
  int depth = 0;
  bool inDefault = false;
  for (const std::string_view word : words) {
    depth += (word == "<" || word == "(" || word == "[" ? 1 : 0) -
             (word == ">" || word == ")" || word == "]" ? 1 : 0);
    if (depth == 0) {
      return word == ">" ? items : std::vector<std::string>{};
    }
    if (word == "..." || word == "…") {
      break;
    }
    if (depth == 1 && word == ",") {
      items.emplace_back();
      inDefault = false;
    } else if (depth == 1 && word == "=") {
      inDefault = true;
    } else if (depth == 1 && !inDefault && isIdentifier(word)) {
      items.back() = word;
    }
  }
  return {};
}

/// Those after the first `name<` of the quote.
std::vector<std::string> writtenArguments(std::string_view quote, const std::string& name) {
  const std::size_t at = quote.find(name + "<");
  if (at == std::string_view::npos || (at > 0 && isIdentifierChar(quote[at - 1]))) {
    return {};
  }
  const std::vector<SpelledStatement> statements = statementsIn(quote.substr(at + name.size()));
  return statements.empty() ? std::vector<std::string>{} : itemsInAngles(statements.front().words);
}

}  // namespace

bool refutesTemplateArguments(Context& context, const graph::Claim& claim,
                              const std::string& name) {
  const std::vector<std::string> written = writtenArguments(claim.quote, name);
  if (written.size() < 2) {
    return false;
  }
  const auto& code = context.shared<SpelledCode>();
  const SpelledClass* defined = code.classNamed(name);
  const auto isConstructor = [&](const Signature& function) { return function.owner == name; };
  // A namesake, here or in what was not read, may take other arguments.
  if (defined == nullptr || defined->templateHeads.size() != 1 ||
      defined->templateHeads.front().empty() ||
      !std::ranges::all_of(code.functionsNamed(name), isConstructor) ||
      !code.assignmentsTo(name).empty() ||
      context.gapHiding(graph::GapArea::Everything, name) != nullptr) {
    return false;
  }
  const Spelling& head = defined->templateHeads.front();
  const std::vector<std::string> taken = itemsInAngles({head.begin() + 1, head.end()});
  const bool isReordered = written != taken && std::ranges::is_permutation(written, taken);
  if (taken.empty() || (written.size() <= taken.size() && !isReordered)) {
    return false;
  }
  context.report({.message = isReordered ? "template-order" : "template-arguments",
                  .claim = values::firm(context, &claim),
                  .anchor = name + " arguments",
                  .expected = std::to_string(written.size()),
                  .actual = join(taken, ", "),
                  .code = defined->place,
                  .arguments = {{"count", std::to_string(taken.size())}}});
  return true;
}

}  // namespace ascdrift::diff::references
