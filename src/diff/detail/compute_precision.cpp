#include <algorithm>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/interface/dtype_trace.h"
#include "diff/policy/packs.h"
#include "diff/scopes.h"
#include "diff/values/words.h"
#include "diff/work/named.h"
#include "diff/work/vocabulary.h"

namespace ascdrift::diff::compute_precision {
namespace {

using catalog::Dtype;
using graph::Claim;
using work::Use;

/// The dtype of the variable that an element is read into, if that is not the element's own.
const Dtype* heldType(const Use& use) {
  if (use.operation->effect != catalog::Effect::ScalarRead || use.operation->operands.empty()) {
    return nullptr;
  }
  const auto& members = use.operation->operands.front().members;
  const auto held = members.find("heldAs");
  return held == members.end() ? nullptr : catalog::findDtype(held->second.name());
}

const Dtype* resultType(const Use& use) {
  if (const Dtype* held = heldType(use)) {
    return held;
  }
  const std::vector<const graph::Operand*> results = graph::writes(*use.operation);
  return results.empty() ? nullptr : catalog::findDtype(results.front()->dtype);
}

bool isArithmetic(const Use& use) {
  const catalog::Effect effect = use.operation->effect;
  return (effect == catalog::Effect::Compute ||
          (effect == catalog::Effect::Matmul && !work::usesMatmulApi(use))) &&
         !contains(work::vocabulary().exactApis, use.api()) && resultType(use) != nullptr;
}

bool accumulates(const Use& use) {
  if (!isArithmetic(use)) {
    return false;
  }
  if (work::isCubeWork(use) || contains(work::vocabulary().summingApis, use.api())) {
    return true;
  }
  if (use.loops.empty() || !contains(work::vocabulary().addingApis, use.api())) {
    return false;
  }
  const graph::Operand& sum = *graph::writes(*use.operation).front();
  const std::vector<const graph::Operand*> terms = graph::reads(*use.operation);
  return std::any_of(terms.begin(), terms.end(), [&](const graph::Operand* term) {
    return !sum.tensors.empty() && term->tensors == sum.tensors;
  });
}

/// Whatever the Matmul API takes and gives, L0C sums in 32 bits.
const Use* libraryProductIn(Context& context, const work::Entries& entries, const Dtype& wanted) {
  constexpr int kBitsOfL0c = 32;
  return work::firstUse(context, entries, [&](const Use& use) {
    const std::vector<graph::Operand>& operands = use.operation->operands;
    const Dtype* given = use.api() == "SetTensorA" && !operands.empty()
                             ? catalog::findDtype(operands.front().dtype)
                             : nullptr;
    return given != nullptr && given->floating == wanted.floating && wanted.bits == kBitsOfL0c;
  });
}

/// The input dtypes that the claim speaks of; none for all.
std::vector<std::string> inputsOf(const Claim& claim) {
  const auto* conversion = std::get_if<graph::Conversion>(&claim.detail);
  if (conversion != nullptr && !conversion->from.empty() && conversion->from != claim.subject) {
    return {conversion->from};
  }
  return claim.scope.dtypes;
}

/// A design may give each input dtype its own precision. A sentence that names no input then speaks
/// of those that the others leave.
bool isDocumented(const Context& context, const Claim& checked, const Use& use) {
  const std::vector<const Claim*> claims = context.claims("compute-precision");
  return std::any_of(claims.begin(), claims.end(), [&](const Claim* claim) {
    return !claim->negated && claim->subject == resultType(use)->name &&
           (overlap(inputsOf(*claim), dtypesOf(*use.entry)) ||
            (inputsOf(checked).empty() && checked.form == graph::Form::Prose));
  });
}

/// The claim's own section says that the cube unit has no part in it.
bool rulesOutCube(const Context& context, const Claim& claim) {
  const std::vector<const Claim*> units = context.claims("hardware-unit");
  return std::any_of(units.begin(), units.end(), [&](const Claim* unit) {
    return unit->negated && unit->subject == "cube" && unit->range.file == claim.range.file &&
           unit->headings == claim.headings;
  });
}

class PrecisionCheck {
 public:
  PrecisionCheck(Context& context, const Claim& claim, const Dtype& wanted)
      : context_(context), claim_(claim), wanted_(wanted) {
    graph::Scope scope = claim.scope;
    scope.dtypes = inputsOf(claim);
    entries_ = context.entries(scope);
    if (!scope.dtypes.empty()) {
      return;
    }
    // Integer inputs have a path of their own, which a float precision does not speak of.
    std::erase_if(entries_, [&](const graph::Entry* entry) {
      const std::vector<std::string> dtypes = dtypesOf(*entry);
      return !dtypes.empty() &&
             std::none_of(dtypes.begin(), dtypes.end(), [&](const std::string& name) {
               const Dtype* dtype = catalog::findDtype(name);
               return dtype == nullptr || dtype->floating == wanted.floating;
             });
    });
  }

  void run() {
    if (const auto named = work::memoryNamed(entries_, claim_.owner); !named.empty()) {
      return checkTensor(named);
    }
    const bool isOfSums = claim_.owner == "accumulator";
    const Use* same = nullptr;
    for (const graph::Entry* entry : entries_) {
      const Use* found =
          checkEntry(*entry, isOfSums ? accumulates : arithmeticOf(*entry), isOfSums);
      if (same == nullptr) {
        same = found;
      }
    }
    if (same == nullptr && isOfSums) {
      same = libraryProductIn(context_, entries_, wanted_);
    }
    if (same != nullptr) {
      context_.confirm(claim_, same->place());
    } else if (!isNeverConverted()) {
      context_.cannotVerify(claim_,
                            Text{"no vector or cube arithmetic of the kernel shows this dtype",
                                 "核函数的向量或矩阵运算中未体现该数据类型"});
    } else if (work::provesAbsence(context_, claim_, entries_, "Cast")) {
      context_.report({.message = "unconverted",
                       .kind = result::FindingKind::Missing,
                       .claim = &claim_,
                       .anchor = inputsOf(claim_).front() + " to " + claim_.subject,
                       .expected = claim_.subject,
                       .code = entries_.front()->range,
                       .arguments = {{"source", inputsOf(claim_).front()}},
                       .cause = "precision",
                       .explains = {"Cast"}});
    }
  }

 private:
  /// The design converts an input, and the kernels of that dtype have no step that could.
  bool isNeverConverted() const {
    const std::vector<std::string> inputs = inputsOf(claim_);
    const Dtype* source = inputs.size() == 1 ? catalog::findDtype(inputs.front()) : nullptr;
    if (source == nullptr || source == &wanted_ || isReported_ || context_.code().hasApiLayer ||
        !values::quotesListedWord(claim_.quote, "quote.conversion")) {
      return false;
    }
    const auto touchesSource = [&](const Use& use) {
      return std::ranges::any_of(use.operation->operands, [&](const graph::Operand& operand) {
        return !operand.tensors.empty() && operand.dtype == source->name;
      });
    };
    // A call such as AscendDequant converts as it computes.
    const auto computesAcross = [&](const Use& use) {
      return use.operation->effect == catalog::Effect::Compute && touchesSource(use) &&
             std::ranges::any_of(use.operation->operands, [&](const graph::Operand& operand) {
               return !operand.tensors.empty() && operand.dtype == wanted_.name;
             });
    };
    const auto mayConvert = [&](const Use& use) {
      return use.operation->effect == catalog::Effect::Cast || computesAcross(use) ||
             work::isCubeWork(use) || use.operation->certainty != graph::Certainty::Instantiated ||
             (work::touchesData(use) && use.operation->dialect != catalog::Dialect::Tensor) ||
             (use.operation->effect == catalog::Effect::ScalarRead && touchesSource(use));
    };
    return work::firstUse(context_, entries_, touchesSource) != nullptr &&
           work::firstUse(context_, entries_, mayConvert) == nullptr;
  }

  /// With no vector or cube arithmetic, the scalars that the inputs are read into do the work.
  work::UseTest arithmeticOf(const graph::Entry& entry) const {
    if (work::firstUse(context_, {&entry}, isArithmetic) != nullptr) {
      return isArithmetic;
    }
    return [inputs = inputsOf(claim_)](const Use& use) {
      const Dtype* element =
          heldType(use) == nullptr ? nullptr : catalog::findDtype(use.operation->operands[0].dtype);
      return element != nullptr &&
             (inputs.empty() ? element->floating : contains(inputs, element->name));
    };
  }

  bool computesAsWanted(const graph::Entry& entry, const work::UseTest& test) const {
    return work::firstUse(context_, {&entry}, [&](const Use& use) {
             return test(use) && resultType(use) == &wanted_;
           }) != nullptr;
  }

  /// Every key is built for every dtype, though the host may pair each with only one.
  bool isStrayPairing(const graph::Entry& entry, const work::UseTest& test) const {
    return !computesAsWanted(entry, test) &&
           context_.shared<interface::DtypeTraces>().sendingOf(entry) !=
               interface::Sending::Likely &&
           std::any_of(entries_.begin(), entries_.end(), [&](const graph::Entry* other) {
             return dtypesOf(*other) == dtypesOf(entry) && computesAsWanted(*other, test);
           });
  }

  /// Gives a call that computes in the wanted dtype, and reports one that should and does not.
  const Use* checkEntry(const graph::Entry& entry, const work::UseTest& test, bool isOfSums) {
    if (isStrayPairing(entry, test)) {
      return nullptr;
    }
    const Use* same = nullptr;
    const Use* other = nullptr;
    const Use* narrower = nullptr;
    const bool isOfProducts = isOfSums && values::quotesListedWord(claim_.quote, "quote.product");
    for (const Use* use : work::findUses(context_, {&entry}, test)) {
      const Dtype& dtype = *resultType(*use);
      if (&dtype == &wanted_ && same == nullptr) {
        same = use;
      }
      if (&dtype == &wanted_ || dtype.floating != wanted_.floating ||
          isDocumented(context_, claim_, *use) ||
          (work::isCubeWork(*use) ? rulesOutCube(context_, claim_) : isOfProducts)) {
        continue;
      }
      if (other == nullptr) {
        other = use;
      }
      if (dtype.bits < wanted_.bits &&
          (narrower == nullptr || (accumulates(*use) && !accumulates(*narrower)))) {
        narrower = use;
      }
    }
    const bool isFirm = claim_.form == graph::Form::Yaml || claim_.form == graph::Form::Table;
    const bool isOfAStep = !isOfSums && !claim_.owner.empty();
    // Beside work in the wanted dtype, only a sum or a firm design shows that one step is wrong.
    const bool isWrongAnyway = isOfSums || (claim_.form == graph::Form::Yaml && !isOfAStep);
    const Use* wrong = narrower != nullptr ? narrower : isFirm && same == nullptr ? other : nullptr;
    if (wrong != nullptr && (isWrongAnyway || (same == nullptr && entry.complete))) {
      report(isOfSums ? "accumulator" : "arithmetic", resultType(*wrong)->name, wrong->place(),
             wrong->api());
    } else if (narrower != nullptr && !isOfAStep && isLeftUnwidened(*narrower)) {
      report("unwidened", resultType(*narrower)->name, narrower->place(), narrower->api());
    }
    return same;
  }

  /// The design widens an input dtype, or computes all in one, and this step keeps the input's. A
  /// sum is the step that any design widens for.
  bool isLeftUnwidened(const Use& use) const {
    const std::string& dtype = resultType(use)->name;
    const std::vector<graph::Tensor>& tensors = use.entry->tensors;
    const bool isOfInput = std::any_of(tensors.begin(), tensors.end(), [&](const auto& tensor) {
      return tensor.tier == graph::Tier::GM && tensor.dtype == dtype;
    });
    return isOfInput && !use.dispatched &&
           (claim_.closed || contains(inputsOf(claim_), dtype) || accumulates(use));
  }

  void checkTensor(const std::vector<work::NamedMemory>& named) {
    const graph::Tensor* same = nullptr;
    const graph::Tensor* other = nullptr;
    for (const work::NamedMemory& memory : named) {
      const graph::Tensor* sameHere = nullptr;
      const graph::Tensor* otherHere = nullptr;
      for (const graph::TensorId id : memory.tensors) {
        const graph::Tensor& tensor = memory.entry->tensors[id];
        const Dtype* dtype = catalog::findDtype(tensor.dtype);
        if (dtype == &wanted_) {
          sameHere = &tensor;
        }
        if (dtype != nullptr && dtype != &wanted_ && tensor.tier != graph::Tier::GM &&
            tensor.dtype != "uint8") {
          otherHere = &tensor;
        }
      }
      if (same == nullptr) {
        same = sameHere;
      }
      // One input dtype's path may differ from the others' only in a firm design.
      if (other == nullptr && sameHere == nullptr) {
        other = otherHere;
      }
    }
    if (other != nullptr && (same == nullptr || claim_.form == graph::Form::Yaml)) {
      report("tensor", other->dtype, other->range, "");
    } else if (same != nullptr) {
      context_.confirm(claim_, same->range);
    } else {
      context_.cannotVerify(claim_, bilingual("the dtype of `{}` on the chip is not known",
                                              "`{}` 在片上的数据类型未知", claim_.owner));
    }
  }

  void report(const char* message, const std::string& actual, const SourceRange& place,
              const std::string& api) {
    isReported_ = true;
    if (!work::scopeIsClear(context_, claim_)) {
      return;
    }
    context_.report({.message = message,
                     .claim = &claim_,
                     .anchor = work::isIdentifier(claim_.owner)
                                   ? claim_.subject + " of " + claim_.owner
                                   : claim_.subject,
                     .expected = claim_.subject,
                     .actual = actual,
                     .code = place,
                     .arguments = {{"api", api}, {"tensor", claim_.owner}},
                     .cause = "precision",
                     .explains = {"Cast"}});
  }

  Context& context_;
  const Claim& claim_;
  const Dtype& wanted_;
  work::Entries entries_;
  bool isReported_ = false;
};

void checkPolicy(Context& context, const policy::PrecisionClause& precision) {
  const Dtype& least = *catalog::findDtype(precision.dtype);
  const auto isTooNarrow = [&](const Use& use) {
    const Dtype* dtype = contains(precision.apis, use.api()) ? resultType(use) : nullptr;
    return dtype != nullptr && dtype->floating == least.floating && dtype->bits < least.bits;
  };
  for (const Use* use :
       work::findUses(context, context.entries(precision.clause.scope), isTooNarrow)) {
    context.report({.message = "policy",
                    .subject = least.name,
                    .anchor = use->api() + " in " + use->function,
                    .expected = least.name,
                    .actual = resultType(*use)->name,
                    .design = precision.clause.range,
                    .code = use->place(),
                    .arguments = {{"api", use->api()}, {"pack", precision.clause.pack}},
                    .phrases = {{"reason", precision.clause.reason}},
                    .cause = "precision in " + precision.clause.pack});
  }
}

}  // namespace

void check(Context& context) {
  for (const Claim* claim : context.claims("compute-precision")) {
    const Dtype* wanted = catalog::findDtype(claim->subject);
    if (claim->negated) {
      context.dismiss(*claim);
    } else if (wanted != nullptr) {
      PrecisionCheck(context, *claim, *wanted).run();
    }
  }
  for (const policy::PrecisionClause& clause : policy::packsFor(context.inputs()).precisions) {
    checkPolicy(context, clause);
  }
}

}  // namespace ascdrift::diff::compute_precision
