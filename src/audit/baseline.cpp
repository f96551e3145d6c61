#include "ascdrift/audit/baseline.h"

#include <nlohmann/json.hpp>

#include "ascdrift/support/encoding.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "audit/baseline_file.h"

namespace ascdrift::audit {
namespace {

constexpr int kBaselineVersion = 1;

/// One finding a line, so that a change to the baseline reads well in a review.
std::string formatBaseline(const std::vector<Member>& members) {
  std::vector<std::string> lines;
  for (const Member& member : members) {
    const nlohmann::ordered_json line = {{"operator", member.operatorPath},
                                         {"rule", member.rule},
                                         {"subject", member.subject},
                                         {"fingerprint", member.fingerprint},
                                         {"identity", member.identity}};
    lines.push_back("\n    " + line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }
  return fmt::format("{{\n  \"version\": {},\n  \"findings\": [{}\n  ]\n}}\n", kBaselineVersion,
                     join(lines, ","));
}

}  // namespace

Result<std::vector<Member>> readBaseline(std::string_view bytes, const std::string& file) {
  const auto text = decodeText(bytes, file);
  if (!text) {
    return fail(text.error());
  }
  try {
    const nlohmann::json root = nlohmann::json::parse(text->utf8);
    if (const int version = root.at("version").get<int>(); version != kBaselineVersion) {
      return fail(
          bilingual("is a baseline of version {}, and this ascdrift reads version {}",
                    "是版本 {} 的基线，而当前 ascdrift 只能读取版本 {}", version, kBaselineVersion),
          file);
    }
    std::vector<Member> members;
    for (const nlohmann::json& entry : root.at("findings")) {
      members.push_back({entry.at("operator"), entry.at("rule"), entry.at("subject"),
                         entry.at("fingerprint"), entry.at("identity")});
    }
    return members;
  } catch (const nlohmann::json::exception& error) {
    return fail(
        bilingual("is not a baseline: {}", "不是有效的基线文件：{}", validUtf8(error.what())),
        file);
  }
}

Result<std::string> writeBaseline(const result::Run& run, const std::vector<std::string>& paths,
                                  const std::string& previous, const std::string& file) {
  auto members = previous.empty() ? std::vector<Member>() : readBaseline(previous, file);
  if (!members) {
    return fail(members.error());
  }
  std::map<std::string, bool> wasRead;
  for (const result::OperatorResult& op : run.operators) {
    wasRead[op.path] = op.analysis.status != graph::AnalysisStatus::Failed;
  }
  std::erase_if(*members, [&](const Member& member) {
    if (const auto audited = wasRead.find(member.operatorPath); audited != wasRead.end()) {
      return audited->second;
    }
    return std::any_of(paths.begin(), paths.end(), [&](const std::string& path) {
      return paths::isWithin(member.operatorPath, path);
    });
  });
  for (const result::OperatorResult& op : run.operators) {
    for (const result::Finding& finding : op.findings) {
      const std::vector<Member> added = membersOf(op.path, finding);
      members->insert(members->end(), added.begin(), added.end());
    }
  }
  sortUnique(*members);
  return formatBaseline(*members);
}

}  // namespace ascdrift::audit
