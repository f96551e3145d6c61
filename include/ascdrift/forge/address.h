#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/support/result.h"

namespace ascdrift::forge {

enum class Kind : std::uint8_t { GitCode, Gitee, GitLab, GitHub, Gitea };

std::vector<std::string> kindNames();
std::optional<Kind> parseKind(std::string_view name);

/// Where to post. It comes from the command line and the CI job, never from audited files.
struct Address {
  std::optional<Kind> kind;
  std::string apiUrl;
  std::string repository;  ///< "owner/name"; on GitLab also a longer path or a project id.
  std::string number;      ///< Of the merge request, if the job has one.
  /// The request's commits as the job knows them, for when the forge cannot be asked.
  std::string base;
  std::string head;
};

/// Gives the value of a variable, or nothing.
using Environment = std::function<std::string(const char*)>;

/// What a CI job says about itself; no `kind` outside one.
Address addressOfJob(const Environment& variable);

/// Fills what `given` leaves open from `job` and the forge's defaults, and checks it.
Result<Address> completeAddress(Address given, const Address& job);

}  // namespace ascdrift::forge
