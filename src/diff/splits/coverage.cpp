#include "diff/splits/coverage.h"

#include <algorithm>
#include <set>
#include <utility>

#include "ascdrift/catalog/dtypes.h"
#include "diff/splits/trial_run.h"
#include "diff/tiling/keys.h"
#include "diff/values/host_fields.h"
#include "diff/values/splitting.h"
#include "diff/values/words.h"

namespace ascdrift::diff::splits {
namespace {

using expr::SymbolKind;
using expr::Term;

/// A multiple of the usual numbers of cores, and of the usual lengths of a tile.
constexpr std::int64_t kEvenSize = std::int64_t{240} << 15;
constexpr std::int64_t kOddSize = 3'456'789;
constexpr std::int64_t kMostCores = 128;
constexpr int kMostTrials = 3;

class CoverageTrials {
 public:
  CoverageTrials(Context& context, const graph::Tiling& tiling)
      : context_(context),
        definitions_(context.shared<values::Definitions>()),
        keys_(context.shared<tiling::Keys>()),
        tiling_(tiling),
        host_(context) {}

  /// A kernel's assertion leaves no step, and may hold the input to one size.
  bool hasOpenSize() {
    return host_.knowsSizesAlone() && host_.takesLargeInputs(tiling_) &&
           !context_.code().identifiers.contains("ascendc_assert");
  }

  /// The one value that a launcher has under the usual names for the size of its input.
  std::optional<std::int64_t> fixedSize() const {
    std::set<Term> sizes;
    for (const values::Site& site : definitions_.all()) {
      if (site->side != graph::Side::Kernel && values::isListedName(site->name, "input-size")) {
        sizes.insert(site->value);
      }
    }
    return sizes.size() == 1 ? sizes.begin()->asInteger() : std::nullopt;
  }

  /// With no size, the furthest address that is written stands for it.
  std::optional<Shortfall> shortfallAt(std::optional<std::int64_t> size) {
    int trials = 0;
    std::set<const graph::Entry*> tried;
    for (const tiling::KernelBuild& build : keys_.builds()) {
      build_ = &build;
      size_ = size.value_or(0);
      if (!build.works || !build.entry->complete || tried.contains(build.entry) ||
          build.entry->declaredType.kind == graph::CoreKind::Mix || !isChosen()) {
        continue;
      }
      tried.insert(build.entry);
      if (std::optional<Shortfall> found = shortfall(); found || ++trials == kMostTrials) {
        return found;
      }
    }
    return std::nullopt;
  }

 private:
  std::optional<Term> dtypeOf(const std::string& parameter) const {
    const graph::Configuration& built = *build_->configuration;
    if (built.dtypes.contains(parameter)) {
      return expr::word(built.dtypes.at(parameter));
    }
    for (const auto& [name, value] : built.templateArguments) {
      if (value.isWord() && catalog::findDtype(value.name()) != nullptr) {
        return value;
      }
    }
    return expr::word(built.dtypes.empty() ? "float32" : built.dtypes.begin()->second);
  }

  Term sampled(const Term& term) const {
    const auto& chips = build_->configuration->chips;
    const Term known = values::onChip(values::withKnownFunctions(host_.withSizes(term)),
                                      chips.empty() ? "ascend910b" : chips.front());
    return expr::substitute(known, [&](const Term& symbol) -> std::optional<Term> {
      if (symbol.isSymbol(SymbolKind::Shape) && symbol.name().ends_with(".size") && size_ > 0) {
        return expr::integer(size_);
      }
      if (symbol.isSymbol(SymbolKind::Platform)) {
        return values::valuesForLargeInputs(symbol).front();
      }
      return symbol.isSymbol(SymbolKind::Dtype) ? dtypeOf(symbol.name()) : std::nullopt;
    });
  }

  bool isChosen() const {
    const auto picks = [&](tiling::HostKey key) {
      std::ranges::transform(key.arguments, key.arguments.begin(),
                             [&](const Term& argument) { return sampled(argument); });
      return std::ranges::all_of(key.arguments, values::isConstant) &&
             keys_.selects(key, *build_) && sampled(key.condition).isTrue();
    };
    return !sampled(definitions_.acceptedBy(tiling_)).isFalse() &&
           (build_->isKeyed() && (!keys_.ofHost().empty() || !keys_.hostIsKnown())
                ? std::ranges::any_of(keys_.ofHost(), picks)
                : context_.code().entries.size() == 1 || !build_->configuration->dtypes.empty());
  }

  std::optional<Shortfall> shortfall() const {
    expr::Assignment fields;
    for (const graph::Definition& result : tiling_.results) {
      const Term field = expr::symbol(SymbolKind::Field, result.name);
      if (result.kind == graph::ValueKind::Field) {
        fields.emplace(field, sampled(definitions_.onHost(field, tiling_)));
      }
    }
    const auto cores =
        sampled(definitions_.onHost(expr::symbol(SymbolKind::Core, "blockNum"), tiling_))
            .asInteger();
    const auto touched = cores > 0 && cores <= kMostCores
                             ? touchedInTrial(*build_->entry, std::move(fields), *cores)
                             : std::nullopt;
    return touched ? shortfallIn(*touched) : std::nullopt;
  }

  std::optional<Shortfall> shortfallIn(const std::map<std::string, Touched>& touched) const {
    Shortfall found{.size = size_};
    for (const auto& [name, one] : touched) {
      // A kernel may take several narrow elements for one wide one.
      const catalog::Dtype* own = catalog::findDtype(dtypeOf(name)->name());
      const std::int64_t width =
          std::clamp<std::int64_t>(own == nullptr ? 1 : own->bits / 8, 1, one.elementBytes);
      if (one.distinct / width > found.covered) {
        found.covered = one.distinct / width;
        found.tensor = name;
        found.place = one.place;
      }
      found.size =
          size_ == 0 && one.written ? std::max(found.size, one.extent / width) : found.size;
    }
    return found.covered > 0 && found.covered < found.size ? std::optional(found) : std::nullopt;
  }

  Context& context_;
  const values::Definitions& definitions_;
  const tiling::Keys& keys_;
  const graph::Tiling& tiling_;
  values::HostFields host_;
  const tiling::KernelBuild* build_ = nullptr;
  std::int64_t size_ = 0;
};

bool canBeTried(Context& context) {
  const graph::KernelGraph& code = context.code();
  // Several kernels may each do a part.
  const auto isFirst = [&](const graph::Entry& entry) {
    return entry.name == code.entries.front().name;
  };
  return code.tilings.size() == 1 && code.tilings.front().complete &&
         std::ranges::all_of(code.entries, isFirst) && values::gapInCode(context) == nullptr &&
         context.shared<values::Splitting>().allRead;
}

}  // namespace

std::map<std::string, std::string> Shortfall::arguments() const {
  return {{"size", std::to_string(size)}, {"covered", std::to_string(covered)}, {"tensor", tensor}};
}

std::optional<Shortfall> shortfallOfEvenSize(Context& context) {
  if (!canBeTried(context)) {
    return std::nullopt;
  }
  const graph::Tiling& tiling = context.code().tilings.front();
  CoverageTrials trials(context, tiling);
  const bool open = trials.hasOpenSize();
  std::optional<Shortfall> left = open || !values::followsInput(tiling)
                                      ? trials.shortfallAt(open ? kEvenSize : trials.fixedSize())
                                      : std::nullopt;
  if (!left || left->covered * 4 > left->size * 3) {
    return std::nullopt;
  }
  left->fixedSize = !open;
  return left;
}

std::optional<Shortfall> shortfallOfOddSize(Context& context) {
  if (!canBeTried(context)) {
    return std::nullopt;
  }
  CoverageTrials trials(context, context.code().tilings.front());
  const auto left = trials.hasOpenSize() ? trials.shortfallAt(kOddSize) : std::nullopt;
  return left && !shortfallOfEvenSize(context) ? left : std::nullopt;
}

}  // namespace ascdrift::diff::splits
