#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/result/run.h"
#include "ascdrift/support/result.h"

namespace ascdrift::author {

/// Bytes as saved, by path.
using Documents = std::map<std::string, std::string>;

/// Audits one operator with these as its documents.
using CheckDocuments = std::function<Result<result::OperatorResult>(const Documents&)>;

struct LeftFinding {
  result::Finding finding;
  Text why;
};

struct Mending {
  Documents documents;
  std::vector<result::Finding> mended;
  std::vector<LeftFinding> left;  ///< The errors and warnings that need a person.
};

struct FixOptions {
  std::vector<std::string> rules;   ///< Empty for all.
  std::vector<std::string> shared;  ///< Documents of several operators, which stay as they are.
};

/// Brings an operator's documents up to its code. An edit is kept only if a check shows that its
/// finding is gone, and that no other has come.
Result<Mending> mendDocuments(Documents documents, const FixOptions& options,
                              const CheckDocuments& check);

/// Empty if nothing differs. UTF-16 is shown as UTF-8.
std::string unifiedDiff(const std::string& path, std::string_view before, std::string_view after);

}  // namespace ascdrift::author
