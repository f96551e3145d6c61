#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "ascdrift/report/html.h"
#include "ascdrift/report/labels.h"
#include "ascdrift/support/encoding.h"
#include "ascdrift/support/resources.h"
#include "ascdrift/support/strings.h"
#include "report/scheduled/wording.h"

// The page is a fixed shell, and the run as JSON, from which its scripts build the elements.
namespace ascdrift::report {
namespace {

using PageData = nlohmann::json;

constexpr std::uint32_t kLinesAround = 2;
constexpr std::size_t kLongestLine = 400;

PageData bothLanguages(const Text& text) {
  return PageData::array({text.en, text.in(Language::Chinese)});
}

std::string placeText(const SourceRange& place) {
  return place.known() ? fmt::format("{}:{}", place.file.str(), place.line) : "";
}

template <class Enum>
PageData labelsUpTo(Enum last) {
  PageData labels = PageData::array();
  for (int i = 0; i <= static_cast<int>(last); ++i) {
    labels.push_back(bothLanguages(labelOf(static_cast<Enum>(i))));
  }
  return labels;
}

/// Builds one operator's entry, reading each of its files once.
class OperatorEntry {
 public:
  explicit OperatorEntry(const HtmlOptions& options) : options_(options) {}

  PageData of(const result::OperatorResult& result) {
    PageData aspects = PageData::array();
    for (const result::ClaimCounts& counts : result::countClaimsByAspect(result)) {
      aspects.push_back({counts.confirmed, counts.drifted, counts.unchecked});
    }
    PageData findings = PageData::array();
    for (const result::Finding& finding : result.findings) {
      if (standsAlone(finding, result.findings)) {
        findings.push_back(findingEntry(finding, result));
      }
    }
    PageData flow = PageData::array();
    for (const result::FlowHop& hop : result.flow) {
      flow.push_back({{"from", catalog::nameOf(hop.from)},
                      {"to", catalog::nameOf(hop.to)},
                      {"api", hop.api},
                      {"tensor", hop.tensor},
                      {"designed", hop.designed},
                      {"coded", hop.coded}});
    }
    PageData gaps = PageData::array();
    for (const graph::Gap& gap : result.analysis.gaps) {
      gaps.push_back({{"reason", bothLanguages(gap.reason)},
                      {"remedy", bothLanguages(gap.remedy)},
                      {"place", placeText(gap.range)}});
    }
    return {{"name", result.name},
            {"path", result.path},
            {"owner", options_.reconciliation.ownerOf(result.path)},
            {"documents", result.documents},
            {"verdict", result.verdict},
            {"skeletonDiffers", result::skeletonDiffers(result)},
            {"silenced", result.silenced.size()},
            {"aspects", aspects},
            {"findings", findings},
            {"flow", flow},
            {"gaps", gaps},
            {"unchecked", uncheckedByReason(result)}};
  }

 private:
  static PageData uncheckedByReason(const result::OperatorResult& result) {
    std::map<Text, PageData> claims;
    for (const result::CheckedClaim& claim : result.claims) {
      if (claim.status == result::ClaimStatus::Unverifiable) {
        claims[claim.reason].push_back(
            PageData::array({claim.rule, claim.subject, placeText(claim.design)}));
      }
    }
    PageData groups = PageData::array();
    for (const auto& [reason, members] : claims) {
      groups.push_back({{"reason", bothLanguages(reason)}, {"claims", members}});
    }
    return groups;
  }

  PageData findingEntry(const result::Finding& finding, const result::OperatorResult& result) {
    PageData entry = {{"rule", finding.rule},
                      {"layer", finding.layer},
                      {"severity", finding.severity},
                      {"counted", result::isCounted(finding)},
                      {"isNew", finding.state == result::FindingState::New},
                      {"subject", finding.subject},
                      {"message", bothLanguages(finding.message)},
                      {"advice", bothLanguages(finding.advice)},
                      {"rootCause", bothLanguages(rootCauseLabel(finding.rootCause))},
                      {"since", options_.reconciliation.since(finding)},
                      {"design", excerpt(finding.design, finding.designLine)},
                      {"code", excerpt(finding.code, finding.codeLine)}};
    if (const auto& introduced = finding.introduced) {
      entry["introduced"] = {{"commit", introduced->commit},
                             {"mergeRequest", introduced->mergeRequest},
                             {"side", bothLanguages(movedSideLabel(introduced->side))},
                             {"confirmed", introduced->confirmed}};
    }
    for (const result::Related& related : finding.related) {
      entry["related"].push_back(trim(related.subject + " " + placeText(related.place)));
    }
    for (const Text& measurement : finding.measurements) {
      entry["measurements"].push_back(bothLanguages(measurement));
    }
    for (const result::Finding& effect : result.findings) {
      if (!effect.causedBy.empty() && effect.causedBy == finding.fingerprint) {
        entry["effects"].push_back(bothLanguages(effect.message));
      }
    }
    return entry;
  }

  const std::vector<std::string>& linesOf(const std::string& path) {
    const auto [known, added] = files_.try_emplace(path);
    if (added && options_.textOf) {
      const std::string text = options_.textOf(path);
      for (const std::string_view line : splitLines(text)) {
        known->second.push_back(shorten(line, kLongestLine));
      }
    }
    return known->second;
  }

  PageData excerpt(const SourceRange& place, const std::string& quote) {
    if (!place.known()) {
      return nullptr;
    }
    const std::vector<std::string>& lines = linesOf(place.file.str());
    // The run may come from a report, and the file may have changed since. A quote may be a part
    // of its line, and may have been cut.
    constexpr std::size_t kCompared = 12;
    const bool current = place.line <= lines.size() &&
                         hasSubstring(lines[place.line - 1], trim(quote).substr(0, kCompared));
    const std::uint32_t first =
        current ? place.line - std::min(place.line - 1, kLinesAround) : place.line;
    std::vector<std::string> shown = {shorten(quote, kLongestLine)};
    if (current) {
      shown.assign(lines.begin() + first - 1,
                   lines.begin() + std::min<std::size_t>(lines.size(), place.line + kLinesAround));
    }
    return {{"file", place.file.str()}, {"line", place.line}, {"first", first}, {"lines", shown}};
  }

  const HtmlOptions& options_;
  std::map<std::string, std::vector<std::string>> files_;
};

PageData pageData(const result::Run& run, const HtmlOptions& options) {
  const Reconciliation& reconciliation = options.reconciliation;
  const PageData none = PageData::array();
  PageData data = {{"language", options.language},
                   {"project", reconciliation.project},
                   {"branch", reconciliation.branch},
                   {"scheduled", !reconciliation.trend.empty()},
                   {"base", run.base},
                   {"only", run.only},
                   {"verdicts", labelsUpTo(result::Verdict::Unverified)},
                   {"layers", labelsUpTo(result::Layer::Detail)},
                   {"severities", labelsUpTo(result::Severity::Error)},
                   {"aspects", labelsUpTo(catalog::Aspect::Parameters)},
                   {"rootCauses", PageData::object()},
                   {"operators", none},
                   {"fixed", none},
                   {"notices", none}};
  for (const Tally& tally :
       reconciliation.trend.empty() ? std::vector{tallyOf(run)} : reconciliation.trend) {
    data["trend"].push_back({{"date", tally.date},
                             {"commit", tally.commit},
                             {"verdicts", tally.verdicts},
                             {"layers", tally.layers},
                             {"rootCauses", tally.rootCauses},
                             {"checked", tally.claimsChecked},
                             {"unchecked", tally.claimsUnchecked},
                             {"withoutDesign", tally.withoutDesign}});
    for (const auto& [cause, count] : tally.rootCauses) {
      data["rootCauses"][cause] = bothLanguages(rootCauseLabel(cause));
    }
  }
  for (const result::OperatorResult& result : run.operators) {
    data["operators"].push_back(OperatorEntry(options).of(result));
  }
  for (const result::PastFinding& past : run.fixed) {
    if (result::isCounted(past.finding)) {
      data["fixed"].push_back({{"path", past.operatorPath},
                               {"rule", past.finding.rule},
                               {"message", bothLanguages(past.finding.message)}});
    }
  }
  for (const result::Notice& notice : run.notices) {
    data["notices"].push_back(
        {{"message", bothLanguages(notice.message)}, {"place", placeText(notice.place)}});
  }
  return data;
}

}  // namespace

std::string renderHtml(const result::Run& run, const HtmlOptions& options) {
  const auto asset = [](const char* name) {
    return resource(fmt::format("src/report/assets/{}", name));
  };
  std::string script;
  for (const char* name : {"words.js", "elements.js", "flow.js", "operator.js", "table.js",
                           "overview.js", "main.js"}) {
    script += asset(name);
  }
  // With no "<" left in it, no text can end the element that holds the data.
  const std::string data =
      replaceAll(pageData(run, options).dump(-1, ' ', false, PageData::error_handler_t::replace),
                 "<", "\\u003c");
  return fmt::format(fmt::runtime(asset("page.html")), fmt::arg("style", asset("page.css")),
                     fmt::arg("data", data), fmt::arg("script", script));
}

}  // namespace ascdrift::report
