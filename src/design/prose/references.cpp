#include "design/prose/references.h"

#include <algorithm>
#include <string>

#include "ascdrift/support/encoding.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "design/prose/phrases.h"
#include "design/text/spelling.h"

namespace ascdrift::design {
namespace {

using graph::NameKind;

/// Two words are as often a term of the author's: `flashDecoding`.
constexpr std::size_t kWordsOfSureName = 3;

/// In `ratio (65%)` the brackets hold a remark.
bool isCall(const Mention& mention) {
  return mention.called &&
         (mention.arguments.empty() || tokenAt(mention.arguments[0], 0).kind != TokenKind::Number ||
          startsUpperCase(mention.name->text));
}

/// A name inside a formula or among a call's arguments may be the author's own notation.
bool isOperand(const Sentence& sentence, bool variable, std::size_t index) {
  const Token& token = sentence.at(index);
  const auto computes = [&](const Token& beside) {
    return beside.code == token.code &&
           (beside.isAny({"=", "+", "-", "*", "×", "%", "==", "<=", ">=", "["}) ||
            (beside.is("(") && token.code != 0));
  };
  const Token& before = sentence.at(index - 1);
  const Token& after = sentence.at(index + 1);
  return computes(before) || (variable && computes(after) && !after.is("[")) ||
         (token.code != 0 && before.code == token.code && before.isAny({",", "/"}) &&
          after.isAny({")", "]", ","}));
}

/// "evenQue/Odd" is one name and part of another; `P × V → Out` is notation.
bool isAbbreviated(const Sentence& sentence, std::size_t index) {
  const Token& token = sentence.at(index);
  const bool second = sentence.at(index - 1).is("/");
  const Token& left = second ? sentence.at(index - 2) : token;
  const Token& right = second ? token : sentence.at(index + 2);
  const bool slashed = (second || sentence.at(index + 1).is("/")) && left.code == right.code &&
                       !startsUpperCase(left.text) && startsUpperCase(right.text);
  return slashed ||
         (token.code != 0 &&
          std::any_of(sentence.tokens().begin(), sentence.tokens().end(), [&](const Token& t) {
            return t.code == token.code && t.isAny({"×", "→", "@", "·"});
          }));
}

/// `L0A_MX` and `A_K0` label hardware and the parts of a drawing, and `IEEE_754` a standard.
bool isLabel(const Vocabulary& vocabulary, const std::string& name) {
  const std::vector<std::string> parts = partsOfName(name);
  if (isUpperCaseName(name) && !parts.empty() && vocabulary.lists("hardware-topic", parts[0])) {
    return true;
  }
  return std::ranges::all_of(parts, [&](std::string part) {
    std::erase_if(part, [](char letter) { return letter >= '0' && letter <= '9'; });
    return part.size() <= 2 || vocabulary.lists("hardware-part", part) ||
           vocabulary.lists("standard", part);
  });
}

/// "CANN's `Fold`", "框架提供的 `Fold`", "`Fold` from the library".
bool isOfLibrary(const Sentence& sentence, std::size_t index) {
  constexpr std::size_t kReach = 6;
  const Tokens clause = sentence.clause(index);
  const auto at = static_cast<std::size_t>(&sentence.at(index) - clause.data());
  const std::size_t first = at - std::min(at, kReach);
  const std::size_t end = std::min(at + (sentence.chinese() ? 1 : kReach), clause.size());
  return static_cast<bool>(listedAmong(sentence.reading().vocabulary(),
                                       clause.subspan(first, end - first), "other-code"));
}

/// A term of the trade: in "the MxFold mode", "such as foldType", `Total Cycles(us)`, `ADDR[7:0]`.
bool isTerm(const Sentence& sentence, std::size_t index) {
  const Token& token = sentence.at(index);
  const Token& before = sentence.at(index - 1);
  const Vocabulary& vocabulary = sentence.reading().vocabulary();
  if (token.code == 0) {
    return listedAt(vocabulary, sentence.tokens(), index + 1, "mode-noun") ||
           (listedBefore(vocabulary, sentence.tokens(), index, "instancing") &&
            sentence.at(index + 1).cue == Cue::Open);
  }
  const auto isCapitalised = [&](const Token& word) {
    return word.code == token.code && word.isName() && startsUpperCase(word.text) &&
           !isUpperCaseName(word.text) && partsOfName(word.text).size() == 1;
  };
  const bool isBitField = sentence.at(index + 1).is("[") && sentence.at(index + 3).is(":") &&
                          parseInteger(sentence.at(index + 2).text) > 0 &&
                          sentence.at(index + 4).is("0");
  return isBitField || (isCapitalised(before) && isCapitalised(token));
}

/// Whether the name may well be a symbol, a general term or another program's.
bool isInPassing(const Sentence& sentence, std::size_t index, NameKind kind) {
  const Token& token = sentence.at(index);
  const Reading& reading = sentence.reading();
  // Formulas and constraints have their own notation, and other operators are named like classes.
  const bool notation =
      sentence.frame().topics.hasAny({Topic::Math, Topic::Parameters, Topic::Inputs, Topic::Outputs,
                                      Topic::Attributes, Topic::Dtypes, Topic::ApiLayer});
  const bool quoted = sentence.at(index - 1).is("\"") && token.code != 0;
  const bool ofParameter = reading.parameters.contains(sentence.frame().owner);
  return notation || quoted || ofParameter || kind == NameKind::Unknown || token.linked ||
         sentence.mood(index) == Mood::Hedged || reading.titleWords.contains(token.text) ||
         reading.vocabulary().lists("concept", token.text) || isAbbreviated(sentence, index) ||
         isLabel(reading.vocabulary(), token.text) || isOfLibrary(sentence, index) ||
         isTerm(sentence, index) ||
         (!startsUpperCase(token.text) && !sentence.about(Topic::Fields) &&
          isOperand(sentence, kind == NameKind::Variable, index));
}

/// "the function `Fold`", "Fold函数", "Tiling class: Fold".
bool isCalledCode(const Sentence& sentence, std::size_t index, const Mention& mention) {
  const Tokens label = sentence.label();
  return sentence.at(sentence.before(index)).cue == Cue::CodeWord ||
         sentence.at(sentence.after(mention.end - 1)).cue == Cue::CodeWord ||
         (index > label.size() &&
          hasCue(label.last(std::min<std::size_t>(label.size(), 2)), Cue::CodeWord));
}

bool isSnakeCase(const std::string& name) {
  return !isUpperCaseName(name) && hasSubstring(name, "_") && !name.ends_with('_');
}

/// Whether the spelling and the place of a name show it to be the code's, with no word saying so.
bool looksMeant(const Sentence& sentence, std::size_t index, const Mention& mention,
                NameKind kind) {
  const Token& token = sentence.at(index);
  const bool marked = token.code != 0;
  const std::vector<std::string> parts = partsOfName(token.text);
  // Frameworks, profilers and formulas all name things in snake case.
  if (isSnakeCase(token.text)) {
    return marked && isCall(mention) && !startsUpperCase(token.text);
  }
  if (kind == NameKind::Variable) {
    const bool gloss = sentence.at(index - 1).is("(") && sentence.at(index + 1).is(")");
    const bool planned = sentence.about(Topic::Tiling) || hasCue(sentence.tokens(), Cue::Field) ||
                         (marked && sentence.about(Topic::Keys));
    return (planned && !gloss) ||
           (marked && (parts.size() >= kWordsOfSureName || token.text.ends_with('_')));
  }
  if (marked) {
    return parts.size() > 1 || mention.called;
  }
  if (kind == NameKind::Class) {
    return parts.size() >= kWordsOfSureName &&
           sentence.reading().vocabulary().lists("class-part", parts.back());
  }
  return kind == NameKind::Function && startsUpperCase(token.text) && !mention.called;
}

Surety suretyOf(const Sentence& sentence, std::size_t index, const Mention& mention) {
  const Token& token = sentence.at(index);
  const NameKind kind = kindOfName(sentence.reading().vocabulary(), token.text, isCall(mention));
  if (isInPassing(sentence, index, kind)) {
    return Surety::Passing;
  }
  const std::size_t words = partsOfName(token.text).size();
  const bool meant = (isCalledCode(sentence, index, mention) && (token.code != 0 || words > 1)) ||
                     looksMeant(sentence, index, mention, kind);
  // A name that is being defined is checked with its definition, and a template's arguments are
  // as often the library's.
  const bool weakened =
      sentence.at(index + 1).isAny({"=", ">"}) || sentence.mood(index) == Mood::Condition;
  if (meant && !weakened) {
    return Surety::Meant;
  }
  const bool written = meant || (token.code != 0 && words > 1) ||
                       (kind == NameKind::Macro && words >= kWordsOfSureName);
  return written ? Surety::Written : Surety::Passing;
}

/// The file of "`Fold` in `a.h`", "`Fold` (`a.h`)" or "`a.h` 中的 `Fold`"; empty if there is none.
std::string fileSaidToHold(const Sentence& sentence, std::size_t index, const Mention& mention) {
  std::size_t next = mention.end + (sentence.at(mention.end).cue == Cue::CodeWord ? 1 : 0);
  next += sentence.at(next).cue == Cue::Copula ? 1 : 0;
  const bool within =
      sentence.at(next).isAny({"in", "(", "在"}) || sentence.at(next).value == "stay";
  const std::size_t earlier = sentence.before(index);
  const std::size_t file = within ? next + 1 : sentence.at(earlier + 1).is("中") ? earlier : index;
  return sentence.at(file).kind == TokenKind::Path
             ? std::string(paths::baseName(sentence.at(file).text))
             : std::string();
}

std::string withoutPercentEscapes(std::string_view target) {
  std::string plain;
  for (std::size_t at = 0; at < target.size(); ++at) {
    const auto byte = target[at] == '%' && at + 2 < target.size()
                          ? parseInteger("0x" + std::string(target.substr(at + 1, 2)))
                          : std::nullopt;
    const bool escaped = byte.value_or(0) >= ' ';
    plain += escaped ? static_cast<char>(byte.value_or(0)) : target[at];
    at += escaped ? 2 : 0;
  }
  return plain;
}

void claimFile(Reading& reading, const Frame& frame, std::string_view path,
               std::string_view subject, Span where) {
  const std::string_view name = paths::baseName(subject);
  const Vocabulary& vocabulary = reading.vocabulary();
  const std::vector<std::string_view> parts = split(path, '/');
  const bool made = vocabulary.lists("made", paths::extension(name)) ||
                    std::any_of(parts.begin(), parts.end(), [&](std::string_view part) {
                      return vocabulary.lists("made", part);
                    });
  if (made || name.empty() || name.starts_with('.') || name.starts_with('_') ||
      path.starts_with('/') || path.find_first_of("*${}%") != std::string_view::npos ||
      hasSubstring(toLower(path), "xxx")) {
    return;
  }
  graph::Claim& claim = reading.claim(frame, "stale-reference", subject, where);
  claim.tentative = frame.tentative;
  claim.closed = frame.topics.has(Topic::Files) && !frame.margin;
  claim.scope = {};
  claim.detail = graph::Reference{std::string(path), claim.range, NameKind::File};
}

std::string_view withoutClosingSlash(std::string_view path) {
  return path.substr(0, path.size() - (path.ends_with('/') ? 1 : 0));
}

/// The text of a link may keep a file's old name after the link was mended. A class or a function
/// that it names is said to be in that file.
void claimLinkLabel(Reading& reading, Frame frame, const Link& link, std::string_view target) {
  const std::vector<Token> label = lex(reading.source(), link.label, Syntax::Markdown).tokens;
  if (label.size() == 1 && label[0].kind == TokenKind::Path && !label[0].text.ends_with('/') &&
      !equalsIgnoringCase(paths::baseName(label[0].text), paths::baseName(target)) &&
      paths::extension(target) != ".md") {
    frame.topics = {};
    claimPath(reading, frame, label[0].text, label[0].span);
  }
  const std::size_t at = tokenAt(label, 0).isAny({"class", "struct"}) ? 1 : 0;
  const std::string& name = tokenAt(label, at).text;
  if (tokenAt(label, at).isName() && mentionAt(label, at).end == label.size() &&
      startsUpperCase(name) && !hasSubstring(name, "_") && partsOfName(name).size() > 2 &&
      !reading.titleWords.contains(name) &&
      reading.vocabulary().lists("source-extension", paths::extension(target))) {
    claimReference(reading, frame, mentionAt(label, at), Surety::Meant).owner =
        paths::baseName(target);
  }
}

}  // namespace

NameKind kindOfName(const Vocabulary& vocabulary, std::string_view name, bool called) {
  const std::vector<std::string> parts = partsOfName(name);
  if (parts.empty() || (parts.size() == 1 && (!startsUpperCase(name) || isUpperCaseName(name)))) {
    return NameKind::Unknown;
  }
  if (isUpperCaseName(name) || (parts[0] == "k" && parts.size() > 2 && !hasSubstring(name, "_"))) {
    return NameKind::Macro;
  }
  const bool acts = startsUpperCase(name) && parts.size() > 1 && !hasSubstring(name, "_") &&
                    vocabulary.lists("action-part", parts[0]);
  if (called || acts) {
    return NameKind::Function;
  }
  return startsUpperCase(name) && !hasSubstring(name, "_") ? NameKind::Class : NameKind::Variable;
}

graph::Claim& claimReference(Reading& reading, const Frame& frame, const Mention& mention,
                             Surety surety) {
  const Token& name = *mention.name;
  const bool member = mention.receiver.empty() && !mention.qualifier.empty();
  graph::Claim& claim =
      reading.claim(frame, "stale-reference",
                    member ? mention.qualifier + "::" + name.text : name.text, name.span);
  claim.group = claim.tentative || surety == Surety::Passing ? 0 : frame.section;
  // A switch is most often named where the document says how to build or to debug.
  if (frame.usage && surety != Surety::Passing && isUpperCaseName(name.text)) {
    claim.group = reading.newGroup();
  }
  claim.tentative = claim.tentative || surety != Surety::Meant;
  claim.detail = graph::Reference{name.text, claim.range,
                                  kindOfName(reading.vocabulary(), name.text, isCall(mention))};
  return claim;
}

void claimReference(const Sentence& sentence, std::size_t index, const Mention& mention) {
  claimReference(sentence.reading(), sentence.frame(), mention, suretyOf(sentence, index, mention))
      .owner = fileSaidToHold(sentence, index, mention);
}

void claimParameterName(Reading& reading, const Frame& frame, const Token& name) {
  if (name.isName() && !reading.vocabulary().lists("plumbing", name.text)) {
    graph::Claim& claim = reading.claim(frame, "stale-reference", name.text, name.span);
    claim.tentative = true;
    claim.detail = graph::Reference{name.text, claim.range, NameKind::Unknown};
  }
}

void claimPath(Reading& reading, const Frame& frame, std::string_view path, Span where) {
  // A tree spells only the last part of each path.
  const std::string_view whole = withoutClosingSlash(path);
  const bool drawn = frame.form == graph::Form::Diagram && frame.topics.has(Topic::Files);
  claimFile(reading, frame, path.substr(path.starts_with("./") ? 2 : 0),
            drawn ? paths::baseName(whole) : whole, where);
}

void readLinks(Reading& reading, const Frame& frame, const std::vector<Link>& links) {
  // A link is meant to lead somewhere, whatever the text around it is about.
  Frame firm = frame;
  firm.tentative = false;
  for (const Link& link : links) {
    const Span span{link.span.begin, link.span.begin + std::min(link.target.find_first_of("#?"),
                                                                link.target.size())};
    if (link.picture && frame.aside.empty() && !frame.usage) {
      reading.setAside("picture", link.span);
    }
    // A file's name keeps its full-width brackets.
    const std::string target = validUtf8(withoutPercentEscapes(reading.source().original(span)));
    if (target.find_first_of("./") != std::string::npos && !hasSubstring(target, ":")) {
      const bool relative = target.starts_with('.') || target.starts_with('/');
      claimFile(reading, firm, relative ? target : "./" + target,
                paths::baseName(withoutClosingSlash(target)), span);
      claimLinkLabel(reading, frame, link, target);
    }
  }
}

}  // namespace ascdrift::design
