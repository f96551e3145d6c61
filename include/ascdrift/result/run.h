#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/catalog/hardware.h"
#include "ascdrift/graph/analysis.h"
#include "ascdrift/result/finding.h"

namespace ascdrift::result {

enum class Verdict : std::uint8_t { Consistent, PartlyConsistent, Inconsistent, Unverified };

/// A move of data between two tiers, as designed, as coded, or both.
struct FlowHop {
  catalog::Tier from = catalog::Tier::Unknown;
  catalog::Tier to = catalog::Tier::Unknown;
  std::string api;
  std::string tensor;
  bool designed = false;
  bool coded = false;
};

/// A finding that does not count, and why.
struct Silenced {
  Finding finding;
  std::string by;  ///< "baseline", "waiver" or "base"
  std::string reason;
};

struct OperatorResult {
  std::string name;
  std::string path;
  std::vector<std::string> documents;
  Verdict verdict = Verdict::Unverified;
  graph::Analysis analysis;
  std::vector<CheckedClaim> claims;
  std::vector<Finding> findings;  ///< The costliest first.
  std::vector<Silenced> silenced;
  std::vector<FlowHop> flow;
  std::string kernelHash;  ///< Of what the kernel does: no line, comment or local changes it.
};

/// A finding that an earlier revision or run had.
struct PastFinding {
  std::string operatorPath;
  Finding finding;
};

enum class NoticeKind : std::uint8_t {
  ClaimRemoved,  ///< The change removed or weakened a claim.
  NewGap,        ///< The change made code unreadable.
  WaiverAsked,   ///< The change adds a waiver, which counts once it is merged.
  BadWaiver,     ///< Unused, expired or mistyped.
  Unmet,         ///< A `--require` that does not hold.
};

/// Something about the audit itself that a reader must know.
struct Notice {
  NoticeKind kind = NoticeKind::BadWaiver;
  std::string operatorPath;
  SourceRange place;
  Text message;
  bool gates = false;
};

struct Shard {
  std::uint32_t index = 1;
  std::uint32_t count = 1;
  std::string selection;            ///< A hash of all the operators that the shards divide.
  std::vector<Notice> idleWaivers;  ///< Unused here, though another shard may use them.
};

struct Run {
  std::vector<OperatorResult> operators;  ///< Sorted by path.
  std::vector<PastFinding> fixed;
  std::vector<Notice> notices;
  std::vector<std::string> only;  ///< `--only`: the part of the design that was checked.
  std::string base;               ///< `--since`: the merge base.
  std::optional<Shard> shard;
};

struct ClaimCounts {
  int confirmed = 0;
  int drifted = 0;
  int unchecked = 0;
};

inline constexpr std::size_t kAspectCount = 5;

ClaimCounts countClaims(const OperatorResult& result);
/// Indexed by `catalog::Aspect`.
std::array<ClaimCounts, kAspectCount> countClaimsByAspect(const OperatorResult& result);

/// An error or a warning that follows from no other finding.
bool isCounted(const Finding& finding);
/// The scheme itself is wrong, so reports fold the lower layers.
bool skeletonDiffers(const OperatorResult& result);
Verdict verdictOf(const OperatorResult& result);
/// Whether a finding at or above `threshold`, or a gating notice, fails the run.
bool fails(const Run& run, std::optional<Severity> threshold);

std::string_view nameOf(Verdict verdict);
std::string_view nameOf(ClaimStatus status);
std::string_view nameOf(FindingKind kind);
std::string_view nameOf(NoticeKind kind);

}  // namespace ascdrift::result
