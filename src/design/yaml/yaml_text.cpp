#include "design/yaml/yaml_text.h"

#include <algorithm>
#include <set>

#include "ascdrift/support/strings.h"
#include "design/formula/formula.h"
#include "design/text/lexer.h"

namespace ascdrift::design {
namespace {

Text unknownWord(const std::string& word, const std::vector<std::string>& known) {
  if (const auto closest = closestWord(word, known)) {
    return bilingual("'{}' is not known here; did you mean '{}'?",
                     "此处不能使用“{}”；是否应为“{}”？", word, *closest);
  }
  return bilingual("'{}' is not known here; use one of: {}", "此处不能使用“{}”；可用的值：{}", word,
                   join(known, ", "));
}

}  // namespace

YamlText::YamlText(Reading& reading, std::span<const Span> lines)
    : reading_(reading), lines_(lines) {
  std::string text;
  for (const Span line : lines) {
    text.append(reading.source().text(line)).push_back('\n');
  }
  // Lines are counted from the text's own start, so that many small designs cost no more than one.
  const Result<YAML::Node> parsed = parseYaml(text, reading.source().path());
  firstLine_ = lines.empty() ? 1 : reading.source().lineOf(lines.front().begin);
  if (parsed) {
    root_ = *parsed;
  } else {
    Error error = parsed.error();
    error.line = std::min(error.line + firstLine_ - 1, reading.source().lineCount());
    reading.refuse(std::move(error));
  }
}

Span YamlText::spanOf(const YAML::Node& node) const {
  const std::size_t index = node ? yamlLine(node) - std::size_t{1} : lines_.size();
  if (index >= lines_.size()) {
    return lines_.empty() ? Span{} : lines_.front();
  }
  const Span line = lines_[index];
  Span span{std::min(line.begin + static_cast<std::size_t>(node.Mark().column), line.end),
            line.end};
  if (node.IsScalar()) {
    const std::string_view rest = reading_.source().text(span);
    span.begin += rest.starts_with('"') || rest.starts_with('\'') ? 1 : 0;
    span.end = std::min(span.end, span.begin + node.Scalar().size());
  }
  return span;
}

Span YamlText::spanOfItems(const YAML::Node& node) const {
  const std::vector<YAML::Node> all = items(node);
  return all.empty() ? spanOf(node) : Span{spanOf(all.front()).begin, spanOf(all.back()).end};
}

std::vector<Span> YamlText::linesOf(const YAML::Node& node) const {
  const Span first = spanOf(node);
  if (!reading_.source().text(first).starts_with('|') || !node.IsScalar()) {
    return {first};
  }
  const std::size_t start = std::min<std::size_t>(yamlLine(node), lines_.size());
  const auto lines =
      lines_.subspan(start, std::min(splitLines(node.Scalar()).size(), lines_.size() - start));
  return {lines.begin(), lines.end()};
}

void YamlText::refuse(const YAML::Node& node, Text cause) {
  reading_.refuse(std::move(cause), spanOf(node));
}

std::vector<YamlText::Entry> YamlText::entries(const YAML::Node& node,
                                               const std::vector<std::string>& keys) {
  std::vector<Entry> found;
  if (!node || node.IsNull()) {
    return found;
  }
  if (!node.IsMap()) {
    refuse(node, {"a map of 'name: value' is expected here", "此处应为“名称: 值”形式的映射"});
    return found;
  }
  std::set<std::string> seen;
  for (const auto& entry : node) {
    const std::string key = text(entry.first);
    if (!keys.empty() && !contains(keys, key)) {
      refuse(entry.first, unknownWord(key, keys));
    } else if (!seen.insert(key).second) {
      refuse(entry.first, bilingual("'{}' is given twice", "“{}”重复出现", key));
    } else {
      found.emplace_back(entry.first, entry.second);
    }
  }
  return found;
}

std::vector<YAML::Node> YamlText::items(const YAML::Node& node) {
  if (!node || node.IsNull()) {
    return {};
  }
  if (!node.IsSequence()) {
    return {node};
  }
  std::vector<YAML::Node> all;
  for (const auto& item : node) {
    all.emplace_back(item);
  }
  return all;
}

std::string YamlText::text(const YAML::Node& node) {
  if (!node || node.IsNull()) {
    return {};
  }
  if (!node.IsScalar()) {
    refuse(node, {"a single value is expected here", "此处应为单个值"});
    return {};
  }
  return std::string(trim(node.Scalar()));
}

std::string YamlText::choice(const YAML::Node& node, const std::vector<std::string>& choices) {
  const std::string word = text(node);
  const auto found = std::find_if(choices.begin(), choices.end(), [&](const std::string& each) {
    return equalsIgnoringCase(each, word);
  });
  if (found == choices.end() && !word.empty()) {
    refuse(node, unknownWord(word, choices));
  }
  return found == choices.end() ? std::string() : *found;
}

std::string YamlText::thing(const YAML::Node& node, Cue cue, const Text& what) {
  const std::string word = text(node);
  const std::vector<std::string> values = valuesOf(tokens(node), cue);
  if (values.size() != 1 && !word.empty()) {
    refuse(node, {fmt::format("'{}' is not a known {}", word, what.en),
                  fmt::format("“{}”不是已知的{}", word, what.zh)});
  }
  return values.size() == 1 ? values.front() : std::string();
}

std::vector<Token> YamlText::tokens(const YAML::Node& node) {
  if (text(node).empty()) {
    return {};
  }
  return reading_.vocabulary().classify(lex(reading_.source(), linesOf(node), Syntax::Code).tokens);
}

expr::Term YamlText::formula(const YAML::Node& node) {
  const std::string words = text(node);
  if (words.empty()) {
    return {};
  }
  // The value is lexed afresh, as YAML may have folded its lines.
  const Source alone("", {.utf8 = replaceAll(words, "//", "/")});
  const std::vector<Token> all =
      reading_.vocabulary().classify(lex(alone, Span{0, alone.text().size()}, Syntax::Code).tokens);
  const std::optional<Formula> parsed = formulaAt(all, reading_.vocabulary(), Equals::Compares);
  if (!parsed || parsed->length != all.size()) {
    refuse(node, bilingual("'{}' is not a number or a formula", "“{}”不是数值或公式",
                           shorten(words, 80)));
    return {};
  }
  return parsed->term;
}

}  // namespace ascdrift::design
