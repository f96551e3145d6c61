#pragma once

#include <memory>
#include <vector>

#include "ascdrift/forge/forge.h"
#include "cli/command.h"

namespace ascdrift::cli {

/// --forge, --api-url and --repo, then `more`.
std::vector<Option> forgeOptions(const std::vector<Option>& more);

struct Connection {
  forge::Address address;
  std::unique_ptr<forge::Forge> forge;
  bool hasToken = false;
};

/// By those options, --number, the CI job and ASCDRIFT_TOKEN. Sends nothing yet.
Result<Connection> connectToForge(const Arguments& arguments);

Text noToken();

}  // namespace ascdrift::cli
