#include <algorithm>
#include <set>
#include <string>

#include "ascdrift/catalog/apis.h"
#include "ascdrift/support/strings.h"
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

void claimKernelType(const Sentence& sentence, std::size_t index) {
  const Token& token = sentence.at(index);
  const graph::KernelType type = kernelTypeAt(sentence.reading(), sentence.tokens(), index);
  if (token.value != "ratio" || type.cubeCores + type.vectorCores > 0) {
    // In a long sentence, "a cube kernel" may mean no more than one that uses the cube.
    const bool firm =
        (!token.weak || (token.value == "cube" && sentence.size() <= kShortSentence)) &&
        sentence.mood(index) != Mood::Condition;
    const std::string subject = type.kind == graph::CoreKind::Mix ? "mix" : token.value;
    sentence.claim("kernel-type", subject, index, firm).detail = type;
  }
}

void claimUnit(const Sentence& sentence, std::size_t index) {
  const Token& token = sentence.at(index);
  const Tokens clause = sentence.clause(index);
  const std::vector<std::string> units = valuesOf(sentence.tokens(), Cue::Unit);
  if (sentence.about(Topic::KernelType) && token.value != "scalar" && sentence.affirms(index) &&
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
  const bool used = sentence.at(sentence.before(index)).cue == Cue::Use || sentence.denies(index);
  if (!token.weak || used || token.value != "scalar") {
    const bool firm =
        used || (!token.weak && (hasCue(clause, Cue::Use) || hasCue(clause, Cue::Compute) ||
                                 hasCue(clause, Cue::Support)));
    sentence.claim("hardware-unit", token.value, index,
                   firm && !(sentence.denies(index) && token.value != "cube"));
  }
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
  if (token.value == "async" && token.weak && !ofMatmul) {
    return;
  }
  const std::vector<std::string> modes = valuesOf(sentence.tokens(), Cue::Pipeline);
  const bool both = contains(modes, "double-buffer") && contains(modes, "single-buffer");
  graph::Claim& claim =
      sentence.claim("pipeline-mode", token.value, index, (!token.weak || ofMatmul) && !both);
  const std::string& owner = sentence.frame().owner;
  claim.owner = isBufferName(sentence.reading().vocabulary(), owner) ? owner : std::string();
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
