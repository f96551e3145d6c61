#include <gmock/gmock.h>

#include "history/toy_repository.h"

namespace ascdrift::history::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string kLoggedDesign =
    "RINT\n\n# Sum\n\nIt adds rows.\n\n## Revision history\n\n| Version | Date | Change "
    "|\n|---|---|---|\n"
    "| 1.0 | 2026-01-05 | First version |\n";
const std::string kLogRow = "| 1.1 | 2026-02-09 | Handle the tail block |\n";

class Stale : public testing::Test {
 protected:
  Stale() { toys.change("ops/sum/DESIGN.md", kLoggedDesign, "01-05"); }

  std::vector<std::string> notes() {
    const Outcome outcome = toys.reconcile();
    std::vector<std::string> messages;
    for (const result::Finding& finding : outcome.run.operators.at(0).findings) {
      if (finding.rule == "stale-document") {
        EXPECT_EQ(finding.severity, result::Severity::Note);
        messages.push_back(finding.message.en);
      }
    }
    return messages;
  }

  ToyRepository toys;
};

TEST_F(Stale, TheLogMovedAndTheBodyDidNot) {
  toys.change("ops/sum/DESIGN.md", kLoggedDesign + kLogRow, "02-09");
  EXPECT_THAT(notes(), ElementsAre(HasSubstr("has not changed since 2026-01-05")));

  toys.replace("ops/sum/DESIGN.md", "It adds rows.", "It adds rows, also in a tail block.");
  toys.change("notes.txt", "", "02-20");
  EXPECT_THAT(toys.reconcile().states(), ElementsAre("fixed ops/sum"));
}

TEST_F(Stale, TheKernelHasDifferedForOverThreeWeeks) {
  toys.change("ops/sum/sum.h", "FLOOR\n", "02-01");
  EXPECT_THAT(notes(), ElementsAre(HasSubstr("For over 21 days")));
  toys.audits = 0;
  EXPECT_THAT(notes(), ElementsAre(HasSubstr("For over 21 days")));
  EXPECT_EQ(toys.audits, 0);
  toys.settings.staleAfterDays = 40;
  EXPECT_THAT(notes(), IsEmpty());
}

TEST_F(Stale, AnOldCommentAndARecentChangeAreNotEnough) {
  toys.change("ops/sum/sum.h", "RINT\n// A comment.\n", "01-20");
  toys.change("ops/sum/sum.h", "FLOOR\n", "02-20");
  EXPECT_THAT(notes(), IsEmpty());
}

TEST_F(Stale, AKernelThatCameBackIsNotStale) {
  toys.change("ops/sum/sum.h", "FLOOR\n", "01-20");
  toys.change("ops/sum/sum.h", "RINT\n", "02-25");
  EXPECT_THAT(notes(), IsEmpty());
}

TEST_F(Stale, ANoteThatCouldNotBeCheckedAgainIsNotFixed) {
  toys.change("ops/sum/sum.h", "FLOOR\n", "01-20");
  toys.reconcile();
  toys.change("ops/sum/sum.h", "FLOOR\n// A comment.\n", "01-21");
  toys.request.pastAudits = 0;
  EXPECT_THAT(toys.reconcile().run.fixed, IsEmpty());
}

TEST_F(Stale, TheRuleCanBeSwitchedOff) {
  toys.change("ops/sum/DESIGN.md", kLoggedDesign + kLogRow, "02-09");
  toys.settings.severities["stale-document"] = std::nullopt;
  EXPECT_THAT(notes(), IsEmpty());
}

}  // namespace
}  // namespace ascdrift::history::test
