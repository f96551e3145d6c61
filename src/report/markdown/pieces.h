#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/report/markdown.h"

namespace ascdrift::report {

/// `file:line`, linked where the options know how; empty for an unknown place.
std::string placeLink(const SourceRange& place, const MarkdownOptions& options);
/// A message of bounded length, as safe prose.
std::string sentence(const Text& text, Language language);
std::string verdictBadge(result::Verdict verdict, Language language);

/// `heading`, then as many `items` as fit in `maxBytes` and a count of the rest; or nothing.
std::string boundedList(std::string_view heading, const std::vector<std::string>& items,
                        std::size_t maxBytes, Language language);

}  // namespace ascdrift::report
