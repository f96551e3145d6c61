#include "diff/memory/sizes.h"

#include <algorithm>
#include <set>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/support/strings.h"
#include "diff/memory/footprint.h"
#include "diff/values/words.h"

namespace ascdrift::diff::memory {
namespace {

using expr::Answer;
using expr::Op;
using expr::SymbolKind;

constexpr std::int64_t kMostPadding = 64;

std::vector<std::int64_t> elementSizesOf(const graph::Entry& entry, const graph::Buffer& buffer) {
  const auto id = static_cast<graph::BufferId>(&buffer - entry.buffers.data());
  std::vector<std::int64_t> sizes;
  for (const graph::Tensor& tensor : entry.tensors) {
    const catalog::Dtype* dtype = catalog::findDtype(tensor.dtype);
    if (dtype != nullptr && contains(tensor.buffers, id)) {
      sizes.push_back((dtype->bits + 7) / 8);
    }
  }
  sortUnique(sizes);
  return sizes.empty() ? std::vector<std::int64_t>{1, 2, 4, 8} : sizes;
}

/// The document's names as the kernel has them; unknown for a name that it has not.
Term inKernelTerms(const values::Definitions& definitions, const Term& stated, const Term& coded) {
  const std::vector<Term> used = expr::symbolsOf(coded);
  return expr::substitute(stated, [&](const Term& name) -> std::optional<Term> {
    for (const Term& symbol : used) {
      if (values::variableKey(symbol.name()) == values::variableKey(name.name())) {
        return symbol;
      }
    }
    if (auto constant = definitions.constantNamed(name.name())) {
      return constant;
    }
    std::set<Term> held;
    for (const values::Site& site : definitions.meantBy(name.name())) {
      if (site->side == graph::Side::Kernel && !site->value.isFalse()) {
        held.insert(site->value);
      }
    }
    return held.size() == 1 ? *held.begin() : expr::unknown("a name of the document's own");
  });
}

bool isPadded(std::int64_t coded, std::int64_t stated) {
  return std::abs(coded - stated) <= std::max(stated / 50, coded > stated ? kMostPadding : 0);
}

/// Sizes are tried at large values, where padding is nothing and a factor is plain.
Answer sameSize(const Term& stated, const Term& coded) {
  if (stated.hasUnknown() || coded.hasUnknown()) {
    return Answer::Unsettled;
  }
  const std::vector<Term> symbols = expr::symbolsOf(coded);
  const std::vector<Term> own = expr::symbolsOf(stated);
  Answer same = Answer::No;
  for (const values::Choice& choice : values::choicesOf(coded)) {
    expr::Assignment sample;
    for (const Term& symbol : symbols) {
      sample[symbol] = expr::integer(8192 + 2560 * sample.size());
    }
    const auto ours = expr::evaluate(stated, sample).asInteger();
    const auto theirs = expr::evaluate(choice.value, sample).asInteger();
    if (ours && theirs && isPadded(*theirs, *ours)) {
      return Answer::Yes;
    }
    if (!ours || !theirs || own != expr::symbolsOf(choice.value)) {
      same = Answer::Unsettled;
    }
  }
  return same;
}

/// A number in the document may be what the host's tiling comes to.
Answer sameOnHost(Context& context, const graph::Entry& entry, std::int64_t stated,
                  const Term& coded) {
  const std::vector<HostView> views = hostViewsOf(context, entry, coded);
  Answer same = views.empty() ? Answer::Unsettled : Answer::No;
  for (const HostView& view : views) {
    const std::vector<std::int64_t> peaks = peaksOf(view);
    const auto fits = [&](std::int64_t peak) { return isPadded(peak, stated); };
    if (std::any_of(peaks.begin(), peaks.end(), fits)) {
      return Answer::Yes;
    }
    if (peaks.empty() || view.value.mentions(SymbolKind::Platform)) {
      same = Answer::Unsettled;
    }
  }
  return same;
}

/// Authors give one buffer or all of them, and often leave the unit unsaid.
std::vector<Term> readingsOf(const graph::Claim& claim, const std::vector<std::int64_t>& sizes) {
  const Term& bytes = std::get<graph::Buffer>(claim.detail).bytes;
  const Term& given = bytes.isUnknown() ? claim.value : bytes;
  std::vector<Term> readings;
  for (const std::int64_t size : sizes) {
    const Term typed = values::rewrite(values::withKnownFunctions(given), [&](const Term& part) {
      return part.op() == Op::Call && part.name() == "sizeof" ? expr::integer(size) : part;
    });
    readings.push_back(typed);
    if (bytes.isUnknown() || typed.op() == Op::Symbol) {
      readings.push_back(expr::binary(Op::Mul, typed, expr::integer(size)));
    }
  }
  sortUnique(readings);
  return readings;
}

}  // namespace

Answer hasStatedSize(Context& context, const graph::Claim& claim, const graph::Entry& entry,
                     const graph::Buffer& buffer, std::string& shown) {
  const auto& definitions = context.shared<values::Definitions>();
  const Term one = values::withKnownFunctions(buffer.bytes);
  shown = one.asInteger() ? values::shownBytes(*one.asInteger()) : values::shown(one);
  std::vector<Term> counts = values::constantsOf(buffer.count);
  counts.push_back(expr::integer(1));
  // A wrong count is another finding's matter.
  const Term& statedCount = std::get<graph::Buffer>(claim.detail).count;
  if (statedCount.asInteger()) {
    counts.push_back(statedCount);
  }
  sortUnique(counts);

  Answer answer = Answer::No;
  for (const Term& reading : readingsOf(claim, elementSizesOf(entry, buffer))) {
    const Term stated = inKernelTerms(definitions, reading, one);
    for (const Term& count : counts) {
      // With a count of its own beside it, a size that would also fit all buffers is of one.
      if (count != expr::integer(1) && stated.asInteger() && statedCount.asInteger() &&
          !claim.value.isUnknown()) {
        continue;
      }
      const Term coded = expr::binary(Op::Mul, one, count);
      const Answer same = stated.asInteger() && coded.mentions(SymbolKind::Field)
                              ? sameOnHost(context, entry, *stated.asInteger(), coded)
                              : sameSize(stated, coded);
      if (same == Answer::Yes) {
        return same;
      }
      if (same == Answer::Unsettled) {
        answer = same;
      }
    }
  }
  return answer;
}

}  // namespace ascdrift::diff::memory
