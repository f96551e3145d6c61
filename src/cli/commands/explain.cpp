#include "ascdrift/catalog/pages.h"
#include "ascdrift/support/strings.h"
#include "cli/command.h"

namespace ascdrift::cli::explain_command {
namespace {

Text unknownRule(const std::string& id) {
  std::vector<std::string> ids;
  for (const catalog::Rule& rule : catalog::allRules()) {
    ids.push_back(rule.id);
  }
  if (const auto closest = closestWord(id, ids)) {
    return bilingual("there is no rule `{}`; did you mean `{}`?",
                     "没有名为 `{}` 的规则；是否指 `{}`？", id, *closest);
  }
  return bilingual("there is no rule `{}`; `ascdrift explain` lists them",
                   "没有名为 `{}` 的规则；运行 `ascdrift explain` 可列出全部规则", id);
}

Result<ExitCode> run(const Arguments& arguments) {
  const std::string id = arguments.value("RULE");
  const catalog::Rule* rule = catalog::findRule(id);
  if (rule == nullptr && !id.empty()) {
    return fail(unknownRule(id));
  }
  const std::string text = rule == nullptr ? catalog::listRules(arguments.language())
                                           : catalog::explainRule(*rule, arguments.language());
  return writeOutput(arguments, text).map([] { return ExitCode::Passed; });
}

}  // namespace

Command declare() {
  return {.name = "explain",
          .summary = "Say what a rule checks and why, with an example",
          .options = {{.name = "RULE",
                       .valueName = "RULE",
                       .help = "A rule's id; with none, list the rules"},
                      outputOption()},
          .run = run};
}

}  // namespace ascdrift::cli::explain_command
