#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "diff/work/uses.h"

/// Where running code uses a name that a document or a policy gives as an API.
namespace ascdrift::diff::work {

struct Mention {
  SourceRange place;
  std::string function;
  std::vector<std::string> callers;  ///< From the entry to `function`.
  bool inLoop = false;
  bool isHelper = false;   ///< A function or class of the operator has the name.
  bool byLibrary = false;  ///< The Matmul API makes the call out of sight.
};

/// As a call, a helper or its class, a parameter struct, a pipe or an event. Each line once.
std::vector<Mention> mentionsOf(Context& context, const Entries& entries, std::string_view name);

/// Without namespace, template arguments or parentheses.
std::string bareName(std::string_view api);
/// Whether the catalogue has it, so that every call of it would be among the steps.
bool isKernelApi(std::string_view name);

}  // namespace ascdrift::diff::work
