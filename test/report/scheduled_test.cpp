#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "ascdrift/report/html.h"
#include "ascdrift/report/reconciliation.h"
#include "ascdrift/support/strings.h"
#include "report/sample_run.h"

namespace ascdrift::report {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Csv, HasARowForEachFindingAndNoFormula) {
  result::Finding finding = sample::finding("f1");
  finding.subject = "\t=SUM(A1)";
  finding.message = {"Says \"a\",\nb"};
  finding.expected = "-1";
  finding.state = result::FindingState::New;
  finding.introduced = {"c0ffee", "2026-02-14", "!12", result::MovedSide::Code, false};
  result::Run run = sample::runWith({finding});
  run.fixed = {{"ops/sum", sample::finding("f0")}};
  const std::string table = renderCsv(run, {.owners = {{"ops/sum", "@math"}}}, Language::English);
  const auto rows = splitLines(table);
  EXPECT_EQ(
      rows.at(1),
      "ops/sum,'@math,new,error,detail,round-mode,contradicted,'=SUM(A1),\"Says \"\"a\"\", b\",'-1,"
      "CAST_FLOOR,ops/sum/DESIGN.md:2,ops/sum/"
      "sum.h:12,numerical,2026-02-14,c0ffee,!12,code,probably,f1,");
  EXPECT_THAT(std::string(rows.at(2)), HasSubstr(",fixed,"));
}

TEST(Digest, ComparesWithTheLastRunAndSaysHowSureAnAgeIs) {
  result::Finding blamed = sample::finding("f1");
  blamed.introduced = {"c0ffee", "2026-02-14", "!12", result::MovedSide::Document, false};
  const result::Run run = sample::runWith({blamed});
  const Tally last{.date = "2026-02-22", .layers = {0, 2, 0}, .rootCauses = {{"concurrency", 2}}};
  const std::string text = renderDigest(run, {.trend = {last, tallyOf(run)}}, Language::English);
  EXPECT_THAT(text, HasSubstr("| Concurrency | 0 | 2 |\n| Numerical | 1 | 0 |"));
  EXPECT_THAT(text, HasSubstr("Probably since 2026-02-14 · `c0ffee` · `!12` · the document moved"));
}

TEST(Digest, KeepsToItsLimit) {
  result::Run run;
  for (int i = 0; i < 1500; ++i) {
    result::Finding finding = sample::finding("f");
    finding.state = result::FindingState::New;
    run.operators.push_back(sample::operatorWith({finding}, fmt::format("ops/op{}", i)));
    run.fixed.push_back({"ops/sum", finding});
  }
  EXPECT_LE(renderDigest(run, {.trend = {tallyOf(run)}}, Language::Chinese, 60'000).size(), 60'000);
}

nlohmann::json dataOfPage(const std::string& page) {
  constexpr std::string_view kStart = "type=\"application/json\">";
  const std::size_t start = page.find(kStart) + kStart.size();
  return nlohmann::json::parse(page.substr(start, page.find('<', start) - start));
}

TEST(Html, RepositoryTextCannotEndTheData) {
  result::Finding finding = sample::finding("f1");
  finding.codeLine = "</script><!--<img src=x> {data}";
  const std::string page = renderHtml(sample::runWith({finding}), {});
  EXPECT_THAT(page, Not(HasSubstr("<img")));
  EXPECT_EQ(dataOfPage(page)["operators"][0]["findings"][0]["code"]["lines"][0], finding.codeLine);
}

TEST(Html, ShowsTheLinesAroundOnlyIfTheFileStillMatches) {
  const auto designIn = [](const std::string& text) {
    const HtmlOptions options{.textOf = [&](const std::string&) { return text; }};
    return dataOfPage(renderHtml(sample::runWith({sample::finding("f1")}),
                                 options))["operators"][0]["findings"][0]["design"];
  };
  const nlohmann::json current = designIn("1\n  Round with CAST_RINT.\n3\n4\n5\n");
  EXPECT_EQ(current["first"], 1);
  EXPECT_EQ(current["lines"].size(), 4);
  EXPECT_EQ(designIn("1\nSomething else.\n")["lines"],
            nlohmann::json::array({"Round with CAST_RINT."}));
}

}  // namespace
}  // namespace ascdrift::report
