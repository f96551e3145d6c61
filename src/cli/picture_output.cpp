#include "cli/picture_output.h"

#include <utility>

namespace ascdrift::cli {

Option graphFormatOption() { return formatOption({"text", "json", "dot", "mermaid", "svg"}); }

Option branchOption() {
  return {"--branch", "N", "The branch that a picture shows (default: the first, and list them)"};
}

bool wantsPicture(const Arguments& arguments) {
  return arguments.value("--format") != "text" && arguments.value("--format") != "json";
}

Result<> writePicture(const Arguments& arguments, const std::vector<author::Picture>& pictures) {
  const Result<std::int64_t> number =
      arguments.has("--branch") ? arguments.number("--branch", 1) : 1;
  if (!number) {
    return fail(number.error());
  }
  if (pictures.empty()) {
    return fail(
        Text{"no data flow was read, so there is nothing to draw", "未读到数据流，无法绘图"});
  }
  if (std::cmp_greater(*number, pictures.size())) {
    return fail(
        bilingual("--branch takes 1 to {}", "--branch 的取值范围是 1 到 {}", pictures.size()));
  }
  if (!arguments.has("--branch") && pictures.size() > 1) {
    for (std::size_t i = 0; i < pictures.size(); ++i) {
      tell(arguments, {fmt::format("--branch {}: {}", i + 1, pictures[i].title)});
    }
  }
  const author::Picture& picture = pictures[*number - 1];
  const std::string format = arguments.value("--format");
  if (format == "svg") {
    return author::toSvg(picture).and_then(
        [&](const std::string& svg) { return writeOutput(arguments, svg); });
  }
  return writeOutput(arguments,
                     format == "dot" ? author::toDot(picture) : author::toMermaid(picture));
}

}  // namespace ascdrift::cli
