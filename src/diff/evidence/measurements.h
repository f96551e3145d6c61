#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "diff/context.h"

/// Profiler and accuracy results.
namespace ascdrift::diff::evidence {

/// What one file says of one kernel. Each number is the median of its rows.
struct Profile {
  std::string kernel;  ///< Empty where the file does not say.
  SourceRange place;
  graph::CoreKind kind = graph::CoreKind::Undeclared;
  std::optional<double> microseconds;
  std::optional<double> cores;
  /// The share of its cycles for which a pipe is busy: "aic_cube", "aiv_vec", "aiv_mte2".
  std::map<std::string, double> busy;
};

struct Accuracy {
  std::string op;
  std::string dtype;  ///< The catalogue's name, or empty.
  SourceRange place;
  std::optional<double> absoluteError;
  std::optional<double> relativeError;
};

struct Measurements {
  std::vector<Profile> profiles;
  std::vector<Accuracy> accuracies;
};

Result<Measurements> readMeasurements(const std::vector<NamedText>& files);

/// Those of the audited operator.
Measurements measurementsOf(const Inputs& inputs);

/// How many pipes of a core are at work on average: above 1, they overlap.
std::optional<double> pipesAtWork(const Profile& profile);
/// Whether a unit, "cube" or "vector", did any work.
std::optional<bool> wasUsed(const Profile& profile, const std::string& unit);

/// Puts beside each finding the measurements that bear on it.
void attachMeasurements(const Inputs& inputs, std::vector<result::Finding>& findings);

}  // namespace ascdrift::diff::evidence
