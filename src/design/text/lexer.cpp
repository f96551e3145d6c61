#include "design/text/lexer.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>
#include <utility>

#include "ascdrift/support/strings.h"
#include "design/text/latex.h"
#include "design/text/spelling.h"

namespace ascdrift::design {
namespace {

/// How far a closing mark is looked for, which keeps unclosed marks from costing quadratic time.
constexpr std::size_t kMarkReach = 1000;

constexpr std::array<std::pair<std::string_view, std::string_view>, 10> kEntities = {{
    {"&lt;", "<"},
    {"&gt;", ">"},
    {"&amp;", "&"},
    {"&le;", "<="},
    {"&ge;", ">="},
    {"&times;", "×"},
    {"&check;", "√"},
    {"&radic;", "√"},
    {"&rarr;", "→"},
    {"&nbsp;", ""},
}};

constexpr std::array<std::string_view, 10> kBreakingTags = {"br", "li", "p",  "ul",      "ol",
                                                            "td", "tr", "th", "summary", "div"};
constexpr std::array<std::string_view, 20> kInlineTags = {
    "a",   "b",    "i",   "u",   "em",     "strong",  "span", "font", "term", "sub",
    "sup", "code", "pre", "idp", "center", "details", "img",  "col",  "nobr", "small"};

bool isSpace(char c) { return std::isspace(static_cast<unsigned char>(c)) != 0; }

class Lexer {
 public:
  Lexer(const Source& source, std::span<const Span> lines, Syntax syntax)
      : source_(source), text_(source.text()), lines_(lines), syntax_(syntax) {}

  Passage run() {
    limit_ = lines_.empty() ? 0 : lines_.back().end;
    code_ = syntax_ == Syntax::Markdown ? 0 : 1;
    math_ = syntax_ == Syntax::Latex;
    for (const Span& line : lines_) {
      at_ = std::max(at_, line.begin);
      end_ = line.end;
      startsLine_ = spaced_ = true;
      indent_ = 0;
      while (at_ < end_) {
        step();
      }
    }
    closeMath();
    return std::move(passage_);
  }

 private:
  std::string_view rest() const { return text_.substr(at_, end_ - at_); }

  /// Where `mark` next stands in the passage, at or after `from`; 0 if it is not near.
  std::size_t find(std::string_view mark, std::size_t from) const {
    const std::size_t found =
        from < limit_ ? text_.substr(from, std::min(kMarkReach, limit_ - from)).find(mark)
                      : std::string_view::npos;
    return found == std::string_view::npos ? 0 : from + found;
  }

  void emit(TokenKind kind, std::string text, std::size_t length) {
    passage_.tokens.push_back({.text = std::move(text),
                               .span = {at_, at_ + length},
                               .kind = kind,
                               .spaced = spaced_,
                               .startsLine = startsLine_,
                               .linked = at_ < linkEnd_,
                               .math = math_,
                               .indent = indent_,
                               .code = code_});
    at_ += length;
    spaced_ = startsLine_ = false;
  }

  void skip(std::size_t length) {
    indent_ += text_[at_] == '\t' ? 4 : 1;
    at_ += length;
    spaced_ = true;
  }

  void step() {
    if (closeAt_ != 0 && at_ >= closeAt_) {
      at_ = std::max(at_, closeAt_ + closeLength_);
      closeMath();
      closeAt_ = code_ = 0;
    } else if (isSpace(text_[at_])) {
      skip(1);
    } else if (syntax_ == Syntax::Code ? !comment() : code_ != 0 || !markup()) {
      token();
    }
  }

  void token() {
    const std::string_view text = closeAt_ != 0 ? rest().substr(0, closeAt_ - at_) : rest();
    if (math_ && text.size() > 1 && text[0] == '\\' && text[1] != '_') {
      const std::size_t name = std::max(lettersAt(text.substr(1)), characterLength(text, 1));
      emit(TokenKind::Symbol, std::string(text.substr(0, name + 1)), name + 1);
      return;
    }
    const Token& last = tokenAt(passage_.tokens, passage_.tokens.size() - 1);
    const Spelling next =
        spellingAt(text, spaced_ ? Token{} : last, !math_ && at_ >= noPathBefore_);
    if (next.kind != TokenKind::Path && next.pathReach > 0) {
      noPathBefore_ = at_ + next.pathReach;
    }
    if (next.text.empty()) {
      skip(next.length);
    } else {
      emit(next.kind, next.text, next.length);
    }
  }

  bool comment() {
    const std::string_view text = rest();
    if (text.starts_with("/*")) {
      const std::size_t close = find("*/", at_ + 2);
      at_ = close == 0 ? at_ + 2 : close + 2;
      return true;
    }
    const bool hash =
        text[0] == '#' && spaced_ && (text.size() == 1 || lettersAt(text.substr(1)) == 0);
    if (text.starts_with("//") || hash) {
      passage_.comments.push_back({at_ + (hash ? 1 : 2), end_});
      at_ = end_;
      return true;
    }
    return false;
  }

  bool markup() {
    switch (text_[at_]) {
      case '`':
        return open(rest().substr(0, rest().find_first_not_of('`')), false);
      case '$':
        return !rest().starts_with("${") && open(rest().starts_with("$$") ? "$$" : "$", true);
      case '*':
        return emphasis();
      case '~':
        return rest().starts_with("~~") && passOver("~~", 2);
      case '<':
        return rest().starts_with("<!--") ? passOver("-->", 4) : tag();
      case '!':
      case '[':
        return link();
      case ']':
        return linkEnd();
      case '&':
        return entity();
      case '\\':
        return escape();
      default:
        return false;
    }
  }

  /// The label of a chart's node breaks its lines with `\n`.
  bool escape() {
    if (rest().starts_with("\\n")) {
      at_ += 2;
      startsLine_ = spaced_ = true;
      return true;
    }
    at_ += rest().size() > 1 && std::ispunct(static_cast<unsigned char>(rest()[1])) != 0;
    return false;
  }

  bool open(std::string_view mark, bool math) {
    const std::size_t close = find(mark, at_ + mark.size());
    at_ += mark.size();
    if (close != 0) {
      closeAt_ = close;
      closeLength_ = mark.size();
      code_ = ++spans_;
      math_ = math;
      mathStart_ = passage_.tokens.size();
    }
    return true;
  }

  void closeMath() {
    if (math_) {
      std::vector<Token> plain = plainFromLatex(Tokens(passage_.tokens).subspan(mathStart_));
      passage_.tokens.resize(mathStart_);
      passage_.tokens.insert(passage_.tokens.end(), plain.begin(), plain.end());
      math_ = false;
    }
  }

  bool passOver(std::string_view closing, std::size_t openingLength) {
    const std::size_t close = find(closing, at_ + openingLength);
    at_ = close == 0 ? at_ + openingLength : close + closing.size();
    return true;
  }

  /// A star with the same spacing on both sides multiplies.
  bool emphasis() {
    const std::string_view text = rest();
    const std::size_t stars = std::min(text.find_first_not_of('*'), text.size());
    const bool spaceAfter = stars == text.size() || isSpace(text[stars]);
    if (stars == 1 && spaced_ == spaceAfter) {
      return false;
    }
    at_ += stars;
    return true;
  }

  bool tag() {
    const std::string_view inner = rest().substr(rest().starts_with("</") ? 2 : 1);
    const std::string name = toLower(inner.substr(0, lettersAt(inner)));
    const bool breaks = contains(kBreakingTags, name);
    const std::size_t close = find(">", at_);
    const bool shaped =
        name.size() < inner.size() && contains(std::string_view(" />"), inner[name.size()]);
    // `Add<B>` is a template; an upper-case tag follows no name.
    const bool argument = !spaced_ && !breaks && inner.substr(0, name.size()) != name;
    if ((!breaks && !contains(kInlineTags, name)) || close == 0 || !shaped || argument) {
      return false;
    }
    if (name == "img" || name == "a") {
      tagLink(name == "img", close);
    }
    at_ = close + 1;
    startsLine_ = startsLine_ || breaks;
    spaced_ = spaced_ || breaks;
    return true;
  }

  void tagLink(bool picture, std::size_t close) {
    const std::string_view attribute = picture ? "src=" : "href=";
    const std::size_t named = find(attribute, at_);
    const std::size_t quote = named + attribute.size();
    const bool quoted =
        named != 0 && quote < close && (text_[quote] == '"' || text_[quote] == '\'');
    const std::size_t end = quoted ? find(text_.substr(quote, 1), quote + 1) : 0;
    if (end != 0 && end < close) {
      linkEnd_ = picture ? linkEnd_ : find("</a>", close);
      passage_.links.push_back({{quote + 1, end},
                                std::string(text_.substr(quote + 1, end - quote - 1)),
                                picture,
                                picture ? Span{} : Span{close + 1, linkEnd_}});
    } else if (picture) {
      passage_.links.push_back({.span = {at_, close + 1}, .picture = true});
    }
  }

  /// The end of the bracketed text that starts at `from`, on this line; 0 if there is none.
  std::size_t balancedEnd(std::size_t from, char opening, char closing) const {
    if (find(std::string_view(&closing, 1), from) == 0) {
      return 0;
    }
    int depth = 0;
    for (std::size_t at = from; at < std::min(end_, from + kMarkReach); ++at) {
      depth += (text_[at] == opening ? 1 : 0) - (text_[at] == closing ? 1 : 0);
      if (depth == 0) {
        return at;
      }
    }
    return 0;
  }

  bool link() {
    const bool picture = rest().starts_with("![");
    if (!picture && text_[at_] != '[') {
      return false;
    }
    const std::size_t label = balancedEnd(at_ + (picture ? 1 : 0), '[', ']');
    // A full-width bracket opens a remark, and no target.
    const bool hasTarget = label != 0 && label + 1 < end_ && text_[label + 1] == '(' &&
                           source_.original({label + 1, label + 2}) == "(";
    const std::size_t close = hasTarget ? balancedEnd(label + 1, '(', ')') : 0;
    if (close == 0) {
      return false;
    }
    std::string_view target = trim(text_.substr(label + 2, close - label - 2));
    target = target.substr(0, std::min(target.find(" \""), target.find(" '")));
    const auto start = static_cast<std::size_t>(target.data() - text_.data());
    passage_.links.push_back({{start, start + target.size()},
                              std::string(target),
                              picture,
                              picture ? Span{} : Span{at_ + 1, label}});
    if (picture) {
      at_ = close + 1;
    } else {
      ++at_;
      linkEnd_ = label;
      linkResume_ = close + 1;
    }
    return true;
  }

  bool linkEnd() {
    if (at_ != linkEnd_ || linkResume_ == 0) {
      return false;
    }
    at_ = linkResume_;
    return true;
  }

  bool entity() {
    for (const auto& [name, text] : kEntities) {
      if (rest().starts_with(name)) {
        text.empty() ? skip(name.size()) : emit(TokenKind::Symbol, std::string(text), name.size());
        return true;
      }
    }
    return false;
  }

  const Source& source_;
  std::string_view text_;
  std::span<const Span> lines_;
  Syntax syntax_;
  Passage passage_;

  std::size_t at_ = 0;
  std::size_t end_ = 0;    ///< Of the line.
  std::size_t limit_ = 0;  ///< Of the passage.
  bool spaced_ = true;
  bool startsLine_ = true;
  std::uint32_t indent_ = 0;
  std::size_t noPathBefore_ = 0;

  std::uint32_t spans_ = 0;
  std::uint32_t code_ = 0;
  std::size_t closeAt_ = 0;
  std::size_t closeLength_ = 0;
  bool math_ = false;
  std::size_t mathStart_ = 0;
  std::size_t linkEnd_ = 0;
  std::size_t linkResume_ = 0;
};

}  // namespace

Passage lex(const Source& source, std::span<const Span> lines, Syntax syntax) {
  return Lexer(source, lines, syntax).run();
}

Passage lex(const Source& source, Span line, Syntax syntax) {
  return lex(source, std::span<const Span>(&line, 1), syntax);
}

}  // namespace ascdrift::design
