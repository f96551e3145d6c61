#pragma once

#include <string>

#include "ascdrift/forge/forge.h"

namespace ascdrift::forge {

struct ReportIssue {
  std::string branch;  ///< Each audited branch has its own issue.
  std::string title;
  std::string text;  ///< Markdown of at most `kBodyLimit` bytes.
};

/// Edits the issue that this account opened for the branch, or opens it.
Reply<> publishIssue(Forge& forge, const ReportIssue& report);

}  // namespace ascdrift::forge
