#include <gmock/gmock.h>

#include "ascdrift/forge/review.h"
#include "ascdrift/project/memory_tree.h"
#include "report/sample_run.h"

namespace ascdrift::forge::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

/// A diff that adds one line to a file.
std::string adding(const std::string& path, int line) {
  return fmt::format("diff --git a/{0} b/{0}\n--- a/{0}\n+++ b/{0}\n@@ -{1},0 +{1} @@\n+x\n", path,
                     line);
}

TEST(Patch, CountsLinesAndPositionsThroughHunks) {
  const Patch patch(
      "diff --git a/a.h b/a.h\n--- a/a.h\n+++ b/a.h\n@@ -1,2 +1,2 @@\n--- gone\n+++ come\n same\n"
      "@@ -20 +20,2 @@ f(-1, +2)\n same\n+added\n\\ No newline at end of file\n");
  EXPECT_EQ(patch.find("a.h", 1)->position, 2);
  EXPECT_EQ(patch.find("a.h", 2)->oldLine, 2);
  EXPECT_EQ(patch.find("a.h", 21)->position, 6);
  EXPECT_EQ(patch.find("a.h", 21)->oldLine, 0);
  EXPECT_EQ(patch.find("a.h", 3), nullptr);
}

TEST(Patch, ReadsQuotedAndSpacedNamesOfNewFiles) {
  const Patch patch(
      "diff --git x\n--- /dev/null\n+++ \"b/\\350\\256\\276\\t\\\".md\"\n@@ -0,0 +1 @@\n+x\n"
      "diff --git x\n--- /dev/null\n+++ b/a b.md\t\n@@ -0,0 +1 @@\n+x\n");
  EXPECT_NE(patch.find("设\t\".md", 1), nullptr);
  EXPECT_EQ(patch.find("a b.md", 1)->oldPath, "a b.md");
}

TEST(Compose, CommentsOnTheSideThatChanged) {
  const result::Run run = sample::runWith({sample::finding("f1")});
  const auto commentsFor = [&](const std::string& diff) {
    return composeReview(run, Patch(diff), {}).comments;
  };
  EXPECT_EQ(commentsFor(adding("ops/sum/sum.h", 12)).at(0).line.path, "ops/sum/sum.h");
  EXPECT_EQ(commentsFor(adding("ops/sum/DESIGN.md", 2)).at(0).line.path, "ops/sum/DESIGN.md");
  EXPECT_THAT(commentsFor(adding("ops/sum/sum.h", 40)), IsEmpty());
}

TEST(Compose, NotesAndEffectsGetNoThread) {
  result::Finding note = sample::finding("f2");
  note.severity = result::Severity::Note;
  result::Finding effect = sample::finding("f3");
  effect.causedBy = "f1";
  const Patch patch(adding("ops/sum/sum.h", 12));
  EXPECT_THAT(
      composeReview(sample::runWith({sample::finding("f1"), note, effect}), patch, {}).comments,
      SizeIs(1));
  EXPECT_TRUE(composeReview(sample::runWith({note}), patch, {}).clean);
}

TEST(Compose, AWaiverRequestIsNotClean) {
  result::Run run = sample::runWith({});
  run.notices = {{.kind = result::NoticeKind::WaiverAsked, .message = {"round-mode, until May"}}};
  const Review review = composeReview(run, {}, {});
  EXPECT_FALSE(review.clean);
  EXPECT_THAT(review.summary, HasSubstr("round-mode, until May"));
}

TEST(Compose, AHugeChangeStaysWithinTheLimits) {
  std::vector<result::Finding> findings;
  findings.reserve(500);
  for (int i = 0; i < 500; ++i) {
    findings.push_back(sample::finding(std::to_string(i)));
  }
  const Review review =
      composeReview(sample::runWith(findings), Patch(adding("ops/sum/sum.h", 12)), {});
  EXPECT_LE(review.summary.size(), kBodyLimit);
  EXPECT_THAT(review.summary, HasSubstr("more left out"));
  EXPECT_THAT(review.comments, SizeIs(25));
}

/// The comment for a finding that would replace RINT in the design's second line.
std::string commentWithEdit(Kind kind, const std::string& line, const std::string& diff) {
  const std::string document = "# 设计\r\n" + line + "\r\nMore.\r\n";
  const project::MemoryTree files({{"ops/sum/DESIGN.md", document}});
  result::Finding finding = sample::finding("f1");
  SourceRange range = finding.design;
  range.begin = document.find("RINT");
  range.end = range.begin + 4;
  finding.edits = {{range, "FLOOR"}};
  return composeReview(sample::runWith({finding}), Patch(diff), {.kind = kind, .files = &files})
      .comments.at(0)
      .text;
}

TEST(Suggestion, IsABlockWhereTheForgeHasOne) {
  const std::string diff = adding("ops/sum/DESIGN.md", 2);
  EXPECT_THAT(commentWithEdit(Kind::GitHub, "用 RINT。", diff),
              HasSubstr("\n```suggestion\n用 FLOOR。\n```"));
  EXPECT_THAT(commentWithEdit(Kind::GitLab, "用 RINT。", diff), HasSubstr("```suggestion:-0+0\n"));
  EXPECT_THAT(commentWithEdit(Kind::Gitea, "用 RINT。", diff), HasSubstr(": `用 FLOOR。`"));
}

TEST(Suggestion, IsNoBlockOnAnotherLine) {
  EXPECT_THAT(commentWithEdit(Kind::GitHub, "Use RINT.", adding("ops/sum/sum.h", 12)),
              testing::AllOf(HasSubstr("`Use FLOOR.`"), Not(HasSubstr("```"))));
}

TEST(Suggestion, IsNoBlockIfItsLineCouldCommand) {
  for (const char* line :
       {"/merge RINT", " \t/lgtm RINT", "Compiler uses RINT", "ask @all RINT", "a ``` RINT"}) {
    EXPECT_THAT(commentWithEdit(Kind::GitLab, line, adding("ops/sum/DESIGN.md", 2)),
                Not(HasSubstr("suggestion")))
        << line;
  }
}

}  // namespace
}  // namespace ascdrift::forge::test
