#include <algorithm>
#include <cmath>
#include <set>

#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/interface/agreement.h"
#include "diff/interface/api_layer.h"
#include "diff/interface/declared.h"
#include "diff/interface/kernel_parameters.h"
#include "diff/interface/pairing.h"
#include "diff/interface/unlisted.h"
#include "diff/mending/rows.h"
#include "diff/names.h"
#include "diff/values/words.h"

namespace ascdrift::diff::registration {
namespace {

using graph::Claim;
using graph::Direction;
using graph::Parameter;
using interface::ApiLayer;
using interface::describedParameter;
using interface::Pairing;
using result::FindingKind;

/// 1e-5 and 0.00001f do not differ, and neither does what is not known.
bool defaultsDiffer(const graph::Term& left, const graph::Term& right) {
  if (left.isWord() && right.isWord()) {
    return !equalsIgnoringCase(left.name(), right.name());
  }
  if (!left.asReal() || !right.asReal()) {
    return false;
  }
  constexpr double kFloatPrecision = 1e-5;
  return std::abs(*left.asReal() - *right.asReal()) >
         kFloatPrecision * std::max(std::abs(*left.asReal()), std::abs(*right.asReal()));
}

std::string spellDefault(const graph::Term& value, const Parameter& declared) {
  if (value.isWord()) {
    return value.name();
  }
  if (declared.attributeType == "Bool") {
    return value.isTrue() ? "true" : "false";
  }
  return expr::toString(value);
}

/// Such a tensor is an input and an output, whichever of them is registered.
bool isUpdatedInPlace(const Context& context, const Claim& claim, const Parameter& declared) {
  const auto isOtherRow = [&](const Claim* other) {
    return other->subject == claim.subject && other->range.file == claim.range.file &&
           describedParameter(*other).direction == declared.direction;
  };
  return interface::isTensor(declared) &&
         (values::quotesListedWord(claim.quote, "quote.in-place") ||
          std::ranges::any_of(context.claims("registration"), isOtherRow));
}

/// "bool" for `BOOL`, "int" for `ListInt`; empty if the words give none of the four, or several.
std::string kindOfAttribute(const std::string& type) {
  std::vector<std::string> kinds;
  for (const char* kind : {"bool", "int", "float", "string"}) {
    if (values::quotesListedWord(type, std::string("attribute.") + kind)) {
      kinds.emplace_back(kind);
    }
  }
  return kinds.size() == 1 ? kinds.front() : "";
}

bool typesDiffer(const Parameter& described, const Parameter& declared) {
  const std::string documented = kindOfAttribute(described.attributeType);
  const std::string registered = kindOfAttribute(declared.attributeType);
  return !documented.empty() && !registered.empty() && documented != registered;
}

/// The parameter of that very name in the prototype or a binary configuration, or null.
const Parameter* declaredElsewhere(const Context& context, const graph::Interface& declared,
                                   const std::string& name) {
  for (const graph::Interface& other : context.code().interfaces) {
    const auto found = std::ranges::find(other.parameters, name, &Parameter::name);
    if (other.source != declared.source && other.name == declared.name &&
        found != other.parameters.end()) {
      return &*found;
    }
  }
  return nullptr;
}

/// Documents often call every argument an input. One that has attributes too tells them apart.
bool directionsDiffer(Context& context, const Claim& claim, const Parameter& declared,
                      const Pairing& pairing) {
  const Parameter& described = describedParameter(claim);
  if (!interface::isTensor(described) || described.direction == declared.direction) {
    return false;
  }
  const auto isAttributeRow = [&](const Claim* other) {
    return other->group == claim.group &&
           describedParameter(*other).direction == Direction::Attribute &&
           values::quotesListedWord(other->quote, "quote.attribute");
  };
  return interface::isTensor(declared) ||
         (claim.form == graph::Form::Table && pairing.documents().contains(claim.range.file) &&
          !pairing.isSpeltAsApi(claim) &&
          !interface::hasRowsOfApi(context.shared<ApiLayer>(),
                                   pairing.documents().at(claim.range.file)) &&
          std::ranges::any_of(pairing.documents().at(claim.range.file).claims, isAttributeRow));
}

void checkDeclaration(Context& context, const Claim& claim, const Parameter& declared,
                      const Pairing& pairing) {
  const Parameter& described = describedParameter(claim);
  // An API layer may convert an attribute, or make up a tensor that the caller leaves out.
  const bool reachesOpDefAsItIs = !context.shared<ApiLayer>().exists();
  const Parameter* other = declaredElsewhere(context, *pairing.declared(), declared.name);
  if (directionsDiffer(context, claim, declared, pairing)) {
    if (isUpdatedInPlace(context, claim, declared)) {
      return context.dismiss(claim);
    }
    context.report({.message = "direction",
                    .claim = &claim,
                    .expected = interface::nameOf(described.direction).en,
                    .actual = interface::nameOf(declared.direction).en,
                    .code = declared.range,
                    .phrases = {{"expected", interface::nameOf(described.direction)},
                                {"actual", interface::nameOf(declared.direction)}},
                    .cause = interface::nameOf(described.direction).en + " for " +
                             interface::nameOf(declared.direction).en});
  } else if (defaultsDiffer(described.defaultValue, declared.defaultValue)) {
    context.report({.message = "default",
                    .claim = &claim,
                    .expected = spellDefault(described.defaultValue, declared),
                    .actual = spellDefault(declared.defaultValue, declared),
                    .code = declared.range});
  } else if (typesDiffer(described, declared)) {
    const bool isFirm = reachesOpDefAsItIs || (other != nullptr && typesDiffer(*other, declared));
    context.report({.message = isFirm ? "attribute-type" : "converted-attribute",
                    .claim = &claim,
                    .expected = described.attributeType,
                    .actual = declared.attributeType,
                    .code = declared.range});
  } else if (described.presence == graph::Presence::Optional &&
             declared.presence == graph::Presence::Required && interface::isTensor(declared)) {
    const bool isFirm =
        declared.direction == Direction::Input &&
        (reachesOpDefAsItIs || (other != nullptr && other->presence == described.presence));
    context.report({.message = isFirm ? "required" : "perhaps-required",
                    .claim = &claim,
                    .expected = "optional",
                    .actual = "required",
                    .code = declared.range,
                    .cause = "required-parameter"});
  } else {
    context.confirm(claim, declared.range);
  }
}

/// The toolkit calls a lone output `out`; an API layer has PyTorch's names, such as `self`.
bool isUsualNameOfApi(Context& context, const Claim& claim, const Pairing& pairing) {
  if (context.shared<ApiLayer>().exists() &&
      (values::isListedName(claim.subject, "api-parameter") ||
       claim.subject.ends_with("Optional"))) {
    return true;
  }
  return claim.subject == "out" &&
         std::ranges::count(pairing.parameters(), Direction::Output, &Parameter::direction) == 1;
}

/// The API layer has the name, and either the OpDef has nothing in its place, or other names of the
/// document are that layer's too.
bool isOwnNameOfApi(Context& context, const Claim& claim, const Pairing& pairing) {
  const auto document = pairing.documents().find(claim.range.file);
  if (document == pairing.documents().end() || !context.shared<ApiLayer>().mayTake(claim.subject)) {
    return false;
  }
  return (context.shared<ApiLayer>().exists() &&
          pairing.counterpartOf(claim, claim.subject).name.empty()) ||
         std::ranges::any_of(document->second.namesOfApi,
                             [&](const std::string& name) { return name != claim.subject; });
}

/// Whether the tiling fetches more attributes, or more tensors, than are registered.
bool isFetchedByTiling(const Context& context, const Claim& claim, const Pairing& pairing) {
  const Parameter& described = describedParameter(claim);
  const bool isScalar = described.direction != Direction::Output && described.formats.empty();
  // An OpDef that only adds a config to one of the toolkit's leaves the attributes to that one.
  if (pairing.isSpeltAsApi(claim) &&
      std::ranges::count(pairing.parameters(), Direction::Attribute, &Parameter::direction) == 0) {
    return false;
  }
  const auto fetches = [&](const graph::Term& term) {
    return std::ranges::any_of(expr::symbolsOf(term), [&](const graph::Term& symbol) {
      const bool fits = symbol.isSymbol(expr::SymbolKind::Attribute)
                            ? isScalar || described.direction == Direction::Attribute
                            : described.direction != Direction::Attribute;
      return fits && interface::isOfUnregistered(*pairing.declared(), symbol);
    });
  };
  return std::ranges::any_of(context.code().tilings, [&](const graph::Tiling& tiling) {
    return std::ranges::any_of(tiling.results, fetches, &graph::Definition::value) ||
           std::ranges::any_of(tiling.branches, fetches, &graph::HostBranch::condition);
  });
}

/// Its words in the singular and in no order, without those that only give its direction.
std::multiset<std::string> gistOf(const std::string& name) {
  std::multiset<std::string> gist;
  for (std::string word : wordsOf(name)) {
    // What is left of "boxes" and "box", or of "axes" and "axis".
    word.resize(std::max<std::size_t>(word.find_last_not_of("sei") + 1, 1));
    if (word != "out" && word != "optional") {
      gist.insert(std::move(word));
    }
  }
  return gist;
}

/// No reader takes `output` and `y`, or `offsets` and `offset`, for two parameters; nor `z` and
/// `y`, where all other names agree.
bool isHarmlessAlias(const Claim& claim, const std::string& declared, const Pairing& pairing) {
  const auto document = pairing.documents().find(claim.range.file);
  const bool isLetterForOutput = claim.subject.size() == 1 && declared.size() == 1 &&
                                 describedParameter(claim).direction == Direction::Output &&
                                 document != pairing.documents().end() &&
                                 document->second.foreignNames == 1;
  return isLetterForOutput || values::isListedName(claim.subject, "parameter-role") ||
         values::isListedName(declared, "parameter-role") ||
         gistOf(claim.subject) == gistOf(declared);
}

/// The OpDef gives such an output the name of its input, and a document may give it another.
bool hasOutputInPlace(const Pairing& pairing) {
  return std::ranges::any_of(pairing.parameters(), [&](const Parameter& parameter) {
    return parameter.direction == Direction::Output &&
           std::ranges::count(pairing.parameters(), parameter.name, &Parameter::name) > 1;
  });
}

Text whyApiMayHaveIt() {
  return {"it is a parameter of the API layer, which names its own",
          "这是 API 层的参数，其命名与 OpDef 无关"};
}

void checkRenamed(Context& context, const Claim& claim, const Pairing& pairing,
                  const std::string& name) {
  const Direction direction = describedParameter(claim).direction;
  const bool codeDisagrees =
      declaredElsewhere(context, *pairing.declared(), claim.subject) != nullptr;
  if (!codeDisagrees && isOwnNameOfApi(context, claim, pairing)) {
    return context.cannotVerify(claim, whyApiMayHaveIt());
  }
  const char* message = isHarmlessAlias(claim, name, pairing) ? "alias" : "renamed";
  context.report({.message = codeDisagrees ? "renamed-in-code" : message,
                  .claim = &claim,
                  .expected = claim.subject,
                  .actual = name,
                  .code = pairing.declarationOf(name, direction).range,
                  .phrases = {{"direction", interface::nameOf(direction)},
                              {"source", interface::nameOf(pairing.declared()->source)}},
                  .cause = "renamed-parameter",
                  .explains = {claim.subject},
                  .edits = mending::replaceSubject(claim, name)});
}

void checkUnregistered(Context& context, const Claim& claim, const Pairing& pairing) {
  const graph::Interface& declared = *pairing.declared();
  const Direction direction = describedParameter(claim).direction;
  const char* message = "unregistered";
  if (interface::isPlaceholder(claim)) {
    message = "placeholder";
  } else if (!isFetchedByTiling(context, claim, pairing)) {
    if (declaredElsewhere(context, declared, claim.subject) != nullptr) {
      message = direction == Direction::Attribute ? "unused-attribute" : message;
    } else if (isOwnNameOfApi(context, claim, pairing)) {
      return context.cannotVerify(claim, whyApiMayHaveIt());
    } else if (direction == Direction::Output && hasOutputInPlace(pairing)) {
      return context.cannotVerify(
          claim, Text{"it may be an input that is updated in place", "它可能是被原地更新的输入"});
    }
  }
  context.report({.message = message,
                  .kind = FindingKind::Missing,
                  .claim = &claim,
                  .expected = claim.subject,
                  .code = declared.range,
                  .phrases = {{"direction", interface::nameOf(direction)},
                              {"source", interface::nameOf(declared.source)}},
                  .cause = "unregistered-parameter",
                  .explains = {claim.subject}});
}

/// Whether at least half of the document's parameters have the code's names.
bool isAmongRegisteredNames(const Claim& claim, const Pairing& pairing) {
  const auto document = pairing.documents().find(claim.range.file);
  return document != pairing.documents().end() &&
         2 * document->second.foreignNames <= document->second.claims.size();
}

void checkAgainstOpDef(Context& context, const Claim& claim, const Pairing& pairing) {
  const interface::Counterpart counterpart = pairing.counterpartOf(claim, claim.subject);
  const bool isOfApi = pairing.speaksOfApi(claim);
  const bool isUsual = !isOfApi && isUsualNameOfApi(context, claim, pairing);
  if (!counterpart.name.empty() && (!counterpart.renamed || isUsual)) {
    const Parameter& declared =
        pairing.declarationOf(counterpart.name, describedParameter(claim).direction);
    return isOfApi ? context.confirm(claim, declared.range)
                   : checkDeclaration(context, claim, declared, pairing);
  }
  if (isOfApi || isUsual) {
    return context.cannotVerify(claim, whyApiMayHaveIt());
  }
  if (claim.form == graph::Form::Prose && !isAmongRegisteredNames(claim, pairing)) {
    return context.cannotVerify(claim,
                                Text{"the text seems to have names of its own for the parameters",
                                     "正文似乎对参数使用了自己的命名"});
  }
  if (interface::provesUndeclared(context, claim, *pairing.declared())) {
    counterpart.renamed ? checkRenamed(context, claim, pairing, counterpart.name)
                        : checkUnregistered(context, claim, pairing);
  }
}

}  // namespace

void check(Context& context) {
  const Pairing& pairing = context.shared<Pairing>();
  for (const Claim* claim : context.claims("registration")) {
    if (claim->negated || (interface::isPlumbing(claim->subject) &&
                           pairing.counterpartOf(*claim, claim->subject).name.empty())) {
      context.dismiss(*claim);
    } else if (claim->form == graph::Form::Code && !claim->owner.empty()) {
      interface::checkArgument(context, *claim);
    } else if (pairing.declared() == nullptr) {
      interface::checkAgainstKernel(context, *claim, pairing);
    } else {
      checkAgainstOpDef(context, *claim, pairing);
    }
  }
  if (pairing.declared() != nullptr) {
    interface::checkUnlistedParameters(context, pairing);
  }
  const graph::Interface* opDef = interface::opDefOf(context);
  if (opDef == nullptr || !opDef->complete) {
    return;
  }
  interface::checkOtherDeclarations(context, *opDef);
  interface::checkEntryArguments(context, *opDef);
}

}  // namespace ascdrift::diff::registration
