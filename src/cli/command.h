#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/support/result.h"

/// A command is a file `commands/NAME.cpp` that defines `Command NAME_command::declare()`. Parsing,
/// help, the manual page and shell completion all come from that one declaration.
namespace ascdrift::cli {

enum class ExitCode : std::uint8_t { Passed = 0, Failed = 1, CouldNotRun = 2 };

struct Option {
  std::string name;       ///< "--format"; with no dashes, the positional arguments.
  std::string valueName;  ///< "FILE"; empty for a switch.
  std::string help;
  std::vector<std::string> choices;
  std::string defaultValue;
  bool repeats = false;
  bool required = false;
};

class Arguments {
 public:
  using Values = std::map<std::string, std::vector<std::string>, std::less<>>;

  explicit Arguments(Values values) : values_(std::move(values)) {}

  bool has(std::string_view name) const { return !all(name).empty(); }
  /// Empty if the option was not given and has no default.
  std::string value(std::string_view name) const;
  const std::vector<std::string>& all(std::string_view name) const;
  Result<std::int64_t> number(std::string_view name, std::int64_t least) const;
  /// `--lang`, which every command takes, else the locale's.
  Language language() const;

 private:
  Values values_;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  /// An error is printed, and exits with `CouldNotRun`.
  Result<ExitCode> (*run)(const Arguments&) = nullptr;
};

std::vector<Command> allCommands();
/// Its own, and those that every command takes.
std::vector<Option> optionsOf(const Command& command);

/// The first format is the default.
Option formatOption(std::vector<std::string> formats);
Option outputOption();

/// A file that the user named, or standard input for "-".
Result<std::string> readInput(const std::string& path);
/// Writes to `--output`, atomically, or else to standard output.
Result<> writeOutput(const Arguments& arguments, std::string_view text);
/// Whether `writeOutput` goes to a terminal that wants colour.
bool wantsColour(const Arguments& arguments);
/// One line on standard error.
void tell(const Arguments& arguments, const Text& message);

}  // namespace ascdrift::cli
