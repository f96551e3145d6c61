#include "design/code/interface_uses.h"

#include <algorithm>
#include <string>

#include "ascdrift/support/strings.h"
#include "design/code/calls.h"

namespace ascdrift::design {
namespace {

/// `tiling`, `tilingData_` and `pTiling`, but not `cubeTiling`, which is the library's.
bool holdsTilingData(const Token& holder) {
  const std::string name = replaceAll(toLower(holder.text), "_", "");
  const std::size_t start = name.find("tiling");
  if (start > 1) {
    return false;
  }
  const std::string_view rest = std::string_view(name).substr(start + 6);
  return rest.empty() || rest == "data" || rest == "ptr" || rest == "dataptr" || rest == "params";
}

/// `tiling->rows`, `tiling.set_rows(n)`
void claimFieldUse(Reading& reading, Frame frame, Tokens tokens, std::size_t holder) {
  const Token& member = tokenAt(tokens, holder + 2);
  if (!tokenAt(tokens, holder + 1).isAny({".", "->", "→"}) || !member.isName()) {
    return;
  }
  constexpr std::size_t kPrefixLength = 4;
  const bool isAccessor = member.text.starts_with("set_") || member.text.starts_with("get_");
  if (tokenAt(tokens, holder + 3).is("(") != isAccessor || member.text == "set_" ||
      member.text == "get_") {
    return;
  }
  // One letter is as likely the author's notation.
  frame.tentative = frame.tentative || member.text.size() < 3;
  graph::Claim& claim = reading.claim(
      frame, "tiling-field", member.text.substr(isAccessor ? kPrefixLength : 0), member.span);
  claim.detail = graph::TilingField{.name = claim.subject, .range = claim.range};
  claim.owner = tokens[holder].text;
}

/// `TILING_KEY_IS(2)`, `SetTilingKey(2)`, `TILING_KEY_VAR == 2`
void claimKeyUse(Reading& reading, const Frame& frame, Tokens tokens, std::size_t index) {
  const bool isCall = tokens[index].isAny({"TILING_KEY_IS", "SetTilingKey"}) &&
                      tokenAt(tokens, index + 1).is("(") && tokenAt(tokens, index + 3).is(")");
  const bool isTest = tokens[index].is("TILING_KEY_VAR") && tokenAt(tokens, index + 1).is("==");
  const Token& key = tokenAt(tokens, index + 2);
  if (const auto number = isCall || isTest ? parseInteger(key.text) : std::nullopt) {
    reading.claim(frame, "tiling-key", std::to_string(*number), key.span);
  }
}

/// Each is a claim whose owner is the entry.
void claimArguments(Reading& reading, const Frame& frame, Tokens header) {
  const auto result = std::ranges::find(header, "void", &Token::text);
  const auto name = static_cast<std::size_t>(result - header.begin()) + 1;
  if (!tokenAt(header, name).isName()) {
    return;
  }
  for (const Tokens argument : mentionAt(header, name).arguments) {
    if (argument.size() < 2 || !argument.back().isName() ||
        reading.vocabulary().lists("plumbing", argument.back().text)) {
      continue;
    }
    graph::Claim& claim =
        reading.claim(frame, "registration", argument.back().text, argument.back().span);
    claim.owner = header[name].text;
    claim.detail = graph::Parameter{.name = claim.subject, .range = claim.range};
  }
}

}  // namespace

void claimInterfaceUses(Reading& reading, const Frame& frame,
                        const std::vector<Statement>& statements) {
  Frame within = frame;
  for (const Statement& statement : statements) {
    const Tokens tokens = statement.tokens;
    within.statement = spanOf(tokens);
    for (std::size_t index = 0; index < tokens.size(); ++index) {
      if (tokens[index].code == 0) {
        continue;
      }
      if (tokens[index].is("__global__")) {
        claimArguments(reading, within, tokens);
        break;
      }
      if (holdsTilingData(tokens[index])) {
        claimFieldUse(reading, within, tokens, index);
      }
      claimKeyUse(reading, within, tokens, index);
    }
  }
}

}  // namespace ascdrift::design
