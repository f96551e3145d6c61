#include "diff/wording.h"

#include <optional>
#include <stdexcept>

#include "ascdrift/support/strings.h"

namespace ascdrift::diff {
namespace {

std::optional<std::string> argumentOf(const Drift& drift, const std::string& name,
                                      Language language) {
  if (const auto found = drift.phrases.find(name); found != drift.phrases.end()) {
    return found->second.in(language);
  }
  if (const auto found = drift.arguments.find(name); found != drift.arguments.end()) {
    return found->second;
  }
  if (name == "subject") {
    return drift.subject;
  }
  if (name == "expected") {
    return drift.expected;
  }
  if (name == "actual") {
    return drift.actual;
  }
  return std::nullopt;
}

/// In one pass, so that braces in an argument stay as they are.
std::string fillPattern(std::string_view pattern, const Drift& drift, Language language) {
  std::string text;
  while (!pattern.empty()) {
    const std::size_t open = pattern.find('{');
    const std::size_t close = pattern.find('}', open);
    if (close == std::string_view::npos) {
      break;
    }
    const auto argument =
        argumentOf(drift, std::string(pattern.substr(open + 1, close - open - 1)), language);
    text += pattern.substr(0, argument ? open : open + 1);
    text += argument.value_or("");
    pattern.remove_prefix(argument ? close + 1 : open + 1);
  }
  return text.append(pattern);
}

Text fillText(const Text& pattern, const Drift& drift) {
  return {fillPattern(pattern.en, drift, Language::English),
          fillPattern(pattern.zh, drift, Language::Chinese)};
}

void appendSentence(Text& text, const Text& sentence) {
  text.en += " " + sentence.en;
  text.zh += sentence.zh;
}

}  // namespace

const catalog::RuleMessage& requireMessage(const Drift& drift) {
  const catalog::Rule* rule = catalog::findRule(drift.rule);
  if (rule == nullptr || !rule->messages.contains(drift.message)) {
    throw std::logic_error(
        fmt::format("rules/{}.yaml has no message {}", drift.rule, drift.message));
  }
  return rule->messages.find(drift.message)->second;
}

result::Finding wordFinding(const Drift& drift) {
  const catalog::RuleMessage& words = requireMessage(drift);
  const catalog::Rule& rule = *catalog::findRule(drift.rule);
  const bool undocumented = drift.kind == result::FindingKind::Undocumented;
  result::Finding finding{
      .rule = rule.id,
      .layer = rule.layer,
      .severity = words.severity.value_or(undocumented ? catalog::Severity::Note : rule.severity),
      .kind = drift.kind,
      .subject = drift.subject,
      .message = fillText(words.message, drift),
      .advice = fillText(words.advice, drift),
      .expected = drift.expected,
      .actual = drift.actual,
      .design = drift.design,
      .code = drift.code,
      .rootCause = words.rootCause.empty() ? rule.rootCause : words.rootCause,
      .edits = drift.edits};
  if (!drift.likelyName.empty()) {
    appendSentence(finding.message, bilingual("It may now be called `{}`.", "可能已改名为 `{}`。",
                                              drift.likelyName));
  }
  return finding;
}

void mentionMembers(result::Finding& finding, const std::vector<std::string>& subjects) {
  constexpr std::size_t kMostNamed = 12;
  std::vector<std::string> names;
  std::size_t unnamed = 0;
  for (const std::string& subject : subjects) {
    const std::string quoted = "`" + subject + "`";
    if (subject == finding.subject || contains(names, quoted)) {
      continue;
    }
    if (names.size() < kMostNamed) {
      names.push_back(quoted);
    } else {
      ++unnamed;
    }
  }
  if (names.empty()) {
    return;
  }
  Text all = listed(names);
  if (unnamed > 0) {
    all = bilingual("{0} and {2} more", "{1} 及另外 {2} 项", all.en, all.zh, unnamed);
  }
  appendSentence(finding.message, bilingual("Likewise {0}.", "{1} 同样如此。", all.en, all.zh));
}

Text listed(const std::vector<std::string>& items) {
  return {join(items, ", "), join(items, "、")};
}

}  // namespace ascdrift::diff
