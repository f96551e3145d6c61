#include "history/past.h"

#include <algorithm>

#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::history {
namespace {

/// The "!12" or "#12" at the start of a text.
std::string referenceAt(std::string_view text) {
  const std::size_t end = std::min(text.find_first_not_of("0123456789", 1), text.size());
  const bool marked = text.starts_with('!') || text.starts_with('#');
  return marked && end > 1 ? std::string(text.substr(0, end)) : "";
}

std::vector<std::string> nulSeparated(const Result<std::string>& output) {
  const std::string text = output.value_or("");
  std::vector<std::string> fields;
  for (const std::string_view field : split(text, '\0')) {
    if (!field.empty()) {
      fields.emplace_back(field);
    }
  }
  return fields;
}

}  // namespace

std::string mergeRequestIn(std::string_view message) {
  const std::string_view subject = message.substr(0, message.find('\n'));
  constexpr std::string_view kGitHub = "Merge pull request ";
  std::vector<std::string_view> candidates;
  if (const std::size_t see = message.rfind("See merge request"); see != message.npos) {
    const std::string_view line = message.substr(see, message.find('\n', see) - see);
    candidates.push_back(line.substr(std::min(line.rfind('!'), line.size())));
  }
  candidates.push_back(subject.starts_with('!') ? subject : "");
  candidates.push_back(subject.starts_with(kGitHub) ? subject.substr(kGitHub.size()) : "");
  if (const std::size_t bracket = subject.rfind("(#"); bracket != subject.npos) {
    candidates.push_back(subject.substr(bracket + 1));
  }
  for (const std::string_view candidate : candidates) {
    if (std::string reference = referenceAt(candidate); !reference.empty()) {
      return reference;
    }
  }
  return "";
}

Past::Past(const project::Git& git, AuditAt auditAt)
    : git_(git), auditAt_(std::move(auditAt)), shallow_(git.isShallow()) {}

std::vector<Commit> Past::commits(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), {"log", "--first-parent", "--no-show-signature",
                                       "--no-follow", "-z", "--format=%H %ct %P%n%B"});
  std::vector<Commit> found;
  for (const std::string& entry : nulSeparated(git_.run(arguments))) {
    const std::size_t lineEnd = std::min(entry.find('\n'), entry.size());
    const auto words = split(std::string_view(entry).substr(0, lineEnd), ' ');
    if (words.size() >= 3) {
      found.push_back(
          {.id = std::string(words[0]),
           .parent = std::string(words[2]),
           .time = parseInteger(words[1]).value_or(0),
           .mergeRequest = mergeRequestIn(trim(std::string_view(entry).substr(lineEnd)))});
    }
  }
  return found;
}

std::vector<Commit> Past::log(const std::string& range,
                              const std::vector<std::string>& paths) const {
  std::vector<std::string> arguments = {range, "--"};
  for (const std::string& path : paths) {
    if (!path.starts_with('/') && !path.starts_with("..")) {
      arguments.push_back(path);
    }
  }
  return commits(arguments);
}

std::optional<Commit> Past::commit(const std::string& revision) const {
  const std::vector<Commit> found = commits({"-1", revision, "--"});
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::optional<Commit> Past::commitAt(std::int64_t time) const {
  const std::vector<Commit> found =
      commits({"-1", fmt::format("--min-age={}", time), "HEAD", "--"});
  return found.empty() ? std::nullopt : std::optional(found.front());
}

bool Past::exists(const std::string& commit, const std::string& path) const {
  return git_.run({"cat-file", "-e", commit + ":./" + (path == "." ? "" : path)}).has_value();
}

std::optional<std::string> Past::bytes(const std::string& commit, const std::string& path) const {
  Result<std::string> blob = git_.run({"cat-file", "blob", commit + ":./" + path});
  return blob ? std::optional(std::move(*blob)) : std::nullopt;
}

std::vector<std::string> Past::changedBy(const Commit& commit) const {
  return nulSeparated(
      git_.run({"diff-tree", "-r", "-z", "--name-only", "--relative", commit.parent, commit.id}));
}

std::optional<std::string> Past::earlierFolder(const Commit& commit,
                                               const std::string& folder) const {
  const std::vector<std::string> renames =
      nulSeparated(git_.run({"diff-tree", "-r", "-z", "-M", "--name-status", "--diff-filter=R",
                             "--relative", commit.parent, commit.id}));
  for (std::size_t i = 0; i + 2 < renames.size(); i += 3) {
    const std::string& from = renames[i + 1];
    const std::string& to = renames[i + 2];
    if (paths::isWithin(to, folder)) {
      const std::string inside = "/" + paths::relativeTo(to, folder);
      if (from.ends_with(inside)) {
        return from.substr(0, from.size() - inside.size());
      }
    }
  }
  return std::nullopt;
}

std::optional<Commit> Past::blame(const SourceRange& place) {
  const std::string& file = place.file.str();
  if (!uncommitted_) {
    uncommitted_ = git_.changedSince("HEAD").value_or(std::vector<std::string>());
  }
  if (!place.known() || contains(*uncommitted_, file)) {
    return std::nullopt;
  }
  const auto [lines, unread] = blames_.try_emplace(file);
  if (unread) {
    const std::string output = git_.run({"blame", "--first-parent", "--no-textconv", "--root", "-l",
                                         "-s", "HEAD", "--", file})
                                   .value_or("");
    for (const std::string_view line : splitLines(output)) {
      lines->second.emplace_back(line.substr(0, line.find(' ')));
    }
  }
  if (place.line > lines->second.size()) {
    return std::nullopt;
  }
  const auto [known, added] = blamed_.try_emplace(lines->second[place.line - 1]);
  if (added) {
    known->second = commit(known->first);
  }
  return known->second;
}

const result::OperatorResult* Past::audit(const std::string& commit, const std::string& path) {
  const auto [known, added] = audits_.try_emplace({commit, path});
  if (added && !isSpent()) {
    --allowed_;
    Result<result::Run> run = auditAt_(commit, {path});
    for (std::size_t i = 0; run && i < run->operators.size(); ++i) {
      if (run->operators[i].path == path) {
        known->second = std::move(run->operators[i]);
      }
    }
  }
  return known->second ? &*known->second : nullptr;
}

}  // namespace ascdrift::history
