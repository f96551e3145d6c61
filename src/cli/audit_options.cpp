#include "cli/audit_options.h"

#include <sched.h>
#include <unistd.h>

#include <filesystem>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/project/git.h"
#include "ascdrift/support/encoding.h"
#include "ascdrift/support/files.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::cli {
namespace {

Result<std::string> realPathOf(const std::string& path) {
  std::error_code error;
  const std::string real = std::filesystem::canonical(path, error);
  if (error) {
    return fail(bilingual("cannot be read: {}", "无法读取：{}", error.message()), path);
  }
  return real;
}

/// Relative to the root if it is within it, else as it was given.
std::string pathForReport(const std::string& path, const std::string& root) {
  std::error_code error;
  const std::string real =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return path != "-" && paths::isWithin(real, root) ? paths::relativeTo(real, root) : path;
}

Result<std::string> chooseRoot(const Arguments& arguments, const std::string& firstPath) {
  if (arguments.has("--root")) {
    return realPathOf(arguments.value("--root"));
  }
  std::error_code error;
  const std::string folder =
      std::filesystem::is_directory(firstPath, error) ? firstPath : paths::parent(firstPath);
  if (const auto top = project::gitTopLevel(folder)) {
    return *top;
  }
  const std::string current = std::filesystem::current_path(error);
  return current != "/" && paths::isWithin(folder, current) ? current : folder;
}

Result<> readPaths(const Arguments& arguments, audit::Request& request) {
  std::vector<std::string> given = arguments.all("PATH");
  if (given.empty()) {
    given = {arguments.has("--root") ? arguments.value("--root") : "."};
  }
  request.paths.clear();
  for (const std::string& path : given) {
    const auto real = realPathOf(path);
    const auto root =
        request.options.root.empty()
            ? real.and_then([&](const auto& first) { return chooseRoot(arguments, first); })
            : request.options.root;
    if (!real || !root) {
      return fail(real ? root.error() : real.error());
    }
    if (!paths::isWithin(*real, *root)) {
      return fail(
          bilingual("is outside the root {}; name a folder that holds every PATH with --root",
                    "不在根目录 {} 之内，请用 --root 指定包含所有 PATH 的目录", *root),
          path);
    }
    request.options.root = *root;
    request.paths.push_back(paths::relativeTo(*real, *root));
  }
  return {};
}

Result<std::string> readDecoded(const std::string& path) {
  return readInput(path)
      .and_then([&](const std::string& bytes) { return decodeText(bytes, path); })
      .map([](const DecodedText& text) { return text.utf8; });
}

Result<> readNamedFiles(const Arguments& arguments, audit::Request& request) {
  audit::Options& options = request.options;
  for (const std::string& path : arguments.all("--design")) {
    auto bytes = readInput(path);
    if (!bytes) {
      return fail(bytes.error());
    }
    options.designs.push_back({pathForReport(path, options.root), std::move(*bytes)});
  }
  if (!options.designs.empty() && request.paths.size() > 1) {
    return fail(
        Text{"--design takes one PATH, the operator's", "使用 --design 时只能给出一个算子 PATH"});
  }
  for (const std::string& path : arguments.all("--evidence")) {
    auto text = readDecoded(path);
    if (!text) {
      return fail(text.error());
    }
    options.evidence.push_back({pathForReport(path, options.root), std::move(*text)});
  }
  if (arguments.has("--baseline")) {
    request.baseline = pathForReport(arguments.value("--baseline"), options.root);
  }
  if (arguments.has("--files-from")) {
    const auto text = readDecoded(arguments.value("--files-from"));
    if (!text) {
      return fail(text.error());
    }
    request.changedFiles.emplace();
    for (const std::string_view line : splitLines(*text)) {
      if (const std::string path = replaceAll(trim(line), "\\", "/"); !path.empty()) {
        request.changedFiles->push_back(
            pathForReport(paths::join(options.root, path), options.root));
      }
    }
  }
  return {};
}

Result<> readOnly(const Arguments& arguments, graph::Scope& only) {
  for (const std::string& part : arguments.all("--only")) {
    const std::string key = part.substr(0, part.find('=') + 1);
    for (const std::string_view value : split(std::string_view(part).substr(key.size()), ',')) {
      if (const auto* dtype = key == "dtype=" ? catalog::findDtype(value) : nullptr) {
        only.dtypes.push_back(dtype->name);
      } else if (const auto* chip = key == "chip=" ? catalog::findChip(value) : nullptr) {
        only.chips.push_back(chip->name);
      } else if (const auto number = key == "key=" ? parseInteger(value) : std::nullopt) {
        only.keys.push_back(std::to_string(*number));
      } else {
        return fail(
            bilingual("--only takes dtype=NAME, chip=NAME or key=NUMBER, and does not know \"{}\"",
                      "--only 的取值应为 dtype=名称、chip=名称或 key=数字，无法识别“{}”", part));
      }
    }
  }
  return {};
}

Result<> readRequirements(const Arguments& arguments, audit::Requirements& required) {
  for (const std::string& what : arguments.all("--require")) {
    const auto claims = what.starts_with("claims=") ? parseInteger(what.substr(7)) : std::nullopt;
    if (what == "design") {
      required.design = true;
    } else if (what == "complete") {
      required.complete = true;
    } else if (claims && *claims >= 0) {
      required.claims = static_cast<int>(std::min<std::int64_t>(*claims, INT32_MAX));
    } else {
      return fail(bilingual("--require takes design, complete or claims=N, not \"{}\"",
                            "--require 的取值应为 design、complete 或 claims=N，而不是“{}”", what));
    }
  }
  return {};
}

Result<> readShard(const Arguments& arguments, audit::Request& request) {
  if (!arguments.has("--shard")) {
    return {};
  }
  const std::string given = arguments.value("--shard");
  const std::vector<std::string_view> parts = split(given, '/');
  const std::int64_t index = parseInteger(parts.front()).value_or(0);
  const std::int64_t count = parseInteger(parts.back()).value_or(0);
  if (parts.size() != 2 || index < 1 || index > count || count > UINT16_MAX) {
    return fail(bilingual("--shard takes I/N, with I from 1 to N, not \"{}\"",
                          "--shard 的取值应为 I/N（I 从 1 到 N），而不是“{}”", given));
  }
  request.shard = {static_cast<std::uint32_t>(index), static_cast<std::uint32_t>(count)};
  return {};
}

void showProgress(std::size_t done, std::size_t total) {
  constexpr std::size_t kWidth = 30;
  const std::string bar =
      fmt::format("[{:<{}}] {}/{}", std::string(kWidth * done / total, '='), kWidth, done, total);
  std::fputs(fmt::format("\r\033[K{}", done == total ? "" : bar).c_str(), stderr);
}

Result<> readResources(const Arguments& arguments, audit::Options& options) {
  cpu_set_t cores;
  const int available = ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
  const auto jobs = arguments.has("--jobs") ? arguments.number("--jobs", 1) : available;
  if (!jobs) {
    return fail(jobs.error());
  }
  options.jobs = static_cast<std::size_t>(*jobs);
  options.cacheFolder = arguments.has("--no-cache") ? "" : cacheFolder();
  if (::isatty(STDERR_FILENO) != 0 && environment("TERM") != "dumb") {
    options.progress = showProgress;
  }
  return {};
}

}  // namespace

std::vector<Option> auditOptions(bool manyPaths, const std::vector<Option>& more) {
  std::vector<Option> options = {
      {.name = "PATH",
       .valueName = "PATH",
       .help = manyPaths ? "An operator's folder, a folder above it or a file in it (default: the "
                           "current folder)"
                         : "An operator's folder, or a file in it",
       .repeats = manyPaths},
      {"--root", "DIR",
       "Where includes are looked for, and what paths are relative to (default: the git top "
       "level)"},
      {"--jobs", "N", "Operators to read at once (default: one for each core)"},
      {"--no-cache", "", "Neither read nor write the cache"}};
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

Option sharedOption(std::string_view name) {
  const auto many = [](Option option) {
    option.repeats = true;
    return option;
  };
  for (const Option& option : std::vector<Option>{
           many({"--design", "FILE",
                 "Take PATH as one operator, and only these documents; - is standard input"}),
           many({"--evidence", "FILE", "Profiler or accuracy results to hold against the design"}),
           many({"--only", "PART",
                 "Check one part of the design: dtype=NAME, key=NUMBER or chip=NAME"}),
           many({"--require", "WHAT",
                 "Fail an audit that checked too little: design, complete or claims=N"}),
           {"--since", "REV",
            "Audit what changed since the merge base with REV, and report what is new"},
           {"--files-from", "FILE",
            "Audit the operators that these files touch: one path a line, relative to the root"},
           {"--trust-change", "",
            "Take settings, baseline and waivers from the change, not from its base"},
           {"--baseline", "FILE", "Accept the findings of this baseline"},
           {"--shard", "I/N", "Audit part I of N, for `ascdrift merge` to join"},
           {"--all-layers", "", "Show the lower layers even where the skeleton differs"}}) {
    if (option.name == name) {
      return option;
    }
  }
  throw std::logic_error(fmt::format("no shared option {}", name));
}

Option failOnOption(std::string defaultValue) {
  return {.name = "--fail-on",
          .valueName = "SEVERITY",
          .help = "Exit with 1 at a finding of this severity or above",
          .choices = {"error", "warning", "note", "never"},
          .defaultValue = std::move(defaultValue)};
}

Result<audit::Request> requestFrom(const Arguments& arguments) {
  audit::Request request{.since = arguments.value("--since"),
                         .trustChange = arguments.has("--trust-change")};
  return readPaths(arguments, request)
      .and_then([&] { return readNamedFiles(arguments, request); })
      .and_then([&] { return readOnly(arguments, request.options.only); })
      .and_then([&] { return readRequirements(arguments, request.requirements); })
      .and_then([&] { return readShard(arguments, request); })
      .and_then([&] { return readResources(arguments, request.options); })
      .map([&] { return std::move(request); });
}

ExitCode exitCodeOf(const Arguments& arguments, const result::Run& run) {
  return result::fails(run, catalog::parseSeverity(arguments.value("--fail-on")))
             ? ExitCode::Failed
             : ExitCode::Passed;
}

Result<OneOperator> oneOperator(const Arguments& arguments) {
  const auto request = requestFrom(arguments);
  auto workspace =
      request.and_then([](const auto& asked) { return audit::Workspace::open(asked.options); });
  if (!workspace) {
    return fail(workspace.error());
  }
  const std::string& path = request->paths.front();
  const std::vector<project::Operator> found = workspace->operators({path});
  if (found.size() == 1 || (!found.empty() && found.front().path == path)) {
    return OneOperator{std::move(*workspace), found.front()};
  }
  if (found.empty()) {
    return fail(audit::noOperatorAt(request->options.root, path));
  }
  return fail(
      bilingual("holds {} operators; name one, such as {}",
                "包含 {} 个算子，请指定其中一个，例如 {}", found.size(), found.front().path),
      arguments.value("PATH"));
}

}  // namespace ascdrift::cli
