#include "report/markdown/pieces.h"

#include <array>

#include "ascdrift/report/labels.h"
#include "ascdrift/report/markup.h"
#include "ascdrift/support/encoding.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::report {
namespace {

constexpr std::size_t kLongestQuote = 240;
constexpr std::size_t kLongestSentence = 1000;
constexpr std::size_t kMostListed = 8;

std::string quotedSide(const Text& side, const SourceRange& place, std::string_view line,
                       const MarkdownOptions& options) {
  if (!place.known()) {
    return "";
  }
  const std::string quote = codeSpan(shorten(trim(line), kLongestQuote));
  return fmt::format("- {}{}{}{}\n", side.in(options.language), placeLink(place, options),
                     quote.empty() ? "" : " ", quote);
}

std::string relatedPlaces(const result::Finding& finding, const MarkdownOptions& options) {
  std::vector<std::string> places;
  for (const result::Related& related : finding.related) {
    if (places.size() == kMostListed) {
      places.emplace_back("…");
      break;
    }
    const std::string both =
        codeSpan(shorten(related.subject, kLongestQuote)) + " " + placeLink(related.place, options);
    if (!trim(both).empty()) {
      places.emplace_back(trim(both));
    }
  }
  return places.empty()
             ? ""
             : bilingual("- Also: {}\n", "- 另见：{}\n", join(places, ", ")).in(options.language);
}

}  // namespace

std::string placeLink(const SourceRange& place, const MarkdownOptions& options) {
  if (!place.known()) {
    return "";
  }
  return linkTo(codeSpan(fmt::format("{}:{}", place.file.str(), place.line)),
                options.urlOf ? options.urlOf(place) : "");
}

std::string sentence(const Text& text, Language language) {
  return prose(shorten(text.in(language), kLongestSentence));
}

std::string verdictBadge(result::Verdict verdict, Language language) {
  constexpr std::array kMarks = {"✅", "⚠️", "❌", "❔"};
  return fmt::format("{} {}", kMarks.at(static_cast<std::size_t>(verdict)),
                     labelOf(verdict).in(language));
}

std::string boundedList(std::string_view heading, const std::vector<std::string>& items,
                        std::size_t maxBytes, Language language) {
  constexpr std::size_t kRoomForCount = 100;
  if (items.empty()) {
    return "";
  }
  std::string list(heading);
  std::size_t listed = 0;
  while (listed < items.size() && list.size() + items[listed].size() + kRoomForCount <= maxBytes) {
    list += items[listed++];
  }
  if (listed < items.size()) {
    list += bilingual("\n_{} more left out for length._\n", "\n_篇幅所限，另有 {} 项未列出。_\n",
                      items.size() - listed)
                .in(language);
  }
  return list + "\n";
}

std::string findingHeadline(const result::Finding& finding, Language language) {
  constexpr std::array kMarks = {"🔵", "🟠", "🔴"};
  return fmt::format("{} **{}** {} · {}", kMarks.at(static_cast<std::size_t>(finding.severity)),
                     labelOf(finding.severity).in(language), codeSpan(finding.rule),
                     sentence(finding.message, language));
}

std::string findingDetails(const result::Finding& finding,
                           const std::vector<result::Finding>& others,
                           const MarkdownOptions& options) {
  const Language language = options.language;
  std::string list =
      quotedSide({"Design: ", "设计："}, finding.design, finding.designLine, options) +
      quotedSide({"Code: ", "代码："}, finding.code, finding.codeLine, options) +
      relatedPlaces(finding, options);
  std::size_t effects = 0;
  for (const result::Finding& effect : others) {
    if (!effect.causedBy.empty() && effect.causedBy == finding.fingerprint &&
        ++effects <= kMostListed) {
      list += bilingual("- It follows: {} {}\n", "- 由此导致：{} {}\n",
                        sentence(effect.message, language),
                        placeLink(effect.code.known() ? effect.code : effect.design, options))
                  .in(language);
    }
  }
  if (effects > kMostListed) {
    list += bilingual("- And {} more follow from it.\n", "- 另有 {} 项由此导致。\n",
                      effects - kMostListed)
                .in(language);
  }
  for (const Text& measurement : finding.measurements) {
    list +=
        bilingual("- Measured: {}\n", "- 实测：{}\n", sentence(measurement, language)).in(language);
  }
  if (!finding.advice.empty()) {
    list +=
        bilingual("- Next: {}\n", "- 建议：{}\n", sentence(finding.advice, language)).in(language);
  }
  return list;
}

}  // namespace ascdrift::report
