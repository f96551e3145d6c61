#include "diff/snippets.h"

namespace ascdrift::diff::test {
namespace {

Audit auditStorage(std::string_view storage, std::string_view position) {
  return audit({.yaml = yamlDesign(fmt::format("storage: {}", storage)),
                .kernel = entryWith(fmt::format("LocalTensor<half> weightLocal(TPosition::{}, "
                                                "4096, 256); DataCopy(weightLocal, in, 256);",
                                                position))});
}

TEST(StorageTier, ATensorDesignedForL1ThatLivesInUbIsContradicted) {
  const Audit done = auditStorage("{weight: L1}", "VECCALC");
  EXPECT_THAT(done.alarms("storage-tier"), ElementsAre("contradicted L1"));
  EXPECT_EQ(done.finding("storage-tier").actual, "UB");
  EXPECT_THAT(auditStorage("{weight: L1}", "B1").claims("storage-tier"), ElementsAre("matched L1"));
}

TEST(StorageTier, AParameterLivesWhereItIsCopiedTo) {
  EXPECT_THAT(auditStorage("{x: UB}", "VECIN").claims("storage-tier"), ElementsAre("matched UB"));
  EXPECT_THAT(auditStorage("{x: L1}", "VECIN").alarms("storage-tier"),
              ElementsAre("contradicted L1"));
}

TEST(StorageTier, AnUnknownNameIsUnverifiableUnlessItsTierIsUnused) {
  EXPECT_THAT(auditStorage("{gamma: UB}", "VECIN").claims("storage-tier"),
              ElementsAre("unverifiable UB"));
  EXPECT_THAT(auditStorage("{gamma: L0C}", "VECIN").alarms("storage-tier"),
              ElementsAre("missing L0C"));
}

TEST(StorageTier, DataThatMustStayOnTheChipIsNotStored) {
  const graph::Claim stays{.rule = "storage-tier", .subject = "GM", .owner = "h0", .negated = true};
  EXPECT_THAT(audit({.kernel = entryWith("DataCopy(out, h0, 256);"), .claims = {stays}})
                  .alarms("storage-tier"),
              ElementsAre("contradicted GM"));
  EXPECT_THAT(
      audit({.kernel = entryWith("Exp(h1, h0, 256); DataCopy(out, h1, 256);"), .claims = {stays}})
          .claims("storage-tier"),
      ElementsAre("matched GM"));
}

}  // namespace
}  // namespace ascdrift::diff::test
