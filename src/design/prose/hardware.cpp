#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "ascdrift/catalog/apis.h"
#include "ascdrift/support/strings.h"
#include "design/prose/buffers.h"
#include "design/prose/facts.h"

namespace ascdrift::design {
namespace {

constexpr std::size_t kRatioReach = 8;
constexpr std::size_t kShortSentence = 8;

/// Reads `(1, 2)` or "1:2" shortly after `index`.
void takeRatio(graph::KernelType& type, Tokens tokens, std::size_t index) {
  for (std::size_t at = index + 1; at < std::min(tokens.size(), index + kRatioReach); ++at) {
    const Token& second = tokenAt(tokens, at + 2);
    const bool inCall = tokenAt(tokens, at + 1).is(",") && at == index + 2;
    if (tokens[at].isAny({"0", "1"}) && (inCall || tokenAt(tokens, at + 1).is(":")) &&
        second.isAny({"0", "1", "2"})) {
      type.cubeCores = tokens[at].text[0] - '0';
      type.vectorCores = second.text[0] - '0';
      return;
    }
  }
}

/// Such words are also said of the chip, so they give a mixed kernel's ratio and not its type.
void claimRatio(const Sentence& sentence, std::size_t index, int vectorCores) {
  graph::Claim& claim = sentence.claim("kernel-type", "mix", index);
  claim.owner = "ratio";
  claim.detail = graph::KernelType{.kind = graph::CoreKind::Mix,
                                   .cubeCores = 1,
                                   .vectorCores = vectorCores,
                                   .range = claim.range};
}

/// The 2 of "two AIVs" and "2 个 AIV"; 0 if no small number stands before the unit.
int coresAt(const Sentence& sentence, std::size_t index) {
  const Vocabulary& vocabulary = sentence.reading().vocabulary();
  const bool classified = vocabulary.lists("classifier", sentence.at(index - 1).text);
  const std::string& number = sentence.at(index - (classified ? 2 : 1)).text;
  return static_cast<int>(parseInteger(vocabulary.listOf("number.", number)).value_or(0));
}

/// "One AIC and two AIVs", and "the cube and vector stages overlap".
void claimCooperation(const Sentence& sentence) {
  std::map<std::string, std::size_t> counted;
  std::optional<std::size_t> overlap;
  for (std::size_t index = 0; index < sentence.size(); ++index) {
    const Token& token = sentence.at(index);
    if (sentence.affirms(index) && token.cue == Cue::Unit && coresAt(sentence, index) > 0) {
      counted.emplace(token.value, index);
    } else if (sentence.affirms(index) && token.cue == Cue::Pipeline && token.value == "overlap") {
      overlap = index;
    }
  }
  if (counted.contains("cube") && counted.contains("vector") &&
      coresAt(sentence, counted["cube"]) == 1) {
    claimRatio(sentence, counted["cube"], coresAt(sentence, counted["vector"]));
  }
  const std::vector<std::string> units = valuesOf(sentence.tokens(), Cue::Unit);
  if (overlap && contains(units, "cube") && contains(units, "vector")) {
    sentence.claim("pipeline-mode", "cross-core", *overlap, false);
  }
}

/// One that names pure vector, pure cube and mixed kernels is about kernels at large.
bool surveysKernelTypes(const Sentence& sentence) {
  const std::vector<std::string> kinds = valuesOf(sentence.tokens(), Cue::KernelType);
  return contains(kinds, "vector") && contains(kinds, "cube");
}

void claimKernelType(const Sentence& sentence, std::size_t index) {
  const Token& token = sentence.at(index);
  if (token.value == "paired") {
    return claimRatio(sentence, index, 2);
  }
  const graph::KernelType type = kernelTypeAt(sentence.reading(), sentence.tokens(), index);
  if (token.value == "ratio" && type.cubeCores + type.vectorCores == 0) {
    return;
  }
  // "Without CV fusion overlap" denies the overlap.
  const bool qualifies = sentence.denies(index) && !sentence.chinese() &&
                         sentence.at(index + 1).isName() && sentence.at(index + 1).cue == Cue::None;
  // A way of programming is also named where a document tells what an API or a chip can do.
  const Tokens clause = sentence.clause(index);
  const bool inPassing = token.value == "simt" && token.code == 0 &&
                         sentence.size() > 2 * kShortSentence &&
                         !sentence.about(Topic::KernelType) && !hasCue(clause, Cue::Use) &&
                         !hasCue(clause, Cue::Copula) && !hasCue(clause, Cue::Current);
  // In a long sentence, "a cube kernel" may mean no more than one that uses the cube.
  const bool firm = (!token.weak || (token.value == "cube" && sentence.size() <= kShortSentence)) &&
                    sentence.mood(index) != Mood::Condition && !qualifies && !inPassing;
  if (!firm && token.value == "cube") {
    sentence.claim("hardware-unit", "cube", index, false);
  }
  const std::string subject = type.kind == graph::CoreKind::Mix ? "mix" : token.value;
  graph::Claim& claim = sentence.claim("kernel-type", subject, index, firm);
  claim.detail = type;
  // A declaration that is spelled out is this kernel's, even among its results.
  if (firm && !type.spelling.empty() && sentence.frame().margin &&
      sentence.mood(index) == Mood::Affirmed) {
    claim.tentative = false;
  }
}

/// Whether its subject is the kernel or the operator, as against one stage.
bool isOfWhole(const Sentence& sentence) {
  const Token& first = sentence.at(sentence.at(0).cue == Cue::Filler ? 1 : 0);
  const Vocabulary& vocabulary = sentence.reading().vocabulary();
  return vocabulary.lists("whole", first.text) ||
         vocabulary.lists("whole", first.text + sentence.at(1).text);
}

void claimUnit(const Sentence& sentence, std::size_t index) {
  const Token& token = sentence.at(index);
  const Tokens clause = sentence.clause(index);
  const std::vector<std::string> units = valuesOf(sentence.tokens(), Cue::Unit);
  const bool isOfKernel = sentence.about(Topic::KernelType) ||
                          (hasCue(clause, Cue::Only) && units.size() == 1 && isOfWhole(sentence));
  if (isOfKernel && token.value != "scalar" && sentence.affirms(index) &&
      sentence.size() - sentence.label().size() < 12 &&
      !hasCue(sentence.tokens(), Cue::KernelType)) {
    const std::string kind =
        contains(units, "cube") && contains(units, "vector") ? "mix" : token.value;
    if (token.value == units.front()) {
      graph::Claim& claim = sentence.claim("kernel-type", kind, index);
      claim.detail = graph::KernelType{.kind = coreKindOf(kind), .range = claim.range};
    }
    return;
  }
  const Token& before = sentence.at(sentence.before(index));
  const bool used = before.cue == Cue::Use || sentence.denies(index);
  // "Scalar" alone is more often a kind of value.
  if (token.weak && token.value == "scalar" && !used && !hasCue(sentence.tokens(), Cue::Loop)) {
    return;
  }
  const Vocabulary& vocabulary = sentence.reading().vocabulary();
  const bool placed = vocabulary.lists("locative", before.text) ||
                      vocabulary.lists("locative", sentence.at(index - 1).text);
  const bool firm =
      used || (!token.weak &&
               (placed || hasCue(clause, Cue::Use) || hasCue(clause, Cue::Compute) ||
                hasCue(clause, Cue::Support) || vocabulary.lists("vector-work", token.text)));
  sentence.claim("hardware-unit", token.value, index,
                 firm && !surveysKernelTypes(sentence) &&
                     !(sentence.denies(index) && token.value != "cube" &&
                       (token.value != "scalar" || (token.weak && before.cue != Cue::Loop))));
}

/// "L1 B" of "matrix B is double buffered in L1": the tiers on the chip, and the one matrix.
std::string bufferedPlace(const Sentence& sentence, std::size_t index) {
  const Tokens clause = sentence.clause(index);
  std::vector<std::string> matrices;
  for (std::size_t at = 0; at < clause.size(); ++at) {
    const auto isMatrix = [&](std::size_t beside) {
      return sentence.reading().vocabulary().lists("matrix", tokenAt(clause, beside).text);
    };
    if (clause[at].isAny({"A", "B"}) && (isMatrix(at - 1) || isMatrix(at + 1))) {
      matrices.push_back(clause[at].text);
    }
  }
  std::vector<std::string> words =
      valuesOf(matrices.size() == 1 ? sentence.tokens() : clause, Cue::Tier);
  std::erase_if(words, [](const std::string& tier) { return tier == "GM" || tier == "local"; });
  if (words.size() == 1 && words.front() == "L1" && matrices.size() == 1) {
    words.push_back(matrices.front());
  }
  return join(words, " ");
}

/// "Asynchronous" alone is as often said of the launch; beside a Matmul call it is the kernel's.
bool namesMatmulCall(Tokens clause) {
  return std::any_of(clause.begin(), clause.end(), [](const Token& token) {
    const auto apis =
        token.isName() ? catalog::apisNamed(token.text) : std::vector<const catalog::Api*>();
    return std::any_of(apis.begin(), apis.end(), [](const catalog::Api* api) {
      return api->dialect == catalog::Dialect::MatmulApi && api->effect == catalog::Effect::Matmul;
    });
  });
}

void claimPipeline(const Sentence& sentence, std::size_t index) {
  const Token& token = sentence.at(index);
  const bool ofMatmul = token.value == "async" && namesMatmulCall(sentence.clause(index));
  if (token.value == "overlap" || (token.value == "async" && token.weak && !ofMatmul)) {
    return;
  }
  const std::vector<std::string> modes = valuesOf(sentence.tokens(), Cue::Pipeline);
  const bool both = contains(modes, "double-buffer") && contains(modes, "single-buffer");
  graph::Claim& claim =
      sentence.claim("pipeline-mode", token.value, index, (!token.weak || ofMatmul) && !both);
  const std::string& owner = sentence.frame().owner;
  claim.owner = isBufferName(sentence.reading().vocabulary(), owner) ? owner : std::string();
  if (claim.owner.empty() && token.value == "double-buffer") {
    claim.owner = bufferedPlace(sentence, index);
  }
}

}  // namespace

graph::CoreKind coreKindOf(std::string_view name) {
  if (name == "vector" || name == "cube") {
    return name == "vector" ? graph::CoreKind::Vector : graph::CoreKind::Cube;
  }
  return name == "mix" || name == "ratio" ? graph::CoreKind::Mix : graph::CoreKind::Undeclared;
}

graph::KernelType kernelTypeAt(const Reading& reading, Tokens tokens, std::size_t index) {
  const Token& token = tokens[index];
  graph::KernelType type{.kind = coreKindOf(token.value), .range = reading.range(token.span)};
  if (token.text.starts_with("__") || token.text.starts_with("KERNEL_TYPE_")) {
    type.spelling = token.text;
  }
  if (type.kind != graph::CoreKind::Mix) {
    return type;
  }
  // MIX_AIC_1_2 counts cube cores first, and MIX_AIV_1_0 vector cores.
  const std::string upper = toUpper(token.text);
  if (const std::size_t at = upper.find("MIX_AI");
      at != std::string::npos && upper.size() == at + 11) {
    const bool cubeFirst = upper[at + 6] == 'C';
    type.cubeCores = upper[cubeFirst ? at + 8 : at + 10] - '0';
    type.vectorCores = upper[cubeFirst ? at + 10 : at + 8] - '0';
  } else {
    takeRatio(type, tokens, index);
  }
  return type;
}

void claimHardware(const Sentence& sentence) {
  claimCooperation(sentence);
  std::set<std::pair<Cue, std::string>> seen;
  for (std::size_t index = 0; index < sentence.size(); ++index) {
    const Token& token = sentence.at(index);
    const bool stated = sentence.affirms(index) ||
                        (sentence.denies(index) && token.cue != Cue::Split) ||
                        (sentence.mood(index) == Mood::Condition && token.cue == Cue::KernelType);
    if (!stated || !token.isAny({Cue::KernelType, Cue::Unit, Cue::Pipeline, Cue::Split}) ||
        !seen.emplace(token.cue, token.value + (token.weak ? "?" : "")).second) {
      continue;
    }
    if (token.cue == Cue::KernelType) {
      claimKernelType(sentence, index);
    } else if (token.cue == Cue::Unit) {
      claimUnit(sentence, index);
    } else if (token.cue == Cue::Pipeline) {
      claimPipeline(sentence, index);
    } else {
      sentence.claim("fake-tiling", token.value, index, !token.weak);
    }
  }
}

}  // namespace ascdrift::design
