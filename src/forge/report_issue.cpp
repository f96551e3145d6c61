#include "ascdrift/forge/report_issue.h"

#include <optional>

#include "ascdrift/support/hash.h"
#include "ascdrift/support/strings.h"
#include "forge/posting.h"

namespace ascdrift::forge {
namespace {

/// An open one, if there are several.
Reply<std::optional<Issue>> findOwnIssue(Forge& forge, const std::string& account,
                                         const std::string& signature) {
  return forge.issuesBy(account).map([&](const std::vector<Issue>& issues) {
    std::optional<Issue> found;
    for (const Issue& issue : issues) {
      if (equalsIgnoringCase(issue.author, account) && signatureOf(issue.body) == signature &&
          (!found || (issue.open && !found->open))) {
        found = issue;
      }
    }
    return found;
  });
}

}  // namespace

Reply<> publishIssue(Forge& forge, const ReportIssue& report) {
  const Reply<std::string> account = ownName(forge);
  if (!account) {
    return tl::unexpected(account.error());
  }
  const std::string signature = "report " + contentHash(report.branch).substr(0, 6);
  const std::string body = withSignature(report.text, signature);
  const auto find = [&] { return findOwnIssue(forge, *account, signature); };
  return find().and_then([&](const std::optional<Issue>& issue) -> Reply<> {
    if (!issue) {
      return createOnce(
          forge, [&] { return forge.addIssue(report.title, body); },
          [&] { return find().map([](const auto& found) { return found.has_value(); }); });
    }
    const bool current = issue->open && issue->title == report.title && sameBody(issue->body, body);
    return current ? Reply<>() : forge.editIssue(*issue, report.title, body);
  });
}

}  // namespace ascdrift::forge
