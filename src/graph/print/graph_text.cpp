#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "ascdrift/graph/print.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "graph/print/names.h"

namespace ascdrift::graph {
namespace {

using print::spell;

std::string listedLine(const std::string& text, const SourceRange& range) {
  if (!range.known()) {
    return text + "\n";
  }
  return fmt::format("{}  // {}:{}\n", text, paths::baseName(range.file.str()), range.line);
}

std::string labelled(std::string_view label, const Term& term) {
  return print::isBlank(term) ? "" : fmt::format(" {}{}", label, expr::toString(term));
}

std::string labelled(std::string_view label, const std::vector<std::string>& words) {
  return words.empty() ? "" : fmt::format(" {}{}", label, join(words, ","));
}

std::string whenText(const Term& condition) {
  return condition.isTrue() ? "" : labelled("if ", condition);
}

std::string parameterText(const Parameter& parameter) {
  std::string text = fmt::format("{} {}", spell(parameter.direction), parameter.name);
  if (parameter.presence != Presence::Unknown) {
    text += fmt::format(" {}", spell(parameter.presence));
  }
  if (!parameter.attributeType.empty()) {
    text += " " + parameter.attributeType;
  }
  std::vector<std::string> dtypes = parameter.dtypes;
  std::ranges::replace(dtypes, std::string(), std::string("?"));
  return text + labelled("", dtypes) + labelled("", parameter.formats) +
         labelled("= ", parameter.defaultValue);
}

std::string definitionText(const Definition& definition) {
  return listedLine(fmt::format("  {} {} = {}{}", spell(definition.kind), definition.name,
                                expr::toString(definition.value), whenText(definition.condition)),
                    definition.range);
}

std::string configurationText(const Configuration& configuration) {
  std::string text = "  configuration" + labelled("", configuration.chips);
  if (configuration.tilingKey) {
    text += fmt::format(" key={}", *configuration.tilingKey);
  }
  for (const auto& [name, dtype] : configuration.dtypes) {
    text += fmt::format(" {}={}", name, dtype);
  }
  for (const auto& [name, value] : configuration.templateArguments) {
    text += labelled(name + "=", value);
  }
  for (const auto& [name, value] : configuration.definitions) {
    text += fmt::format(" -D{}={}", name, value);
  }
  return text + "\n";
}

std::string bufferText(const Buffer& buffer) {
  std::string text = fmt::format("  buffer {} {} {}", buffer.name, spell(buffer.kind),
                                 catalog::nameOf(buffer.tier));
  if (!buffer.position.empty()) {
    text += " " + buffer.position;
  }
  if (!buffer.parameter.empty()) {
    text += " parameter=" + buffer.parameter;
  }
  if (!buffer.pool.empty()) {
    text += " pool=" + buffer.pool;
  }
  if (buffer.phase != 0) {
    text += fmt::format(" phase={}", buffer.phase);
  }
  text += labelled("depth=", buffer.depth) + labelled("count=", buffer.count) +
          labelled("bytes=", buffer.bytes) + whenText(buffer.condition);
  return listedLine(text, buffer.range);
}

std::string entryText(std::string_view title, const Entry& entry) {
  const KernelType& type = entry.declaredType;
  std::string head = fmt::format("\n{} {} {}", title, entry.name, spell(type.kind));
  if (type.cubeCores + type.vectorCores > 0) {
    head += fmt::format(" {}:{}", type.cubeCores, type.vectorCores);
  }
  std::string text = listedLine(head + (entry.complete ? "" : " (partial)"), entry.range);
  for (const Configuration& one : entry.configurations) {
    text += configurationText(one);
  }
  for (const Buffer& buffer : entry.buffers) {
    text += bufferText(buffer);
  }
  for (std::size_t id = 0; id < entry.events.size(); ++id) {
    const Event& event = entry.events[id];
    text +=
        listedLine(fmt::format("  event {} {} {}", id, event.name, event.hardEvent), event.range);
  }
  return text + stepsToText(entry);
}

std::string analysisText(const Analysis& analysis, Language language) {
  std::string text =
      bilingual("analysis {}: {} API call sites, {} read, {} lost",
                "分析状态 {}：API 调用点 {} 处，已读取 {} 处，丢失 {} 处", spell(analysis.status),
                analysis.sites.seen, analysis.sites.resolved, analysis.sites.lost)
          .in(language);
  text += labelled("dialects=", analysis.dialects) + "\n";
  for (const Gap& gap : analysis.gaps) {
    text += listedLine(fmt::format("  gap {} in {}: {}{}", gap.kind, spell(gap.area),
                                   gap.reason.in(language), labelled("hides=", gap.hides)),
                       gap.range);
  }
  return text;
}

std::string interfaceText(const Interface& interface) {
  std::string text = listedLine(fmt::format("\n{} {}{}", spell(interface.source), interface.name,
                                            interface.complete ? "" : " (partial)"),
                                interface.range);
  for (const Parameter& parameter : interface.parameters) {
    text += listedLine("  " + parameterText(parameter), parameter.range);
  }
  for (const ChipConfig& config : interface.chips) {
    text += listedLine(fmt::format("  chip {}{}{}{}", config.chip,
                                   config.kernelFile.empty() ? "" : " file=", config.kernelFile,
                                   config.built.value_or(true) ? "" : " (not built)"),
                       config.range);
    for (const Parameter& parameter : config.overrides) {
      text += listedLine("    " + parameterText(parameter), parameter.range);
    }
  }
  return text;
}

std::string tilingText(const Tiling& tiling) {
  std::string text = listedLine("\ntiling " + tiling.name + labelled("", tiling.chips) +
                                    (tiling.complete ? "" : " (partial)"),
                                tiling.range);
  for (const HostBranch& branch : tiling.branches) {
    text +=
        listedLine((branch.rejects ? "  rejects " : "  tests ") + expr::toString(branch.condition),
                   branch.range);
  }
  for (const Definition& result : tiling.results) {
    text += definitionText(result);
  }
  return text;
}

std::string structText(const TilingStruct& tilingStruct) {
  std::string text =
      listedLine(fmt::format("\nstruct {} {}", tilingStruct.name, spell(tilingStruct.side)),
                 tilingStruct.range);
  for (const TilingField& field : tilingStruct.fields) {
    text += listedLine(
        "  " + field.type + " " + field.name + labelled("length=", field.arrayLength), field.range);
  }
  return text;
}

std::string keysText(const KernelGraph& graph) {
  std::string text;
  for (const KeyTest& test : graph.keyTests) {
    text += listedLine(
        fmt::format("  test {} = {}{}", test.spelling, test.key ? std::to_string(*test.key) : "?",
                    labelled("", test.chips)),
        test.range);
  }
  for (const KeyParameter& parameter : graph.keyParameters) {
    std::string line = fmt::format("  parameter {}, {} bits:", parameter.name, parameter.bits);
    for (const Term& value : parameter.values) {
      line += labelled("", value);
    }
    text += listedLine(line, parameter.range);
  }
  return text.empty() ? text : "\nkeys\n" + text;
}

/// Host and kernel may both read one constant, and only one of them may know its value.
std::string definitionsText(const KernelGraph& graph) {
  std::set<SourceRange> valued;
  for (const Definition& definition : graph.definitions) {
    if (!definition.value.isUnknown()) {
      valued.insert(definition.range);
    }
  }
  std::set<std::string> listed;
  std::string text;
  for (const Definition& definition : graph.definitions) {
    if (definition.kind == ValueKind::Variable ||
        (definition.value.isUnknown() && valued.contains(definition.range))) {
      continue;
    }
    if (const auto [line, isNew] = listed.insert(definitionText(definition)); isNew) {
      text += *line;
    }
  }
  return text.empty() ? text : "\ndefinitions\n" + text;
}

}  // namespace

std::string toText(const KernelGraph& graph, Language language) {
  std::string text = analysisText(graph.analysis, language);
  for (const Interface& interface : graph.interfaces) {
    text += interfaceText(interface);
  }
  for (const TilingStruct& tilingStruct : graph.tilingStructs) {
    text += structText(tilingStruct);
  }
  for (const Tiling& tiling : graph.tilings) {
    text += tilingText(tiling);
  }
  text += keysText(graph);

  text += definitionsText(graph);

  for (const SwitchedWork& work : graph.switchedWork) {
    text += listedLine(fmt::format("\nswitched {} {} in {}, removed by {}", spell(work.kind),
                                   work.subject, work.facility, work.switchName),
                       work.range);
  }
  for (const Entry& entry : graph.entries) {
    text += entryText("entry", entry);
  }
  for (const Entry& entry : graph.unreached) {
    text += entryText("unreached", entry);
  }
  return text;
}

}  // namespace ascdrift::graph
