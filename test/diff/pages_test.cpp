#include "ascdrift/support/files.h"
#include "ascdrift/support/resources.h"
#include "ascdrift/support/strings.h"
#include "diff/audit.h"
#include "harness/scratch.h"

namespace ascdrift::diff::test {
namespace {

using FileTexts = std::map<std::string, std::string>;

/// The fences under a heading that name a file after their language: "```cpp op_kernel/a.cpp".
FileTexts filesUnderHeading(std::string_view page, std::string_view heading) {
  FileTexts files;
  bool inSection = false;
  std::string fence;
  std::string path;
  for (const std::string_view line : splitLines(page)) {
    if (!fence.empty() && line == fence) {
      fence.clear();
    } else if (!fence.empty()) {
      if (inSection && !path.empty()) {
        files[path].append(line).append("\n");
      }
    } else if (line.starts_with("```")) {
      fence = line.substr(0, line.find_first_not_of('`'));
      path = hasSubstring(line, " ") ? line.substr(line.find(' ') + 1) : "";
    } else if (line.starts_with("## ")) {
      inSection = line == heading;
    }
  }
  return files;
}

Audit auditExample(const FileTexts& files) {
  Case example;
  for (const auto& [path, text] : files) {
    if (path.starts_with("policies/")) {
      example.options.policies.push_back({path, text});
    } else if (path.starts_with("evidence/")) {
      example.options.evidence.push_back({path, text});
    } else {
      example.files[path] = text;
    }
  }
  return audit(example);
}

std::vector<std::string> allRuleIds() {
  std::vector<std::string> ids;
  for (const catalog::Rule& rule : catalog::allRules()) {
    ids.push_back(rule.id);
  }
  return ids;
}

class RulePage : public ::testing::TestWithParam<std::string> {
 protected:
  static std::string_view page() { return resource("rules/" + GetParam() + ".md"); }
};

TEST_P(RulePage, HasEverySection) {
  std::vector<std::string_view> lines = splitLines(page());
  EXPECT_EQ(lines.front(), "# " + GetParam());
  for (const char* heading : {"## What it checks", "## Why it matters", "## Drifting example",
                              "## Matching example", "## Limits", "## 说明"}) {
    EXPECT_THAT(lines, Contains(heading));
  }
}

TEST_P(RulePage, DriftingExampleFiresAndMatchingExampleIsQuiet) {
  if (GetParam() == "stale-document") {
    GTEST_SKIP() << "its examples are commits, which the tests of history make";
  }
  const FileTexts drifting = filesUnderHeading(page(), "## Drifting example");
  FileTexts matching = filesUnderHeading(page(), "## Matching example");
  ASSERT_FALSE(drifting.empty());
  ASSERT_FALSE(matching.empty());
  matching.insert(drifting.begin(), drifting.end());

  EXPECT_NO_THROW(auditExample(drifting).finding(GetParam()));
  const Audit mended = auditExample(matching);
  EXPECT_THAT(mended.alarms(GetParam()), IsEmpty());
  EXPECT_THAT(mended.notes(GetParam()), IsEmpty());
  EXPECT_THAT(mended.alarms("unreadable"), IsEmpty());
}

TEST_P(RulePage, EveryMessageIsInBothLanguages) {
  const catalog::Rule& rule = *catalog::findRule(GetParam());
  EXPECT_FALSE(rule.summary.en.empty() || rule.summary.zh.empty());
  for (const auto& [key, words] : rule.messages) {
    EXPECT_FALSE(words.message.en.empty() || words.message.zh.empty()) << key;
    EXPECT_FALSE(words.advice.en.empty() || words.advice.zh.empty()) << key;
  }
}

TEST_P(RulePage, IsListedInTheManualWithItsSeverity) {
  const std::string row = fmt::format("(../rules/{}.md) | {} |", GetParam(),
                                      catalog::nameOf(catalog::findRule(GetParam())->severity));
  EXPECT_THAT(readFile(harness::projectPath("docs/rules.md")).value(), HasSubstr(row));
}

INSTANTIATE_TEST_SUITE_P(Rules, RulePage, ::testing::ValuesIn(allRuleIds()),
                         [](const auto& rule) { return replaceAll(rule.param, "-", "_"); });

}  // namespace
}  // namespace ascdrift::diff::test
