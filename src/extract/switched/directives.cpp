#include "extract/switched/directives.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>

#include <algorithm>
#include <optional>
#include <span>

#include "ascdrift/catalog/switches.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::extract::switched {
namespace {

using Words = std::span<const std::string_view>;

struct Condition {
  std::string switchName;  ///< Empty if no debug switch decides it.
  bool holdsInDebug = true;
};

/// Reads a test of one switch: `ifdef A`, `if !defined(A)`, `if defined(A) && A == 1`.
Condition conditionOf(Words words) {
  Condition condition;
  bool negated = words[0] == "ifndef";
  for (std::size_t index = 1; index < words.size(); ++index) {
    const std::string_view word = words[index];
    const bool isName = isIdentifierChar(word[0]) && !parseInteger(word) && word != "defined";
    if (word == "||" || word == "<" || word == "<=" ||
        (isName && !condition.switchName.empty() && condition.switchName != word)) {
      return {};
    }
    if (isName) {
      condition.switchName = word;
    }
    const bool beforeZero = index + 1 < words.size() && words[index + 1] == "0";
    negated = negated || word == "!" || word == (beforeZero ? "==" : "!=");
  }
  const std::string& name = condition.switchName;
  if (!catalog::isDebugSwitch(name) && !catalog::selectsSimulation(name)) {
    return {};
  }
  const bool turnsOff =
      name == "NDEBUG" || name.starts_with("NO_") || hasSubstring(name, "DISABLE");
  condition.holdsInDebug = negated == turnsOff;
  return condition;
}

/// None for a macro that has no parameters.
std::optional<bool> usesArguments(Words words) {
  if (words.size() < 4 || words[2] != "(" || words[1].end() != words[2].begin()) {
    return std::nullopt;
  }
  const auto close = std::ranges::find(words, ")");
  const Words parameters(words.begin() + 3, close);
  return std::any_of(close, words.end(), [&](std::string_view word) {
    return word == "__VA_ARGS__" || (isIdentifierChar(word[0]) && contains(parameters, word));
  });
}

}  // namespace

class Directives::Reader {
 public:
  Reader(Directives& found, const std::string& path, const std::string& text)
      : found_(found), file_(path), text_(text) {}

  void read() {
    clang::LangOptions language;
    language.CPlusPlus = language.CPlusPlus11 = language.LineComment = 1;
    clang::Lexer lexer({}, language, text_.data(), text_.data(), text_.data() + text_.size());
    std::vector<std::string_view> line;
    clang::Token token;
    do {
      lexer.LexFromRawLexer(token);
      if (!line.empty() && (token.isAtStartOfLine() || token.is(clang::tok::eof))) {
        readLine(line);
        line.clear();
      }
      if (token.getLength() > 0) {
        line.emplace_back(lexer.getBufferLocation() - token.getLength(), token.getLength());
      }
    } while (token.isNot(clang::tok::eof));
  }

 private:
  struct Arm {
    Condition condition;
    std::uint32_t begin = 0;
    bool assigns = false;
  };

  void readLine(Words words) {
    if (words[0] != "#") {
      return readCode(words);
    }
    if (words.size() < 2) {
      return;
    }
    const auto offset = static_cast<std::uint32_t>(words[0].data() - text_.data());
    const Words directive = words.subspan(1);
    if (directive[0].starts_with("if")) {
      arms_.push_back({conditionOf(directive), offset});
    } else if (directive[0] == "define") {
      readDefinition(directive);
    } else if (!arms_.empty() && (directive[0].starts_with("el") || directive[0] == "endif")) {
      Condition next = closeArm(offset);
      next.holdsInDebug = !next.holdsInDebug;
      if (directive[0] != "endif") {
        arms_.push_back({next, offset});
      }
    }
  }

  Condition closeArm(std::uint32_t end) {
    const Arm arm = arms_.back();
    arms_.pop_back();
    const std::string& name = arm.condition.switchName;
    if (!name.empty() && arm.condition.holdsInDebug && !catalog::selectsSimulation(name)) {
      found_.blocks_.push_back({file_, arm.begin, end, name, arm.assigns});
    }
    return arm.condition;
  }

  Arm* switchedArm() {
    const auto found = std::find_if(arms_.rbegin(), arms_.rend(), [](const Arm& arm) {
      return !arm.condition.switchName.empty();
    });
    return found == arms_.rend() ? nullptr : &*found;
  }

  void readDefinition(Words words) {
    const Arm* arm = switchedArm();
    const std::optional<bool> uses = usesArguments(words);
    if (arm == nullptr || !uses || *uses != arm->condition.holdsInDebug) {
      return;
    }
    if (*uses) {
      found_.debugMacros_.emplace(words[1], arm->condition.switchName);
    } else {
      found_.emptiedMacros_.emplace(words[1]);
    }
  }

  void readCode(Words words) {
    Arm* arm = switchedArm();
    if (arm == nullptr) {
      return;
    }
    if (!arm->condition.holdsInDebug) {
      // An include guard is such an arm too, and is told by its name.
      if (arm->condition.switchName.find("_H") != std::string::npos) {
        return;
      }
      for (const std::string_view word : words) {
        found_.releaseNames_.emplace(word);
      }
      return;
    }
    const auto startsWithName = words.size() > 1 && isIdentifierChar(words[0][0]);
    const bool declares = startsWithName && (isIdentifierChar(words[1][0]) || words[1] == "::");
    const bool calls =
        startsWithName && words[1] == "(" && !hasSubstring(toLower(words[0]), "print");
    const auto writes = [](std::string_view word) {
      return word == "=" || word.starts_with("set_");
    };
    arm->assigns = arm->assigns || (!declares && (calls || std::ranges::any_of(words, writes)));
  }

  Directives& found_;
  FileName file_;
  const std::string& text_;
  std::vector<Arm> arms_;
};

void Directives::read(const std::string& path, const std::string& text) {
  // Most files test no debug switch, which their directives show without lexing.
  const auto testsSwitch = [](std::string_view line) {
    if (!trim(line).starts_with('#') || !hasSubstring(line, "if")) {
      return false;
    }
    std::string names(line);
    std::ranges::replace_if(names, [](char letter) { return !isIdentifierChar(letter); }, '_');
    return catalog::isDebugSwitch(names) || hasSubstring(line, "_TEST_");
  };
  if (std::ranges::any_of(splitLines(text), testsSwitch)) {
    Reader(*this, path, text).read();
  }
}

const std::string* Directives::switchEmptying(const std::string& macro) const {
  const auto found = debugMacros_.find(macro);
  return found != debugMacros_.end() && emptiedMacros_.contains(macro) ? &found->second : nullptr;
}

}  // namespace ascdrift::extract::switched
