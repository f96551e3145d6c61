#include "design/scope/frames.h"

#include <algorithm>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::design {
namespace {

constexpr std::size_t kLongestCaption = 80;
constexpr std::size_t kLongestPlaceholder = 40;

/// "Scenario 2", "Case3" or "v1", which a document of several versions heads each with.
std::vector<std::string> variantsIn(const Vocabulary& vocabulary, Tokens caption) {
  std::vector<std::string> variants;
  for (std::size_t at = 0; at < std::min<std::size_t>(caption.size(), 6); ++at) {
    const std::string& text = caption[at].text;
    const std::size_t digits = text.find_last_not_of("0123456789") + 1;
    const Token& next = tokenAt(caption, at + 1);
    if (vocabulary.lists("variant", text.substr(0, digits)) && !text.starts_with('V') &&
        (digits < text.size() || parseInteger(next.text))) {
      variants.push_back(digits < text.size() ? text : text + next.text);
    }
  }
  return variants;
}

bool isPlaceholderText(const Reading& reading, Tokens inner, bool braces) {
  if (inner.empty() || inner.size() > kLongestPlaceholder) {
    return false;
  }
  if (braces) {
    return (hasHan(inner) && inner[0].code == 0) ||
           (inner.size() == 1 && inner[0].code == 0 &&
            (inner[0].is("...") || inner[0].text.starts_with("API")));
  }
  return reading.vocabulary().lists("placeholder", replaceAll(spell(inner), " ", "")) ||
         (inner.size() >= 6 &&
          std::all_of(inner.begin(), inner.begin() + 2,
                      [](const Token& token) { return isHan(token.text); }) &&
          inner[0].code == 0);
}

}  // namespace

Frame frameUnder(Reading& reading, const Frame& parent, Tokens caption, Caption kind) {
  Frame frame = parent;
  if (kind == Caption::Title || caption.size() > kLongestCaption) {
    return frame;
  }
  Topics topics;
  std::string aside;
  bool margin = false;
  bool current = false;
  bool doubted = false;
  for (const auto& [topic, value] : reading.vocabulary().headings().findAll(spell(caption))) {
    const bool weak = topic == Topic::Aside && value.ends_with('?');
    doubted = doubted || weak;
    aside = topic == Topic::Aside && !weak && aside.empty() ? value : aside;
    margin = margin || topic == Topic::Margin;
    current = current || topic == Topic::Current;
    if (topic > Topic::Margin) {
      topics.add(topic);
    }
  }
  if (!topics.empty()) {
    frame.topics = topics;
    frame.group = reading.newGroup();
    frame.apiLayer = frame.apiLayer || topics.has(Topic::ApiLayer);
  }
  if (kind == Caption::LeadIn) {
    frame.tentative = frame.tentative || (doubted && !current && frame.form == graph::Form::Table);
    return frame;
  }
  // "The Ascend C flow compared with TBE" is about both; its rows and clauses tell them apart.
  if (frame.aside.empty() && !(current && (aside == "baseline" || aside == "future"))) {
    frame.aside = aside;
  }
  // A background chapter often holds the prototype, but a test chapter's dtypes are the tests'.
  const bool prototype = topics.hasAny({Topic::Parameters, Topic::Chips});
  const bool design =
      prototype || current || topics.hasAny({Topic::Tiling, Topic::Buffers, Topic::Apis});
  frame.margin =
      (margin && !design) || (parent.margin && !(prototype && frame.form == graph::Form::Heading));
  // A caption that names two versions compares them.
  const std::vector<std::string> variants = variantsIn(reading.vocabulary(), caption);
  frame.scope.variants = variants.size() == 1 ? variants : frame.scope.variants;
  frame.tentative = frame.tentative || (doubted && !current) || variants.size() > 1;
  return frame;
}

bool isBareScope(Tokens tokens) {
  const auto isScope = [](const Token& token) {
    return token.isAny({Cue::Dtype, Cue::Chip, Cue::Architecture});
  };
  const auto others = std::count_if(tokens.begin(), tokens.end(), [&](const Token& token) {
    return !isScope(token) && token.kind != TokenKind::Symbol &&
           !token.isAny({Cue::And, Cue::Or, Cue::Filler, Cue::Case, Cue::Condition, Cue::DtypeWord,
                         Cue::Direction, Cue::Plain});
  });
  return others <= 1 && std::any_of(tokens.begin(), tokens.end(), isScope);
}

void narrowScope(graph::Scope& scope, Tokens tokens) {
  if (std::vector<std::string> dtypes = valuesOf(tokens, Cue::Dtype); !dtypes.empty()) {
    scope.dtypes = std::move(dtypes);
  }
  std::vector<std::string> chips = valuesOf(tokens, Cue::Chip);
  const std::vector<std::string> architectures = valuesOf(tokens, Cue::Architecture);
  if (chips.empty()) {
    for (const catalog::Chip& chip : catalog::allChips()) {
      if (contains(architectures, std::to_string(chip.npuArch))) {
        chips.push_back(chip.name);
      }
    }
  }
  if (!chips.empty()) {
    scope.chips = std::move(chips);
  }
}

Span placeholderIn(const Reading& reading, Tokens tokens) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    if (token.text.starts_with("___") && token.text.find_first_not_of('_') == std::string::npos) {
      return token.span;
    }
    if (token.math || !token.isAny({"{", "["}) ||
        (!token.spaced && tokenAt(tokens, at - 1).isName())) {
      continue;
    }
    const std::size_t close = closingBracket(tokens, at);
    if (close > at &&
        isPlaceholderText(reading, tokens.subspan(at + 1, close - at - 1), token.is("{"))) {
      return spanOf(tokens.subspan(at, close - at + 1));
    }
  }
  return {};
}

bool setAsideIfUnfilled(Reading& reading, Tokens tokens) {
  const Span placeholder = placeholderIn(reading, tokens);
  if (!placeholder.empty()) {
    reading.setAside("template", spanOf(tokens));
    reading.fault("placeholder", placeholder,
                  bilingual("the placeholder {} is not filled in", "占位符 {} 尚未填写",
                            reading.source().quote(placeholder)));
  }
  return !placeholder.empty();
}

}  // namespace ascdrift::design
