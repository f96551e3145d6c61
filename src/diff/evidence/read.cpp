#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "diff/evidence/measurements.h"
#include "diff/evidence/table.h"

namespace ascdrift::diff::evidence {
namespace {

using graph::CoreKind;

constexpr int kAccuracyVersion = 1;

CoreKind coreKindOf(const std::string& cell) {
  const std::string type = toLower(cell);
  if (type.starts_with("mix") || type.starts_with("kernel_mix")) {
    return CoreKind::Mix;
  }
  if (type == "kernel_aivec" || type == "ai_vector_core" || type == "vector") {
    return CoreKind::Vector;
  }
  // AI_CORE is also what a chip with joint cores calls vector work.
  return type == "cube" ? CoreKind::Cube : CoreKind::Undeclared;
}

/// The rows of one kernel.
struct Series {
  Profile profile;
  std::map<std::string, std::vector<double>> values;

  Result<> add(const Table& table, const Table::Row& row) {
    const auto note = [&](const std::string& key, std::initializer_list<std::string_view> columns) {
      return table.number(row, columns).map([&](std::optional<double> value) {
        if (value && std::isfinite(*value)) {
          values[key].push_back(*value);
        }
      });
    };
    Result<> read = note("time", {"Task Duration(us)", "task_time(us)"});
    if (read) {
      read = note("cores", {"Block Dim", "Block Num"});
    }
    if (read) {
      read = note("aic_cube", {"aic_cube_ratio", "aic_mac_ratio"});
    }
    for (const char* pipe : {"aic_scalar", "aic_mte1", "aic_mte2", "aic_fixpipe", "aiv_vec",
                             "aiv_scalar", "aiv_mte2", "aiv_mte3"}) {
      if (read) {
        read = note(pipe, {std::string(pipe) + "_ratio"});
      }
    }
    for (const char* column : {"kernel_type", "Task Type", "Op Type"}) {
      if (profile.kind == CoreKind::Undeclared) {
        profile.kind = coreKindOf(table.text(row, {column}));
      }
    }
    return read;
  }

  Profile summary() {
    for (auto& [key, all] : values) {
      std::sort(all.begin(), all.end());
      const double median = all[all.size() / 2];
      if (key == "time") {
        profile.microseconds = median;
      } else if (key != "cores") {
        profile.busy[key] = median;
      } else if (all.back() > 0) {
        // Small inputs take fewer cores, and a profiler that cannot tell writes 0.
        profile.cores = all.back();
      }
    }
    return profile;
  }
};

Result<> readProfiles(const Table& table, const std::string& file, std::vector<Profile>& profiles) {
  const bool isNamed = table.has("Op Name") || table.has("kernel_name");
  std::map<std::string, Series> byKernel;
  for (const Table::Row& row : table.rows()) {
    const std::string kernel = table.text(row, {"Op Name", "kernel_name"});
    if (isNamed && kernel.empty()) {
      continue;
    }
    const Series first{.profile = {.kernel = kernel, .place = atLine(file, row.line)}};
    if (auto added = byKernel.try_emplace(kernel, first).first->second.add(table, row); !added) {
      return added;
    }
  }
  for (auto& [kernel, series] : byKernel) {
    Profile profile = series.summary();
    // A file with a row for each core has none for a unit that did not run.
    if (!isNamed && !profile.busy.empty()) {
      profile.busy.emplace("aic_cube", 0);
      profile.busy.emplace("aiv_vec", 0);
    }
    profiles.push_back(std::move(profile));
  }
  return {};
}

Result<> addAccuracy(Accuracy accuracy, std::vector<Accuracy>& accuracies) {
  const auto refuse = [&](Text cause) {
    return fail(std::move(cause), accuracy.place.file.str(), accuracy.place.line);
  };
  if (accuracy.op.empty()) {
    return refuse({"a result has no `operator`", "结果缺少 `operator`"});
  }
  if (!accuracy.absoluteError && !accuracy.relativeError) {
    return refuse({"a result has neither `max_abs_error` nor `max_rel_error`",
                   "结果既没有 `max_abs_error`，也没有 `max_rel_error`"});
  }
  const catalog::Dtype* dtype = catalog::findDtype(accuracy.dtype);
  if (dtype == nullptr && !accuracy.dtype.empty()) {
    return refuse(bilingual("`{}` is no dtype", "`{}` 不是数据类型", accuracy.dtype));
  }
  if (dtype != nullptr) {
    accuracy.dtype = dtype->name;
  }
  for (std::optional<double>* error : {&accuracy.absoluteError, &accuracy.relativeError}) {
    if (*error && std::isnan(**error)) {
      *error = std::numeric_limits<double>::infinity();
    }
    if (error->value_or(0) < 0) {
      return refuse({"an error is negative", "误差为负数"});
    }
  }
  accuracies.push_back(std::move(accuracy));
  return {};
}

Result<> readAccuracyTable(const Table& table, const std::string& file,
                           std::vector<Accuracy>& accuracies) {
  for (const Table::Row& row : table.rows()) {
    const auto absolute = table.number(row, {"max_abs_error"});
    const auto relative = table.number(row, {"max_rel_error"});
    if (!absolute || !relative) {
      return fail(absolute ? relative.error() : absolute.error());
    }
    const Accuracy accuracy{table.text(row, {"operator"}), table.text(row, {"dtype"}),
                            atLine(file, row.line), *absolute, *relative};
    if (auto added = addAccuracy(accuracy, accuracies); !added) {
      return added;
    }
  }
  return {};
}

Result<> readAccuracyJson(const NamedText& file, std::vector<Accuracy>& accuracies) {
  const auto root = nlohmann::json::parse(file.text, nullptr, false);
  if (root.is_discarded()) {
    return fail({"it is not valid JSON", "不是有效的 JSON"}, file.path);
  }
  if (!root.contains("version") || root["version"] != kAccuracyVersion ||
      !root.contains("results") || !root["results"].is_array()) {
    return fail({"accuracy results need `\"version\": 1` and a list of `results`",
                 "精度结果需要 `\"version\": 1` 和 `results` 列表"},
                file.path);
  }
  for (const nlohmann::json& result : root["results"]) {
    const auto text = [&](const char* key) {
      return result.contains(key) && result[key].is_string() ? result[key].get<std::string>() : "";
    };
    const auto number = [&](const char* key) {
      const bool given = result.contains(key) && result[key].is_number();
      return given ? std::optional(result[key].get<double>()) : std::nullopt;
    };
    const Accuracy accuracy{text("operator"), text("dtype"), atLine(file.path, 1),
                            number("max_abs_error"), number("max_rel_error")};
    if (auto added = addAccuracy(accuracy, accuracies); !added) {
      return added;
    }
  }
  return {};
}

Result<> readEvidenceFile(const NamedText& file, Measurements& into) {
  if (trim(file.text).starts_with('{')) {
    return readAccuracyJson(file, into.accuracies);
  }
  const auto table = Table::parse(file.text, file.path);
  if (!table) {
    return fail(table.error());
  }
  if (table->has("max_abs_error") || table->has("max_rel_error")) {
    return readAccuracyTable(*table, file.path, into.accuracies);
  }
  if (table->has("Task Duration(us)") || table->has("task_time(us)") ||
      table->has("sub_block_id")) {
    return readProfiles(*table, file.path, into.profiles);
  }
  return fail(
      {"it is neither msprof's op_summary, task_time, OpBasicInfo or PipeUtilization, nor "
       "accuracy results",
       "既不是 msprof 的 op_summary、task_time、OpBasicInfo 或 PipeUtilization，也不是精度结果"},
      file.path, 1);
}

/// PipeUtilization names no kernel; the OpBasicInfo beside it does.
void nameBySiblings(std::vector<Profile>& profiles) {
  std::map<std::string, std::vector<std::string>> kernelsByFolder;
  for (const Profile& profile : profiles) {
    if (profile.kernel.empty()) {
      continue;
    }
    kernelsByFolder[paths::parent(profile.place.file.str())].push_back(profile.kernel);
  }
  for (Profile& profile : profiles) {
    if (!profile.kernel.empty()) {
      continue;
    }
    std::vector<std::string>& kernels = kernelsByFolder[paths::parent(profile.place.file.str())];
    sortUnique(kernels);
    if (kernels.size() == 1) {
      profile.kernel = kernels.front();
    }
  }
}

}  // namespace

Result<Measurements> readMeasurements(const std::vector<NamedText>& files) {
  Measurements measurements;
  for (const NamedText& file : files) {
    if (const auto read = readEvidenceFile(file, measurements); !read) {
      return fail(read.error());
    }
  }
  nameBySiblings(measurements.profiles);
  return measurements;
}

}  // namespace ascdrift::diff::evidence
