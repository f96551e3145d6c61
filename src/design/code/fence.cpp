#include "design/code/fence.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "ascdrift/catalog/apis.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "design/code/declarations.h"
#include "design/code/declared_interface.h"
#include "design/code/excerpt_names.h"
#include "design/code/interface_uses.h"
#include "design/code/pseudocode.h"
#include "design/diagrams/chains.h"
#include "design/diagrams/file_tree.h"
#include "design/diagrams/mermaid.h"
#include "design/prose/facts.h"
#include "design/prose/prose.h"
#include "design/prose/references.h"
#include "design/scope/frames.h"
#include "design/text/spelling.h"
#include "design/yaml/yaml_design.h"

namespace ascdrift::design {
namespace {

/// Further on in a comment, a word such as "baseline" is part of an explanation.
constexpr std::size_t kCommentReach = 2;

bool isCaller(const Vocabulary& vocabulary, const Token& token) {
  return token.isName() && vocabulary.lists("caller", partsOfName(token.text + "_x").front());
}

/// Code that calls the operator, or a framework's version of it.
bool isCallingExample(const Vocabulary& vocabulary, Tokens tokens) {
  bool calls = false;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    // A drawing of the layers starts at the caller, and goes on to files or to memory.
    if (token.isAny({"AscendC", "__aicore__", "__global__", "LocalTensor", "GlobalTensor"}) ||
        ((token.kind == TokenKind::Path || token.cue == Cue::Tier) &&
         tokenAt(tokens, at + 1).is("→")) ||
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
      const bool specifies =
          token.text.starts_with("__") || token.isAny({"static", "inline", "const", "void"});
      wordsInRow = token.isName() && !specifies ? wordsInRow + 1 : 0;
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

void readCallingExample(Reading& reading, const Frame& frame, const Block& fence, Tokens tokens) {
  const bool declares = tokenAt(tokens, 0).isName() && tokenAt(tokens, 2).is("(");
  if (!declares) {
    reading.setAside("example", fence.span);
  }
  claimPrototypes(reading, frame, statementsOf(tokens));
}

/// Whether its heading, the line above it or its first line calls it pseudocode or a sketch.
bool isSketch(const Reading& reading, const Frame& frame, const Block& fence) {
  constexpr std::uint32_t kLinesAbove = 2;
  const Source& source = reading.source();
  const auto saysSo = [&](std::string_view text) {
    constexpr std::size_t kLongestCaption = 400;
    const auto meanings = reading.vocabulary().headings().findAll(shorten(text, kLongestCaption));
    return std::ranges::any_of(meanings, [](const auto& one) { return one.value == "sketch"; });
  };
  const std::uint32_t opening = source.lineOf(fence.span.begin);
  for (std::uint32_t line = std::max(opening, kLinesAbove + 1) - kLinesAbove;
       line <= std::min(opening + 1, source.lineCount()); ++line) {
    if (saysSo(source.text(source.line(line)))) {
      return true;
    }
  }
  return frame.headings && !frame.headings->empty() && saysSo(frame.headings->back());
}

/// Of shell commands, only the scripts that they run are claimed, from whatever folder.
void readCommands(Reading& reading, Frame frame, const Block& fence, Tokens tokens) {
  if (!frame.usage) {
    reading.setAside("usage", fence.span);
  }
  frame.topics = {};
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    std::string_view path = tokens[at].text;
    if (tokens[at].kind == TokenKind::Path &&
        reading.vocabulary().lists("interpreter", tokens[at - 1].text)) {
      while (path.starts_with("../")) {
        path.remove_prefix(3);
      }
      claimPath(reading, frame, path, tokens[at].span);
    }
  }
}

bool declaresInteger(const Statement& statement) {
  const Tokens tokens = statement.tokens;
  return statement.terminated && tokenAt(tokens, 2).is("=") && tokens[0].text.ends_with("_t");
}

void readOutline(Reading& reading, Frame frame, const Block& fence, std::vector<Token> raw) {
  markCode(raw);
  std::vector<Token> tokens = withoutAsides(reading, reading.vocabulary().classify(raw));
  claimDeclaredInterface(reading, frame, tokens);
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
  // Typed declarations are code, though they be introduced as formulas.
  if (std::ranges::any_of(statements, declaresInteger)) {
    frame.topics.remove(Topic::Math);
  }
  claimInterfaceUses(reading, frame, statements);
  claimDeclarations(reading, frame, statements);
  if (!frame.topics.has(Topic::Math)) {
    // The author of a sketch is free to make up its names.
    Frame naming = frame;
    naming.tentative = frame.tentative || isSketch(reading, frame, fence);
    claimExcerptNames(reading, naming, statements);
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
  claimDrawnSteps(reading, frame, tokens);
}

/// The frame of the code under a comment that says whose it is: a file's, a version's, the old
/// implementation's. None for any other comment.
std::optional<Frame> frameUnderComment(Reading& reading, Frame frame, Tokens words) {
  const Token& first = tokenAt(words, 0);
  if (first.kind == TokenKind::Path) {
    claimPath(reading, frame, first.text, first.span);
    // A tutorial numbers the files of its versions.
    const std::string_view stem = paths::stem(first.text);
    if (parseInteger(stem.substr(0, stem.find('_')))) {
      frame.scope.variants = {std::string(stem)};
    }
    return frame;
  }
  if (words.size() <= 2 && narrowToVersion(reading, frame.scope, words)) {
    return frame;
  }
  const auto cue = std::find_if(words.begin(), words.end(), [&](const Token& token) {
    const auto at = static_cast<std::size_t>(&token - words.data());
    const bool remarked = token.text.starts_with('(') ||
                          (tokenAt(words, at - 1).is("(") && tokenAt(words, at + 1).is(")"));
    return (at < kCommentReach || remarked) &&
           (token.cue == Cue::Current ||
            (token.cue == Cue::Aside && !token.weak && token.value != "example"));
  });
  if (cue == words.end()) {
    return std::nullopt;
  }
  frame.aside = cue->cue == Cue::Aside ? cue->value : "";
  return frame;
}

/// Reads each stretch of a fence in the frame that the comment above it gives.
void readStretches(Reading& reading, const Frame& whole, const Block& fence, const Passage& code) {
  const Source& source = reading.source();
  Frame frame = whole;
  const bool ofCaller = isCallingExample(reading.vocabulary(), code.tokens);
  auto start = code.tokens.begin();
  const auto readUpTo = [&](auto end) {
    if (!frame.aside.empty()) {
      reading.setAside(frame.aside, spanOf(Tokens(start, end)));
    } else if (start != end) {
      readOutline(reading, frame, fence, {start, end});
    }
    start = end;
  };
  for (const Span comment : code.comments) {
    const auto next = std::partition_point(start, code.tokens.end(), [&](const Token& token) {
      return token.span.begin < comment.begin;
    });
    const std::vector<Token> words =
        reading.vocabulary().classify(lex(source, comment, Syntax::Markdown).tokens);
    const bool trails = next != code.tokens.begin() &&
                        source.lineOf((next - 1)->span.begin) == source.lineOf(comment.begin);
    const bool heads =
        !trails && next != code.tokens.end() && next->indent <= code.tokens.front().indent;
    const std::optional<Frame> under =
        heads ? frameUnderComment(reading, whole, words) : std::nullopt;
    const bool afterBlank =
        trim(source.text(source.line(source.lineOf(comment.begin) - 1))).empty();
    if (under || (heads && afterBlank && !frame.aside.empty())) {
      readUpTo(next);
      frame = under.value_or(whole);
    }
    if (!under && !ofCaller) {
      readRemark(reading, frame, words);
    }
  }
  readUpTo(code.tokens.end());
}

}  // namespace

void readExampleFence(Reading& reading, Frame frame, const Block& fence) {
  const std::vector<Token> tokens = lex(reading.source(), fence.lines, Syntax::Code).tokens;
  claimPrototypes(reading, frame, statementsOf(tokens));
  frame.aside.clear();
  frame.tentative = true;
  claimDeclaredInterface(reading, frame, tokens);
  if (fence.language.starts_with('c') && !isCallingExample(reading.vocabulary(), tokens)) {
    claimExcerptNames(reading, frame, statementsOf(reading.vocabulary().classify(tokens)));
  }
}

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
  const Passage code = lex(reading.source(), fence.lines, Syntax::Code);
  if (readFileTree(reading, frame, fence.lines, code.tokens)) {
    return;
  }
  const bool commands = vocabulary.lists("command", tokenAt(code.tokens, 0).text) &&
                        !tokenAt(code.tokens, 1).isAny({":", "="});
  if (vocabulary.lists("shell", fence.language) || commands) {
    readCommands(reading, frame, fence, code.tokens);
  } else {
    readStretches(reading, frame, fence, code);
  }
}

}  // namespace ascdrift::design
