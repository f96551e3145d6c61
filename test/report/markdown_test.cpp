#include "ascdrift/report/markdown.h"

#include <gmock/gmock.h>

#include "ascdrift/report/reconciliation.h"
#include "ascdrift/support/strings.h"
#include "report/sample_run.h"

namespace ascdrift::report {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Markdown, ShowsFiveRowsBothSidesEffectsAndWhatWentUnchecked) {
  result::Finding effect = sample::finding("f2", 30);
  effect.causedBy = "f1";
  effect.message = {"The sum is biased."};
  result::Run run = sample::runWith({sample::finding("f1"), effect});
  run.operators[0].claims.push_back(
      {.rule = "api-mapping", .subject = "Exp", .reason = {"A header is missing."}});
  run.fixed = {{"ops/sum", sample::finding("f0")}};
  EXPECT_EQ(renderMarkdown(run, {}), R"(## ascdrift: 1 finding in 1 operator

### `ops/sum` · ⚠️ partly consistent

| Claims about | Confirmed | Drifted | Unchecked | Findings |
|---|--:|--:|--:|--:|
| Kernel type | 0 | 0 | 0 | 0 |
| Branches | 0 | 0 | 0 | 0 |
| APIs | 1 | 0 | 1 | 1 |
| Data flow | 0 | 0 | 0 | 0 |
| Parameters | 0 | 0 | 0 | 0 |

**Detail**

- 🔴 **error** `round-mode` · The cast uses `CAST_FLOOR`; the design says `CAST_RINT`.
  - Design: `ops/sum/DESIGN.md:2` `Round with CAST_RINT.`
  - Code: `ops/sum/sum.h:12` `Cast(y, x, RoundMode::CAST_FLOOR, n);`
  - It follows: The sum is biased. `ops/sum/sum.h:30`
  - Next: Change the cast or the design.

<details><summary>What went unchecked (1)</summary>

- `api-mapping` `Exp`  · A header is missing.

</details>


### Fixed

- ✅ **Detail** `ops/sum` `round-mode` · The cast uses `CAST_FLOOR`; the design says `CAST_RINT`.
)");
}

TEST(Markdown, AWrongSkeletonComesFirstAndFoldsAllButHazards) {
  result::Finding skeleton = sample::finding("f2");
  skeleton.rule = "kernel-type";
  skeleton.layer = result::Layer::Skeleton;
  result::Finding hazard = sample::finding("f3");
  hazard.rule = "queue-protocol";
  hazard.kind = result::FindingKind::Hazard;
  const result::Run run = sample::runWith({hazard, sample::finding("f1"), skeleton});
  const std::string text = renderMarkdown(run, {});
  EXPECT_LT(text.find("`kernel-type`"), text.find("`queue-protocol`"));
  EXPECT_THAT(text, HasSubstr("`queue-protocol`"));
  EXPECT_THAT(text, HasSubstr("lower layers: 1"));
  EXPECT_THAT(text, Not(HasSubstr("`round-mode`")));
  EXPECT_THAT(renderMarkdown(run, {.allLayers = true}), HasSubstr("`round-mode`"));
}

TEST(Markdown, TheWorstOperatorSurvivesALimit) {
  result::Run run;
  for (int i = 0; i < 1500; ++i) {
    run.operators.push_back(sample::operatorWith({}, fmt::format("ops/op{}", i)));
  }
  run.operators.push_back(sample::operatorWith({sample::finding("f1")}));
  const std::string text = renderMarkdown(run, {.language = Language::Chinese, .maxBytes = 60'000});
  EXPECT_LE(text.size(), 60'000);
  EXPECT_THAT(text, HasSubstr("CAST_FLOOR"));
  EXPECT_THAT(text, HasSubstr("篇幅所限"));
}

TEST(Markdown, NoLineStartsWithRepositoryText) {
  const std::string text = "compile\n/lgtm\r/merge";
  const Text both = {text, text};
  result::Finding finding = sample::finding("f1");
  finding.message = finding.advice = both;
  finding.designLine = finding.codeLine = finding.subject = text;
  finding.code = atLine(text, 1);
  finding.related = {{.place = finding.code, .subject = text}};
  finding.measurements = {both};
  finding.introduced = {text, text, text};
  result::Run run{.operators = {sample::operatorWith({finding}, text), sample::operatorWith({})},
                  .fixed = {{text, finding}},
                  .notices = {{.place = finding.code, .message = both}},
                  .only = {text}};
  run.operators[0].analysis.gaps = {{.reason = both}};
  const Reconciliation history{.branch = text, .trend = {tallyOf(run)}, .owners = {{text, text}}};
  for (const Language language : {Language::English, Language::Chinese}) {
    const std::string all =
        renderMarkdown(run, {.language = language}) + renderDigest(run, history, language);
    EXPECT_THAT(all, Not(HasSubstr("\r")));
    for (const std::string_view line : splitLines(all)) {
      EXPECT_FALSE(trim(line).starts_with('/') || trim(line).starts_with("compil")) << line;
    }
  }
}

}  // namespace
}  // namespace ascdrift::report
