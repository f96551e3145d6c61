#include "diff/routes/misdirected.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/interface/declared.h"
#include "diff/interface/pairing.h"
#include "diff/names.h"
#include "diff/values/mentions.h"
#include "diff/values/words.h"
#include "diff/work/uses.h"

namespace ascdrift::diff::routes {
namespace {

/// What all kernels do with the parameters, by name.
struct ParameterTraffic {
  std::set<std::string> bound;
  std::set<std::string> touched;
  std::set<std::string> read;
  std::map<std::string, const work::Use*> stored;
  bool isWhole = true;  ///< No access to GM may have gone to another parameter unseen.

  void note(const work::Use& use, const graph::Operand& operand) {
    const graph::Entry& entry = *use.entry;
    const std::vector<graph::BufferId> buffers = graph::buffersOf(entry, operand);
    const graph::Tier tier = graph::tierOf(entry, operand);
    const bool mayBeGlobal =
        tier == graph::Tier::GM || (tier == graph::Tier::Unknown && !operand.tensors.empty());
    isWhole = isWhole && !(mayBeGlobal && buffers.empty());
    for (const graph::BufferId id : buffers) {
      const graph::Buffer& buffer = entry.buffers[id];
      if (buffer.kind != graph::BufferKind::Global) {
        continue;
      }
      isWhole = isWhole && !buffer.parameter.empty();
      touched.insert(buffer.parameter);
      if (operand.role == catalog::ArgumentRole::Read) {
        read.insert(buffer.parameter);
      } else if (operand.role == catalog::ArgumentRole::Write && buffers.size() == 1) {
        stored.try_emplace(buffer.parameter, &use);
      }
    }
  }
};

ParameterTraffic trafficByParameter(Context& context) {
  ParameterTraffic traffic;
  for (const graph::Entry& entry : context.code().entries) {
    traffic.isWhole = traffic.isWhole && entry.complete;
    for (const graph::Tensor& tensor : entry.tensors) {
      if (tensor.buffers.size() == 1) {
        traffic.bound.insert(entry.buffers[tensor.buffers.front()].parameter);
      }
    }
    for (const work::Use& use : work::usesOf(context, entry)) {
      if (use.api() != "SetGlobalBuffer") {
        for (const graph::Operand& operand : use.operation->operands) {
          traffic.note(use, operand);
        }
      }
    }
  }
  return traffic;
}

/// The claim that gives the code's parameter this direction; null if there is none.
const graph::Claim* listingOf(Context& context, const std::string& parameter,
                              graph::Direction direction) {
  const auto& pairing = context.shared<interface::Pairing>();
  for (const graph::Claim* claim : context.claims("registration")) {
    const interface::Counterpart counterpart = pairing.counterpartOf(*claim, claim->subject);
    if (!claim->negated && !claim->tentative && !counterpart.renamed &&
        counterpart.name == parameter &&
        interface::describedParameter(*claim).direction == direction) {
      return claim;
    }
  }
  return nullptr;
}

bool isDesignedInPlace(Context& context) {
  return context.shared<values::Mentions>().has("inplace") ||
         std::ranges::any_of(context.spec().claims, [](const graph::Claim& claim) {
           return claim.rule == "registration" &&
                  values::quotesListedWord(claim.quote, "quote.in-place");
         });
}

/// With no OpDef, the last tensor that a kernel takes is its result, unless the design says not.
bool isLastArgument(Context& context, const graph::Entry& entry, const std::string& parameter) {
  const auto last = std::ranges::find_if(
      entry.arguments.rbegin(), entry.arguments.rend(),
      [](const graph::Parameter& argument) { return !interface::isPlumbing(argument.name); });
  return interface::opDefOf(context) == nullptr && last != entry.arguments.rend() &&
         last->name == parameter && context.shared<values::Mentions>().has(parameter) &&
         listingOf(context, parameter, graph::Direction::Input) == nullptr;
}

/// `var_out` beside `var` is the same memory, which a kernel may reach by either name.
bool isAliasOfInput(const ParameterTraffic& traffic, const std::string& output) {
  return std::ranges::any_of(traffic.stored, [&](const auto& store) {
    return traffic.read.contains(store.first) &&
           (matchNames(output, store.first) != NameMatch::None ||
            values::hasWordsOf(output, store.first));
  });
}

}  // namespace

void reportMisdirectedStores(Context& context) {
  if (context.spec().claims.empty() || context.gapHiding(graph::GapArea::Kernel) != nullptr) {
    return;
  }
  const ParameterTraffic traffic = trafficByParameter(context);
  const bool writesAnOutput = std::ranges::any_of(traffic.stored, [&](const auto& store) {
    return !traffic.read.contains(store.first) && !interface::isPlumbing(store.first);
  });
  // An API layer may hand the kernel one tensor as both its input and its result.
  if (!traffic.isWhole || (context.code().hasApiLayer && !writesAnOutput) ||
      isDesignedInPlace(context)) {
    return;
  }
  for (const std::string& output : traffic.bound) {
    if (output.empty() || traffic.touched.contains(output) || interface::isPlumbing(output) ||
        isAliasOfInput(traffic, output)) {
      continue;
    }
    const graph::Claim* listed = listingOf(context, output, graph::Direction::Output);
    for (const auto& [input, store] : traffic.stored) {
      if (!traffic.read.contains(input) || interface::isPlumbing(input) ||
          listingOf(context, input, graph::Direction::Output) != nullptr) {
        continue;
      }
      const bool isMisdirected =
          listed != nullptr ? listingOf(context, input, graph::Direction::Input) != nullptr
                            : !writesAnOutput && isLastArgument(context, *store->entry, output);
      if (isMisdirected) {
        context.report(
            {.message = "into-input",
             .subject = output,
             .expected = output,
             .actual = input,
             .design = (listed != nullptr ? *listed : context.spec().claims.front()).range,
             .code = store->place(),
             .arguments = {{"api", store->api()}}});
        break;
      }
    }
  }
}

}  // namespace ascdrift::diff::routes
