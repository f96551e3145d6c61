#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "ascdrift/catalog/apis.h"
#include "ascdrift/support/strings.h"
#include "design/code/calls.h"
#include "design/prose/buffers.h"
#include "design/prose/facts.h"
#include "design/prose/phrases.h"
#include "design/prose/references.h"
#include "design/text/spelling.h"

namespace ascdrift::design {
namespace {

/// So many fields in one list, and it is meant as the whole struct.
constexpr std::size_t kFieldsOfWholeList = 4;

class NameReader {
 public:
  explicit NameReader(const Sentence& sentence)
      : sentence_(sentence), reading_(sentence.reading()), vocabulary_(reading_.vocabulary()) {}

  void run() {
    for (std::size_t index = 0; index < sentence_.size(); ++index) {
      const Token& token = sentence_.at(index);
      if (sentence_.mood(index) == Mood::Dismissed || token.math || seen_.contains(token.text)) {
        continue;
      }
      if (token.kind == TokenKind::Path && !token.linked && !sentence_.denies(index)) {
        path(token);
      } else if (token.cue == Cue::Event && sentence_.affirms(index)) {
        seen_.insert(token.text);
        sentence_.claim("sync-pairing", token.value, index);
      } else if (token.isName()) {
        name(index);
      }
    }
    for (graph::Claim* field : fields_) {
      field->closed = fields_.size() >= kFieldsOfWholeList && !sentence_.label().empty() &&
                      !hasCue(sentence_.tokens(), Cue::Open);
    }
  }

 private:
  void path(const Token& token) {
    Frame frame = sentence_.frame();
    frame.tentative = frame.tentative || token.text.ends_with('/');
    claimPath(reading_, frame, token.text, token.span);
  }

  void name(std::size_t index) {
    const Token& token = sentence_.at(index);
    const Mention mention = mentionAt(sentence_.tokens(), index);
    const bool qualifies = sentence_.at(index + 1).isAny({".", "::"}) &&
                           !sentence_.at(index + 2).spaced && sentence_.at(index + 2).isName();
    if (vocabulary_.lists("foreign", mention.qualifier) || qualifies) {
      return;
    }
    const bool library = vocabulary_.lists("library", mention.qualifier);
    const bool forbidden = sentence_.denies(index) || sentence_.about(Topic::Forbidden);
    const bool plain = token.cue != Cue::None && token.cue != Cue::HostApi;
    const bool keyField = token.cue == Cue::Key && !sentence_.at(index + 1).is("=");
    if (token.cue == Cue::HostApi && !token.value.empty()) {
      libraryOfUnit(index, mention, forbidden);
    } else if (mention.api != nullptr || token.cue == Cue::HostApi ||
               (library && !plain && startsUpperCase(token.text))) {
      api(index, mention, forbidden);
    } else if (forbidden && token.code != 0 && isPattern(index)) {
      sentence_.claim("forbidden-api", token.text + "*", index).negated = false;
    } else if ((plain && !keyField) || vocabulary_.lists("keyword", token.text) ||
               !vocabulary_.listOf("function.", token.text).empty() ||
               reading_.parameters.contains(token.text)) {
      return;
    } else if (keyField || !isCodeName(index, mention)) {
      word(index, mention, forbidden);
    } else if (forbidden) {
      forbid(index, startsUpperCase(token.text) &&
                        (sentence_.mood(index) != Mood::Negated ||
                         sentence_.at(sentence_.before(index)).cue == Cue::Use));
    } else {
      ownName(index, mention);
    }
  }

  /// `Load*` and `Load{A,B}` stand for several names.
  bool isPattern(std::size_t index) const {
    const Token& next = sentence_.at(index + 1);
    return next.isAny({"*", "{"}) && !next.spaced && !sentence_.at(index + 2).isName();
  }

  bool isCodeName(std::size_t index, const Mention& mention) const {
    const Token& token = sentence_.at(index);
    const std::vector<std::string> parts = partsOfName(token.text);
    const bool compound = parts.size() > 1 && token.text.size() > 3 &&
                          (hasSubstring(token.text, "_") || parts[1].size() > 1 ||
                           parts.size() > 2 || token.code != 0);
    const bool alone = token.code != 0 && sentence_.at(index - 1).code != token.code &&
                       sentence_.at(index + 1).code != token.code;
    const bool called =
        mention.called && token.code != 0 && startsUpperCase(token.text) && token.text.size() > 3;
    return (compound || called ||
            (alone && startsUpperCase(token.text) && !isUpperCaseName(token.text))) &&
           !isPattern(index) && !reading_.titleWords.contains(token.text) &&
           !token.text.starts_with("__") && !hasSubstring(toLower(token.text), "xxx");
  }

  /// A plain word that opens a code span may be a parameter or a field: `bias`, `bias:[H]`.
  void word(std::size_t index, const Mention& mention, bool forbidden) {
    const Token& token = sentence_.at(index);
    const Token& next = sentence_.at(index + 1);
    if (token.code != 0 && sentence_.at(index - 1).code != token.code && !forbidden &&
        (next.code != token.code || next.isAny({":", "["})) && !sentence_.about(Topic::Math)) {
      seen_.insert(token.text);
      claimReference(sentence_, index, mention);
    }
  }

  /// Whether the words around it say that a call is meant.
  bool isUsed(std::size_t index, const Mention& mention) const {
    const Tokens clause = sentence_.clause(index);
    const bool onArrow = sentence_.at(index - 1).isAny({"→", "("}) &&
                         sentence_.at(index + 1).isAny({"→", ")"}) &&
                         sentence_.frame().form == graph::Form::Diagram;
    return onArrow || mention.called || !mention.qualifier.empty() ||
           sentence_.about(Topic::Apis) || hasCue(clause, Cue::Use) ||
           hasCue(clause, Cue::ApiWord) || hasCue(sentence_.label(), Cue::ApiWord);
  }

  /// "Call `Abs` on the tile" means the API, although the operator or a link has its name too.
  bool isObjectOfCalling(std::size_t index) const {
    const Token& token = sentence_.at(index);
    const Token& next = sentence_.at(index + 1);
    const bool standsAlone =
        token.code != 0 ? next.code != token.code : token.linked && !next.linked;
    return standsAlone &&
           vocabulary_.lists("calling", sentence_.at(sentence_.before(index)).text) &&
           (next.cue != Cue::None || next.kind == TokenKind::Symbol) && next.cue != Cue::CodeWord &&
           next.cue != Cue::Plain;
  }

  /// "It completes the Gather operation" says what is computed, and not by which call. Nor is the
  /// Relu of "Leaky Relu" a call.
  bool namesTheMathematics(std::size_t index) const {
    const Token& token = sentence_.at(index);
    const Token& before = sentence_.at(index - 1);
    const Tokens tokens = sentence_.tokens();
    const ListedPhrase noun = listedAt(vocabulary_, tokens, index + 1, "work-noun");
    // "Gather 计算前" and "after the Gather computation" are moments in the work.
    const std::size_t next = index + 1 + noun.length;
    const std::string& lead = sentence_.at(sentence_.before(index)).text;
    const bool isMoment =
        sentence_.chinese() ? (listedAt(vocabulary_, tokens, next, "before") ||
                               listedAt(vocabulary_, tokens, next, "then")) &&
                                  before.cue != Cue::Use
                            : vocabulary_.lists("before", lead) || vocabulary_.lists("after", lead);
    const bool isAchieved =
        noun &&
        (isMoment || listedBefore(vocabulary_, tokens, sentence_.before(index) + 1, "achieving"));
    return token.code == 0 &&
           (isAchieved ||
            (before.isName() && !catalog::apisNamed(before.text + token.text).empty()));
  }

  /// A sentence that tells what an API is, or is like, names others that the kernel need not call.
  bool explainsAnotherApi(std::size_t index, const Mention& mention) const {
    const Tokens tokens = sentence_.tokens();
    const bool isBare = sentence_.at(index).code == 0 && mention.qualifier.empty();
    return mention.api != nullptr &&
           (listedAmong(vocabulary_, sentence_.clause(index), "likening") ||
            (isBare && listedAt(vocabulary_, tokens, 0, "library-subject")));
  }

  /// `ReduceMax(y) = 2` gives a value.
  bool isEquated(const Mention& mention) const {
    return mention.called && sentence_.at(mention.end).is("=") && mention.api != nullptr &&
           mention.api->effect == catalog::Effect::Compute;
  }

  /// "Matmul" names the mathematics, unless it is called an API: then it says which unit works.
  void libraryOfUnit(std::size_t index, const Mention& mention, bool forbidden) {
    const Token& token = sentence_.at(index);
    const bool qualified = vocabulary_.lists("library", mention.qualifier);
    if (!qualified && sentence_.at(sentence_.after(index)).cue != Cue::ApiWord) {
      return;
    }
    seen_.insert(token.text);
    if (forbidden) {
      sentence_.claim("forbidden-api", token.text, index).negated = false;
    } else if (sentence_.affirms(index)) {
      sentence_.claim("hardware-unit", token.value, index);
      sentence_.claim("api-mapping", token.text, index, false);
    }
  }

  void api(std::size_t index, const Mention& mention, bool forbidden) {
    const Token& token = sentence_.at(index);
    const bool oneWord = partsOfName(token.text).size() == 1;
    const bool marked = token.code != 0 || mention.called || !mention.qualifier.empty();
    // "Add", "Select" and "Copy" open English sentences, and any class may have an Init.
    const bool verb = vocabulary_.lists("verb", token.text) && !marked && !sentence_.chinese() &&
                      !(sentence_.about(Topic::Apis) && !sentence_.at(index + 1).isName()) &&
                      (index == 0 || sentence_.at(index - 1).isAny({":", ".", "("}) ||
                       sentence_.frame().form == graph::Form::Heading);
    const bool common = vocabulary_.lists("common-name", token.text) &&
                        (mention.receiver.empty() || (token.code == 0 && !mention.called));
    const bool lower = oneWord && !startsUpperCase(token.text) &&
                       !((mention.called || forbidden) && token.code != 0);
    const bool scenario = token.cue == Cue::Scenario && !marked && !sentence_.about(Topic::Apis);
    if (verb || common || lower || scenario || sentence_.mood(index) == Mood::Condition) {
      return;
    }
    seen_.insert(token.text);
    if (forbidden) {
      forbid(index, marked || !oneWord || hasCue(sentence_.clause(index), Cue::ApiWord));
      return;
    }
    const bool ownTitle = reading_.titleWords.contains(token.text) && mention.qualifier.empty();
    const bool known = mention.api != nullptr || token.cue == Cue::HostApi;
    // A computation may be named for its mathematics: a softmax need not call SoftMax.
    const bool mathematical =
        mention.api != nullptr && mention.api->effect == catalog::Effect::Compute;
    const bool firm = known
                          ? (marked || (!mathematical && !vocabulary_.lists("verb", token.text)) ||
                             isUsed(index, mention)) &&
                                ((!ownTitle && !token.linked) || isObjectOfCalling(index))
                          : mention.called || sentence_.about(Topic::Apis);
    Frame frame = sentence_.frame();
    frame.tentative = frame.tentative || !firm || sentence_.mood(index) == Mood::Hedged ||
                      frame.topics.hasAny({Topic::Math, Topic::Parameters}) || frame.apiLayer ||
                      (token.code == 0 && mathematical && sentence_.at(index - 1).is("=")) ||
                      namesTheMathematics(index) || explainsAnotherApi(index, mention) ||
                      isEquated(mention) || frame.form == graph::Form::Heading;
    graph::Claim& claim = claimApi(reading_, frame, mention);
    if (sentence_.at(mention.end).cue == Cue::Or ||
        sentence_.at(sentence_.before(index)).cue == Cue::Or) {
      choice_ = sentence_.at(sentence_.before(index)).cue == Cue::Or && choice_ != 0
                    ? choice_
                    : reading_.newGroup();
      claim.alternative = true;
      claim.group = choice_;
    }
  }

  void forbid(std::size_t index, bool firm) {
    const Token& token = sentence_.at(index);
    if (firm || token.cue == Cue::None) {
      seen_.insert(token.text);
      sentence_.claim("forbidden-api", token.text, index, firm).negated = false;
    }
  }

  void ownName(std::size_t index, const Mention& mention) {
    const Token& token = sentence_.at(index);
    const bool variable =
        !startsUpperCase(token.text) && (!mention.called || sentence_.about(Topic::Fields));
    seen_.insert(token.text);
    if (isBufferName(vocabulary_, token.text) && mention.arguments.size() == 1 &&
        tokenAt(mention.arguments[0], 0).kind == TokenKind::Number) {
      // "xBuf (64 KB)" is read with the other sizes.
      return;
    }
    if (variable && isBufferName(vocabulary_, token.text) && mention.receiver.empty() &&
        (token.code != 0 || sentence_.about(Topic::Buffers))) {
      buffer(index);
      return;
    }
    if (variable && splitsWork(token.text) && !sentence_.at(index + 1).isAny({Cue::CodeWord})) {
      sentence_.claim("fake-tiling", token.text, index);
    }
    if (variable && sentence_.about(Topic::Fields)) {
      fields_.push_back(&field(index, true));
      return;
    }
    if (variable && hasCue(sentence_.tokens(), Cue::Field)) {
      field(index, false);
    }
    // A library's interface that the catalogue lacks may still be found among the kernel's calls.
    if (startsUpperCase(token.text) && token.code != 0 && sentence_.affirms(index) &&
        (sentence_.about(Topic::Apis) || hasCue(sentence_.clause(index), Cue::Only))) {
      sentence_.claim("api-mapping", token.text, index, false);
    }
    claimReference(sentence_, index, mention);
  }

  bool splitsWork(const std::string& name) const {
    const std::vector<std::string> parts = partsOfName(name);
    return std::any_of(
               parts.begin(), parts.end() - 1,
               [&](const std::string& part) { return vocabulary_.lists("tile-part", part); }) &&
           std::any_of(
               parts.begin() + 1, parts.end(),
               [&](const std::string& part) { return vocabulary_.lists("length-part", part); }) &&
           !contains(parts, "tail") && !contains(parts, "last");
  }

  graph::Claim& field(std::size_t index, bool firm) {
    graph::Claim& claim = sentence_.claim("tiling-field", sentence_.at(index).text, index, firm);
    claim.group = firm ? sentence_.frame().group : 0;
    claim.detail = graph::TilingField{.name = claim.subject, .range = claim.range};
    return claim;
  }

  void buffer(std::size_t index) {
    const Token& token = sentence_.at(index);
    const bool leads = index == 0 && sentence_.label().size() == 1;
    graph::Claim& claim = sentence_.claim("buffer-plan", token.text, index,
                                          leads || sentence_.about(Topic::Buffers) ||
                                              hasCue(sentence_.tokens(), Cue::Position) ||
                                              !token.text.starts_with('q'));
    claim.detail = graph::Buffer{.name = token.text, .range = claim.range};
  }

  const Sentence& sentence_;
  Reading& reading_;
  const Vocabulary& vocabulary_;
  std::set<std::string> seen_;
  std::vector<graph::Claim*> fields_;
  std::uint32_t choice_ = 0;
};

}  // namespace

void claimNames(const Sentence& sentence) { NameReader(sentence).run(); }

}  // namespace ascdrift::design
