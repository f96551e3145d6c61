#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/history/reconcile.h"
#include "history/past.h"

namespace ascdrift::history {

inline constexpr std::string_view kStaleDocument = "stale-document";

struct Staleness {
  std::vector<result::Finding> findings;
  bool known = true;  ///< False if a lack of history or of audits left a document undecided.
  std::map<std::string, bool> kernelChecks;
};

/// `earlierChecks` are the `kernelChecks` of the last run, which save their audits.
Staleness findStaleDocuments(const result::OperatorResult& audited, const Request& request,
                             Past& past, const std::map<std::string, bool>& earlierChecks);

}  // namespace ascdrift::history
