#include "diff/quotes.h"

#include "ascdrift/support/strings.h"

namespace ascdrift::diff {
namespace {

/// The first line, cut between two characters where it is too long to show.
std::string shortened(std::string_view text) {
  constexpr std::size_t kLongestQuote = 600;
  text = text.substr(0, text.find_first_of("\r\n"));
  if (text.size() <= kLongestQuote) {
    return std::string(text);
  }
  std::size_t end = kLongestQuote;
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) {
    --end;
  }
  return std::string(text.substr(0, end)) + "…";
}

}  // namespace

Quotes::Quotes(const Inputs& inputs) : files_(inputs.files) {
  for (const graph::Claim& claim : inputs.spec.claims) {
    if (!claim.quote.empty()) {
      claimsByLine_.emplace(std::pair(claim.range.file, claim.range.line), &claim);
    }
  }
}

std::string Quotes::designLine(const SourceRange& place, const graph::Claim* claim) {
  if (!place.known()) {
    return {};
  }
  if (claim != nullptr && !claim->quote.empty() && claim->range.file == place.file &&
      claim->range.line == place.line) {
    return shortened(claim->quote);
  }
  const auto found = claimsByLine_.find({place.file, place.line});
  return found == claimsByLine_.end() ? fileLine(place) : shortened(found->second->quote);
}

std::string Quotes::fileLine(const SourceRange& place) {
  if (!place.known()) {
    return {};
  }
  const auto [file, isNew] = lines_.try_emplace(place.file);
  if (isNew) {
    const std::string text = files_.text(place.file.str()).value_or("");
    for (const std::string_view line : splitLines(text)) {
      file->second.push_back(shortened(line));
    }
  }
  return place.line <= file->second.size() ? file->second[place.line - 1] : std::string();
}

}  // namespace ascdrift::diff
