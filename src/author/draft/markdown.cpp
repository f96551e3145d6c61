#include <algorithm>
#include <array>
#include <functional>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/report/markup.h"
#include "ascdrift/support/strings.h"
#include "ascdrift/support/yaml.h"
#include "author/branches.h"
#include "author/draft/material.h"

namespace ascdrift::author {
namespace {

using Row = std::vector<std::string>;
using report::codeSpan;

constexpr const char* kOutlines = "specs/templates/outlines.yaml";

class MarkdownWriter {
 public:
  MarkdownWriter(const Material& material, Language language)
      : material_(material), language_(language) {}

  std::string write(const YAML::Node& outline) {
    std::string text =
        bilingual("# {} design\n\n", "# {} 设计文档\n\n", report::oneLine(material_.name))
            .in(language_) +
        say("<!-- Drafted from the code by `ascdrift draft`. Replace each [placeholder], and "
            "correct\n"
            "     whatever the code does that you did not mean. -->\n\n",
            "<!-- 由 `ascdrift draft` 根据代码生成。请替换每一处 "
            "[待填]，并更正代码中不符合本意之处。 -->\n\n");
    for (const YAML::Node& section : outline) {
      const auto heading = section[language_ == Language::Chinese ? "zh" : "en"].as<std::string>();
      subheading_ = heading.substr(0, heading.find(' ')) + "# ";
      std::string body;
      for (const std::string& name : yamlStrings(section["parts"])) {
        body += part(name);
      }
      if (body.empty() && section["optional"]) {
        continue;
      }
      const bool toFill = body.empty() && section["parts"];
      text += heading + "\n\n" + (toFill ? placeholder() + "\n\n" : body);
    }
    return std::string(trim(text + openPoints())) + "\n";
  }

 private:
  std::string say(const char* en, const char* zh) const { return Text{en, zh}.in(language_); }
  std::string placeholder() const { return say("[placeholder]", "[待填]"); }
  std::string listOf(const std::vector<std::string>& items) const {
    return join(items, say(", ", "、"));
  }
  bool isWithdrawn(std::string_view line) const {
    return material_.withdrawn.contains(std::string(trim(line)));
  }

  std::string part(const std::string& name) const {
    using Writer = std::string (MarkdownWriter::*)() const;
    static const std::map<std::string, Writer> parts = {{"parameters", &MarkdownWriter::parameters},
                                                        {"chips", &MarkdownWriter::chips},
                                                        {"kernel", &MarkdownWriter::kernel},
                                                        {"fields", &MarkdownWriter::fields},
                                                        {"constants", &MarkdownWriter::constants},
                                                        {"keys", &MarkdownWriter::keys},
                                                        {"tilings", &MarkdownWriter::tilings},
                                                        {"scenarios", &MarkdownWriter::scenarios},
                                                        {"buffers", &MarkdownWriter::buffers},
                                                        {"flow", &MarkdownWriter::flow},
                                                        {"apis", &MarkdownWriter::apis},
                                                        {"precision", &MarkdownWriter::precision},
                                                        {"pseudocode", &MarkdownWriter::pseudocode},
                                                        {"reasons", &MarkdownWriter::reasons}};
    return (this->*parts.at(name))();
  }

  /// Nothing if no line is left.
  std::string lines(const std::string& head, const std::vector<std::string>& items) const {
    std::string body;
    for (const std::string& item : items) {
      body += isWithdrawn(item) ? "" : item + "\n";
    }
    return body.empty() ? "" : head + body + "\n";
  }

  /// Without the columns that no row fills.
  std::string table(const std::string& titles, const std::vector<Row>& rows) const {
    std::string head = "|";
    std::string rule = "|";
    std::vector<std::string> written(rows.size(), "|");
    const std::vector<std::string_view> columns = split(titles, '|');
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (std::ranges::all_of(rows, [&](const Row& row) { return row[column].empty(); })) {
        continue;
      }
      head += fmt::format(" {} |", trim(columns[column]));
      rule += "---|";
      for (std::size_t i = 0; i < rows.size(); ++i) {
        written[i] += " " + replaceAll(report::oneLine(rows[i][column]), "|", "\\|") + " |";
      }
    }
    return lines(head + "\n" + rule + "\n", written);
  }

  /// A block cannot lose a line, so one with a withdrawn line stays, and claims nothing.
  std::string fence(const char* kind, const std::string& body) const {
    const bool ignored =
        std::ranges::any_of(splitLines(body), [&](auto line) { return isWithdrawn(line); });
    return fmt::format("{}```{}\n{}```\n\n", ignored ? "<!-- ascdrift: ignore -->\n" : "", kind,
                       body);
  }

  template <class Fact, class Write>
  std::string eachBranch(const std::vector<OfBranch<Fact>>& branches, const Write& write) const {
    std::string text;
    for (std::size_t i = 0; i < branches.size(); ++i) {
      const std::string& title = branches[i].title;
      if (branches.size() > 1) {
        const std::string letter = std::ranges::count(branches, title, &OfBranch<Fact>::title) > 1
                                       ? std::string(" ") + static_cast<char>('A' + i)
                                       : "";
        text += subheading_ + std::string(trim(report::oneLine(title) + say(" path", " 路径"))) +
                letter + "\n\n";
      }
      text += write(branches[i].fact);
    }
    return text;
  }

  std::string reasons() const { return say("Why: ", "设计理由：") + placeholder() + "\n\n"; }

  static std::string defaultOf(const graph::Parameter& parameter) {
    const graph::Term& value = parameter.defaultValue;
    if (parameter.attributeType == "Bool" && value.asInteger()) {
      return value.isTrue() ? "true" : "false";
    }
    return codeSpan(value.isWord() ? '"' + value.name() + '"' : formulaText(value));
  }

  std::string parameters() const {
    const std::array<std::string, 4> roles = {"", say("input", "输入"), say("output", "输出"),
                                              say("attribute", "属性")};
    const std::array<std::string, 4> presences = {"", "", say("optional ", "可选"),
                                                  say("dynamic ", "动态")};
    std::vector<Row> rows;
    for (const graph::Parameter& parameter : material_.host.parameters) {
      const bool attribute = parameter.direction == graph::Direction::Attribute;
      rows.push_back({parameter.name,
                      presences.at(static_cast<std::size_t>(parameter.presence)) +
                          roles.at(static_cast<std::size_t>(parameter.direction)),
                      attribute ? parameter.attributeType : listOf(parameter.dtypes),
                      listOf(parameter.formats), defaultOf(parameter), placeholder()});
    }
    return table(say("Name | Input/Output | Data type | Format | Default | Description",
                     "参数名 | 输入/输出/属性 | 数据类型 | 数据格式 | 默认值 | 描述"),
                 rows);
  }

  std::string chips() const {
    std::vector<Row> rows;
    for (const std::string& name : material_.host.chips) {
      const catalog::Chip& chip = *catalog::findChip(name);
      const std::string product = Text{chip.product, chip.productZh}.in(language_);
      rows.push_back({product.empty() ? name : product, "√"});
    }
    return table(say("Product | Supported", "产品 | 是否支持"), rows);
  }

  std::string kernel() const {
    const KernelFacts& facts = material_.kernel;
    const std::array<std::string, 4> types = {"", say("- Vector kernel", "- 纯 Vector 算子"),
                                              say("- Cube kernel", "- 纯 Cube 算子"),
                                              say("- Mixed kernel", "- CV 融合")};
    std::string type = types.at(static_cast<std::size_t>(facts.type.kind));
    if (facts.type.kind == graph::CoreKind::Mix &&
        facts.type.cubeCores + facts.type.vectorCores > 0) {
      type += fmt::format("{}AIC:AIV = {}:{}", say(", ", "，"), facts.type.cubeCores,
                          facts.type.vectorCores);
    }
    std::vector<std::string> items;
    for (const EntryFact& entry : facts.entries) {
      std::vector<std::string> parts = {codeSpan(entry.name + "()"), codeSpan(entry.file),
                                        codeSpan(entry.type)};
      std::erase(parts, "");
      items.push_back(say("- Entry ", "- 核函数 ") + join(parts, say(", ", "，")));
    }
    const std::string sync = facts.syncsCores.value_or(false)
                                 ? say("- It uses cross-core sync", "- 使用核间同步")
                                 : say("- No cross-core sync; it does not call `SyncAll`",
                                       "- 不使用核间同步，不调用 `SyncAll`");
    items.insert(items.end(),
                 {type, facts.usesCube ? say("- It uses the Cube unit", "- 使用 Cube 单元") : "",
                  facts.usesVector ? say("- It uses the Vector unit", "- 使用 Vector 单元") : "",
                  facts.usesSimt ? say("- It uses SIMT", "- 使用 SIMT") : "",
                  facts.queueBuffers == 1 ? say("- Single buffering", "- 单缓冲") : "",
                  facts.queueBuffers == 2 ? say("- Double buffering", "- 双缓冲") : "",
                  facts.syncsCores ? sync : ""});
    std::erase(items, "");
    return lines("", items);
  }

  std::string tilings() const {
    std::string text;
    for (const TilingFact& tiling : material_.tilings) {
      if (material_.tilings.size() > 1) {
        text += subheading_ + codeSpan(tiling.function) + "\n\n";
      }
      std::vector<Row> rows;
      for (const AssignmentFact& step : tiling.steps) {
        rows.push_back({codeSpan(step.name), codeSpan(step.formula), codeSpan(step.when)});
      }
      text += table(say("Variable | Formula | Only if", "变量 | 计算公式 | 前提"), rows);
    }
    return text;
  }

  std::string scenarios() const {
    const ScenarioFacts& facts = material_.scenarios;
    std::vector<std::string> items = {
        facts.empty ? say("- It supports empty tensors", "- 支持空 tensor") : "",
        facts.tail ? say("- It handles the tail block", "- 处理尾块") : ""};
    std::erase(items, "");
    std::vector<Row> rows;
    for (const BranchFact& branch : facts.branches) {
      rows.push_back(
          {codeSpan(branch.condition), branch.onHost ? "host" : "kernel", placeholder()});
    }
    return lines("", items) +
           table(say("Condition | Tested in | Description", "条件 | 判断方 | 说明"), rows);
  }

  std::string fields() const {
    std::string text;
    for (const StructFact& declared : material_.host.structs) {
      std::vector<Row> rows;
      for (const FieldFact& field : declared.fields) {
        rows.push_back({field.name, field.type, codeSpan(field.formula), placeholder()});
      }
      text +=
          subheading_ + codeSpan(declared.name) + "\n\n" +
          table(say("Field | Type | Formula | Description", "字段 | 类型 | 计算公式 | 说明"), rows);
    }
    return text;
  }

  std::string constants() const {
    std::vector<Row> rows;
    for (const auto& [name, value] : material_.host.constants) {
      rows.push_back({name, value});
    }
    return table(say("Constant | Value", "常量 | 值"), rows);
  }

  std::string keys() const {
    std::vector<Row> keyRows;
    for (const KeyFact& key : material_.host.keys) {
      const bool open = key.condition.empty() && material_.host.keys.size() > 1;
      keyRows.push_back({key.key, open ? placeholder() : codeSpan(key.condition)});
    }
    std::vector<Row> parameterRows;
    for (const graph::KeyParameter& parameter : material_.host.keyParameters) {
      std::vector<std::string> values(parameter.values.size());
      std::ranges::transform(parameter.values, values.begin(), formulaText);
      parameterRows.push_back({parameter.name, listOf(values), placeholder()});
    }
    return table(say("TilingKey | Condition", "TilingKey | 条件"), keyRows) +
           table(say("Template parameters | Values | Description", "模板参数 | 取值 | 说明"),
                 parameterRows);
  }

  std::string buffers() const {
    return eachBranch(material_.buffers, [&](const BufferPlan& plan) {
      std::vector<Row> rows;
      for (const BufferFact& buffer : plan.buffers) {
        rows.push_back({codeSpan(buffer.name), buffer.position, buffer.count,
                        codeSpan(buffer.bytes), placeholder()});
      }
      for (const auto& [tier, bytes] : plan.totals) {
        rows.push_back({tier + say(" total", " 总计"), "", "", codeSpan(bytes), ""});
      }
      return table(say("Buffer | Position | Count | Size per buffer (bytes) | Purpose",
                       "Buffer 名称 | 位置 | 数量 | 单块大小（字节） | 用途"),
                   rows);
    });
  }

  std::string flow() const {
    return eachBranch(material_.charts,
                      [&](const std::string& chart) { return fence("mermaid", chart); });
  }

  std::string apis() const {
    std::vector<Row> rows;
    for (const StepFact& step : material_.kernel.steps) {
      std::vector<std::string> names(step.apis.size());
      std::ranges::transform(step.apis, names.begin(), codeSpan);
      rows.push_back({codeSpan(step.function), listOf(names)});
    }
    return table(say("Step | API", "步骤 | API"), rows);
  }

  std::string precision() const {
    const KernelFacts& facts = material_.kernel;
    std::vector<Row> rows;
    for (const CastFact& cast : facts.casts) {
      rows.push_back({cast.from, cast.to, cast.mode});
    }
    return (facts.precision.empty()
                ? ""
                : lines("", {say("Compute precision: ", "计算精度：") + facts.precision})) +
           table(say("From | To | RoundMode", "源类型 | 目标类型 | RoundMode"), rows);
  }

  std::string pseudocode() const {
    return eachBranch(material_.pseudocode,
                      [&](const auto& steps) { return fence("text", join(steps, "\n") + "\n"); });
  }

  std::string openPoints() const {
    std::string list;
    for (const Text& point : material_.openPoints) {
      list += "- " + report::prose(point.in(language_)) + "\n";
    }
    for (const auto& [line, why] : material_.withdrawn) {
      list += say("- A check against the code did not bear out ", "- 与代码核对未通过：") +
              codeSpan(line) + say(": ", "：") + report::prose(why.in(language_)) + "\n";
    }
    return list.empty() ? ""
                        : say("## To settle", "## 待确认") +
                              "\n\n<!-- ascdrift: ignore-section -->\n\n" + list;
  }

  const Material& material_;
  Language language_;
  std::string subheading_;  ///< The start of a heading under the current one.
};

}  // namespace

std::vector<std::string> outlineNames() {
  // Listed here so that starting the program parses no YAML.
  return {"ascdrift", "agent-skills", "cannbot", "competition", "readme"};
}

std::string writeMarkdown(const Material& material, const DraftOptions& options) {
  return MarkdownWriter(material, options.language)
      .write(loadResourceYaml(kOutlines)[options.outline]);
}

}  // namespace ascdrift::author
