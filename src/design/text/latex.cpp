#include "design/text/latex.h"

#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "ascdrift/support/strings.h"

namespace ascdrift::design {
namespace {

constexpr int kDeepestGroup = 32;

/// Commands and their plain tokens, parted by spaces.
const std::map<std::string_view, std::string_view>& plainCommands() {
  static const std::map<std::string_view, std::string_view> kCommands = {{"\\times", "*"},
                                                                         {"\\cdot", "*"},
                                                                         {"\\ast", "*"},
                                                                         {"\\div", "/"},
                                                                         {"\\bmod", "%"},
                                                                         {"\\mod", "%"},
                                                                         {"\\%", "%"},
                                                                         {"\\le", "<="},
                                                                         {"\\leq", "<="},
                                                                         {"\\ge", ">="},
                                                                         {"\\geq", ">="},
                                                                         {"\\ne", "!="},
                                                                         {"\\neq", "!="},
                                                                         {"\\lt", "<"},
                                                                         {"\\gt", ">"},
                                                                         {"\\land", "&&"},
                                                                         {"\\&", "&&"},
                                                                         {"\\lor", "||"},
                                                                         {"\\min", "min"},
                                                                         {"\\max", "max"},
                                                                         {"\\lceil", "ceil ("},
                                                                         {"\\rceil", ")"},
                                                                         {"\\lfloor", "floor ("},
                                                                         {"\\rfloor", ")"},
                                                                         {"\\to", "→"},
                                                                         {"\\rightarrow", "→"},
                                                                         {"\\\\", ";"},
                                                                         {"\\quad", ";"},
                                                                         {"\\qquad", ";"},
                                                                         {"\\left", ""},
                                                                         {"\\right", ""},
                                                                         {"\\big", ""},
                                                                         {"\\Big", ""},
                                                                         {"\\,", ""},
                                                                         {"\\;", ""},
                                                                         {"\\!", ""},
                                                                         {"\\ ", ""},
                                                                         {"&", ""},
                                                                         {"\\displaystyle", ""}};
  return kCommands;
}

class LatexRewriter {
 public:
  std::vector<Token> run(Tokens latex) {
    rewrite(latex, 0);
    if (!plain_.empty()) {
      plain_.front().spaced = true;
    }
    return std::move(plain_);
  }

 private:
  void add(std::string_view words, const Token& place) {
    for (const std::string_view text : split(words, ' ')) {
      if (!text.empty()) {
        Token& token = plain_.emplace_back(place);
        token.text = text;
        token.kind = isIdentifierChar(text.front()) ? TokenKind::Word : TokenKind::Symbol;
        token.startsLine = false;
      }
    }
  }

  /// The inside of the braces at `at`, which moves to the closing one.
  static Tokens argument(Tokens latex, std::size_t& at) {
    if (!tokenAt(latex, at + 1).is("{")) {
      return {};
    }
    const std::size_t open = ++at;
    at = closingBracket(latex, open);
    return at == open ? Tokens() : latex.subspan(open + 1, at - open - 1);
  }

  void group(Tokens inner, const Token& place, int depth) {
    add("(", inner.empty() ? place : inner.front());
    rewrite(inner, depth + 1);
    add(")", inner.empty() ? place : inner.back());
  }

  void rewrite(Tokens latex, int depth) {
    for (std::size_t at = 0; at < latex.size() && depth < kDeepestGroup; ++at) {
      const Token& token = latex[at];
      if (const auto found = plainCommands().find(token.text); found != plainCommands().end()) {
        add(found->second, token);
      } else if (token.isAny({"\\frac", "\\dfrac", "\\tfrac"})) {
        add("(", token);
        group(argument(latex, at), token, depth);
        add("/", latex[at]);
        group(argument(latex, at), token, depth);
        add(")", latex[at]);
      } else if (token.isAny({"\\text", "\\mathrm", "\\mathit", "\\mathbf", "\\texttt", "\\mathtt",
                              "\\textit", "\\operatorname"})) {
        rewrite(argument(latex, at), depth + 1);
      } else if (token.isAny({"\\begin", "\\end"})) {
        const bool cases =
            spell(argument(latex, at)) == "cases" && depth < 2 && token.is("\\begin");
        at = cases ? rewriteCases(latex, at + 1, depth) : at;
      } else if (token.isAny({"{", "}"})) {
        add(token.is("{") ? "(" : ")", token);
      } else {
        Token& copy = plain_.emplace_back(token);
        copy.startsLine = false;
        if (copy.text.ends_with('_') && tokenAt(latex, at + 1).is("{")) {
          copy.text += replaceAll(spell(argument(latex, at)), " ", "");
          copy.span.end = latex[at].span.end;
        }
      }
    }
  }

  /// Returns the index before the `\end`. The last row is taken as the "otherwise".
  std::size_t rewriteCases(Tokens latex, std::size_t start, int depth) {
    std::size_t end = start;
    while (end < latex.size() && !latex[end].is("\\end")) {
      ++end;
    }
    std::vector<Tokens> rows = splitAt(latex.subspan(start, end - start), "\\\\");
    std::erase_if(rows, [](Tokens row) { return row.empty(); });
    add("(", latex[start - 1]);
    for (const Tokens& row : rows) {
      const std::vector<Tokens> cells = cellsOfCase(row);
      const bool last = &row == &rows.back();
      if (!last) {
        group(withoutPunctuation(cells.back()), row.front(), depth);
        add("?", row.front());
      }
      group(withoutPunctuation(cells.front()), row.front(), depth);
      add(last ? "" : ":", row.back());
    }
    add(")", latex[end - 1]);
    return end - 1;
  }

  /// The value and its condition, parted by `&` or else by a comma.
  static std::vector<Tokens> cellsOfCase(Tokens row) {
    std::vector<Tokens> cells = splitAt(row, "&");
    std::erase_if(cells, [](Tokens cell) { return cell.empty(); });
    cells = cells.size() > 1 ? cells : splitAt(withoutPunctuation(row), ",");
    for (Tokens& cell : cells) {
      while (tokenAt(cell, 0).isAny({"\\quad", "\\qquad"})) {
        cell = cell.subspan(1);
      }
    }
    return cells.empty() ? std::vector{row} : cells;
  }

  static Tokens withoutPunctuation(Tokens cell) {
    return !cell.empty() && cell.back().isAny({",", "."}) ? cell.first(cell.size() - 1) : cell;
  }

  std::vector<Token> plain_;
};

}  // namespace

std::vector<Token> plainFromLatex(Tokens latex) { return LatexRewriter().run(latex); }

}  // namespace ascdrift::design
