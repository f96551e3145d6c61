#include "cli/command.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "ascdrift/support/descriptor.h"
#include "ascdrift/support/files.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::cli {

#define COMMAND(name)        \
  namespace name##_command { \
    Command declare();       \
  }
#include "commands.inc"
#undef COMMAND

std::vector<Command> allCommands() {
  return {
#define COMMAND(name) name##_command::declare(),
#include "commands.inc"
#undef COMMAND
  };
}

std::vector<Option> optionsOf(const Command& command) {
  std::vector<Option> options = command.options;
  options.push_back({.name = "--lang",
                     .valueName = "LANG",
                     .help = "The language of the output (default: the locale's)",
                     .choices = {"en", "zh"}});
  options.push_back({.name = "--verbose", .help = "Log what is being done, on standard error"});
  return options;
}

std::string Arguments::value(std::string_view name) const {
  return has(name) ? all(name).back() : "";
}

const std::vector<std::string>& Arguments::all(std::string_view name) const {
  static const std::vector<std::string> none;
  const auto found = values_.find(name);
  return found != values_.end() ? found->second : none;
}

Result<std::int64_t> Arguments::number(std::string_view name, std::int64_t least) const {
  const auto parsed = parseInteger(value(name));
  if (!parsed || *parsed < least) {
    return fail(bilingual("{} takes a whole number of at least {}, not \"{}\"",
                          "{} 应为不小于 {} 的整数，而不是“{}”", name, least, value(name)));
  }
  return *parsed;
}

Language Arguments::language() const {
  std::string chosen = value("--lang");
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (chosen.empty()) {
      chosen = environment(variable);
    }
  }
  return chosen.starts_with("zh") ? Language::Chinese : Language::English;
}

Option formatOption(std::vector<std::string> formats) {
  std::string first = formats.front();
  return {.name = "--format",
          .valueName = "FORMAT",
          .help = "How to write the result",
          .choices = std::move(formats),
          .defaultValue = std::move(first)};
}

Option outputOption() {
  return {.name = "--output", .valueName = "FILE", .help = "Write here, not to standard output"};
}

Result<std::string> readInput(const std::string& path) {
  if (path != "-") {
    return readFile(path);
  }
  const Descriptor input(::dup(STDIN_FILENO));
  std::string bytes;
  while (bytes.size() <= kDefaultFileLimit && input.readSome(bytes)) {
  }
  return bytes;
}

Result<> writeOutput(const Arguments& arguments, std::string_view text) {
  if (arguments.has("--output") && arguments.value("--output") != "-") {
    return writeFileAtomically(arguments.value("--output"), text);
  }
  const bool written =
      text.empty() ||
      (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0);
  // A reader that has seen enough, such as `head`, is no failure.
  if (written || errno == EPIPE) {
    return {};
  }
  return fail(bilingual("standard output cannot be written: {}", "无法写入标准输出：{}",
                        std::strerror(errno)));
}

bool wantsColour(const Arguments& arguments) {
  return !arguments.has("--output") && ::isatty(STDOUT_FILENO) != 0 &&
         environment("NO_COLOR").empty() && environment("TERM") != "dumb";
}

void tell(const Arguments& arguments, const Text& message) {
  std::fputs(fmt::format("ascdrift: {}\n", message.in(arguments.language())).c_str(), stderr);
}

}  // namespace ascdrift::cli
