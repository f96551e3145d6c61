#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "harness/scratch.h"

namespace ascdrift::forge::test {

inline constexpr const char* kKernel = "ops/row_sum/op_kernel/row_sum.cpp";

/// A repository with the row_sum sample on "main", and a branch "change" that rounds otherwise.
struct DriftingChange {
  DriftingChange() {
    repository.copyIn("samples/row_sum", "ops/row_sum");
    base = repository.commit("Add RowSum");
    repository.git({"checkout", "--quiet", "-b", "change"});
    repository.replace(kKernel, "CAST_RINT", "CAST_FLOOR");
    head = repository.commit("Round down");
  }

  /// The line that the change alters.
  int line() const {
    const std::string text = repository.read(kKernel);
    return 1 +
           static_cast<int>(std::count(text.begin(), text.begin() + text.find("CAST_FLOOR"), '\n'));
  }

  /// Runs ascdrift with a token, and with no sign of the CI job that runs the tests.
  ProcessOutput run(const std::vector<std::string>& arguments, const std::string& token,
                    const std::vector<std::string>& job = {}) const {
    std::vector<std::string> variables = {
        "ATOMGIT_REPOSITORY=", "GITEE_REPO=",        "giteeTargetRepoName=",   "CI_API_V4_URL=",
        "GITHUB_REPOSITORY=",  "no_proxy=127.0.0.1", "ASCDRIFT_TOKEN=" + token};
    variables.insert(variables.end(), job.begin(), job.end());
    return repository.ascdrift(arguments, variables);
  }

  harness::Scratch repository;
  std::string base;
  std::string head;
};

}  // namespace ascdrift::forge::test
