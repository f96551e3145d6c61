#include "design/code/excerpt_names.h"

#include <algorithm>
#include <optional>
#include <set>
#include <string>

#include "ascdrift/support/strings.h"
#include "design/code/calls.h"
#include "design/prose/references.h"
#include "design/text/spelling.h"

namespace ascdrift::design {
namespace {

bool isOwnName(const Vocabulary& vocabulary, const Mention& mention) {
  const Token& name = *mention.name;
  return name.code != 0 && name.cue == Cue::None && mention.api == nullptr &&
         !name.text.starts_with("_") && !hasSubstring(toLower(name.text), "xxx") &&
         !vocabulary.lists("keyword", name.text) && !vocabulary.lists("library", name.text) &&
         !vocabulary.lists("library", mention.qualifier) &&
         !vocabulary.lists("foreign", mention.qualifier) &&
         vocabulary.listOf("function.", name.text).empty();
}

/// None for a variable, or for a member of an object that may be a library's.
std::optional<Surety> suretyInExcerpt(const Vocabulary& vocabulary, const Statement& statement,
                                      std::size_t index, const Mention& mention) {
  const Tokens tokens = statement.tokens;
  const Token& before = tokenAt(tokens, index - 1);
  constexpr std::size_t kLongestQualifiers = 16;
  const Tokens qualifiers = tokens.first(index).last(std::min(index, kLongestQualifiers));
  if (before.is("void") &&
      std::ranges::any_of(qualifiers, [](const Token& t) { return t.is("__global__"); })) {
    return Surety::Meant;
  }
  const graph::NameKind kind = kindOfName(vocabulary, mention.name->text, mention.called);
  if (!mention.receiver.empty() || kind == graph::NameKind::Variable ||
      partsOfName(mention.name->text).size() < 2) {
    return std::nullopt;
  }
  // `Params params(...)` declares a local.
  const bool declared = mention.called && !startsUpperCase(mention.name->text) &&
                        (before.is(">") || startsUpperCase(before.text));
  const bool compiles = statement.terminated || statement.opens;
  return declared ? std::nullopt : std::optional(compiles ? Surety::Written : Surety::Passing);
}

}  // namespace

void claimExcerptNames(Reading& reading, Frame frame, const std::vector<Statement>& statements) {
  frame.section = reading.newGroup();
  std::set<std::string> seen;
  for (const Statement& statement : statements) {
    frame.statement = spanOf(statement.tokens);
    for (std::size_t index = 0; index < statement.tokens.size(); ++index) {
      const Token& token = statement.tokens[index];
      if (!token.isName() || seen.contains(token.text) ||
          tokenAt(statement.tokens, index + 1).is("::")) {
        continue;
      }
      const Mention mention = mentionAt(statement.tokens, index);
      const auto surety = isOwnName(reading.vocabulary(), mention)
                              ? suretyInExcerpt(reading.vocabulary(), statement, index, mention)
                              : std::nullopt;
      if (surety) {
        seen.insert(token.text);
        claimReference(reading, frame, mention, *surety);
      }
    }
  }
}

}  // namespace ascdrift::design
