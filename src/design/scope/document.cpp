#include "design/scope/document.h"

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include "ascdrift/support/strings.h"
#include "design/code/fence.h"
#include "design/formula/equations.h"
#include "design/markup/blocks.h"
#include "design/prose/facts.h"
#include "design/prose/numbered_steps.h"
#include "design/prose/prose.h"
#include "design/prose/references.h"
#include "design/scope/frames.h"
#include "design/tables/table.h"
#include "design/yaml/yaml_design.h"

namespace ascdrift::design {
namespace {

/// A bold line is a heading below all the numbered levels.
constexpr std::size_t kBoldLevel = 7;
constexpr std::size_t kLongestTitle = 16;
/// Only embedded data is so large, and its tokens would take a hundred times its size.
constexpr std::size_t kLargestBlock = 256 << 10;
constexpr std::string_view kDirective = "ascdrift:";

struct Section {
  std::size_t level = 0;
  Frame frame;
  std::size_t begin = 0;
  std::string remark;  ///< Why this section, and not one above it, is set aside.
  bool filled = false;
};

bool isBoldLine(std::string_view text) {
  text = trim(text);
  text.remove_suffix(text.ends_with(':') ? 1 : 0);
  return text.size() > 4 && text.starts_with("**") && text.find("**", 2) == text.size() - 2;
}

/// Why a section is set aside where the one above it is not; empty if there is nothing to say.
std::string remarkOn(const Frame& frame, const Frame& parent) {
  if (!frame.aside.empty()) {
    return frame.aside == parent.aside ? "" : frame.aside;
  }
  if (frame.usage) {
    return parent.usage ? "" : "usage";
  }
  return frame.margin && !parent.margin ? "margin" : "";
}

class DocumentReader {
 public:
  DocumentReader(Reading& reading, const Frame& whole) : reading_(reading), sections_{{0, whole}} {
    sections_.front().frame.section = reading.newGroup();
  }

  void run(const std::vector<Block>& blocks) {
    for (const Block& block : blocks) {
      if (!reading_.errors.empty()) {
        return;
      }
      steps_.finishBelow(block.depth);
      if (block.kind == BlockKind::Comment) {
        comment(block);
      } else if (block.span.end - block.span.begin > kLargestBlock) {
        reading_.setAside("oversize", block.span);
      } else if (block.kind == BlockKind::Heading) {
        heading(block, block.level);
      } else if (std::exchange(ignoreNext_, false)) {
        reading_.setAside("ignored", block.span);
      } else {
        content(block);
      }
      end_ = block.span.end;
    }
    steps_.finishBelow(0);
    closeSections(1);
    std::erase_if(reading_.claims, [&](const graph::Claim& claim) {
      return ignoredLines_.contains(claim.range.line);
    });
  }

 private:
  const Frame& sectionFrame() const { return sections_.back().frame; }

  void closeSections(std::size_t level) {
    for (; sections_.size() > 1 && sections_.back().level >= level; sections_.pop_back()) {
      const Section& section = sections_.back();
      if (!section.remark.empty()) {
        reading_.setAside(section.remark, {section.begin, end_});
      }
      if (section.remark == "revisions") {
        reading_.revisionSpans.push_back({section.begin, end_});
      }
    }
    items_.clear();
  }

  void heading(const Block& block, std::size_t level) {
    closeSections(level);
    const Passage passage = lex(reading_.source(), block.lines, Syntax::Markdown);
    const std::vector<Token> tokens = reading_.vocabulary().classify(passage.tokens);
    const bool title = std::exchange(first_, false) && level == 1;
    Frame parent = sectionFrame();
    parent.form = graph::Form::Heading;
    Frame frame = frameUnder(reading_, parent, tokens, title ? Caption::Title : Caption::Heading);
    frame.section = level == kBoldLevel ? frame.section : reading_.newGroup();
    // "Differences from the Ascend 950 kernel" is about both chips.
    const bool compares = frame.tentative && !parent.tentative && hasCue(tokens, Cue::And);
    if (title) {
      takeTitle(tokens);
    } else if (!compares &&
               (isBareScope(tokens) || hasCue(tokens, Cue::Case) || hasCue(tokens, Cue::Chip))) {
      narrowScope(frame.scope,
                  hasCue(tokens, Cue::Convert) ? Tokens(tokens).first(1) : Tokens(tokens));
    }
    if (std::exchange(ignoreNext_, false) || endsInIgnore(block.lines.front())) {
      frame.aside = "ignored";
    }
    auto headings = frame.headings ? *frame.headings : std::vector<std::string>();
    headings.push_back(shorten(spell(tokens), 80));
    frame.headings = std::make_shared<const std::vector<std::string>>(std::move(headings));
    if (frame.aside.empty()) {
      Frame own = frame;
      own.scope = parent.scope;
      own.scope.variants = frame.scope.variants;
      own.tentative = own.tentative || title;
      readProse(reading_, own, tokens);
    }
    const std::string remark = remarkOn(frame, parent);
    frame.form = graph::Form::Prose;
    sections_.push_back({level, std::move(frame), block.span.begin, remark});
  }

  void takeTitle(Tokens tokens) {
    for (const Token& token : tokens) {
      if (token.isName()) {
        reading_.titleWords.insert(token.text);
      }
    }
  }

  /// The frame of a block: its list item's, else that of the paragraph that leads in to it.
  Frame frameOf(const Block& block) {
    const bool paragraph = block.kind == BlockKind::Paragraph;
    const std::size_t depth = block.depth - (block.opensItem ? 1 : 0);
    if (paragraph && block.depth == 0) {
      items_.clear();
    }
    // The table or fence that an item introduces is seldom indented under it.
    if (!std::exchange(leadsIn_, false) || paragraph) {
      items_.resize(std::min(items_.size(), depth + 1));
    }
    Frame frame = items_.empty() ? sectionFrame() : items_.back();
    if (!paragraph && block.depth == 0) {
      items_.clear();
    }
    return frame;
  }

  /// A prototype whose heading lost its marks would fall under the old implementation's section.
  bool isBareHeading(const Block& block) const {
    constexpr std::size_t kLongestBareHeading = 24;
    if (block.kind != BlockKind::Paragraph || block.depth > 0 ||
        sections_.back().remark != "baseline" ||
        block.span.end - block.span.begin > kLongestBareHeading) {
      return false;
    }
    const std::string_view text = reading_.source().text(block.span);
    const auto meanings = reading_.vocabulary().headings().findAll(text);
    return meanings.size() == 1 && meanings[0].kind == Topic::Parameters &&
           !hasSubstring(text, ":");
  }

  /// However long "Scenario 3: ..." is, what follows it is no longer about scenario 2.
  bool isShortOrOpensAVersion(const Block& block) const {
    constexpr std::size_t kLongestBoldHeading = 90;
    if (block.span.end - block.span.begin < kLongestBoldHeading) {
      return true;
    }
    const Passage passage = lex(reading_.source(), block.lines, Syntax::Markdown);
    const std::vector<Token> tokens = reading_.vocabulary().classify(passage.tokens);
    return reading_.vocabulary().lists("variant", tokenAt(tokens, 0).text) &&
           tokenAt(tokens, 1).kind == TokenKind::Number && tokenAt(tokens, 2).is(":");
  }

  void content(const Block& block) {
    if (block.kind == BlockKind::FrontMatter) {
      if (isYamlDesign(reading_.source(), block.lines)) {
        readYamlDesign(reading_, sectionFrame(), block.lines);
      }
      return;
    }
    if (block.kind == BlockKind::Paragraph && block.depth == 0 && block.lines.size() == 1 &&
        isBoldLine(reading_.source().text(block.span)) && isShortOrOpensAVersion(block)) {
      first_ = false;
      heading(block, kBoldLevel);
      return;
    }
    if (isBareHeading(block)) {
      heading(block, sections_.back().level);
      return;
    }
    // A bold line that sets text aside covers one paragraph and its lists, and no more.
    Section& section = sections_.back();
    if (section.level == kBoldLevel && !section.remark.empty() && block.depth == 0 &&
        std::exchange(section.filled, true) && block.kind == BlockKind::Paragraph) {
      closeSections(kBoldLevel);
    }
    sections_.back().filled = true;
    noteIgnoredLines(block);
    const Frame frame = frameOf(block);
    if (frame.aside == "revisions") {
      revisions(block);
    } else if (!frame.aside.empty()) {
      if (sectionFrame().aside.empty()) {
        reading_.setAside(frame.aside, block.span);
      }
      if (block.kind == BlockKind::Fence && frame.aside == "example") {
        readExampleFence(reading_, frame, block);
      } else if (block.kind == BlockKind::Table && frame.aside == "example") {
        readParameterNames(reading_, frame, block.grid);
      }
    } else if (block.kind == BlockKind::Table) {
      readTable(reading_, frame, block.grid);
    } else if (block.kind == BlockKind::Fence) {
      readFence(reading_, frame, block);
      fencedEquations(block, frame);
    } else if (block.kind == BlockKind::Math) {
      const Passage passage = lex(reading_.source(), block.lines, Syntax::Latex);
      const std::vector<Token> tokens = reading_.vocabulary().classify(passage.tokens);
      for (const Tokens row : splitAt(tokens, ";")) {
        claimValues(Sentence(reading_, frame, row));
      }
      claimEquations(reading_, frame, passage.tokens);
    } else {
      paragraph(block, frame);
    }
  }

  void fencedEquations(const Block& block, const Frame& frame) {
    const bool isLatex = block.language == "math" || block.language == "latex";
    if (isLatex || frame.topics.has(Topic::Math)) {
      const Syntax syntax = isLatex ? Syntax::Latex : Syntax::Code;
      claimEquations(reading_, frame, lex(reading_.source(), block.lines, syntax).tokens);
    }
  }

  /// The words before the first colon may say that a formula follows.
  void inlineEquations(Frame frame, Tokens words, Tokens unjoined) {
    const auto colon = std::ranges::find(words, ":", &Token::text);
    if (std::ranges::find(unjoined, "=", &Token::text) == unjoined.end()) {
      return;
    }
    if (colon != words.end() &&
        frameUnder(reading_, {}, {words.begin(), colon}, Caption::LeadIn).topics.has(Topic::Math)) {
      frame.topics.add(Topic::Math);
    }
    frame.tentative = frame.tentative || hasCue(words, Cue::Aside);
    claimEquations(reading_, frame, unjoined);
  }

  void paragraph(const Block& block, Frame frame) {
    const Passage passage = lex(reading_.source(), block.lines, Syntax::Markdown);
    const std::vector<Token> all = reading_.vocabulary().classify(passage.tokens);
    Tokens tokens = all;
    const bool unticked = tokenAt(tokens, 0).is("[") && tokenAt(tokens, 1).is("]");
    const bool ticked = tokenAt(tokens, 0).is("[") && tokenAt(tokens, 1).isAny({"x", "X", "√"}) &&
                        tokenAt(tokens, 2).is("]");
    tokens = tokens.subspan(ticked ? 3 : 0);
    // A short line with no stop is a title for what follows, as much as one that ends in a colon.
    const bool titles = tokens.size() <= kLongestTitle && block.lines.size() == 1 &&
                        std::none_of(tokens.begin(), tokens.end(), [](const Token& t) {
                          return t.isAny({":", ".", "。", ",", ";"});
                        });
    Frame next = frame;
    if (unticked && block.opensItem) {
      reading_.setAside("unticked", block.span);
      next.aside = "unticked";
    } else {
      readLinks(reading_, frame, passage.links);
      const std::size_t firstClaim = reading_.claims.size();
      next = readProse(reading_, frame, tokens);
      if (block.opensItem) {
        steps_.addItem(frame, block, tokens, firstClaim);
      }
      inlineEquations(frame, tokens, passage.tokens);
      if (titles && block.depth > 0) {
        next = frameUnder(reading_, next, tokens, Caption::LeadIn);
      } else if (block.depth == 0 && !tokenAt(tokens, tokens.size() - 1).is(":") &&
                 next.aside != "example" && !(titles && !next.aside.empty())) {
        next = frame;
      }
    }
    next.statement = {};
    leadsIn_ = tokenAt(tokens, tokens.size() - 1).is(":");
    if (block.opensItem || block.depth == 0 || items_.size() <= block.depth) {
      items_.resize(block.depth, items_.empty() ? sectionFrame() : items_.back());
      items_.push_back(std::move(next));
    } else if (tokenAt(tokens, tokens.size() - 1).is(":")) {
      items_.back() = std::move(next);
    }
  }

  void revisions(const Block& block) {
    const Source& source = reading_.source();
    if (block.kind != BlockKind::Table) {
      reading_.revisions.entries.push_back(source.quote(block.span));
    }
    for (std::size_t row = 1; row < block.grid.size(); ++row) {
      reading_.revisions.entries.push_back(source.quote(block.grid[row].span));
    }
  }

  bool endsInIgnore(Span line) const {
    const std::string_view text = reading_.source().text(line);
    const std::size_t open = text.rfind("<!--");
    if (open == std::string_view::npos || text.substr(0, open).ends_with('`')) {
      return false;
    }
    const std::string_view inner = trim(text.substr(open + 4));
    return inner.starts_with(kDirective) &&
           trim(inner.substr(kDirective.size())).starts_with("ignore");
  }

  void noteIgnoredLines(const Block& block) {
    const Source& source = reading_.source();
    for (auto number = source.lineOf(block.span.begin); number <= source.lineOf(block.span.end);
         ++number) {
      const Span whole = source.line(number);
      const Span line{std::max(whole.begin, block.span.begin), std::min(whole.end, block.span.end)};
      if (endsInIgnore(line) && ignoredLines_.insert(number).second) {
        reading_.setAside("ignored", line);
      }
    }
  }

  /// `<!-- ascdrift: ignore -->`, `ignore-section`, `read-section`, or `claim` and some YAML.
  void comment(const Block& block) {
    const Source& source = reading_.source();
    const std::string_view first = source.text(block.lines.front());
    if (!trim(first).starts_with(kDirective)) {
      return;
    }
    const std::string_view rest = trim(trim(first).substr(kDirective.size()));
    const std::string_view word = rest.substr(0, rest.find(' '));
    Section& section = sections_.back();
    if (word == "ignore") {
      ignoreNext_ = true;
    } else if (word == "ignore-section" || word == "read-section") {
      const bool ignored = word == "ignore-section";
      section.frame.aside = section.remark = ignored ? "ignored" : "";
      section.frame.margin = section.frame.usage = false;
      items_.clear();
    } else if (word == "claim") {
      std::vector<Span> lines = block.lines;
      lines[0].begin +=
          static_cast<std::size_t>(trim(rest.substr(word.size())).empty()
                                       ? first.size()
                                       : trim(rest.substr(word.size())).data() - first.data());
      readYamlClaims(reading_, {.scope = section.frame.scope, .headings = section.frame.headings},
                     lines);
    } else {
      reading_.refuse(
          bilingual("'{}' is no instruction; use ignore, ignore-section, read-section or claim",
                    "“{}”不是可用的指令；请使用 ignore、ignore-section、read-section 或 claim",
                    shorten(word, 40)),
          block.span);
    }
  }

  Reading& reading_;
  std::vector<Section> sections_;
  /// At each list depth, the frame that the last paragraph there gives to what it introduces.
  std::vector<Frame> items_;
  NumberedSteps steps_{reading_};
  std::set<std::uint32_t> ignoredLines_;
  std::size_t end_ = 0;
  bool first_ = true;
  bool ignoreNext_ = false;
  bool leadsIn_ = false;  ///< The last block was a paragraph that ends in a colon.
};

}  // namespace

void readMarkdown(Reading& reading, const Frame& whole) {
  const Result<std::vector<Block>> blocks = blocksOf(reading.source(), reading.limits());
  if (blocks) {
    DocumentReader(reading, whole).run(*blocks);
  } else {
    reading.refuse(blocks.error());
  }
}

}  // namespace ascdrift::design
