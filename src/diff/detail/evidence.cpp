#include <algorithm>
#include <optional>

#include "diff/context.h"
#include "diff/evidence/measurements.h"
#include "diff/scopes.h"

namespace ascdrift::diff::evidence {
namespace {

/// A run this short is mostly start-up, and has too few tiles to overlap.
constexpr double kShortestPipelinedRun = 20;
/// With no overlap the pipes' shares add up to at most 1. One pipe that takes nearly all the time
/// leaves nothing to gain, so only a balanced load shows the lack.
constexpr double kSerialSum = 1.0;
constexpr double kLeastBusySum = 0.7;
constexpr double kLargestShareOfOnePipe = 0.8;

/// Measurements differ from run to run, so they stay out of `actual`, which fingerprints hash.
void reportMeasured(Context& context, const graph::Claim& claim, std::string message,
                    const SourceRange& place, double measured, std::string cause = {}) {
  context.report({.message = std::move(message),
                  .claim = &claim,
                  .expected = claim.value.isUnknown() ? "" : expr::toString(claim.value),
                  .code = place,
                  .arguments = {{"measured", fmt::format("{:.4g}", measured)}},
                  .cause = std::move(cause)});
}

class EvidenceCheck {
 public:
  explicit EvidenceCheck(Context& context)
      : context_(context), measured_(measurementsOf(context.inputs())) {}

  void run() {
    for (const graph::Claim* claim : context_.claims("evidence")) {
      const auto target = claim->value.asReal();
      const bool answered =
          target && (claim->subject == "time"    ? checkTime(*claim, *target)
                     : claim->subject == "cores" ? checkCores(*claim, *target)
                                                 : checkTolerance(*claim, *target));
      if (!answered) {
        context_.cannotVerify(*claim, {"no measurement of it was given with --evidence",
                                       "--evidence 没有提供相应的测量结果"});
      }
    }
    if (measured_.profiles.empty()) {
      return;
    }
    for (const char* rule : {"kernel-type", "hardware-unit"}) {
      for (const graph::Claim* claim : context_.claims(rule)) {
        checkUnit(*claim);
      }
    }
    for (const graph::Claim* claim : context_.claims("pipeline-mode")) {
      checkOverlap(*claim);
    }
  }

 private:
  /// The best run stands: the files may hold runs of other shapes than the target's.
  bool checkTime(const graph::Claim& claim, double target) {
    const Profile* fastest = nullptr;
    for (const Profile& profile : measured_.profiles) {
      if (profile.microseconds && (!fastest || profile.microseconds < fastest->microseconds)) {
        fastest = &profile;
      }
    }
    if (fastest == nullptr) {
      return false;
    }
    if (*fastest->microseconds <= target) {
      context_.confirm(claim, fastest->place);
    } else {
      reportMeasured(context_, claim, "time", fastest->place, *fastest->microseconds);
    }
    return true;
  }

  bool checkCores(const graph::Claim& claim, double target) {
    const Profile* other = nullptr;
    for (const Profile& profile : measured_.profiles) {
      if (profile.cores == target) {
        context_.confirm(claim, profile.place);
        return true;
      }
      if (profile.cores) {
        other = &profile;
      }
    }
    if (other != nullptr) {
      reportMeasured(context_, claim, "cores", other->place, *other->cores);
    }
    return other != nullptr;
  }

  static std::optional<double> errorFor(const graph::Claim& claim, const Accuracy& result) {
    const bool applies = overlap(claim.scope.dtypes, {result.dtype});
    if (!applies || (claim.subject != "rtol" && claim.subject != "atol")) {
      return std::nullopt;
    }
    return claim.subject == "rtol" ? result.relativeError : result.absoluteError;
  }

  /// An element passes within either tolerance, so a result within the other one has passed.
  bool meetsOtherTolerance(const graph::Claim& claim, const Accuracy& result) const {
    const std::vector<const graph::Claim*> claims = context_.claims("evidence");
    return std::any_of(claims.begin(), claims.end(), [&](const graph::Claim* other) {
      const auto error = errorFor(*other, result);
      return other->subject != claim.subject && error && error <= other->value.asReal();
    });
  }

  bool checkTolerance(const graph::Claim& claim, double target) {
    bool any = false;
    for (const Accuracy& result : measured_.accuracies) {
      const auto error = errorFor(claim, result);
      if (!error) {
        continue;
      }
      any = true;
      if (*error <= target || meetsOtherTolerance(claim, result)) {
        context_.confirm(claim, result.place);
      } else {
        reportMeasured(context_, claim, "tolerance", result.place, *error, "tolerance");
      }
    }
    return any;
  }

  const graph::Claim& derived(const graph::Claim& claim, std::string metric) {
    graph::Claim copy = claim;
    copy.rule = "evidence";
    copy.subject = std::move(metric);
    return context_.derive(std::move(copy));
  }

  /// A statement about one branch says nothing of a run that may have taken another.
  static bool holdsForEveryRun(const graph::Claim& claim) {
    const graph::Scope& scope = claim.scope;
    return !claim.negated && scope.when.empty() && scope.keys.empty() && scope.variants.empty() &&
           scope.dtypes.empty();
  }

  void checkUnit(const graph::Claim& claim) {
    const std::string unit = claim.subject == "mix" ? "cube" : claim.subject;
    if ((unit != "cube" && unit != "vector") || !holdsForEveryRun(claim)) {
      return;
    }
    const Profile* idle = nullptr;
    for (const Profile& profile : measured_.profiles) {
      const auto used = wasUsed(profile, unit);
      if (used == true) {
        return context_.confirm(derived(claim, unit + "-utilization"), profile.place);
      }
      if (used) {
        idle = &profile;
      }
    }
    // A vector kernel may only move data.
    if (idle != nullptr && unit == "cube") {
      reportMeasured(context_, derived(claim, "cube-utilization"), "cube-idle", idle->place, 0,
                     "cube-gone");
    }
  }

  void checkOverlap(const graph::Claim& claim) {
    if ((claim.subject != "double-buffer" && claim.subject != "async") ||
        !holdsForEveryRun(claim)) {
      return;
    }
    const bool longEnough =
        std::any_of(measured_.profiles.begin(), measured_.profiles.end(),
                    [](const Profile& one) { return one.microseconds >= kShortestPipelinedRun; });
    const Profile* serial = nullptr;
    for (const Profile& profile : measured_.profiles) {
      const double sum = pipesAtWork(profile).value_or(0);
      if (sum > kSerialSum) {
        return context_.confirm(derived(claim, "pipe-overlap"), profile.place);
      }
      const bool balanced =
          std::all_of(profile.busy.begin(), profile.busy.end(),
                      [&](const auto& pipe) { return pipe.second < kLargestShareOfOnePipe * sum; });
      if (sum >= kLeastBusySum && balanced) {
        serial = &profile;
      }
    }
    if (serial != nullptr && longEnough) {
      reportMeasured(context_, derived(claim, "pipe-overlap"), "no-overlap", serial->place,
                     *pipesAtWork(*serial), "buffer-count");
    }
  }

  Context& context_;
  Measurements measured_;
};

}  // namespace

void check(Context& context) { EvidenceCheck(context).run(); }

}  // namespace ascdrift::diff::evidence
