#include <algorithm>
#include <string>
#include <vector>

#include "ascdrift/catalog/apis.h"
#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/support/strings.h"
#include "design/prose/facts.h"
#include "design/prose/phrases.h"
#include "design/text/spelling.h"

namespace ascdrift::design {
namespace {

/// How many tokens may stand between a dtype and the word that says what it is for.
constexpr std::size_t kDtypeReach = 4;

int bitsOf(const std::string& dtype) {
  const catalog::Dtype* found = catalog::findDtype(dtype);
  return found == nullptr ? 0 : found->bits;
}

/// "half" and "double" are English words too.
bool isDtypeAt(const Sentence& sentence, std::size_t index) {
  const Token& token = sentence.at(index);
  if (token.cue != Cue::Dtype || sentence.at(index - 1).isAny({"<", "_"}) ||
      (sentence.at(index - 1).is("(") && sentence.at(index - 2).is("sizeof"))) {
    return false;
  }
  return !token.weak || token.code != 0 || sentence.chinese() || sentence.about(Topic::Dtypes) ||
         hasCue(sentence.clause(index), Cue::DtypeWord) || sentence.listEnd(index) > index + 1;
}

const Token* nearby(const Sentence& sentence, std::size_t index, Cue cue, bool onward) {
  const Tokens clause = sentence.clause(index);
  std::size_t at = index;
  for (std::size_t step = 0; step < kDtypeReach; ++step) {
    at = onward ? sentence.after(at) : sentence.before(at);
    const Token& token = sentence.at(at);
    if (at >= sentence.size() || sentence.clause(at).data() != clause.data() ||
        token.cue == Cue::Dtype) {
      return nullptr;
    }
    if (token.cue == cue) {
      return &token;
    }
  }
  return nullptr;
}

bool isCastTarget(const Sentence& sentence, std::size_t index) {
  const Token& before = sentence.at(sentence.before(index));
  return before.cue == Cue::Convert || ((before.cue == Cue::To || before.cue == Cue::Copula) &&
                                        hasCue(sentence.clause(index), Cue::Convert));
}

/// The dtypes that the sentence names before a cast's target, or else holds for.
std::vector<std::string> castSources(const Sentence& sentence, std::size_t target) {
  const Token* clause = sentence.clause(target).data();
  std::vector<std::string> sources = valuesOf(Tokens(clause, &sentence.at(target)), Cue::Dtype);
  sources = sources.empty() ? valuesOf(sentence.tokens().first(target), Cue::Dtype) : sources;
  std::erase(sources, sentence.at(target).value);
  return sources.empty() ? sentence.frame().scope.dtypes : sources;
}

/// "Sum in int64 or block by block", "int64 累加或分块累加". What goes before may be a choice of
/// inputs, so only an "or" beside the dtype or its verb counts.
bool isOneOption(const Sentence& sentence, std::size_t index, const Token* compute) {
  const std::size_t verb =
      compute == nullptr ? index : static_cast<std::size_t>(compute - sentence.tokens().data());
  return sentence.at(std::max(index, verb) + 1).cue == Cue::Or ||
         sentence.at(sentence.before(std::min(index, verb))).cue == Cue::Or;
}

/// "The golden sums in double", "the result is compared with an fp32 computation".
bool isOfAccuracyTest(const Sentence& sentence, std::size_t index) {
  const Tokens clause = sentence.clause(index);
  const Vocabulary& vocabulary = sentence.reading().vocabulary();
  // "Now uses" opens a clause of its own, whose subject stands before it.
  const auto start = static_cast<std::size_t>(clause.data() - sentence.tokens().data());
  const Token* first = start > 0 && clause.front().cue == Cue::Current
                           ? sentence.clause(start - 1).data()
                           : clause.data();
  return listedAmong(vocabulary, Tokens(first, &sentence.at(index)), "yardstick") ||
         listedAmong(vocabulary, clause, "comparing");
}

/// Returns whether the dtype is one of the computation's, and so not one of the interface's.
bool claimPrecision(const Sentence& sentence, std::size_t index) {
  const std::string& dtype = sentence.at(index).value;
  const bool onArrow = sentence.at(index - 1).is("→");
  if (nearby(sentence, index, Cue::Back, false) != nullptr ||
      (onArrow && nearby(sentence, index, Cue::Compute, true) == nullptr)) {
    return true;
  }
  const bool cast = isCastTarget(sentence, index) || (onArrow && isDtypeAt(sentence, index - 2));
  const Token* compute = nearby(sentence, index, Cue::Compute, true);
  compute = compute != nullptr ? compute : nearby(sentence, index, Cue::Compute, false);
  // "The sums are fp32", and "accumulated results are kept in L0C as fp32".
  const Tokens clause = sentence.clause(index);
  const bool isEquated = sentence.at(sentence.before(index)).cue == Cue::Copula;
  const auto word = std::find_if(clause.begin(), clause.end(), [&](const Token& t) {
    return t.cue == Cue::Compute &&
           (isEquated || (t.value == "accumulator" && valuesOf(clause, Cue::Dtype).size() == 1));
  });
  if (word != clause.end() && (compute == nullptr || !isEquated)) {
    compute = &*word;
  }
  const bool listed = sentence.listEnd(index) > index + 1;
  if (!cast && !sentence.about(Topic::Precision) && (compute == nullptr || listed)) {
    return false;
  }
  std::vector<std::string> sources =
      cast ? castSources(sentence, index) : sentence.frame().scope.dtypes;
  const bool narrows = std::any_of(sources.begin(), sources.end(), [&](const std::string& source) {
    return cast && bitsOf(source) > bitsOf(dtype);
  });
  if (narrows || listed || sentence.frame().apiLayer || isOfAccuracyTest(sentence, index) ||
      (cast && bitsOf(dtype) < 32 && sources.empty())) {
    return true;
  }
  const bool firm = (bitsOf(dtype) >= 32 || sentence.about(Topic::Precision)) &&
                    !isOneOption(sentence, index, compute) &&
                    (compute != nullptr ? !compute->weak || cast
                                        : !sources.empty() || sentence.about(Topic::Precision));
  sources.resize(std::max<std::size_t>(sources.size(), 1));
  for (const std::string& source : sources) {
    graph::Claim& claim = sentence.claim("compute-precision", dtype, index, firm);
    claim.owner = compute != nullptr && compute->value == "accumulator" ? compute->value
                                                                        : sentence.frame().owner;
    claim.detail = graph::Conversion{source, dtype};
    claim.closed = hasCue(clause, Cue::Only) || (compute != nullptr && compute->value == "all");
    // A note on accuracy describes the kernel if it names the input and its cast, or is labelled
    // so.
    const bool isLabelled = sentence.about(Topic::Precision) && !sentence.label().empty();
    if (firm && ((cast && !source.empty() && compute != nullptr) || isLabelled) &&
        sentence.frame().margin && !sentence.frame().tentative &&
        sentence.mood(index) == Mood::Affirmed) {
      claim.tentative = false;
    }
  }
  return true;
}

/// "累加在 fp32 下进行" reads like a case of the input, and is none.
bool isPlaceOfComputing(const Sentence& sentence, std::size_t index) {
  return sentence.mood(index) == Mood::Condition && sentence.at(index - 2).cue == Cue::Compute &&
         sentence.affirms(index - 2) && sentence.at(index + 2).cue == Cue::Use &&
         sentence.reading().vocabulary().lists("locative", sentence.at(index - 1).text);
}

/// Of the list that ends before `end`. In "in fp32, computed and cast back" it is no source.
bool isSourceOfCast(const Sentence& sentence, std::size_t end) {
  const Token* convert = nearby(sentence, end - 1, Cue::Convert, true);
  const Token* compute = nearby(sentence, end - 1, Cue::Compute, true);
  return (sentence.at(end).is("→") && sentence.at(end + 1).cue != Cue::Compute) ||
         (convert != nullptr && (compute == nullptr || convert < compute));
}

/// The one matrix that a clause names before a layout: "A 矩阵为 ND", "B is stored as NZ".
std::string matrixBefore(const Sentence& sentence, std::size_t index) {
  std::vector<std::string> matrices;
  const Token* first = sentence.clause(index).data();
  for (const Token* token = first; token < &sentence.at(index); ++token) {
    const auto isMatrix = [&](const Token& word) {
      return sentence.reading().vocabulary().lists("matrix", word.text);
    };
    if (token->isAny({"A", "B", "C"}) &&
        (isMatrix(token[1]) ||
         (token > first ? isMatrix(token[-1]) : token[1].cue == Cue::Copula))) {
      matrices.push_back(token->text);
    }
  }
  return matrices.size() == 1 ? matrices.front() : std::string();
}

/// The parameter that a list is said of: "x (fp16)", "x and y are fp16", or the row's.
std::string ownerOfList(const Sentence& sentence, std::size_t begin, std::size_t end) {
  const auto& parameters = sentence.reading().parameters;
  const bool listsThem = sentence.frame().topics.hasAny({Topic::Inputs, Topic::Outputs});
  for (std::size_t at = begin - 1; at < begin; --at) {
    const Token& token = sentence.at(at);
    if (parameters.contains(token.text) && (token.cue == Cue::None || token.code != 0)) {
      return token.text;
    }
    const bool joins = token.isAny({"(", "=", ":"}) ||
                       token.isAny({Cue::Filler, Cue::Copula, Cue::Support, Cue::Only,
                                    Cue::DtypeWord, Cue::And, Cue::Negation, Cue::Use});
    if (!joins && !listsThem) {
      break;
    }
  }
  if (sentence.at(end).code != 0 && parameters.contains(sentence.at(end).text)) {
    return sentence.at(end).text;
  }
  const std::string& owner = sentence.frame().owner;
  return parameters.contains(owner) ? owner : std::string();
}

void claimList(const Sentence& sentence, std::size_t begin, std::size_t end,
               std::string_view rule) {
  const Cue cue = sentence.at(begin).cue;
  const Tokens clause = sentence.clause(begin);
  std::string owner = ownerOfList(sentence, begin, end);
  if (owner.empty() && cue == Cue::Layout && !hasCue(sentence.tokens(), Cue::Tier) &&
      !hasCue(sentence.tokens(), Cue::Convert)) {
    owner = matrixBefore(sentence, begin);
  }
  const bool alone = sentence.size() <= end - begin + sentence.label().size() + 3;
  const bool topical = sentence.about(cue == Cue::Dtype ? Topic::Dtypes : Topic::Formats);
  const bool supported = hasCue(clause, Cue::Support) || sentence.denies(begin);
  const bool interface =
      !owner.empty() || sentence.frame().topics.hasAny({Topic::Inputs, Topic::Outputs});
  const bool named = hasCue(clause, Cue::DtypeWord) || hasCue(clause, Cue::Direction);
  // "Cast supports half" is said of the API, and "`mask` supports bool" of one tensor.
  const bool ofOther =
      owner.empty() && std::any_of(clause.data(), &sentence.at(begin), [](const Token& t) {
        return t.isName() && t.cue == Cue::None &&
               (t.code != 0 || partsOfName(t.text).size() > 1 ||
                !catalog::apisNamed(t.text).empty());
      });
  // In the row of a tier on the chip, a layout is not that of the tensor in GM.
  const bool onChip =
      cue == Cue::Layout && sentence.frame().form == graph::Form::Table &&
      catalog::parseTier(sentence.frame().owner).value_or(catalog::Tier::GM) != catalog::Tier::GM;
  const bool firm = !ofOther && !onChip &&
                    !(sentence.denies(begin) && sentence.about(Topic::Scenarios)) &&
                    sentence.frame().scope.when.empty() &&
                    ((topical && (alone || named)) || supported ||
                     (interface && (named || alone || !owner.empty())));
  if (!firm && cue == Cue::Dtype && !(named || topical || interface)) {
    return;
  }
  // "Input x: int32" declares the parameter, as a row of a table does.
  const bool declares = cue == Cue::Dtype && !owner.empty() && sentence.label().size() == 2 &&
                        sentence.at(0).cue == Cue::Direction && begin == 3;
  const bool closed =
      firm && !sentence.denies(begin) && !hasCue(sentence.tokens(), Cue::Open) &&
      (topical || declares || hasCue(clause, Cue::Only) || (end - begin > 1 && cue == Cue::Dtype));
  const std::uint32_t group =
      topical && owner.empty() ? sentence.frame().group : sentence.reading().newGroup();
  const SourceRange list =
      sentence.reading().range(spanOf(sentence.tokens().subspan(begin, end - begin)));
  for (std::size_t index = begin; index < end; ++index) {
    if (sentence.at(index).cue == cue) {
      graph::Claim& claim = sentence.claim(rule, sentence.at(index).value, index,
                                           firm && (cue == Cue::Dtype || !sentence.at(index).weak));
      claim.owner = owner;
      claim.group = group;
      claim.closed = closed;
      claim.valueRange = list;
    }
  }
}

/// "fp32 to bf16 uses CAST_RINT": the pair is the last two dtypes before the mode, or after it.
void claimRoundMode(const Sentence& sentence, std::size_t index) {
  std::vector<std::string> pair;
  for (std::size_t at = 0; at < sentence.size() && (at < index || pair.size() < 2); ++at) {
    if (sentence.at(at).cue == Cue::RoundMode && at < index) {
      pair.clear();
    } else if (sentence.at(at).cue == Cue::Dtype && sentence.mood(at) != Mood::Condition) {
      pair.push_back(sentence.at(at).value);
    }
  }
  graph::Conversion conversion;
  if (pair.size() == 2) {
    conversion = {pair[0], pair[1]};
  } else if (pair.size() == 1 &&
             (hasCue(sentence.tokens(), Cue::Back) ||
              (bitsOf(pair[0]) == 16 && sentence.at(index).value != "CAST_NONE"))) {
    conversion.to = pair[0];
  }
  sentence.claim("round-mode", sentence.at(index).value, index, !sentence.at(index).weak).detail =
      conversion;
}

}  // namespace

void claimDtypes(const Sentence& sentence) {
  for (std::size_t index = 0; index < sentence.size(); ++index) {
    const Token& token = sentence.at(index);
    const bool stated = sentence.affirms(index) || sentence.denies(index);
    if (token.cue == Cue::RoundMode && stated) {
      claimRoundMode(sentence, index);
    } else if (token.cue == Cue::Layout && stated) {
      const std::size_t end = sentence.listEnd(index);
      if (!sentence.at(index - 1).is("→") && !sentence.at(end).is("→")) {
        claimList(sentence, index, end, "data-layout");
      }
      index = end - 1;
    } else if (isDtypeAt(sentence, index) && isPlaceOfComputing(sentence, index)) {
      graph::Claim& claim = sentence.claim("compute-precision", token.value, index);
      claim.scope.dtypes.clear();
      claim.owner = sentence.at(index - 2).value == "accumulator" ? "accumulator" : "";
    } else if (isDtypeAt(sentence, index) && stated) {
      const std::size_t end = sentence.listEnd(index);
      if (!isSourceOfCast(sentence, end) &&
          (sentence.denies(index) || !claimPrecision(sentence, index))) {
        claimList(sentence, index, end, "dtype-branch");
      }
      index = end - 1;
    }
  }
}

}  // namespace ascdrift::design
