#include "ascdrift/support/strings.h"
#include "cli/command.h"

namespace ascdrift::cli::generate_command {
namespace {

std::string roff(std::string_view text) {
  return replaceAll(replaceAll(text, "\\", "\\e"), "-", "\\-");
}

std::string manualPage() {
  std::string page = ".TH ASCDRIFT 1 \"\" \"ascdrift " ASCDRIFT_VERSION
                     "\"\n.SH NAME\nascdrift \\- " ASCDRIFT_DESCRIPTION
                     "\n.SH SYNOPSIS\n.B ascdrift\n.I command\n.RI [ options ]\n.SH COMMANDS\n";
  for (const Command& command : allCommands()) {
    page += fmt::format(".SS {}\n{}.\n", command.name, roff(command.summary));
    for (const Option& option : optionsOf(command)) {
      const std::string value =
          option.choices.empty() ? option.valueName : join(option.choices, "|");
      page += fmt::format(
          ".TP\n\\fB{}\\fR \\fI{}\\fR{}\n\\&{}{}.\n", roff(option.name),
          option.name == value ? "" : roff(value), option.repeats ? "..." : "", roff(option.help),
          option.defaultValue.empty() ? "" : " (default: " + roff(option.defaultValue) + ")");
    }
  }
  return page +
         ".SH EXIT STATUS\n.TP\n0\nNothing at or above \\-\\-fail\\-on.\n"
         ".TP\n1\nFindings, or an unmet \\-\\-require.\n.TP\n2\nIt could not run.\n"
         ".SH ENVIRONMENT\n.TP\n.B ASCDRIFT_CACHE\nThe cache folder (default: ~/.cache/ascdrift).\n"
         ".TP\n.B ASCDRIFT_TOKEN\nThe token for the forge.\n.TP\n.B NO_COLOR\nSwitches colour "
         "off.\n"
         ".SH FILES\n.TP\n.I .ascdrift.yml\nSettings, in the root.\n";
}

std::string bashCompletion() {
  std::vector<std::string> names;
  std::string cases;
  for (const Command& command : allCommands()) {
    names.push_back(command.name);
    std::vector<std::string> flags;
    for (const Option& option : optionsOf(command)) {
      if (option.name.starts_with('-')) {
        flags.push_back(option.name);
      }
      if (!option.choices.empty()) {
        cases += fmt::format("    {0}:{1}:*) words=\"{2}\" ;;\n", command.name,
                             option.name.starts_with('-') ? option.name : command.name,
                             join(option.choices, " "));
      }
    }
    cases += fmt::format("    {}:*:-*) words=\"{} --help\" ;;\n", command.name, join(flags, " "));
  }
  return fmt::format(R"(_ascdrift() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} words=
  case "${{COMP_WORDS[1]}}:${{COMP_WORDS[COMP_CWORD - 1]}}:$current" in
{}  esac
  [ "$COMP_CWORD" -gt 1 ] || words="{} --help --version"
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}}
complete -o default -F _ascdrift ascdrift
)",
                     cases, join(names, " "));
}

Result<ExitCode> run(const Arguments& arguments) {
  const std::string what = arguments.value("WHAT");
  const std::string prologue = what == "zsh" ? "autoload -U +X bashcompinit && bashcompinit\n" : "";
  return writeOutput(arguments, what == "man" ? manualPage() : prologue + bashCompletion()).map([] {
    return ExitCode::Passed;
  });
}

}  // namespace

Command declare() {
  return {.name = "generate",
          .summary = "Print the manual page, or a shell's completion script",
          .options = {{.name = "WHAT",
                       .valueName = "WHAT",
                       .help = "What to print",
                       .choices = {"man", "bash", "zsh"},
                       .required = true},
                      outputOption()},
          .run = run};
}

}  // namespace ascdrift::cli::generate_command
