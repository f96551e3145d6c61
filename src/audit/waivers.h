#pragma once

#include <string>
#include <vector>

#include "ascdrift/audit/workspace.h"
#include "ascdrift/project/settings.h"
#include "ascdrift/result/run.h"

namespace ascdrift::audit {

/// Applies severities and waivers to results, and keeps track of which waivers did something.
class WaiverBook {
 public:
  /// `today` is "2027-03-31".
  WaiverBook(const project::Settings& settings, std::string today);

  /// The verdict is that of what remains.
  result::OperatorResult apply(Audited audited);

  /// Mistyped and expired waivers.
  std::vector<result::Notice> faults() const;
  /// Unused waivers that are meant for one operator, which was audited.
  std::vector<result::Notice> unusedByOwner() const { return unused(true); }
  /// The other unused waivers: only an audit of everything can call them so.
  std::vector<result::Notice> unusedByAll() const { return unused(false); }

 private:
  struct Entry {
    project::Waiver waiver;
    Text fault;
    /// The one audited operator that it can be meant for, if there is just one.
    std::string owner;
    bool used = false;
  };

  std::vector<result::Notice> unused(bool owned) const;
  std::size_t enter(const project::Waiver& waiver);
  std::optional<std::string> reasonFor(const result::Finding& finding, const std::string& path,
                                       const std::vector<std::size_t>& candidates);

  const project::Settings& settings_;
  std::string today_;
  std::vector<Entry> entries_;
};

/// All that a waiver says, without its line.
std::string wordingOf(const project::Waiver& waiver);

/// In UTC: "2027-03-31".
std::string today();

}  // namespace ascdrift::audit
