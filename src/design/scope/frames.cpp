#include "design/scope/frames.h"

#include <algorithm>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/support/strings.h"
#include "design/prose/phrases.h"

namespace ascdrift::design {
namespace {

constexpr std::size_t kLongestCaption = 80;
constexpr std::size_t kLongestPlaceholder = 40;
constexpr std::size_t kVersionReach = 6;

/// What the words of a caption say, before they are weighed against each other.
struct CaptionWords {
  Topics topics;
  std::string aside;
  bool margin = false;
  bool current = false;
  bool chosen = false;
  bool doubted = false;
};

CaptionWords wordsOfCaption(const Vocabulary& vocabulary, Tokens caption) {
  CaptionWords words;
  for (const auto& [topic, value] : vocabulary.headings().findAll(spell(caption))) {
    if (topic == Topic::Aside && value.ends_with('?')) {
      words.doubted = true;
    } else if (topic == Topic::Aside && words.aside.empty()) {
      words.aside = value;
    } else if (topic == Topic::Current) {
      words.current = true;
      words.chosen = words.chosen || value == "chosen";
    } else if (topic == Topic::Margin) {
      words.margin = true;
    } else if (topic > Topic::Margin) {
      words.topics.add(topic);
    }
  }
  // "Inputs (all fp32)" has the topic of its words before the remark.
  const auto remark = std::ranges::find(caption, "(", &Token::text);
  // "The kernel (same as TBE)" is about this code, and only says what it is like.
  if (words.aside == "baseline" && remark != caption.begin() &&
      listedAmong(vocabulary, {remark, caption.end()}, "likeness")) {
    words.aside = wordsOfCaption(vocabulary, {caption.begin(), remark}).aside;
  }
  if (words.topics.empty() && remark != caption.begin() && remark != caption.end()) {
    words.topics = wordsOfCaption(vocabulary, {caption.begin(), remark}).topics;
  }
  return words;
}

/// "Scenario 2", "Case3" or "v1", which a document of several versions heads each with.
std::vector<std::string> versionsIn(const Vocabulary& vocabulary, Tokens caption, bool steps,
                                    std::size_t reach = kVersionReach) {
  std::vector<std::string> versions;
  for (std::size_t at = 0; at < std::min(caption.size(), reach); ++at) {
    const std::string& text = caption[at].text;
    const std::string word = text.substr(0, text.find_last_not_of("0123456789") + 1);
    const Token& next = tokenAt(caption, at + 1);
    // V1 and V2 are the vector stages of a pipeline.
    const bool labels = (vocabulary.lists("variant", word) && word != "V") ||
                        (steps && vocabulary.lists("step", word));
    if (labels && (word != text || parseInteger(next.text))) {
      versions.push_back(word != text ? text : text + next.text);
    }
  }
  return versions;
}

/// A tutorial's baseline is one of its versions, and has its code like the others.
void takeVersion(Reading& reading, Frame& frame, Tokens caption, CaptionWords& words) {
  const bool heading = frame.form == graph::Form::Heading;
  const bool baseline = heading && words.aside == "baseline";
  const std::vector<std::string> versions =
      versionsIn(reading.vocabulary(), caption,
                 baseline || (heading && reading.stepsAreVersions && frame.scope.variants.empty()));
  // A caption that names two versions compares them.
  frame.tentative = frame.tentative || versions.size() > 1;
  if (heading && !versions.empty() && (baseline || words.aside == "usage")) {
    words.aside.clear();
  }
  if (versions.size() != 1) {
    return;
  }
  frame.scope.variants = versions;
  if (heading) {
    reading.versions.insert(versions.front());
  }
  if (baseline) {
    reading.stepsAreVersions =
        reading.stepsAreVersions || versionsIn(reading.vocabulary(), caption, false).empty();
  }
}

/// The "d=4" that a heading opens with, after its number: what follows holds for that case alone.
Tokens letterSettingIn(Tokens caption) {
  const auto first = std::ranges::find_if(caption, [](const Token& token) {
    return token.kind != TokenKind::Number && !token.is(".");
  });
  const Tokens rest(first, caption.end());
  const bool isSetting = tokenAt(rest, 0).isName() && rest[0].text.size() == 1 &&
                         tokenAt(rest, 1).is("=") && tokenAt(rest, 2).kind == TokenKind::Number;
  return isSetting ? rest.first(3) : Tokens();
}

/// "Unsupported types" and "不支持以下场景" deny what they introduce, having named nothing.
bool introducesDenial(Tokens caption) {
  for (std::size_t at = caption.size(); at-- > 0;) {
    const Token& token = caption[at];
    if (token.code != 0 || token.isAny({Cue::Dtype, Cue::Layout, Cue::Scenario, Cue::Pipeline})) {
      return false;
    }
    if (token.cue == Cue::Negation || token.isAny({",", ";"})) {
      const bool denies = token.value == "state" || tokenAt(caption, at + 1).cue == Cue::Support;
      return token.cue == Cue::Negation && denies && !hasCue(caption.first(at), Cue::Support) &&
             !hasCue(caption.subspan(std::min(at + 2, caption.size())), Cue::Support);
    }
  }
  return false;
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
  CaptionWords words = wordsOfCaption(reading.vocabulary(), caption);
  const bool doubted = words.doubted && !words.current;
  frame.denied = frame.denied || introducesDenial(caption);
  if (!words.topics.empty()) {
    frame.topics = words.topics;
    frame.group = reading.newGroup();
    frame.apiLayer = frame.apiLayer || words.topics.has(Topic::ApiLayer);
  }
  if (kind == Caption::LeadIn) {
    frame.tentative = frame.tentative || (doubted && frame.form == graph::Form::Table);
    return frame;
  }
  takeVersion(reading, frame, caption, words);
  if (const Tokens setting = letterSettingIn(caption);
      !setting.empty() && frame.form == graph::Form::Heading) {
    frame.scope.when = spell(setting);
  }
  // "The Ascend C flow compared with TBE" is about both; its rows and clauses tell them apart.
  const bool overruled =
      (words.current && (words.aside == "baseline" || words.aside == "future")) ||
      (words.chosen && words.aside == "rejected");
  if (words.aside == "usage") {
    frame.usage = true;
  } else if (frame.aside.empty() && !overruled) {
    frame.aside = words.aside;
  }
  // A background chapter often holds the prototype, but a test chapter's dtypes are the tests'.
  const bool prototype = words.topics.hasAny({Topic::Parameters, Topic::Chips});
  const bool design = prototype || words.current ||
                      words.topics.hasAny({Topic::Tiling, Topic::Buffers, Topic::Apis});
  frame.margin = frame.usage || (words.margin && !design) ||
                 (parent.margin && !(prototype && frame.form == graph::Form::Heading));
  frame.tentative = frame.tentative || doubted;
  return frame;
}

bool narrowToVersion(const Reading& reading, graph::Scope& scope, Tokens tokens) {
  if (reading.versions.empty()) {
    return false;
  }
  const std::vector<std::string> named = versionsIn(reading.vocabulary(), tokens, true);
  const bool opens = named.size() == 1 && reading.versions.contains(named.front()) &&
                     named.front().starts_with(tokens.front().text);
  if (opens) {
    scope.variants = named;
  }
  return opens;
}

bool namesAnotherVersion(const Reading& reading, const graph::Scope& scope, Tokens tokens) {
  const auto isOther = [&](const std::string& version) {
    return !contains(scope.variants, version);
  };
  return !scope.variants.empty() &&
         std::ranges::any_of(versionsIn(reading.vocabulary(), tokens, false, tokens.size()),
                             isOther);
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
