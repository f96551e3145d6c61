#include "ascdrift/report/json.h"
#include "cli/audit_options.h"
#include "cli/run_output.h"

namespace ascdrift::cli::merge_command {
namespace {

Result<ExitCode> run(const Arguments& arguments) {
  const std::vector<std::string>& files = arguments.all("FILE");
  std::vector<result::Run> shards;
  for (const std::string& file : files) {
    auto shard = readInput(file).and_then(
        [&](const std::string& bytes) { return report::readJson(bytes, file); });
    if (!shard) {
      return fail(shard.error());
    }
    shards.push_back(std::move(*shard));
  }
  return audit::mergeShards(std::move(shards), files).and_then([&](const result::Run& merged) {
    return finishWithRun(arguments, merged);
  });
}

}  // namespace

Command declare() {
  return {.name = "merge",
          .summary = "Join the JSON reports of shards into what one run would have given",
          .options = {{.name = "FILE",
                       .valueName = "FILE",
                       .help = "The report of each shard",
                       .repeats = true,
                       .required = true},
                      sharedOption("--all-layers"),
                      failOnOption("error"),
                      runFormatOption("json"),
                      outputOption()},
          .run = run};
}

}  // namespace ascdrift::cli::merge_command
