#include "design/code/fence.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "ascdrift/catalog/apis.h"
#include "ascdrift/support/strings.h"
#include "design/code/declarations.h"
#include "design/code/pseudocode.h"
#include "design/diagrams/chains.h"
#include "design/diagrams/file_tree.h"
#include "design/diagrams/mermaid.h"
#include "design/prose/facts.h"
#include "design/prose/prose.h"
#include "design/scope/frames.h"
#include "design/text/spelling.h"
#include "design/yaml/yaml_design.h"

namespace ascdrift::design {
namespace {

bool isCaller(const Vocabulary& vocabulary, const Token& token) {
  return token.isName() && vocabulary.lists("caller", partsOfName(token.text + "_x").front());
}

/// Code that calls the operator, or a framework's version of it.
bool isCallingExample(const Vocabulary& vocabulary, Tokens tokens) {
  bool calls = false;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    if (token.isAny({"AscendC", "__aicore__", "__global__", "LocalTensor", "GlobalTensor"}) ||
        (token.is("<<") && tokenAt(tokens, at + 1).is("<"))) {
      return false;
    }
    calls = calls || (isCaller(vocabulary, token) &&
                      (tokenAt(tokens, at + 1).isAny({"(", ".", "::"}) || token.is("import")));
  }
  return calls;
}

/// Words of an outline are prose; a line that is a call or an assignment is code.
void markCode(std::vector<Token>& tokens) {
  for (const Tokens line : linesOf(tokens)) {
    std::size_t wordsInRow = 0;
    bool prose = hasHan(line);
    for (const Token& token : line) {
      wordsInRow = token.isName() ? wordsInRow + 1 : 0;
      prose = prose || wordsInRow > 4 || token.is("→");
    }
    const bool labelled = (tokenAt(line, 1).is(":") && line.size() > 2) ||
                          (line.back().is(":") && line.size() > 2 && line[1].isName() &&
                           startsUpperCase(line[0].text));
    if ((prose || labelled) && !line.back().isAny({";", "{"})) {
      const auto start = static_cast<std::size_t>(line.data() - tokens.data());
      std::for_each_n(tokens.begin() + static_cast<std::ptrdiff_t>(start), line.size(),
                      [](Token& token) { token.code = 0; });
    }
  }
}

/// Drops each line of words such as "Before optimisation:", with the lines indented under it.
std::vector<Token> withoutAsides(Reading& reading, const std::vector<Token>& tokens) {
  std::vector<Token> kept;
  std::optional<std::uint32_t> asideIndent;
  for (const Tokens line : linesOf(tokens)) {
    if (asideIndent && line[0].indent > *asideIndent) {
      continue;
    }
    const auto cue = std::find_if(line.begin(), line.end(),
                                  [](const Token& t) { return t.cue == Cue::Aside && !t.weak; });
    asideIndent.reset();
    if (cue != line.end() && line.back().is(":")) {
      reading.setAside(cue->value, spanOf(line));
      asideIndent = line[0].indent;
    } else {
      kept.insert(kept.end(), line.begin(), line.end());
    }
  }
  return kept;
}

/// Of a calling example, only the operator's own entry points are the code's names.
void readCallingExample(Reading& reading, Frame frame, const Block& fence, Tokens tokens) {
  reading.setAside("example", fence.span);
  frame.tentative = true;
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    if (tokens[at - 1].isName() && !tokens[at].startsLine && tokens[at].text.starts_with("aclnn") &&
        tokenAt(tokens, at + 1).is("(")) {
      graph::Claim& claim =
          reading.claim(frame, "stale-reference", tokens[at].text, tokens[at].span);
      claim.detail = graph::Reference{claim.subject, claim.range, graph::NameKind::Function};
    }
  }
}

void readOutline(Reading& reading, Frame frame, const Block& fence, std::vector<Token> raw) {
  markCode(raw);
  std::vector<Token> tokens = withoutAsides(reading, reading.vocabulary().classify(raw));
  if (isCallingExample(reading.vocabulary(), tokens)) {
    readCallingExample(reading, frame, fence, tokens);
    if (!frame.topics.has(Topic::Parameters) || !fence.language.empty()) {
      return;
    }
    // A signature may be followed by a line of words for each parameter.
    std::erase_if(tokens, [](const Token& token) { return token.code != 0; });
  }
  frame.form = graph::Form::Code;
  const std::vector<Statement> statements = statementsOf(tokens);
  claimDeclarations(reading, frame, statements);
  if (!frame.topics.has(Topic::Math)) {
    claimPseudocode(reading, frame, statements);
  }
  frame.form = graph::Form::Diagram;
  const bool listsNames = frame.topics.hasAny({Topic::Inputs, Topic::Outputs});
  for (const Tokens line : linesOf(tokens)) {
    if (line.front().code == 0 || (listsNames && !line.back().isAny({";", "{", "}"}))) {
      readProse(reading, frame, line);
    }
  }
  claimDataPaths(reading, frame, tokens);
}

}  // namespace

void readFence(Reading& reading, const Frame& frame, const Block& fence) {
  const Vocabulary& vocabulary = reading.vocabulary();
  if (fence.language == "yaml" || fence.language == "yml") {
    if (isYamlDesign(reading.source(), fence.lines)) {
      readYamlDesign(reading, frame, fence.lines);
    }
    return;
  }
  if (fence.language == "math" || fence.language == "latex") {
    readProse(reading, frame,
              vocabulary.classify(lex(reading.source(), fence.lines, Syntax::Latex).tokens));
    return;
  }
  if (fence.language == "mermaid" && readMermaid(reading, frame, fence.lines)) {
    return;
  }
  std::vector<Token> tokens = lex(reading.source(), fence.lines, Syntax::Code).tokens;
  if (readFileTree(reading, frame, fence.lines, tokens)) {
    return;
  }
  const bool commands = vocabulary.lists("command", tokenAt(tokens, 0).text);
  if (vocabulary.lists("shell", fence.language) || commands) {
    reading.setAside("usage", fence.span);
    return;
  }
  readOutline(reading, frame, fence, std::move(tokens));
}

}  // namespace ascdrift::design
