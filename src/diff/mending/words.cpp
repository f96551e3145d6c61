#include "diff/mending/words.h"

#include <algorithm>
#include <array>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/support/strings.h"
#include "diff/sorting.h"

namespace ascdrift::diff::mending {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kTicksAndCrosses = {
    {{"√", "×"}, {"✅", "❌"}, {"✓", "✗"}, {"✔", "✘"}, {"Yes", "No"}, {"是", "否"}}};

bool isRewritable(const SourceRange& range) { return range.known() && range.end > range.begin; }

/// The dtypes that a quote spells, and what stands between two that follow each other.
struct ListStyle {
  std::vector<std::string> spellings;
  std::string separator;
};

ListStyle styleOf(const ClaimList& list) {
  ListStyle style;
  const std::string_view quote = list.empty() ? std::string_view() : list.front()->quote;
  std::size_t lastEnd = 0;
  for (std::size_t at = 0; at < quote.size(); ++at) {
    const std::size_t end =
        std::find_if_not(quote.begin() + at, quote.end(), isIdentifierChar) - quote.begin();
    if (catalog::findDtype(quote.substr(at, end - at)) != nullptr) {
      const std::string_view between = quote.substr(lastEnd, at - lastEnd);
      constexpr std::size_t kLongestSeparator = 6;
      const bool separates = between.size() <= kLongestSeparator &&
                             between.find_first_of("|<>()") == std::string_view::npos;
      if (!style.spellings.empty() && style.separator.empty() && separates) {
        style.separator = between;
      }
      style.spellings.emplace_back(quote.substr(at, end - at));
      lastEnd = end;
    }
    at = std::max(at, end);
  }
  if (style.separator.empty()) {
    const bool isChinese =
        std::any_of(quote.begin(), quote.end(), [](char byte) { return (byte & 0x80) != 0; });
    style.separator = isChinese ? "、" : ", ";
  }
  return style;
}

std::string spellDtype(const ListStyle& style, const std::string& name) {
  const catalog::Dtype* dtype = catalog::findDtype(name);
  if (dtype == nullptr || style.spellings.empty()) {
    return name;
  }
  const std::string& model = style.spellings.front();
  if (model.starts_with("DT_")) {
    return dtype->hostName;
  }
  const std::string lower = toLower(model);
  const bool isShort = lower.starts_with("fp") || lower == "bf16";
  const std::string spelled = isShort && dtype->floating
                                  ? replaceAll(replaceAll(name, "bfloat", "bf"), "float", "fp")
                                  : name;
  return model == toUpper(model) ? toUpper(spelled) : spelled;
}

/// Whether nothing but a separator, and perhaps backquotes, lies between the two.
bool areNeighbours(const graph::Claim& left, const graph::Claim& right, const ListStyle& style) {
  return isRewritable(left.range) && isRewritable(right.range) &&
         left.range.end < right.range.begin &&
         right.range.begin - left.range.end <= 2 * style.separator.size() + 2;
}

SourceRange withBytes(SourceRange range, std::uint32_t begin, std::uint32_t end) {
  range.begin = begin;
  range.end = end;
  return range;
}

/// For a dtype that follows a word which is none, such as a misspelt one.
Edits removeWithSeparatorBefore(const graph::Claim& stale, const ListStyle& style) {
  for (const std::string& spelling : style.spellings) {
    if (catalog::findDtype(spelling)->name != stale.subject ||
        stale.range.end - stale.range.begin != spelling.size() ||
        stale.quote.find(spelling) != stale.quote.rfind(spelling)) {
      continue;
    }
    // These have as many bytes in the file as in the quote.
    for (const std::string_view separator : {", ", ",", "/"}) {
      if (hasSubstring(stale.quote, std::string(separator) + spelling)) {
        const auto begin = stale.range.begin - static_cast<std::uint32_t>(separator.size());
        return {{withBytes(stale.range, begin, stale.range.end), ""}};
      }
    }
  }
  return {};
}

}  // namespace

Edits replaceSubject(const graph::Claim& claim, const std::string& replacement) {
  if (!isRewritable(claim.range)) {
    return {};
  }
  return {{claim.range, replacement}};
}

Edits flipTick(const graph::Claim& claim) {
  if (!claim.valueRange.known() || claim.form != graph::Form::Table) {
    return {};
  }
  if (!isRewritable(claim.valueRange)) {
    return claim.negated ? Edits{{claim.valueRange, "√"}} : Edits{};
  }
  for (const auto& [tick, cross] : kTicksAndCrosses) {
    if (hasSubstring(claim.quote, claim.negated ? cross : tick)) {
      return {{claim.valueRange, std::string(claim.negated ? tick : cross)}};
    }
  }
  return {};
}

ClaimList listOf(const Context& context, const graph::Claim& claim) {
  ClaimList list;
  for (const graph::Claim& other : context.spec().claims) {
    const bool isMember = claim.group != 0 && other.group == claim.group &&
                          other.rule == claim.rule && other.owner == claim.owner &&
                          other.range.file == claim.range.file;
    if (isMember || &other == &claim) {
      list.push_back(&other);
    }
  }
  sortByKey(list, [](const graph::Claim* member) { return member->range.begin; });
  return list;
}

Edits appendDtype(const ClaimList& list, const std::string& dtype) {
  const SourceRange& last = list.back()->range;
  if (!isRewritable(last)) {
    return {};
  }
  const ListStyle style = styleOf(list);
  return {{withBytes(last, last.end, last.end), style.separator + spellDtype(style, dtype)}};
}

Edits removeDtype(const ClaimList& list, const graph::Claim& stale, const ClaimList& kept,
                  const std::vector<std::string>& instead) {
  const auto at = std::find(list.begin(), list.end(), &stale);
  if (kept.empty() && at == list.begin()) {
    return instead.empty() ? Edits{} : replaceSubject(stale, spellDtypes(list, instead));
  }
  const ListStyle style = styleOf(list);
  const bool leads = !kept.empty() && stale.range.begin < kept.front()->range.begin;
  if (leads && areNeighbours(stale, *at[1], style)) {
    return {{withBytes(stale.range, stale.range.begin, at[1]->range.begin), ""}};
  }
  if (!leads && at != list.begin() && areNeighbours(*at[-1], stale, style)) {
    return {{withBytes(stale.range, at[-1]->range.end, stale.range.end), ""}};
  }
  return leads ? Edits{} : removeWithSeparatorBefore(stale, style);
}

std::string spellDtypes(const ClaimList& list, const std::vector<std::string>& dtypes) {
  const ListStyle style = styleOf(list);
  std::vector<std::string> spelled;
  spelled.reserve(dtypes.size());
  for (const std::string& dtype : dtypes) {
    spelled.push_back(spellDtype(style, dtype));
  }
  return join(spelled, style.separator);
}

}  // namespace ascdrift::diff::mending
