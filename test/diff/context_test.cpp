#include "diff/context.h"

#include "ascdrift/project/memory_tree.h"
#include "diff/audit.h"

namespace ascdrift::diff::test {
namespace {

using result::FindingKind;

/// Reports drifts by hand, as a rule would.
class Engine : public ::testing::Test {
 protected:
  Engine() {
    code.analysis.status = graph::AnalysisStatus::Complete;
    spec.claims.reserve(8);
  }

  graph::Claim& claim(const std::string& rule, const std::string& subject, std::uint32_t line,
                      const char* file = "DESIGN.md") {
    return spec.claims.emplace_back(graph::Claim{
        .rule = rule, .subject = subject, .range = atLine(file, line), .quote = "Uses " + subject});
  }

  static Drift uncalled(const graph::Claim& about) {
    return {.rule = "api-mapping",
            .message = "uncalled",
            .kind = FindingKind::Missing,
            .claim = &about};
  }

  result::OperatorResult run(const std::vector<Drift>& drifts) {
    const Inputs inputs{op, files, spec, code, options};
    Context context(inputs);
    for (const Drift& drift : drifts) {
      context.report(drift);
    }
    return context.finish();
  }

  project::Operator op{.name = "demo", .path = "ops/demo"};
  project::MemoryTree files{{{"k.cpp", "first\n  second\n"}}};
  graph::SpecGraph spec;
  graph::KernelGraph code;
  Options options;
};

TEST_F(Engine, AFindingHasWordsInBothLanguagesAndQuotesBothLines) {
  Drift drift = uncalled(claim("api-mapping", "Exp", 3));
  drift.code = atLine("k.cpp", 2);
  drift.likelyName = "{subject}";
  const result::Finding finding = run({drift}).findings.at(0);
  EXPECT_EQ(finding.message.en,
            "The design uses `Exp`; no kernel calls it. It may now be called `{subject}`.");
  EXPECT_THAT(finding.message.zh, HasSubstr("设计使用了 `Exp`"));
  EXPECT_EQ(finding.designLine, "Uses Exp");
  EXPECT_EQ(finding.codeLine, "  second");
}

// Baselines store fingerprints, so this value may never change.
TEST_F(Engine, AFingerprintIsFixedAndHoldsNoLine) {
  const result::Finding here = run({uncalled(claim("api-mapping", "Exp", 3))}).findings.at(0);
  EXPECT_EQ(here.fingerprint, "ab42a852da114f6a");
  EXPECT_EQ(run({uncalled(claim("api-mapping", "Exp", 90))}).findings.at(0).fingerprint,
            here.fingerprint);

  op.path = "moved/demo";
  const result::Finding moved = run({uncalled(spec.claims.front())}).findings.at(0);
  EXPECT_NE(moved.fingerprint, here.fingerprint);
  EXPECT_EQ(moved.identity, here.identity);
}

TEST_F(Engine, AStatementMadeTwiceIsOneFindingAndTwoClaims) {
  const auto done =
      run({uncalled(claim("api-mapping", "Exp", 3)), uncalled(claim("api-mapping", "Exp", 9))});
  ASSERT_EQ(done.findings.size(), 1U);
  EXPECT_EQ(done.findings[0].related.at(0).place.line, 9U);
  EXPECT_THAT(Audit{done}.claims("api-mapping"), ElementsAre("missing Exp", "missing Exp"));
}

TEST_F(Engine, OneCauseJoinsAndEachMemberKeepsItsFingerprint) {
  std::vector<Drift> drifts = {uncalled(claim("api-mapping", "Exp", 3)),
                               uncalled(claim("api-mapping", "Ln", 4))};
  const std::string alone = run(drifts).findings.at(1).fingerprint;
  drifts[0].cause = drifts[1].cause = "softmax";
  const auto done = run(drifts);
  ASSERT_EQ(done.findings.size(), 1U);
  EXPECT_THAT(done.findings[0].message.en, HasSubstr("Likewise `Ln`."));
  EXPECT_EQ(done.findings[0].related.at(0).fingerprint, alone);
}

TEST_F(Engine, AFindingThatFollowsNamesItsCauseAndIsNotCounted) {
  const Drift unit{.rule = "hardware-unit",
                   .message = "idle",
                   .claim = &claim("hardware-unit", "cube", 1),
                   .explains = {"Mmad"}};
  const auto done = run(
      {uncalled(claim("api-mapping", "Mmad", 2)), uncalled(claim("api-mapping", "Exp", 3)), unit});
  EXPECT_THAT(Audit{done}.alarms(),
              ElementsAre("hardware-unit contradicted cube", "api-mapping missing Mmad",
                          "api-mapping missing Exp"));
  EXPECT_EQ(done.findings[1].causedBy, done.findings[0].fingerprint);
  EXPECT_EQ(done.findings[2].causedBy, "");
  EXPECT_EQ(done.verdict, result::Verdict::Inconsistent);
}

TEST_F(Engine, ANoteNeverHidesAnError) {
  Drift error = uncalled(claim("api-mapping", "Exp", 3));
  error.cause = "one";
  const Drift note{.rule = "storage-tier",
                   .message = "undocumented",
                   .kind = FindingKind::Undocumented,
                   .subject = "L1",
                   .cause = "one"};
  const auto done = run({note, error});
  EXPECT_EQ(done.findings.at(0).causedBy, "");
  EXPECT_EQ(done.findings.at(1).severity, result::Severity::Note);
  EXPECT_EQ(done.verdict, result::Verdict::PartlyConsistent);
}

TEST_F(Engine, ATranslationAndItsOriginalGiveOneFinding) {
  spec.documents = {{.path = "README_en.md", .translationOf = "README.md"}, {.path = "README.md"}};
  Drift translated = uncalled(claim("api-mapping", "Exp", 3, "README_en.md"));
  Drift original = uncalled(claim("api-mapping", "Exp", 5, "README.md"));
  translated.anchor = "exponent";
  original.anchor = "指数";
  const auto done = run({translated, original});
  ASSERT_EQ(done.findings.size(), 1U);
  EXPECT_EQ(done.findings[0].design.file.str(), "README.md");
}

TEST_F(Engine, AnUnansweredClaimIsUnverifiableAndATentativeOneIsDropped) {
  claim("api-mapping", "Exp", 1);
  graph::Claim& tentative = claim("api-mapping", "Ln", 2);
  tentative.tentative = true;
  const auto done = run({uncalled(tentative)});
  EXPECT_THAT(Audit{done}.claims("api-mapping"), ElementsAre("unverifiable Exp"));
  EXPECT_THAT(done.findings, IsEmpty());
  EXPECT_EQ(done.verdict, result::Verdict::Unverified);
}

TEST_F(Engine, OnlyLeavesOutOtherDtypesAndTheirEntries) {
  options.only.dtypes = {"float16"};
  claim("dtype-branch", "float16", 1);
  claim("dtype-branch", "bfloat16", 1);
  claim("round-mode", "CAST_RINT", 2).scope.dtypes = {"bfloat16"};
  code.entries = {{.name = "half", .configurations = {{.dtypes = {{"x", "float16"}}}}},
                  {.name = "brain", .configurations = {{.dtypes = {{"x", "bfloat16"}}}}}};
  const Inputs inputs{op, files, spec, code, options};
  Context context(inputs);
  EXPECT_THAT(context.entries(), ElementsAre(code.entries.data()));
  EXPECT_EQ(context.finish().claims.size(), 1U);
}

TEST_F(Engine, AGapHidesOnlyItsAreaAndItsNames) {
  code.analysis.gaps = {{.area = graph::GapArea::Kernel, .hides = {"Exp"}}};
  const Inputs inputs{op, files, spec, code, options};
  const Context context(inputs);
  EXPECT_NE(context.gapHiding(graph::GapArea::Kernel, "Exp"), nullptr);
  EXPECT_EQ(context.gapHiding(graph::GapArea::Kernel, "Ln"), nullptr);
  EXPECT_EQ(context.gapHiding(graph::GapArea::Tiling, "Exp"), nullptr);
}

TEST_F(Engine, AFailedAnalysisIsUnreadableAndContradictsNothing) {
  code.analysis = {.status = graph::AnalysisStatus::Failed,
                   .gaps = {{.reason = {"too deep", "嵌套过深"}, .range = atLine("k.cpp", 1)}}};
  claim("api-mapping", "Exp", 1);
  const Audit done{compare({op, files, spec, code, options})};
  EXPECT_THAT(done.alarms(), ElementsAre("unreadable hazard k.cpp"));
  EXPECT_THAT(done.finding("unreadable").message.zh, HasSubstr("嵌套过深"));
  EXPECT_THAT(done.claims("api-mapping"), ElementsAre("unverifiable Exp"));
}

}  // namespace
}  // namespace ascdrift::diff::test
