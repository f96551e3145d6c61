#include "ascdrift/author/draft.h"

#include <filesystem>

#include "cli/audit_options.h"

namespace ascdrift::cli::draft_command {
namespace {

/// The operator's result with one text as its design, before waivers.
result::OperatorResult checkAgainst(const OneOperator& found, const std::string& name,
                                    const std::string& text) {
  project::Operator op = found.op;
  op.documents = {name};
  return found.workspace.withDesigns({{name, text}}).audit({op}).front().result;
}

Result<ExitCode> run(const Arguments& arguments) {
  std::error_code ignored;
  const std::string output = arguments.value("--output");
  if (!arguments.has("--force") && std::filesystem::is_regular_file(output, ignored)) {
    return fail(Text{"exists; --force replaces it", "已存在；可用 --force 覆盖"}, output);
  }
  const Result<OneOperator> found = oneOperator(arguments);
  if (!found) {
    return fail(found.error());
  }
  const graph::KernelGraph code = found->workspace.kernelGraph(found->op);
  if (code.analysis.status == graph::AnalysisStatus::Failed) {
    return fail(Text{"cannot be read; `ascdrift extract` says why",
                     "无法读取；可运行 `ascdrift extract` 查看原因"},
                found->op.path);
  }
  const author::DraftOptions options{.language = arguments.language(),
                                     .yaml = arguments.value("--format") == "yaml",
                                     .outline = arguments.value("--template")};
  const std::string name = found->op.path + (options.yaml ? "/design.yaml" : "/DESIGN.md");
  const author::Draft draft = author::draftDesign(
      found->op, code, options,
      [&](const std::string& text) { return checkAgainst(*found, name, text); });
  if (draft.withdrawn > 0) {
    tell(arguments, bilingual("lines that a check did not bear out, listed at the draft's end: {}",
                              "有 {} 行内容未通过核对，已列在草稿末尾", draft.withdrawn));
  }
  return writeOutput(arguments, draft.text).map([] { return ExitCode::Passed; });
}

}  // namespace

Command declare() {
  return {.name = "draft",
          .summary = "Write a design document from an operator's code",
          .options = auditOptions(false, {formatOption({"markdown", "yaml"}),
                                          {"--template", "NAME", "The headings to write under",
                                           author::outlineNames(), "ascdrift"},
                                          outputOption(),
                                          {"--force", "", "Let --output replace a file"}}),
          .run = run};
}

}  // namespace ascdrift::cli::draft_command
