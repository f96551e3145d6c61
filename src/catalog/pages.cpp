#include "ascdrift/catalog/pages.h"

#include <map>

#include "ascdrift/support/resources.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::catalog {
namespace {

/// The text under each "## " heading. An example's own headings lie inside a fence.
std::map<std::string, std::string> sectionsOf(std::string_view page) {
  std::map<std::string, std::string> sections;
  std::string heading;
  std::string_view fence;
  for (const std::string_view line : splitLines(page)) {
    if (fence.empty() && line.starts_with("## ")) {
      heading = line.substr(3);
      continue;
    }
    if (line == fence) {
      fence = {};
    } else if (fence.empty() && line.starts_with("```")) {
      fence = line.substr(0, line.find_first_not_of('`'));
    }
    sections[heading].append(line).append("\n");
  }
  return sections;
}

Text layerTitle(Layer layer) {
  if (layer == Layer::Skeleton) {
    return {"skeleton", "骨架层"};
  }
  return layer == Layer::Flow ? Text{"flow", "流程层"} : Text{"detail", "细节层"};
}

}  // namespace

std::string explainRule(const Rule& rule, Language language) {
  const bool chinese = language == Language::Chinese;
  const Text facts = bilingual("Layer: {}. Default severity: {}.", "层级：{}。默认级别：{}。",
                               layerTitle(rule.layer).in(language), nameOf(rule.severity));
  std::string text =
      fmt::format("# {}\n\n{}\n{}\n", rule.id, rule.summary.in(language), facts.in(language));
  std::map<std::string, std::string> sections = sectionsOf(resource("rules/" + rule.id + ".md"));
  const auto add = [&](const std::string& heading, std::string_view title) {
    text += fmt::format("\n## {}\n\n{}\n", title, trim(sections[heading]));
  };
  if (chinese) {
    add("说明", "说明");
    add("Drifting example", "存在偏差的示例");
    add("Matching example", "修正后（仅列出改动的文件）");
    return text + fmt::format("\n适用范围与限制见 `ascdrift explain {} --lang en`。\n", rule.id);
  }
  add("What it checks", "What it checks");
  add("Why it matters", "Why it matters");
  add("Drifting example", "Drifting example");
  add("Matching example", "Matching example (the files that change)");
  add("Limits", "Limits");
  return text;
}

std::string listRules(Language language) {
  std::string text;
  for (const Layer layer : {Layer::Skeleton, Layer::Flow, Layer::Detail}) {
    text += layerTitle(layer).in(language) + "\n";
    for (const Rule& rule : allRules()) {
      if (rule.layer == layer) {
        text += fmt::format("  {:<19}{}\n", rule.id, rule.summary.in(language));
      }
    }
    text += "\n";
  }
  const Text more{"Run `ascdrift explain RULE` for the reasons and an example.\n",
                  "运行 `ascdrift explain RULE` 查看原因与示例。\n"};
  return text + more.in(language);
}

}  // namespace ascdrift::catalog
