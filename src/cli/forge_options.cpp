#include "cli/forge_options.h"

#include "ascdrift/support/files.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::cli {

std::vector<Option> forgeOptions(const std::vector<Option>& more) {
  std::vector<Option> options = {
      {"--forge", "NAME", "The kind of forge (default: the CI job's)", forge::kindNames()},
      {"--api-url", "URL", "The base of its API (default: the CI job's, or the public service's)"},
      {"--repo", "OWNER/NAME", "The repository (default: the CI job's)"}};
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

Result<Connection> connectToForge(const Arguments& arguments) {
  const forge::Address given{.kind = forge::parseKind(arguments.value("--forge")),
                             .apiUrl = arguments.value("--api-url"),
                             .repository = arguments.value("--repo"),
                             .number = arguments.value("--number")};
  const std::string token = environment("ASCDRIFT_TOKEN");
  return forge::completeAddress(given, forge::addressOfJob(environment))
      .and_then([&](const forge::Address& address) {
        return forge::connect(address, token).map([&](std::unique_ptr<forge::Forge> client) {
          return Connection{address, std::move(client), !trim(token).empty()};
        });
      });
}

Text noToken() { return {"ASCDRIFT_TOKEN is not set", "未设置 ASCDRIFT_TOKEN"}; }

}  // namespace ascdrift::cli
