#include "history/record.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "ascdrift/report/labels.h"
#include "ascdrift/report/markup.h"
#include "ascdrift/support/encoding.h"

namespace ascdrift::history {
namespace {

using report::nameOf;
using Stored = nlohmann::json;

constexpr int kRecordSchema = 1;
constexpr std::int64_t kLatestTime = 253'402'300'799;  // The end of the year 9999.

template <class Enum>
Enum enumNamed(const Stored& name, Enum last) {
  for (int i = 0; i <= static_cast<int>(last); ++i) {
    if (nameOf(static_cast<Enum>(i)) == name.get<std::string>()) {
      return static_cast<Enum>(i);
    }
  }
  throw std::invalid_argument("unknown name " + name.dump());
}

Stored storedPlace(const SourceRange& place) {
  return place.known() ? Stored{{"file", place.file.str()}, {"line", place.line}} : Stored();
}

SourceRange placeFrom(const Stored& place) {
  return place.is_null() ? SourceRange()
                         : atLine(place.at("file").get<std::string>(), place.at("line"));
}

Stored storedFinding(const OpenFinding& open) {
  const result::Finding& finding = open.finding;
  Stored value = {{"rule", finding.rule},
                  {"layer", nameOf(finding.layer)},
                  {"severity", nameOf(finding.severity)},
                  {"kind", nameOf(finding.kind)},
                  {"subject", finding.subject},
                  {"message", {{"en", finding.message.en}, {"zh", finding.message.zh}}},
                  {"expected", finding.expected},
                  {"actual", finding.actual},
                  {"design", storedPlace(finding.design)},
                  {"code", storedPlace(finding.code)},
                  {"caused_by", finding.causedBy},
                  {"root_cause", finding.rootCause},
                  {"fingerprint", finding.fingerprint},
                  {"identity", finding.identity},
                  {"members", Stored::array()},
                  {"first_seen", open.firstSeen},
                  {"searched", open.searched}};
  for (const result::Related& member : finding.related) {
    if (!member.fingerprint.empty()) {
      value["members"].push_back({{"subject", member.subject},
                                  {"place", storedPlace(member.place)},
                                  {"fingerprint", member.fingerprint},
                                  {"identity", member.identity}});
    }
  }
  if (const auto& introduced = finding.introduced) {
    value["introduced"] = {{"commit", introduced->commit},
                           {"date", introduced->date},
                           {"merge_request", introduced->mergeRequest},
                           {"side", nameOf(introduced->side)},
                           {"confirmed", introduced->confirmed}};
  }
  return value;
}

OpenFinding findingFrom(const Stored& value) {
  result::Finding finding{.rule = value.at("rule"),
                          .layer = enumNamed(value.at("layer"), result::Layer::Detail),
                          .severity = enumNamed(value.at("severity"), result::Severity::Error),
                          .kind = enumNamed(value.at("kind"), result::FindingKind::Hazard),
                          .subject = value.at("subject"),
                          .message = {value.at("message").at("en"), value.at("message").at("zh")},
                          .expected = value.at("expected"),
                          .actual = value.at("actual"),
                          .design = placeFrom(value.at("design")),
                          .code = placeFrom(value.at("code")),
                          .causedBy = value.at("caused_by"),
                          .rootCause = value.at("root_cause"),
                          .fingerprint = value.at("fingerprint"),
                          .identity = value.at("identity")};
  for (const Stored& member : value.at("members")) {
    finding.related.push_back({.place = placeFrom(member.at("place")),
                               .subject = member.at("subject"),
                               .fingerprint = member.at("fingerprint"),
                               .identity = member.at("identity")});
  }
  if (value.contains("introduced")) {
    const Stored& introduced = value["introduced"];
    finding.introduced = {.commit = introduced.at("commit"),
                          .date = introduced.at("date"),
                          .mergeRequest = introduced.at("merge_request"),
                          .side = enumNamed(introduced.at("side"), result::MovedSide::Both),
                          .confirmed = introduced.at("confirmed")};
  }
  return {.finding = std::move(finding),
          .firstSeen = value.at("first_seen"),
          .searched = value.at("searched")};
}

template <class Enum, std::size_t Count>
Stored countsByName(const std::array<int, Count>& counts) {
  Stored named;
  for (std::size_t i = 0; i < Count; ++i) {
    named[std::string(nameOf(static_cast<Enum>(i)))] = counts[i];
  }
  return named;
}

int countFrom(const Stored& count) {
  constexpr std::int64_t kLargestCount = 100'000'000;
  if (!count.is_number_unsigned() || count.get<std::uint64_t>() > kLargestCount) {
    throw std::invalid_argument("a count is out of range");
  }
  return count;
}

template <class Enum, std::size_t Count>
void readCounts(const Stored& named, std::array<int, Count>& counts) {
  for (std::size_t i = 0; i < Count; ++i) {
    counts[i] = countFrom(named.at(std::string(nameOf(static_cast<Enum>(i)))));
  }
}

Record recordFrom(const Stored& value) {
  Record record{.time = value.at("time"), .paths = value.at("paths")};
  if (!value["time"].is_number_unsigned() || record.time < 0 || record.time > kLatestTime) {
    throw std::invalid_argument("the time is out of range");
  }
  const Stored& totals = value.at("totals");
  record.tally = {.date = dateOf(record.time),
                  .commit = value.at("commit"),
                  .claimsChecked = countFrom(totals.at("claims_checked")),
                  .claimsUnchecked = countFrom(totals.at("claims_unchecked")),
                  .withoutDesign = countFrom(totals.at("without_design"))};
  readCounts<result::Verdict>(totals.at("verdicts"), record.tally.verdicts);
  readCounts<result::Layer>(totals.at("layers"), record.tally.layers);
  for (const auto& [cause, count] : totals.at("root_causes").items()) {
    record.tally.rootCauses[cause] = countFrom(count);
  }
  for (const auto& [path, stored] : value.at("operators").items()) {
    OperatorRecord& entry = record.operators[path] = {.name = stored.at("name"),
                                                      .gaps = stored.at("gaps"),
                                                      .kernelChecks = stored.at("kernel_checks")};
    for (const Stored& finding : stored.at("findings")) {
      entry.findings.push_back(findingFrom(finding));
    }
  }
  return record;
}

}  // namespace

std::string writeRecord(const Record& record) {
  const report::Tally& tally = record.tally;
  Stored value = {{"schema", kRecordSchema},
                  {"time", record.time},
                  {"commit", tally.commit},
                  {"paths", record.paths},
                  {"totals",
                   {{"verdicts", countsByName<result::Verdict>(tally.verdicts)},
                    {"layers", countsByName<result::Layer>(tally.layers)},
                    {"root_causes", tally.rootCauses},
                    {"claims_checked", tally.claimsChecked},
                    {"claims_unchecked", tally.claimsUnchecked},
                    {"without_design", tally.withoutDesign}}},
                  {"operators", Stored::object()}};
  for (const auto& [path, entry] : record.operators) {
    Stored& stored = value["operators"][path] = {{"name", entry.name},
                                                 {"gaps", entry.gaps},
                                                 {"kernel_checks", entry.kernelChecks},
                                                 {"findings", Stored::array()}};
    for (const OpenFinding& open : entry.findings) {
      stored["findings"].push_back(storedFinding(open));
    }
  }
  return value.dump(1, ' ', false, Stored::error_handler_t::replace) + "\n";
}

Result<Record> readRecord(std::string_view text, const std::string& file) {
  try {
    const Stored value = Stored::parse(text);
    if (value.at("schema").get<std::int64_t>() != kRecordSchema) {
      return fail(Text{"was written by a newer ascdrift, and is skipped",
                       "由更新版本的 ascdrift 写入，已跳过"},
                  file);
    }
    return recordFrom(value);
  } catch (const std::exception& error) {
    return fail(bilingual("is damaged, and is skipped: {}", "已损坏，已跳过：{}",
                          shorten(report::oneLine(error.what()), 200)),
                file);
  }
}

std::string dateOf(std::int64_t time) {
  return fmt::format("{:%Y-%m-%d}", fmt::gmtime(std::clamp<std::int64_t>(time, 0, kLatestTime)));
}

}  // namespace ascdrift::history
