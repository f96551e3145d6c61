#include <nlohmann/json.hpp>

#include "ascdrift/report/json.h"
#include "report/json/names.h"

namespace ascdrift::report {
namespace {

class JsonWriter {
 public:
  using Json = nlohmann::ordered_json;

  explicit JsonWriter(Language language) : language_(language) {}

  Json of(const result::Run& run) const {
    Json json = {{"schema", kReportSchema},
                 {"operators", of(run.operators)},
                 {"fixed", of(run.fixed)},
                 {"notices", of(run.notices)}};
    if (!run.only.empty()) {
      json["only"] = run.only;
    }
    if (!run.base.empty()) {
      json["base"] = run.base;
    }
    if (run.shard) {
      json["shard"] = {{"index", run.shard->index},
                       {"count", run.shard->count},
                       {"selection", run.shard->selection},
                       {"idle_waivers", of(run.shard->idleWaivers)}};
    }
    return json;
  }

 private:
  template <class T>
  Json of(const std::vector<T>& values) const {
    Json json = Json::array();
    for (const T& value : values) {
      json.push_back(of(value));
    }
    return json;
  }

  /// The key holds the chosen language, and `text` both.
  void addText(Json& json, const char* key, const Text& text) const {
    if (!text.empty()) {
      json[key] = text.in(language_);
      json["text"][key] = of(text);
    }
  }

  static Json of(const Text& text) { return {{"en", text.en}, {"zh", text.zh}}; }

  static Json of(const SourceRange& place) {
    return place.known() ? Json{{"file", place.file.str()}, {"line", place.line}} : Json();
  }

  static Json flatPlace(const SourceRange& place) {
    return place.known() ? of(place) : Json::object();
  }

  Json of(const graph::Gap& gap) const {
    Json json = flatPlace(gap.range);
    json["kind"] = gap.kind;
    json["area"] = kAreaNames.at(static_cast<std::size_t>(gap.area));
    json["function"] = gap.function;
    json["configuration"] = gap.configuration;
    addText(json, "reason", gap.reason);
    addText(json, "remedy", gap.remedy);
    return json;
  }

  Json of(const graph::Analysis& analysis) const {
    const graph::SiteCounts& sites = analysis.sites;
    return {{"status", kStatusNames.at(static_cast<std::size_t>(analysis.status))},
            {"gaps", of(analysis.gaps)},
            {"sites", {{"seen", sites.seen}, {"resolved", sites.resolved}, {"lost", sites.lost}}},
            {"dialects", analysis.dialects}};
  }

  Json of(const result::CheckedClaim& claim) const {
    Json json = {{"rule", claim.rule},
                 {"subject", claim.subject},
                 {"status", nameOf(claim.status)},
                 {"design", of(claim.design)},
                 {"code", of(claim.code)}};
    addText(json, "reason", claim.reason);
    return json;
  }

  static Json of(const result::Related& related) {
    Json json = {{"file", related.place.file.str()}, {"line", related.place.line}};
    if (!related.fingerprint.empty()) {
      json["subject"] = related.subject;
      json["fingerprint"] = related.fingerprint;
      json["identity"] = related.identity;
    }
    return json;
  }

  static Json quoted(const SourceRange& place, const std::string& line) {
    Json json = of(place);
    if (place.known()) {
      json["column"] = place.column;
      json["quote"] = line;
    }
    return json;
  }

  Json of(const result::Finding& finding) const {
    Json json = {{"rule", finding.rule},
                 {"layer", nameOf(finding.layer)},
                 {"severity", nameOf(finding.severity)},
                 {"kind", nameOf(finding.kind)},
                 {"subject", finding.subject},
                 {"message", ""},
                 {"advice", ""},
                 {"expected", finding.expected},
                 {"actual", finding.actual},
                 {"design", quoted(finding.design, finding.designLine)},
                 {"code", quoted(finding.code, finding.codeLine)},
                 {"related", of(finding.related)},
                 {"caused_by", finding.causedBy.empty() ? Json() : Json(finding.causedBy)},
                 {"root_cause", finding.rootCause},
                 {"fingerprint", finding.fingerprint},
                 {"identity", finding.identity}};
    if (finding.state != result::FindingState::Unrated) {
      json["state"] = kStateNames.at(static_cast<std::size_t>(finding.state));
    }
    if (const auto& introduced = finding.introduced) {
      json["introduced"] = {{"commit", introduced->commit},
                            {"date", introduced->date},
                            {"merge_request", introduced->mergeRequest},
                            {"side", kSideNames.at(static_cast<std::size_t>(introduced->side))},
                            {"confirmed", introduced->confirmed}};
    }
    if (!finding.measurements.empty()) {
      json["measurements"] = of(finding.measurements);
    }
    addText(json, "message", finding.message);
    addText(json, "advice", finding.advice);
    return json;
  }

  Json of(const result::Silenced& silenced) const {
    Json json = of(silenced.finding);
    json["silenced_by"] = silenced.by;
    json["reason"] = silenced.reason;
    return json;
  }

  Json of(const result::PastFinding& past) const {
    Json json = {{"operator", past.operatorPath}};
    json.update(of(past.finding));
    return json;
  }

  static Json of(const result::FlowHop& hop) {
    return {{"from", nameOf(hop.from)}, {"to", nameOf(hop.to)},     {"api", hop.api},
            {"tensor", hop.tensor},     {"designed", hop.designed}, {"coded", hop.coded}};
  }

  Json of(const result::Notice& notice) const {
    Json json = {{"kind", nameOf(notice.kind)},
                 {"operator", notice.operatorPath},
                 {"place", of(notice.place)},
                 {"gates", notice.gates}};
    addText(json, "message", notice.message);
    return json;
  }

  Json of(const result::OperatorResult& op) const {
    return {{"name", op.name},
            {"path", op.path},
            {"documents", op.documents},
            {"verdict", nameOf(op.verdict)},
            {"analysis", of(op.analysis)},
            {"claims", of(op.claims)},
            {"findings", of(op.findings)},
            {"silenced", of(op.silenced)},
            {"flow", of(op.flow)},
            {"kernel_hash", op.kernelHash}};
  }

  Language language_;
};

}  // namespace

std::string renderJson(const result::Run& run, Language language) {
  return JsonWriter(language).of(run).dump(1, ' ', false,
                                           nlohmann::json::error_handler_t::replace) +
         "\n";
}

}  // namespace ascdrift::report
