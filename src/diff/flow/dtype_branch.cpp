#include <algorithm>
#include <optional>
#include <set>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/interface/agreement.h"
#include "diff/interface/api_layer.h"
#include "diff/interface/declared.h"
#include "diff/interface/dtype_trace.h"
#include "diff/interface/kernel_dtypes.h"
#include "diff/interface/pairing.h"
#include "diff/mending/words.h"
#include "diff/scopes.h"

namespace ascdrift::diff::dtype_branch {
namespace {

using graph::Claim;
using graph::Interface;
using graph::Parameter;
using interface::dtypesIn;
using interface::dtypesPlace;
using interface::Fate;
using interface::Pairing;
using interface::tensorsNamed;
using interface::Trace;
using result::FindingKind;
using Parameters = std::vector<const Parameter*>;

/// "out" and "input" are the only output and the only input, whatever the OpDef calls them.
std::string soleTensorMeantBy(const Interface& opDef, const std::string& word) {
  const bool isOutput = word == "out" || word == "output";
  Parameters found = tensorsNamed(opDef, "", {});
  std::erase_if(found, [&](const Parameter* tensor) {
    return (tensor->direction == graph::Direction::Output) != isOutput;
  });
  const bool isSole =
      !found.empty() && std::all_of(found.begin(), found.end(), [&](const auto* one) {
        return one->name == found.front()->name;
      });
  return isSole && (isOutput || word == "input") ? found.front()->name : std::string();
}

bool areRead(const Parameters& tensors) {
  return !tensors.empty() && std::ranges::all_of(tensors, [](const Parameter* tensor) {
    return tensor->dtypesRead && !tensor->dtypes.empty();
  });
}

const Parameter* declaring(const Parameters& parameters, const std::string& dtype) {
  const auto found =
      std::find_if(parameters.begin(), parameters.end(),
                   [&](const Parameter* parameter) { return contains(parameter->dtypes, dtype); });
  return found == parameters.end() ? nullptr : *found;
}

bool isFloating(const std::string& dtype) {
  const catalog::Dtype* known = catalog::findDtype(dtype);
  return known != nullptr && known->floating;
}

bool isBeyondAiCore(const std::string& dtype) {
  return dtype == "float64" || dtype.starts_with("complex");
}

/// The documents, against the OpDef and on through the tiling and the kernel.
class RegisteredDtypes {
 public:
  RegisteredDtypes(Context& context, const Interface& opDef)
      : context_(context),
        opDef_(opDef),
        pairing_(context.shared<Pairing>()),
        traces_(context.shared<interface::DtypeTraces>()),
        claims_(context.claims("dtype-branch")),
        promisedChips_(interface::promisedChips(context)) {
    for (const Claim* claim : claims_) {
      owners_[claim] = pairing_.counterpartOf(*claim, claim->owner).name;
      if (owners_[claim].empty() && !claim->apiLayer) {
        owners_[claim] = soleTensorMeantBy(opDef, claim->owner);
      }
    }
  }

  void check() {
    for (const Claim* claim : claims_) {
      const Parameters tensors = tensorsNamed(opDef_, owners_[claim], claim->scope.chips);
      if (claim->negated) {
        checkExcluded(*claim, tensors);
      } else if (!owners_[claim].empty() && tensorsNamed(opDef_, owners_[claim], {}).empty()) {
        context_.dismiss(*claim);  // The type of an attribute is no dtype.
      } else if (!claim->owner.empty() && owners_[claim].empty()) {
        context_.cannotVerify(*claim, bilingual("the OpDef has no tensor `{}`",
                                                "OpDef 中没有张量 `{}`", claim->owner));
      } else if (const Parameter* parameter = declaring(tensors, claim->subject)) {
        checkRegistered(*claim, *parameter);
      } else {
        checkUnregistered(*claim, tensors);
      }
    }
    checkUnmentioned();
    checkUnserved();
  }

 private:
  /// The AI Core can compute it, and only the OpDef's main input has it: no prototype foresees it.
  bool isNewToTheOpDef(const std::string& dtype) const {
    const Parameters tensors = tensorsNamed(opDef_, "", {});
    const Interface* proto = interface::declaredBy(context_, graph::InterfaceSource::Proto);
    return !isBeyondAiCore(dtype) && contains(tensors.front()->dtypes, dtype) &&
           std::ranges::any_of(claims_, &Claim::closed) &&
           (proto == nullptr || declaring(tensorsNamed(*proto, "", {}), dtype) == nullptr);
  }

  void reportLoss(const Claim* claim, const std::string& dtype,
                  const std::vector<std::string>& chips, const Trace& trace) {
    const bool isRejected = trace.fate == Fate::Rejected;
    const char* station = isRejected                      ? "rejected"
                          : trace.fate == Fate::OtherType ? "other-type"
                                                          : "no-branch";
    const bool isPromised = claim != nullptr && !claim->apiLayer;
    const char* message = station;
    if (isRejected && claim == nullptr && !isNewToTheOpDef(dtype)) {
      message = "rejected-unpromised";
    } else if (trace.fate == Fate::NoBranch && !trace.isAccepted && !isPromised) {
      message = "perhaps-no-branch";
    }
    const Parameter* parameter = declaring(tensorsNamed(opDef_, "", {}), dtype);
    context_.report(
        {.message = message,
         .kind = claim == nullptr ? FindingKind::Hazard : FindingKind::Missing,
         .claim = claim,
         .subject = dtype,
         .expected = dtype,
         .actual = trace.fate == Fate::OtherType ? trace.other : station,
         .code = trace.place,
         .related = {dtypesPlace(*parameter)},
         .phrases = {{"where",
                      chips.empty() ? Text{} : bilingual(" on {}", "在 {} 上", join(chips, ", "))}},
         .cause = fmt::format("{} {} {}", station, join(chips, ","), trace.other),
         .explains = {trace.other}});
  }

  /// An empty parameter stands for any.
  bool isExcludedOn(const std::string& chip, const std::string& dtype,
                    const std::string& parameter = {}) const {
    return std::any_of(claims_.begin(), claims_.end(), [&](const Claim* claim) {
      const std::string& owner = owners_.at(claim);
      return claim->negated && claim->subject == dtype && overlap(claim->scope.chips, {chip}) &&
             (parameter.empty() || owner.empty() || owner == parameter);
    });
  }

  /// A document that says what a chip lacks means it to have the rest.
  bool listsWhatIsLacking(const std::string& chip) const {
    const auto isOfChip = [&](const Claim* claim) { return contains(claim->scope.chips, chip); };
    return std::any_of(claims_.begin(), claims_.end(), isOfChip) &&
           std::all_of(claims_.begin(), claims_.end(),
                       [&](const Claim* claim) { return claim->negated || !isOfChip(claim); });
  }

  /// An API layer converts or answers by itself what the vector unit cannot compute, though not an
  /// integer that the kernel has code for.
  bool mayBeDiverted(const std::string& dtype) const {
    return context_.shared<interface::ApiLayer>().mayServe(dtype) &&
           (isBeyondAiCore(dtype) ||
            (!isFloating(dtype) && !interface::codeWrittenFor(context_, "", dtype).known()));
  }

  /// One OpDef often serves several chips, and a tiling refuses on each what it lacks; so a loss
  /// on one chip alone counts only where nothing warns the caller.
  void checkRegistered(const Claim& claim, const Parameter& parameter) {
    std::vector<std::string> lostOn;
    Trace loss;
    std::set<Fate> fates;
    for (const auto& [name, trace] : traces_.byChip(owners_[&claim], claim.subject)) {
      if (!name.empty() && !overlap(claim.scope.chips, {name})) {
        continue;
      }
      fates.insert(trace.fate);
      const catalog::Chip* chip = catalog::findChip(name);
      const bool isSilent = trace.fate < Fate::Rejected && chip != nullptr &&
                            (chip->separateCores || listsWhatIsLacking(name)) &&
                            !isExcludedOn(name, claim.subject);
      if (isSilent) {
        lostOn.push_back(name);
      }
      if (isSilent || (trace.fate < Fate::Unknown && lostOn.empty())) {
        loss = trace;
      }
    }
    const bool lostEverywhere = !fates.empty() && *fates.rbegin() < Fate::Unknown;
    if (lostEverywhere && mayBeDiverted(claim.subject)) {
      context_.cannotVerify(claim,
                            Text{"the kernel does not take it, but the API layer may serve it",
                                 "核函数不处理该类型，但可能由 API 层支持"});
      reported_.insert(claim.subject);
    } else if (lostEverywhere || !lostOn.empty()) {
      reportLoss(&claim, claim.subject, lostEverywhere ? std::vector<std::string>() : lostOn, loss);
      if (!claim.tentative) {
        reported_.insert(claim.subject);
      }
    } else if (const graph::Gap* gap = context_.gapHiding(graph::GapArea::Kernel);
               gap != nullptr && !fates.contains(Fate::Served)) {
      context_.cannotVerify(claim, *gap);
    } else {
      context_.confirm(claim, dtypesPlace(parameter));
    }
  }

  /// Code of this operator that expects the dtype shows that it is not served elsewhere.
  SourceRange ownCodeFor(const Claim& claim) {
    if (declaring(tensorsNamed(opDef_, "", {}), claim.subject) != nullptr) {
      return {};
    }
    for (const Interface& binary : context_.code().interfaces) {
      if (binary.source != graph::InterfaceSource::BinaryConfig || binary.name != opDef_.name) {
        continue;
      }
      for (const Parameter& parameter : binary.parameters) {
        if (parameter.name == owners_[&claim] && contains(parameter.dtypes, claim.subject)) {
          return parameter.range;
        }
      }
    }
    return interface::codeWrittenFor(context_, owners_[&claim], claim.subject);
  }

  /// Whatever runs the operator in a graph must keep to its prototype. None if there is no such.
  std::optional<bool> prototypeAllows(const Claim& claim) {
    const Interface* proto = interface::declaredBy(context_, graph::InterfaceSource::Proto);
    if (proto == nullptr || owners_[&claim].empty()) {
      return std::nullopt;
    }
    const Parameters tensors = tensorsNamed(*proto, owners_[&claim], {});
    return areRead(tensors) ? std::optional(declaring(tensors, claim.subject) != nullptr)
                            : std::nullopt;
  }

  /// The toolkit ships kernels of its own under the prototype: for the AI CPU, and for the chips
  /// that have no config here.
  bool mayBeBuiltIn(const Claim& claim) {
    const auto lacksConfig = [&](const std::string& chip) {
      return tensorsNamed(opDef_, "", {chip}).empty();
    };
    const std::optional<bool> allowed = prototypeAllows(claim);
    const bool hasPrototype =
        interface::declaredBy(context_, graph::InterfaceSource::Proto) != nullptr;
    return isBeyondAiCore(claim.subject)
               ? allowed.value_or(hasPrototype)
               : allowed == true && std::ranges::any_of(promisedChips_, lacksConfig);
  }

  /// The kernel takes the float for another tensor, so no call with it goes elsewhere. This tensor
  /// is held to other floats by the prototype, or is an output that is always of one dtype.
  bool isNotDiverted(const Claim& claim, const Parameters& tensors) {
    if (owners_[&claim].empty() || !areRead(tensors) || !isFloating(claim.subject) ||
        !isFloating(tensors.front()->dtypes.front()) ||
        declaring(tensorsNamed(opDef_, "", {}), claim.subject) == nullptr) {
      return false;
    }
    const bool isFixedOutput = !pairing_.isSpeltAsApi(claim) &&
                               tensors.front()->direction == graph::Direction::Output &&
                               dtypesIn(tensors).size() == 1;
    return isFixedOutput || prototypeAllows(claim) == false;
  }

  /// Every documented call goes through an API layer that casts to a registered dtype.
  bool isCastByApi(const Claim& claim, const Parameters& tensors) {
    const auto& api = context_.shared<interface::ApiLayer>();
    return api.isOnlyCaller() && api.mayServe(claim.subject) &&
           std::ranges::any_of(dtypesIn(tensors),
                               [&](const std::string& dtype) { return api.castsTo(dtype); });
  }

  /// A table may list what any release supports, and a note deny it to each chip of this one.
  bool isTakenBack(const Claim& claim) {
    std::vector<std::string> chips = promisedChips_;
    if (chips.empty()) {
      for (const graph::ChipConfig& config : opDef_.chips) {
        chips.push_back(interface::chipName(config.chip));
      }
    }
    return !chips.empty() && std::all_of(chips.begin(), chips.end(), [&](const std::string& chip) {
      return isExcludedOn(chip, claim.subject, owners_[&claim]);
    });
  }

  void checkUnregistered(const Claim& claim, const Parameters& tensors) {
    if (isTakenBack(claim)) {
      return context_.dismiss(claim);
    }
    const SourceRange ownCode = ownCodeFor(claim);
    const bool isKernelsOwn = ownCode.known() || isNotDiverted(claim, tensors);
    const bool mayBeServed = context_.code().hasAiCpuKernel ||
                             context_.shared<interface::ApiLayer>().mayServe(claim.subject);
    if ((pairing_.speaksOfApi(claim) && (claim.apiLayer || !ownCode.known())) ||
        (mayBeServed && !isKernelsOwn) || isCastByApi(claim, tensors)) {
      return context_.cannotVerify(claim, interface::servedElsewhereReason(context_));
    }
    if (!areRead(tensors)) {
      return context_.cannotVerify(claim, Text{"the OpDef's dtypes for it could not be read",
                                               "未能读取 OpDef 中对应的数据类型"});
    }
    if (!interface::provesUndeclared(context_, claim, opDef_)) {
      return;
    }
    const mending::ClaimList list = mending::listOf(context_, claim);
    mending::ClaimList kept = list;
    std::erase_if(
        kept, [&](const Claim* member) { return declaring(tensors, member->subject) == nullptr; });
    const bool hasOwner = !owners_[&claim].empty();
    const bool builtIn = !isKernelsOwn && mayBeBuiltIn(claim);
    context_.report(
        {.message = builtIn ? "perhaps-built-in" : (hasOwner ? "unregistered-for" : "unregistered"),
         .kind = FindingKind::Missing,
         .claim = &claim,
         .expected = claim.subject,
         .actual = "unregistered",
         .code = dtypesPlace(*tensors.front()),
         .related = {ownCode},
         .arguments = {{"parameter", owners_[&claim]},
                       {"registered", join(dtypesIn(tensors), ", ")}},
         .cause = "unregistered dtype of " + owners_[&claim],
         .edits = builtIn ? mending::Edits{}
                          : mending::removeDtype(
                                list, claim, kept,
                                hasOwner ? dtypesIn(tensors) : std::vector<std::string>())});
  }

  /// "On this chip it is not supported" may be enforced by the tiling or the API layer.
  void checkExcluded(const Claim& claim, const Parameters& tensors) {
    const Parameter* parameter = declaring(tensors, claim.subject);
    const bool isPartial = !claim.scope.chips.empty() || !claim.scope.keys.empty() ||
                           !context_.understands(claim.scope) || pairing_.speaksOfApi(claim) ||
                           isMentioned(owners_[&claim], claim.subject);
    const std::map<std::string, Trace> traces = traces_.byChip(owners_[&claim], claim.subject);
    const bool isServed = std::any_of(traces.begin(), traces.end(), [](const auto& item) {
      return item.second.fate == Fate::Served;
    });
    if (parameter == nullptr || isPartial || !isServed ||
        (owners_[&claim].empty() && parameter != tensors.front())) {
      return context_.dismiss(claim);
    }
    context_.report({.message = "excluded",
                     .claim = &claim,
                     .expected = "unsupported",
                     .actual = "registered",
                     .code = dtypesPlace(*parameter)});
  }

  bool isMentioned(const std::string& parameter, const std::string& dtype) {
    return std::any_of(claims_.begin(), claims_.end(), [&](const Claim* claim) {
      const bool isOfIt = parameter.empty() || claim->owner.empty() || owners_[claim] == parameter;
      return claim->subject == dtype && isOfIt && !claim->apiLayer && !claim->negated;
    });
  }

  /// A bare "bool is not supported" takes nothing back where the document lists bool for a tensor.
  bool isWithheld(const std::string& chip, const std::string& dtype,
                  const std::string& parameter) const {
    const auto lists = [&](const Claim* claim) {
      return claim->subject == dtype && !claim->negated && !claim->tentative && !claim->apiLayer;
    };
    const auto isPointed = [&](const Claim* claim) {
      return claim->subject == dtype && claim->negated &&
             (owners_.at(claim) == parameter || !claim->scope.chips.empty());
    };
    return isExcludedOn(chip, dtype, parameter) &&
           (std::ranges::none_of(claims_, lists) || std::ranges::any_of(claims_, isPointed));
  }

  /// Whether a caller can use the dtype on a chip that the document is about. Every signature has
  /// a dtype for an optional tensor, even one in which the tensor must be left out.
  bool isOffered(const Parameter& tensor, const std::string& dtype) const {
    const auto isRegistered = [&](const graph::ChipConfig& config) {
      return contains(promisedChips_, interface::chipName(config.chip));
    };
    const bool anyChip = std::ranges::none_of(opDef_.chips, isRegistered);
    return std::ranges::any_of(traces_.byChip(tensor.name, dtype), [&](const auto& item) {
      const auto& [chip, trace] = item;
      return trace.fate >= Fate::Unknown && (anyChip || contains(promisedChips_, chip)) &&
             !isWithheld(chip, dtype, tensor.name) &&
             (tensor.presence != graph::Presence::Optional || trace.isAccepted);
    });
  }

  void checkUnmentioned() {
    std::set<const Claim*> seen;
    for (const Claim* claim : claims_) {
      const bool lists =
          claim->closed && !claim->negated && !claim->tentative && !pairing_.speaksOfApi(*claim);
      const graph::Scope& scope = claim->scope;
      if (!lists || seen.contains(claim) || !scope.keys.empty() || !scope.dtypes.empty() ||
          !context_.understands(scope)) {
        continue;
      }
      const mending::ClaimList list = mending::listOf(context_, *claim);
      seen.insert(list.begin(), list.end());
      Parameters tensors = tensorsNamed(opDef_, owners_[claim], scope.chips);
      if (tensors.empty() || (!claim->owner.empty() && owners_[claim].empty())) {
        continue;
      }
      // A list for the whole operator speaks of its main input.
      if (claim->owner.empty()) {
        tensors = tensorsNamed(opDef_, tensors.front()->name, scope.chips);
      }
      const bool overlaps = std::any_of(list.begin(), list.end(), [&](const Claim* member) {
        return declaring(tensors, member->subject) != nullptr;
      });
      for (const std::string& dtype : overlaps ? dtypesIn(tensors) : std::vector<std::string>()) {
        // Bits are passed as bytes, and documents list them so.
        if (isMentioned(owners_[claim], dtype) || !isOffered(*tensors.front(), dtype) ||
            (dtype == "uint1" && isMentioned(owners_[claim], "uint8"))) {
          continue;
        }
        context_.report({.message = "undocumented",
                         .kind = FindingKind::Undocumented,
                         .claim = claim,
                         .subject = dtype,
                         .actual = "registered",
                         .code = dtypesPlace(*declaring(tensors, dtype)),
                         .arguments = {{"parameter", tensors.front()->name}},
                         .cause = "undocumented dtype of " + tensors.front()->name,
                         .edits = mending::appendDtype(list, dtype)});
      }
    }
  }

  void checkUnserved() {
    for (const std::string& dtype : dtypesIn(tensorsNamed(opDef_, "", {}))) {
      const std::map<std::string, Trace> traces = traces_.byChip("", dtype);
      const auto isLost = [](const auto& item) { return item.second.fate < Fate::Unknown; };
      if (!traces.empty() && !reported_.contains(dtype) &&
          std::all_of(traces.begin(), traces.end(), isLost)) {
        reportLoss(nullptr, dtype, {}, traces.begin()->second);
      }
    }
  }

  Context& context_;
  const Interface& opDef_;
  const Pairing& pairing_;
  const interface::DtypeTraces& traces_;
  std::vector<const Claim*> claims_;
  std::vector<std::string> promisedChips_;
  std::map<const Claim*, std::string> owners_;
  std::set<std::string> reported_;
};

}  // namespace

void check(Context& context) {
  const Interface* opDef = interface::opDefOf(context);
  if (opDef == nullptr) {
    return interface::checkKernelDtypes(context);
  }
  RegisteredDtypes(context, *opDef).check();
  interface::checkOtherDtypes(context, *opDef);
}

}  // namespace ascdrift::diff::dtype_branch
