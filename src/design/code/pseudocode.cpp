#include "design/code/pseudocode.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>

#include "design/code/arithmetic_steps.h"
#include "design/code/calls.h"
#include "design/code/loop_trips.h"
#include "design/code/quotations.h"
#include "design/formula/formula.h"
#include "design/text/spelling.h"

namespace ascdrift::design {
namespace {

constexpr int kDeepestBlock = 32;
constexpr std::size_t kMostNames = 200;

/// The first step that names something, and how many APIs the steps hold.
struct StepCount {
  const Token* first = nullptr;
  std::size_t apis = 0;
  std::size_t helpers = 0;
  bool called = false;
  bool excerpt = false;
  bool elided = false;
  std::vector<graph::Reference> names;
  std::set<std::string, std::less<>> seen;
};

class StepBuilder {
 public:
  StepBuilder(Reading& reading, const Frame& frame, const std::vector<Statement>& statements)
      : reading_(reading), frame_(frame), statements_(statements) {}

  void run() {
    graph::Block steps;
    while (at_ < statements_.size()) {
      statement(steps, 0);
    }
    claim(std::move(steps), {});
  }

 private:
  void claim(graph::Block steps, const std::string& function) {
    // Names alone, with no call among them, label a drawing.
    if (count_.apis + count_.helpers < 2 || !count_.called) {
      return;
    }
    graph::Claim& made =
        reading_.claim(frame_, "pseudocode", count_.first->text, count_.first->span);
    made.quote = reading_.source().quote(reading_.source().line(made.range.line));
    made.detail = graph::Pseudocode{.steps = std::move(steps),
                                    .function = function,
                                    .elided = count_.elided || !count_.excerpt,
                                    .excerpt = count_.excerpt,
                                    .names = std::move(count_.names)};
  }

  /// What the statement before `at_` governs: its braces, else the lines indented under it.
  graph::Block body(const Statement& header, Tokens sameLine, int depth) {
    graph::Block steps;
    calls(sameLine, steps);
    if (depth >= kDeepestBlock || (!sameLine.empty() && !header.opens && header.terminated)) {
      return steps;
    }
    while (at_ < statements_.size() && !statements_[at_].closes &&
           (header.opens || statements_[at_].indent > header.indent)) {
      statement(steps, depth + 1);
    }
    at_ += header.opens && at_ < statements_.size() ? 1 : 0;
    return steps;
  }

  void statement(graph::Block& steps, int depth) {
    const Statement& current = statements_[at_++];
    const Tokens tokens = current.tokens;
    noteNames(current);
    const Token& first = tokenAt(tokens, 0);
    const SourceRange range = reading_.range(spanOf(tokens));
    if (const Token* function = definedFunction(current)) {
      StepCount outer = std::exchange(count_, {});
      noteNames(current);
      claim(body(current, {}, depth), function->text);
      count_ = std::move(outer);
    } else if (first.isAny({"if", "elif", "若", "如果", "else"})) {
      steps.push_back({range, branch(current, depth)});
    } else if (isLoop(current)) {
      const bool bracketed = tokenAt(tokens, 1).is("(") && first.isAny({"for", "while"});
      const std::size_t close = bracketed ? closingBracket(tokens, 1) : tokens.size() - 1;
      if (first.is("while")) {
        calls(tokens.subspan(1, close), steps);
      }
      steps.push_back(
          {range, graph::Loop{.trips = tripsOf(tokens, reading_.vocabulary()),
                              .body = body(current, tokens.subspan(close + 1), depth)}});
    } else {
      noteMember(tokens, depth);
      calls(tokens, steps);
      if (current.opens) {
        graph::Block inner = body(current, {}, depth);
        std::move(inner.begin(), inner.end(), std::back_inserter(steps));
      }
    }
  }

  /// `params.blockLen = 32` belongs to the calls that later take `params`.
  void noteMember(Tokens tokens, int depth) {
    if (tokenAt(tokens, 1).is(".") && tokenAt(tokens, 3).is("=")) {
      auto& members = members_[tokens[0].text];
      // Each later call copies them.
      constexpr std::size_t kMostMembers = 32;
      if (members.size() >= kMostMembers && !members.contains(tokens[2].text)) {
        return;
      }
      // One that is set again further in may hold either value.
      const bool isOpen = depth > 0 && members.contains(tokens[2].text);
      members[tokens[2].text] = isOpen ? expr::Term() : termOf(reading_, tokens.subspan(4));
    }
  }

  bool isLoop(const Statement& current) const {
    const Tokens tokens = current.tokens;
    const bool governs = at_ < statements_.size() && statements_[at_].indent > current.indent;
    return tokenAt(tokens, 0).isAny({"for", "while", "do", "For", "FOR", "foreach"}) ||
           (governs && hasCue(tokens, Cue::Loop));
  }

  graph::Branch branch(const Statement& header, int depth) {
    Tokens rest = header.tokens;
    while (tokenAt(rest, 0).isAny({"if", "elif", "若", "如果", "else", "constexpr"})) {
      rest = rest.subspan(1);
    }
    const bool plainElse = header.tokens[0].is("else") && !tokenAt(header.tokens, 1).is("if");
    const bool bracketed = tokenAt(rest, 0).is("(") && (header.terminated || header.opens);
    const std::size_t end = plainElse ? 0 : bracketed ? closingBracket(rest, 0) + 1 : rest.size();
    graph::Branch node;
    if (const auto test = formulaAt(rest.first(end), reading_.vocabulary(), Equals::Compares)) {
      node.condition = test->term;
      // A formula that runs on in words is only a part of the test.
      if (test->length == end || rest[test->length].isAny({":", "then"})) {
        node.asWritten = test->term;
      }
    }
    node.then = body(header, rest.subspan(end), depth);
    const bool chained = at_ < statements_.size() && depth < kDeepestBlock &&
                         tokenAt(statements_[at_].tokens, 0).isAny({"else", "elif"}) &&
                         (header.opens || statements_[at_].indent >= header.indent);
    if (chained) {
      const Statement& next = statements_[at_++];
      graph::Branch other = branch(next, depth + 1);
      if (next.tokens[0].is("else") && !tokenAt(next.tokens, 1).is("if")) {
        node.otherwise = std::move(other.then);
      } else {
        node.otherwise.push_back({reading_.range(spanOf(next.tokens)), std::move(other)});
      }
    }
    return node;
  }

  void calls(Tokens tokens, graph::Block& steps) {
    // An arrow chain has its own reader, and a drawing's lines are not steps in order.
    if (splitAt(tokens, "→").size() > 2 ||
        (hasCue(tokens, Cue::Tier) && splitAt(tokens, "→").size() > 1 &&
         !mentionAt(tokens, 0).called)) {
      return;
    }
    const auto assigned = std::find_if(tokens.begin(), tokens.end(),
                                       [](const Token& token) { return token.isAny({"=", "←"}); });
    const bool hasResult = assigned != tokens.end() && assigned != tokens.begin();
    // A call ends after those in its arguments, which run first.
    std::multimap<std::size_t, graph::Step> found;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
      if (hasCue(tokens.subspan(index, 1), Cue::Negation)) {
        break;
      }
      if (!tokens[index].isName()) {
        continue;
      }
      const Mention mention = mentionAt(tokens, index);
      const bool outermost = hasResult && mention.end == tokens.size();
      if (auto step = stepOf(tokens, index, mention, outermost ? (assigned - 1)->text : "")) {
        count_.called = count_.called || mention.called || statements_[at_ - 1].terminated;
        found.emplace(mention.end, std::move(*step));
      }
    }
    for (auto& [end, step] : found) {
      steps.push_back(std::move(step));
    }
  }

  std::optional<graph::Step> stepOf(Tokens tokens, std::size_t index, const Mention& mention,
                                    std::string_view result) {
    const Token& name = tokens[index];
    const Token& before = tokenAt(tokens, index - 1);
    const bool declared = name.code != 0 && !before.is("template") && !before.is("return") &&
                          (before.isName() || before.isAny({">", ">>"}));
    const Vocabulary& vocabulary = reading_.vocabulary();
    const bool compound = partsOfName(name.text).size() > 1 && startsUpperCase(name.text);
    // In a line of words, a name such as BuildTable or DataCopyPad is a step with no brackets.
    const bool bare = compound && (name.code == 0 || tokens.size() == 1 ||
                                   (name.cue == Cue::HostApi && index == 0));
    const bool stated = tokens.size() == 1 && name.code != 0 && statements_[at_ - 1].terminated &&
                        partsOfName(name.text).size() > 1;
    const bool formula =
        !vocabulary.listOf("function.", name.text).empty() && mention.arguments.size() < 3;
    if (declared || formula || !(mention.called || bare || stated) ||
        vocabulary.lists("foreign", mention.qualifier) || vocabulary.lists("keyword", name.text)) {
      return std::nullopt;
    }
    const SourceRange range = reading_.range(name.span);
    const bool own =
        vocabulary.lists("common-name", name.text) && (mention.receiver.empty() || name.is("Init"));
    if (mention.api != nullptr && !own) {
      if (mention.api->effect == catalog::Effect::Query) {
        return std::nullopt;
      }
      count_.first = count_.apis++ == 0 ? &name : count_.first;
      graph::Operation operation = operationOf(reading_, mention, result);
      for (graph::Operand& operand : operation.operands) {
        if (const auto given = members_.find(operand.name); given != members_.end()) {
          operand.members = given->second;
        }
      }
      return graph::Step{range, std::move(operation)};
    }
    const bool macro = name.cue == Cue::HostApi && isUpperCaseName(name.text);
    const bool action = vocabulary.lists("action-part", partsOfName(name.text + "_x").front());
    if (!macro &&
        ((name.cue != Cue::None && !(name.cue == Cue::Plain && action)) || name.text.size() < 3 ||
         isUpperCaseName(name.text) || (name.code == 0 && !startsUpperCase(name.text)) ||
         (!mention.called && !action && !stated))) {
      return std::nullopt;
    }
    count_.first = count_.first == nullptr ? &name : count_.first;
    ++count_.helpers;
    return graph::Step{
        range, graph::Helper{.name = name.text, .body = std::make_shared<const graph::Block>()}};
  }

  /// Whether a comment between this statement and the next stands for code that is left out.
  bool isFollowedByOmission(const Statement& current) const {
    if (current.tokens.empty() || at_ >= statements_.size() || statements_[at_].tokens.empty()) {
      return false;
    }
    const Span gap{current.tokens.back().span.end, statements_[at_].tokens.front().span.begin};
    const std::string_view text = gap.empty() ? "" : reading_.source().text(gap);
    return hasSubstring(text, "...") || hasSubstring(text, "…");
  }

  void noteNames(const Statement& current) {
    count_.elided = count_.elided || isFollowedByOmission(current);
    count_.excerpt = count_.excerpt ||
                     (current.terminated && !hasHan(current.tokens) &&
                      (at_ >= statements_.size() ||
                       tokenAt(statements_[at_].tokens, 0).startsLine || statements_[at_].closes));
    for (std::size_t index = 0; index < current.tokens.size(); ++index) {
      const Token& token = current.tokens[index];
      count_.elided = count_.elided || token.is("...");
      const bool own = token.isName() && token.cue == Cue::None && token.code != 0 &&
                       partsOfName(token.text).size() > 1 &&
                       !tokenAt(current.tokens, index - 1).is("::") &&
                       !reading_.vocabulary().lists("keyword", token.text) &&
                       catalog::apisNamed(token.text).empty();
      if (own && current.terminated && count_.names.size() < kMostNames &&
          count_.seen.insert(token.text).second) {
        count_.names.push_back({token.text, reading_.range(token.span)});
      }
    }
  }

  Reading& reading_;
  const Frame& frame_;
  const std::vector<Statement>& statements_;
  std::size_t at_ = 0;
  StepCount count_;
  std::map<std::string, std::map<std::string, expr::Term>> members_;
};

}  // namespace

const Token* definedFunction(const Statement& statement) {
  const Tokens tokens = statement.tokens;
  if (tokenAt(tokens, 0).is("def") && tokenAt(tokens, 1).isName()) {
    return &tokens[1];
  }
  if (!statement.opens || tokenAt(tokens, 0).isAny({"if", "else", "for", "while", "switch"})) {
    return nullptr;
  }
  for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
    if (tokens[at].isName() && tokens[at + 1].is("(") && !tokens[at].text.starts_with("__")) {
      return &tokens[at];
    }
  }
  return nullptr;
}

void claimPseudocode(Reading& reading, const Frame& frame,
                     const std::vector<Statement>& statements) {
  StepBuilder(reading, frame, statements).run();
  claimQuotations(reading, frame, statements);
  claimArithmeticSteps(reading, frame, statements);
}

}  // namespace ascdrift::design
