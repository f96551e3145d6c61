#include "diff/evidence/measurements.h"

#include <algorithm>

#include "ascdrift/support/strings.h"
#include "diff/names.h"

namespace ascdrift::diff::evidence {
namespace {

/// Shares that are smaller come from setting up, not from the operator's work.
constexpr double kIdleShare = 0.005;

/// The profiler shows a kernel by its plain name, mangled, or followed by a hash and a key.
bool namesKernel(std::string_view shown, std::string_view name) {
  if (shown.starts_with("_Z")) {
    return hasSubstring(shown, fmt::format("{}{}", name.size(), name));
  }
  if (sameName(shown.substr(0, shown.find_first_of("<(")), name)) {
    return true;
  }
  const std::vector<std::string_view> parts = split(shown, '_');
  std::string stem;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const bool isSerial = !parts[index].empty() &&
                          parts[index].find_first_not_of("0123456789abcdef") == std::string::npos &&
                          parts[index].find_first_of("0123456789") != std::string::npos;
    if (isSerial && sameName(stem, name)) {
      return true;
    }
    stem += parts[index];
  }
  // The API layer calls it `aclnnAdd_AddAiCore_Add`.
  return shown.starts_with("aclnn") && sameName(parts.back(), name);
}

bool isOfOperator(std::string_view shown, const Inputs& inputs) {
  const auto names = [&](const auto& named) { return namesKernel(shown, named.name); };
  return shown.empty() || names(inputs.op) || shown == inputs.op.path ||
         std::any_of(inputs.code.entries.begin(), inputs.code.entries.end(), names) ||
         std::any_of(inputs.code.interfaces.begin(), inputs.code.interfaces.end(), names);
}

Text percentBusy(const Profile& profile, const std::string& pipe) {
  return bilingual("the {0} pipe is busy {1:.1f}% of the time", "{0} 流水的占用率为 {1:.1f}%", pipe,
                   100 * profile.busy.at(pipe));
}

/// What the profile says on the matter of a finding; empty if nothing.
Text bearingOn(const result::Finding& finding, const Profile& profile) {
  if (finding.rule == "hardware-unit" || finding.rule == "kernel-type") {
    const std::string pipe = finding.subject == "vector" ? "aiv_vec" : "aic_cube";
    return profile.busy.contains(pipe) ? percentBusy(profile, pipe) : Text{};
  }
  if (finding.rule == "pipeline-mode" && pipesAtWork(profile)) {
    return bilingual("{:.2f} pipes are at work on average; above 1, they overlap",
                     "平均有 {:.2f} 条流水在工作；大于 1 表示流水有重叠", *pipesAtWork(profile));
  }
  if (finding.rule == "fake-tiling" && finding.actual == "1" && profile.cores) {
    return bilingual("the kernel ran on {} cores", "kernel 运行在 {} 个核上", *profile.cores);
  }
  return {};
}

Text measuredAt(const SourceRange& place, const Text& what) {
  return bilingual("{0}:{1}: {2}", "{0}:{1}：{3}", place.file.str(), place.line, what.en, what.zh);
}

}  // namespace

Measurements measurementsOf(const Inputs& inputs) {
  Measurements own = readMeasurements(inputs.options.evidence).value_or(Measurements{});
  std::erase_if(own.profiles,
                [&](const Profile& one) { return !isOfOperator(one.kernel, inputs); });
  std::erase_if(own.accuracies, [&](const Accuracy& one) { return !isOfOperator(one.op, inputs); });
  return own;
}

std::optional<double> pipesAtWork(const Profile& profile) {
  double most = 0;
  for (const char* core : {"aic", "aiv"}) {
    double sum = 0;
    for (const auto& [pipe, share] : profile.busy) {
      // The scalar pipe issues the others' work, so it overlaps with them in any kernel.
      if (pipe.starts_with(core) && !pipe.ends_with("scalar")) {
        sum += share;
      }
    }
    most = std::max(most, sum);
  }
  return most > 0 ? std::optional(most) : std::nullopt;
}

std::optional<bool> wasUsed(const Profile& profile, const std::string& unit) {
  const bool cube = unit == "cube";
  const auto share = profile.busy.find(cube ? "aic_cube" : "aiv_vec");
  if (share != profile.busy.end() && pipesAtWork(profile)) {
    return cube ? share->second > 0 : share->second > kIdleShare;
  }
  if (profile.kind == (cube ? graph::CoreKind::Vector : graph::CoreKind::Cube)) {
    return false;
  }
  return std::nullopt;
}

void attachMeasurements(const Inputs& inputs, std::vector<result::Finding>& findings) {
  if (inputs.options.evidence.empty()) {
    return;
  }
  const Measurements measured = measurementsOf(inputs);
  const auto worst = std::max_element(
      measured.accuracies.begin(), measured.accuracies.end(),
      [](const auto& left, const auto& right) { return left.relativeError < right.relativeError; });
  for (result::Finding& finding : findings) {
    for (const Profile& profile : measured.profiles) {
      const Text bearing = bearingOn(finding, profile);
      if (!bearing.empty()) {
        finding.measurements.push_back(measuredAt(profile.place, bearing));
      }
    }
    const bool isNumerical = finding.rule == "compute-precision" || finding.rule == "round-mode";
    if (isNumerical && worst != measured.accuracies.end() && worst->relativeError) {
      finding.measurements.push_back(
          measuredAt(worst->place, bilingual("the largest relative error is {:g}",
                                             "最大相对误差为 {:g}", *worst->relativeError)));
    }
  }
}

}  // namespace ascdrift::diff::evidence
