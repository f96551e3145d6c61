#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "ascdrift/support/strings.h"
#include "design/prose/facts.h"
#include "design/prose/phrases.h"
#include "design/text/spelling.h"

namespace ascdrift::design {
namespace {

graph::Claim& claimTrait(const Sentence& sentence, std::string_view rule, std::string_view subject,
                         std::size_t index, bool firm = true) {
  graph::Claim& claim = sentence.claim(rule, subject, index, firm);
  claim.owner = "trait";
  return claim;
}

ListedPhrase phraseAt(const Sentence& sentence, std::size_t index, std::string_view list) {
  return listedAt(sentence.reading().vocabulary(), sentence.tokens(), index, list);
}

bool says(const Sentence& sentence, Tokens tokens, std::string_view list) {
  return static_cast<bool>(listedAmong(sentence.reading().vocabulary(), tokens, list));
}

/// The dtypes that are the subject of the word at `index`; none if they are the target of a cast.
std::vector<std::size_t> dtypesBefore(const Sentence& sentence, std::size_t index) {
  std::vector<std::size_t> dtypes;
  for (std::size_t at = index - 1; at < index; --at) {
    const Token& token = sentence.at(at);
    if (token.cue == Cue::Dtype) {
      dtypes.push_back(at);
    } else if (token.isAny({Cue::Convert, Cue::To, Cue::Back}) || token.is("→")) {
      return {};
    } else if (token.isAny({",", ":"}) ? !dtypes.empty()
                                       : !token.isAny({"/", "、"}) &&
                                             !token.isAny({Cue::Filler, Cue::DtypeWord, Cue::And,
                                                           Cue::Direction, Cue::Copula}) &&
                                             (token.cue != Cue::Compute || at + 1 != index)) {
      break;
    }
  }
  return dtypes;
}

/// "float16 is computed directly", "直接使用 float16 计算".
void claimDirectComputing(const Sentence& sentence, std::size_t index) {
  constexpr std::size_t kReach = 5;
  bool computes = sentence.at(index - 1).cue == Cue::Compute;
  std::vector<std::size_t> dtypes;
  for (std::size_t at = index + 1; at <= index + kReach; ++at) {
    const Token& token = sentence.at(at);
    computes = computes || token.cue == Cue::Compute || token.value == "vector";
    if (token.cue == Cue::Dtype) {
      dtypes.push_back(at);
    } else if (!token.isAny({Cue::Use, Cue::Filler, Cue::Case}) && !token.isAny({"in", "以"})) {
      break;
    }
  }
  for (const std::size_t at : dtypes.empty() ? dtypesBefore(sentence, index) : dtypes) {
    const std::string& dtype = sentence.at(at).value;
    if (computes && (dtype == "float16" || dtype == "bfloat16")) {
      graph::Claim& claim = claimTrait(sentence, "compute-precision", dtype, at);
      claim.detail = graph::Conversion{dtype, dtype};
      claim.scope.dtypes = {dtype};
    }
  }
}

/// "int8 → float16 → float32" reaches its third dtype by way of the second.
void claimCastChain(const Sentence& sentence, std::size_t index) {
  const auto follows = [&](std::size_t at) {
    return sentence.at(at + 1).is("→") && sentence.at(at + 2).cue == Cue::Dtype;
  };
  if (!follows(index)) {
    return;
  }
  // A table may give the first of them in a column of its own.
  const std::vector<std::string>& given = sentence.frame().scope.dtypes;
  const bool opens = sentence.at(index - 1).is("→");
  const std::size_t middle = opens ? index : index + 2;
  if (opens ? sentence.at(index - 2).cue == Cue::Dtype || given.size() != 1 : !follows(middle)) {
    return;
  }
  const std::string& source = opens ? given.front() : sentence.at(index).value;
  const std::string& step = sentence.at(middle).value;
  if (source != step && source != sentence.at(middle + 2).value) {
    graph::Claim& claim = claimTrait(sentence, "compute-precision", step, middle);
    claim.detail = graph::Conversion{source, step};
    claim.scope.dtypes = {source};
  }
}

/// "6 tiling keys", "3 个 TQue", "supports 9 data types".
void claimCount(const Sentence& sentence, std::size_t index) {
  const auto count = parseInteger(sentence.at(index).text);
  const std::size_t noun = index + 1 + phraseAt(sentence, index + 1, "count-word").length;
  const Token& counted = sentence.at(noun);
  const Token& before = sentence.at(index - 1);
  const bool ofDtypes = before.cue == Cue::Support && phraseAt(sentence, noun, "counted-dtypes");
  const bool ofBuffers = counted.isAny({"TQue", "TBuf", "TQues", "TBufs"});
  if (count.value_or(0) < 2 || (!ofDtypes && !ofBuffers && counted.cue != Cue::Key) ||
      (sentence.chinese() && noun == index + 1) || before.isAny({"第", "每", "=", "/", "-", "~"}) ||
      before.cue == Cue::Approximate) {
    return;
  }
  const Tokens clause = sentence.clause(index);
  const bool isOfAPart = std::any_of(clause.data(), &sentence.at(index), [](const Token& token) {
    return token.isAny({Cue::Dtype, Cue::Chip, Cue::Direction, Cue::Case}) ||
           (token.isName() && token.code != 0);
  });
  const auto isWhole = [&](const Token& token) {
    return token.cue == Cue::Total || sentence.reading().vocabulary().lists("whole", token.text);
  };
  const bool isOfAll = std::ranges::any_of(clause, isWhole) ||
                       listedAt(sentence.reading().vocabulary(), clause, 0, "whole");
  graph::Claim& claim = ofDtypes ? claimTrait(sentence, "dtype-branch", "dtypes", index)
                        : ofBuffers
                            ? claimTrait(sentence, "buffer-plan", counted.text.substr(0, 4), index)
                            : claimTrait(sentence, "tiling-key", "keys", index);
  claim.value = expr::integer(*count);
  claim.closed = !isOfAPart && (ofDtypes || isOfAll);
}

/// What the core count or the tile is worked out from.
void claimDependence(const Sentence& sentence, std::size_t index, std::size_t length) {
  const Vocabulary& vocabulary = sentence.reading().vocabulary();
  const Tokens clause = sentence.clause(index);
  const Tokens rest(&sentence.at(index), clause.data() + clause.size());
  const std::size_t source = sentence.after(index + length - 1);
  if (sentence.at(source).value == "UB" && phraseAt(sentence, source + 1, "capacity") &&
      says(sentence, sentence.tokens(), "tile-word") &&
      says(sentence, sentence.tokens(), "adjusting")) {
    claimTrait(sentence, "tiling-formula", "tile", source);
  }
  // The core count may itself be one of the things that something else depends on.
  const std::size_t verb = listedBefore(vocabulary, sentence.tokens(), index, "adjusting").length;
  const std::size_t subject =
      sentence.at(index - verb - 1).cue == Cue::Copula ? index - verb - 1 : index - verb;
  bool isOfCores =
      static_cast<bool>(listedBefore(vocabulary, sentence.tokens(), subject, "core-count"));
  for (std::size_t at = 1; at < rest.size(); ++at) {
    isOfCores = isOfCores || (listedAt(vocabulary, rest, at, "core-count") &&
                              listedBefore(vocabulary, rest, at, "adjusting"));
  }
  if (isOfCores && says(sentence, rest, "input-size")) {
    claimTrait(sentence, "tiling-formula", "blockDim", index);
  }
}

/// A sentence that opens with a name may tell of an algorithm that the code does not use.
void claimAtomicAdd(const Sentence& sentence, std::size_t index) {
  const Tokens clause = sentence.clause(index);
  const Token& first = sentence.at(0);
  const bool opensWithName = first.isName() && first.cue == Cue::None &&
                             (sentence.chinese() || isUpperCaseName(first.text));
  claimTrait(sentence, "api-mapping", "AtomicAdd", index,
             hasCue(clause, Cue::Use) && !hasCue(clause, Cue::Or) && !opensWithName &&
                 !sentence.about(Topic::Math));
}

/// Said of anything but the whole code, "on one core" tells how a task or a phase is placed.
void claimOneCore(const Sentence& sentence, std::size_t index) {
  constexpr std::size_t kLongestLead = 2;
  const Tokens lead = sentence.tokens().first(index);
  const bool isOfWhole = says(sentence, lead, "whole-code") ||
                         (sentence.label().empty() && index <= kLongestLead && sentence.chinese());
  if (!says(sentence, sentence.tokens(), "each")) {
    claimTrait(sentence, "tiling-formula", "one-core", index, isOfWhole);
  }
}

/// "No tiling key is needed". With more words, it may be one distinction that needs none.
void claimNoKeys(const Sentence& sentence, std::size_t index) {
  const Tokens clause = sentence.clause(index);
  bool isBare = clause.data() == sentence.tokens().data() && hasCue(clause, Cue::Negation);
  for (std::size_t at = 0; isBare && at < clause.size();) {
    const Token& token = clause[at];
    const std::size_t listed = std::max(phraseAt(sentence, at, "whole-code").length,
                                        phraseAt(sentence, at, "needing").length);
    isBare = listed > 0 || (token.kind == TokenKind::Symbol && !token.is("?")) ||
             token.isAny({Cue::Key, Cue::Negation, Cue::Use, Cue::Filler, Cue::Copula});
    at += std::max<std::size_t>(listed, 1);
  }
  const graph::Scope& scope = sentence.frame().scope;
  if (isBare && scope.dtypes.empty() && scope.chips.empty() && scope.keys.empty()) {
    graph::Claim& claim = claimTrait(sentence, "tiling-key", "no-keys", index);
    claim.negated = false;
    claim.value = expr::integer(1);
    claim.closed = true;
  }
}

}  // namespace

void claimTraits(const Sentence& sentence) {
  for (std::size_t index = 0; index < sentence.size(); ++index) {
    const Token& token = sentence.at(index);
    if (token.cue == Cue::Key && sentence.mood(index) != Mood::Condition) {
      claimNoKeys(sentence, index);
    }
    if (!sentence.affirms(index) || token.math) {
      continue;
    }
    if (token.cue == Cue::Dtype) {
      claimCastChain(sentence, index);
    } else if (token.kind == TokenKind::Number) {
      claimCount(sentence, index);
    } else if (token.code != 0) {
      continue;
    } else if (sentence.reading().vocabulary().lists("directly", token.text)) {
      claimDirectComputing(sentence, index);
    } else if (const ListedPhrase depending = phraseAt(sentence, index, "depending")) {
      claimDependence(sentence, index, depending.length);
    } else if (phraseAt(sentence, index, "atomic-add")) {
      claimAtomicAdd(sentence, index);
    } else if (phraseAt(sentence, index, "one-core")) {
      claimOneCore(sentence, index);
    } else if (phraseAt(sentence, index, "in-turn") &&
               says(sentence, sentence.tokens(), "core-word")) {
      claimTrait(sentence, "tiling-formula", "round-robin", index,
                 !hasCue(sentence.clause(index), Cue::Or));
    }
  }
}

}  // namespace ascdrift::design
