#include "extract/build/cmake_syntax.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "ascdrift/support/strings.h"

namespace ascdrift::extract::build {
namespace {

class CmakeScanner {
 public:
  CmakeScanner(std::string_view path, std::string_view text) : file_(path), text_(text) {}

  std::vector<CmakeCommand> commands() {
    std::vector<CmakeCommand> found;
    for (skipBlanks(); !atEnd(); skipBlanks()) {
      CmakeCommand command{.range = here()};
      while (isIdentifierChar(peek())) {
        command.name += take();
      }
      if (command.name.empty()) {
        take();
      }
      skipBlanks();
      if (command.name.empty() || peek() != '(') {
        continue;
      }
      take();
      command.name = toLower(command.name);
      command.arguments = arguments();
      found.push_back(std::move(command));
    }
    return found;
  }

 private:
  bool atEnd() const { return position_ >= text_.size(); }
  char peek() const { return atEnd() ? '\0' : text_[position_]; }
  bool atBlank() const { return hasSubstring(" \t\r\n", text_.substr(position_, 1)); }
  SourceRange here() const { return {.file = file_, .line = line_, .endLine = line_}; }

  char take() {
    const char character = peek();
    line_ += character == '\n' ? 1 : 0;
    ++position_;
    return character;
  }

  void skipBlanks() {
    while (!atEnd() && (atBlank() || peek() == '#')) {
      if (take() != '#' || bracketText()) {
        continue;
      }
      while (!atEnd() && peek() != '\n') {
        take();
      }
    }
  }

  /// Reads `[==[text]==]` if it comes next.
  std::optional<std::string> bracketText() {
    if (peek() != '[') {
      return std::nullopt;
    }
    const std::size_t open = text_.find_first_not_of('=', position_ + 1);
    if (open == std::string_view::npos || text_[open] != '[') {
      return std::nullopt;
    }
    const std::string closer = "]" + std::string(open - position_ - 1, '=') + "]";
    const std::size_t close = std::min(text_.find(closer, open + 1), text_.size());
    while (!atEnd() && position_ < close + closer.size()) {
      take();
    }
    return std::string(text_.substr(open + 1, close - open - 1));
  }

  std::string quotedText() {
    std::string text;
    take();
    while (!atEnd() && peek() != '"') {
      if (peek() == '\\') {
        take();
      }
      text += take();
    }
    take();
    return text;
  }

  std::string bareText() {
    std::string text;
    while (!atEnd() && !atBlank() && peek() != '(' && peek() != ')' && peek() != '#') {
      if (peek() == '"') {
        text += '"' + quotedText() + '"';
        continue;
      }
      if (peek() == '\\') {
        take();
      }
      text += take();
    }
    return text;
  }

  std::vector<CmakeArgument> arguments() {
    std::vector<CmakeArgument> found;
    int depth = 1;
    for (skipBlanks(); !atEnd(); skipBlanks()) {
      CmakeArgument argument{.range = here()};
      if (peek() == '(' || peek() == ')') {
        depth += peek() == '(' ? 1 : -1;
        argument.text = take();
        if (depth == 0) {
          break;
        }
      } else if (auto text = peek() == '"' ? quotedText() : bracketText()) {
        argument.text = std::move(*text);
        argument.quoted = true;
      } else {
        argument.text = bareText();
      }
      found.push_back(std::move(argument));
    }
    return found;
  }

  FileName file_;
  std::string_view text_;
  std::size_t position_ = 0;
  std::uint32_t line_ = 1;
};

}  // namespace

std::vector<CmakeCommand> parseCmake(std::string_view path, std::string_view text) {
  return CmakeScanner(path, text).commands();
}

}  // namespace ascdrift::extract::build
