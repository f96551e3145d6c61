#include <gmock/gmock.h>

#include <filesystem>

#include "history/store.h"
#include "history/toy_repository.h"

namespace ascdrift::history::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

/// A plain folder whose one finding a first run has stored.
class States : public testing::Test {
 protected:
  States() {
    toys.write("ops/sum/sum.h", "FLOOR\n");
    EXPECT_THAT(toys.reconcile().states(), ElementsAre("new ops/sum"));
  }

  std::vector<std::string> statesWithCode(const char* word) {
    toys.write("ops/sum/sum.h", word);
    return toys.reconcile().states();
  }

  ToyRepository toys;
};

TEST_F(States, AFindingIsNewOnceThenOpenThenFixedOnce) {
  toys.request.now += 7 * kOneDay;
  const Outcome second = toys.reconcile();
  EXPECT_THAT(second.states(), ElementsAre("open ops/sum"));
  EXPECT_EQ(second.summary.since(second.finding()), "2026-03-01");
  EXPECT_THAT(second.summary.trend, SizeIs(2));
  EXPECT_THAT(statesWithCode("RINT"), ElementsAre("fixed ops/sum"));
  EXPECT_THAT(statesWithCode("RINT"), IsEmpty());
  EXPECT_THAT(statesWithCode("FLOOR"), ElementsAre("new ops/sum"));
}

TEST_F(States, WhatCouldNotBeReadIsNeitherFixedNorForgotten) {
  for (const char* word : {"broken", "hidden"}) {
    EXPECT_THAT(statesWithCode(word), IsEmpty());
    EXPECT_THAT(statesWithCode(word), IsEmpty());
    EXPECT_THAT(statesWithCode("FLOOR"), ElementsAre("open ops/sum"));
  }
  EXPECT_THAT(statesWithCode("hidden"), IsEmpty());
  EXPECT_THAT(statesWithCode("RINT"), ElementsAre("fixed ops/sum"));
}

TEST_F(States, DeletingTheDesignFixesNothing) {
  std::filesystem::remove(toys.path("ops/sum/DESIGN.md"));
  EXPECT_THAT(toys.reconcile().states(), IsEmpty());
}

TEST_F(States, SwitchingTheRuleOffFixesNothing) {
  toys.settings.severities["round-mode"] = std::nullopt;
  EXPECT_THAT(statesWithCode("RINT"), IsEmpty());
}

TEST_F(States, AnOperatorOutsideTheRunIsNotFixedAndItsTwinIsNew) {
  toys.write("ops/more/sum/DESIGN.md", "RINT\n");
  toys.write("ops/more/sum/sum.h", "FLOOR\n");
  toys.request.paths = {"ops/more"};
  const Outcome part = toys.reconcile();
  EXPECT_THAT(part.states(), ElementsAre("new ops/more/sum"));
  EXPECT_THAT(part.summary.trend, SizeIs(1));
  toys.request.paths = {"ops"};
  EXPECT_THAT(toys.reconcile().states(), ElementsAre("open ops/more/sum", "open ops/sum"));
}

TEST_F(States, AMovedFolderKeepsItsFindings) {
  std::filesystem::create_directory(toys.path("ops/math"));
  std::filesystem::rename(toys.path("ops/sum"), toys.path("ops/math/sum"));
  EXPECT_THAT(toys.reconcile().states(), ElementsAre("open ops/math/sum"));
}

TEST_F(States, BranchesAreKeptApartAndInsideTheStore) {
  for (const char* branch : {"release/1", "..", "release%2F1"}) {
    toys.request.branch = branch;
    EXPECT_THAT(toys.reconcile().states(), ElementsAre("new ops/sum")) << branch;
  }
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(toys.store.root()), {}), 4);
}

TEST_F(States, ADamagedOrNewerFileIsNamedAndSkipped) {
  toys.store.write("main/2026-03-02-cut.json", R"({"schema": 1, "time": 17)");
  toys.store.write("main/2026-03-03-odd.json", R"({"schema": 1, "time": [], "paths": 5})");
  toys.store.write("main/2026-03-04-new.json", R"({"schema": 2})");
  toys.store.write("main/.ascdrift-killed", "{");
  const Outcome outcome = toys.reconcile();
  EXPECT_THAT(outcome.states(), ElementsAre("open ops/sum"));
  EXPECT_THAT(outcome.warnings,
              ElementsAre(HasSubstr("cut.json: is damaged"), HasSubstr("odd.json: is damaged"),
                          HasSubstr("new.json: was written by a newer")));
}

TEST_F(States, AReportThatCouldNotBeWrittenIsNotStored) {
  toys.write("ops/sum/sum.h", "RINT\n");
  toys.published = fail(Text{"the disk is full"});
  EXPECT_FALSE(toys.tryReconcile());
  toys.published = {};
  EXPECT_THAT(toys.reconcile().states(), ElementsAre("fixed ops/sum"));
}

TEST(Store, TwoRunsOfOneMomentAreBothKept) {
  const harness::Scratch folder;
  const Store store(folder.root(), "main");
  ASSERT_TRUE(store.add({.time = kMarch1}));
  ASSERT_TRUE(store.add({.time = kMarch1}));
  EXPECT_THAT(store.load([](const Error&) { FAIL(); }).value(), SizeIs(2));
}

TEST(Store, AFileInItsPlaceIsAnError) {
  const harness::Scratch folder(harness::Files{{"store", ""}});
  EXPECT_FALSE(Store(folder.path("store"), "main").load({}));
}

TEST(Store, ReadsAndWritesVersion1) {
  harness::Scratch folder;
  folder.copyIn("test/history/fixtures", ".");
  const std::string text = folder.read("run-v1.json");
  const Record record = readRecord(text, "run-v1.json").value();
  EXPECT_EQ(record.tally.date, "2026-03-01");
  EXPECT_EQ(record.operators.at("ops/sum").findings.at(0).finding.introduced->mergeRequest, "!12");
  EXPECT_EQ(writeRecord(record), text);
}

}  // namespace
}  // namespace ascdrift::history::test
