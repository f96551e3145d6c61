#include "diff/quotes.h"

#include "ascdrift/support/encoding.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::diff {
namespace {

std::string shownLine(std::string_view text) {
  constexpr std::size_t kLongestQuote = 600;
  return shorten(text.substr(0, text.find_first_of("\r\n")), kLongestQuote);
}

}  // namespace

Quotes::Quotes(const Inputs& inputs) : files_(inputs.files) {
  for (const graph::Claim& claim : inputs.spec.claims) {
    if (!claim.quote.empty()) {
      claimsByLine_.emplace(std::pair(claim.range.file, claim.range.line), &claim);
    }
  }
}

std::string Quotes::designLine(const SourceRange& place) {
  std::string line = fileLine(place);
  const auto claim = claimsByLine_.find({place.file, place.line});
  return line.empty() && claim != claimsByLine_.end() ? shownLine(claim->second->quote) : line;
}

std::string Quotes::fileLine(const SourceRange& place) {
  if (!place.known()) {
    return {};
  }
  const auto [file, isNew] = lines_.try_emplace(place.file);
  if (isNew) {
    const std::string text = files_.text(place.file.str()).value_or("");
    for (const std::string_view line : splitLines(text)) {
      file->second.push_back(shownLine(line));
    }
  }
  return place.line <= file->second.size() ? file->second[place.line - 1] : std::string();
}

}  // namespace ascdrift::diff
