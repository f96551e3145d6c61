#include <nlohmann/json.hpp>

#include "ascdrift/report/json.h"
#include "ascdrift/support/encoding.h"
#include "report/json/names.h"

namespace ascdrift::report {
namespace {

/// Throws on anything that is not a report.
class JsonReader {
 public:
  using Json = nlohmann::json;

  static result::Run run(const Json& json) {
    result::Run read{.operators = all(json, "operators", operatorResult),
                     .fixed = all(json, "fixed", past),
                     .notices = all(json, "notices", notice),
                     .only = json.value("only", std::vector<std::string>()),
                     .base = json.value("base", "")};
    if (const auto shard = json.find("shard"); shard != json.end()) {
      read.shard = {shard->at("index"), shard->at("count"), shard->at("selection"),
                    all(*shard, "idle_waivers", notice)};
    }
    return read;
  }

 private:
  template <class T>
  static std::vector<T> all(const Json& json, const char* key, T (*read)(const Json&)) {
    std::vector<T> values;
    if (const auto list = json.find(key); list != json.end()) {
      for (const Json& item : *list) {
        values.push_back(read(item));
      }
    }
    return values;
  }

  /// The enumerator up to `last` that has this name.
  template <class Enum>
  static Enum named(const std::string& name, Enum last) {
    for (int value = 0; value <= static_cast<int>(last); ++value) {
      if (nameOf(static_cast<Enum>(value)) == name) {
        return static_cast<Enum>(value);
      }
    }
    throw std::invalid_argument("unknown value \"" + name + "\"");
  }

  template <class Enum, class Names>
  static Enum listed(const std::string& name, const Names& names) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) {
      throw std::invalid_argument("unknown value \"" + name + "\"");
    }
    return static_cast<Enum>(found - names.begin());
  }

  static Text bothLanguages(const Json& json) { return {json.at("en"), json.at("zh")}; }

  static Text text(const Json& json, const char* key) {
    const bool given = json.contains("text") && json.at("text").contains(key);
    return given ? bothLanguages(json.at("text").at(key)) : Text{json.value(key, "")};
  }

  static SourceRange place(const Json& json) {
    if (!json.contains("file")) {
      return {};
    }
    SourceRange range = atLine(json.at("file").get<std::string>(), json.at("line"));
    range.column = json.value("column", 0U);
    return range;
  }

  static std::string quote(const Json& json) {
    return json.is_null() ? "" : json.value("quote", "");
  }

  static graph::Gap gap(const Json& json) {
    return {.area = listed<graph::GapArea>(json.at("area"), kAreaNames),
            .kind = json.at("kind"),
            .reason = text(json, "reason"),
            .remedy = text(json, "remedy"),
            .range = place(json),
            .function = json.at("function"),
            .configuration = json.at("configuration")};
  }

  static graph::Analysis analysis(const Json& json) {
    const Json& sites = json.at("sites");
    return {listed<graph::AnalysisStatus>(json.at("status"), kStatusNames),
            all(json, "gaps", gap),
            {sites.at("seen"), sites.at("resolved"), sites.at("lost")},
            json.at("dialects")};
  }

  static result::CheckedClaim claim(const Json& json) {
    return {json.at("rule"),
            json.at("subject"),
            named(json.at("status"), result::ClaimStatus::Unverifiable),
            place(json.at("design")),
            place(json.at("code")),
            text(json, "reason")};
  }

  static result::Related related(const Json& json) {
    return {place(json), json.value("subject", ""), json.value("fingerprint", ""),
            json.value("identity", "")};
  }

  static result::Finding finding(const Json& json) {
    result::Finding read{
        .rule = json.at("rule"),
        .layer = named(json.at("layer"), result::Layer::Detail),
        .severity = named(json.at("severity"), result::Severity::Error),
        .kind = named(json.at("kind"), result::FindingKind::Hazard),
        .subject = json.at("subject"),
        .message = text(json, "message"),
        .advice = text(json, "advice"),
        .expected = json.at("expected"),
        .actual = json.at("actual"),
        .design = place(json.at("design")),
        .code = place(json.at("code")),
        .designLine = quote(json.at("design")),
        .codeLine = quote(json.at("code")),
        .related = all(json, "related", related),
        .causedBy = json.at("caused_by").is_null() ? "" : json.value("caused_by", ""),
        .rootCause = json.at("root_cause"),
        .fingerprint = json.at("fingerprint"),
        .identity = json.at("identity"),
        .measurements = all(json, "measurements", bothLanguages),
        .state = listed<result::FindingState>(json.value("state", ""), kStateNames)};
    if (const auto introduced = json.find("introduced"); introduced != json.end()) {
      read.introduced = {introduced->at("commit"), introduced->at("date"),
                         introduced->at("merge_request"),
                         listed<result::MovedSide>(introduced->at("side"), kSideNames),
                         introduced->at("confirmed")};
    }
    return read;
  }

  static result::Silenced silenced(const Json& json) {
    return {finding(json), json.at("silenced_by"), json.at("reason")};
  }

  static result::PastFinding past(const Json& json) { return {json.at("operator"), finding(json)}; }

  static result::FlowHop hop(const Json& json) {
    return {named(json.at("from"), catalog::Tier::Register),
            named(json.at("to"), catalog::Tier::Register),
            json.at("api"),
            json.at("tensor"),
            json.at("designed"),
            json.at("coded")};
  }

  static result::Notice notice(const Json& json) {
    return {named(json.at("kind"), result::NoticeKind::Unmet), json.at("operator"),
            place(json.at("place")), text(json, "message"), json.at("gates")};
  }

  static result::OperatorResult operatorResult(const Json& json) {
    return {.name = json.at("name"),
            .path = json.at("path"),
            .documents = json.at("documents"),
            .verdict = named(json.at("verdict"), result::Verdict::Unverified),
            .analysis = analysis(json.at("analysis")),
            .claims = all(json, "claims", claim),
            .findings = all(json, "findings", finding),
            .silenced = all(json, "silenced", silenced),
            .flow = all(json, "flow", hop),
            .kernelHash = json.at("kernel_hash")};
  }
};

}  // namespace

Result<result::Run> readJson(std::string_view bytes, const std::string& file) {
  const auto text = decodeText(bytes, file);
  if (!text) {
    return fail(text.error());
  }
  try {
    const nlohmann::json json = nlohmann::json::parse(text->utf8);
    if (const int schema = json.at("schema"); schema != kReportSchema) {
      return fail(bilingual("is a report of schema {}, and this ascdrift reads schema {}",
                            "是 schema {} 的报告，而当前 ascdrift 只能读取 schema {}", schema,
                            kReportSchema),
                  file);
    }
    if (!json.at("operators").is_array()) {
      throw std::invalid_argument("\"operators\" is no list");
    }
    return JsonReader::run(json);
  } catch (const std::exception& error) {
    return fail(bilingual("is not a JSON report of ascdrift: {}", "不是 ascdrift 的 JSON 报告：{}",
                          validUtf8(error.what())),
                file);
  }
}

}  // namespace ascdrift::report
