#pragma once

#include <string>
#include <string_view>

/// Repository text in Markdown that a forge renders and its bots read. None of these gives a line
/// break, and the caller starts each line with words of its own, so no text becomes a command.
namespace ascdrift::report {

/// Valid UTF-8, with a space for each line break, control character and direction override.
std::string oneLine(std::string_view text);
/// A code span that the text cannot end.
std::string codeSpan(std::string_view text);
/// As `codeSpan`, for a table's cell.
std::string codeCell(std::string_view text);
/// A sentence whose code spans stay, and whose other words that could mention, link or format
/// become code spans.
std::string prose(std::string_view text);
/// `label` is Markdown, and stands alone if `url` is no web address.
std::string linkTo(std::string_view label, std::string_view url);

/// Percent-encodes all but letters, digits and `-._~`; `urlPath` keeps `/` too.
std::string urlPart(std::string_view text);
std::string urlPath(std::string_view path);
/// An http or https address that needs no escaping in Markdown or HTML.
bool isWebUrl(std::string_view url);

}  // namespace ascdrift::report
