#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "ascdrift/result/run.h"

namespace ascdrift::report {

struct MarkdownOptions {
  Language language = Language::English;
  bool allLayers = false;
  /// What does not fit is left out, the least severe first, and the text says so.
  std::size_t maxBytes = std::numeric_limits<std::size_t>::max();
  /// The web address of a place, or nothing.
  std::function<std::string(const SourceRange&)> urlOf;
};

/// Safe to post: see markup.h.
std::string renderMarkdown(const result::Run& run, const MarkdownOptions& options);

/// One line: severity, message and rule.
std::string findingHeadline(const result::Finding& finding, Language language);
/// A list of both sides, the finding's effects among `others`, and the next step.
std::string findingDetails(const result::Finding& finding,
                           const std::vector<result::Finding>& others,
                           const MarkdownOptions& options);

}  // namespace ascdrift::report
