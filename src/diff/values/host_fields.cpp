#include "diff/values/host_fields.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "ascdrift/support/strings.h"
#include "diff/values/splitting.h"
#include "diff/values/words.h"

namespace ascdrift::diff::values {
namespace {

constexpr std::size_t kLargestGuard = 500;

/// Whether its form alone shows it, whatever its other parts are.
bool isPlainlyAtMostOne(const Term& count) {
  const auto parts = count.operands();
  switch (count.op()) {
    case Op::Min:
      return std::ranges::any_of(parts, isPlainlyAtMostOne);
    case Op::Max:
    case Op::Ite:
      return std::ranges::all_of(parts.last(2), isPlainlyAtMostOne);
    case Op::Div:
    case Op::CeilDiv:
      // Shares of `ceil(size / cores)` need no more than `cores`.
      return !count.hasUnknown() &&
             (parts[0] == parts[1] ||
              (parts[1].op() == Op::CeilDiv && parts[1].operands()[0] == parts[0] &&
               isPlainlyAtMostOne(parts[1].operands()[1])));
    default:
      return expr::isTruthValue(count) || count.asInteger().value_or(2) <= 1;
  }
}

/// That a scalar has one element, or that a size fits its type, bounds no tile.
Term withoutSanityChecks(const Term& refusal) {
  constexpr std::int64_t kBeyondAnyTile = std::int64_t{1} << 30;
  if (refusal.treeSize() > kLargestGuard) {
    return refusal;
  }
  return rewrite(refusal, [&](const Term& part) {
    const auto sides = part.operands();
    const bool ofScalar =
        part.op() == Op::Ne && sides[0].isSymbol(SymbolKind::Shape) && sides[1].asInteger() == 1;
    const bool ofType =
        (part.op() == Op::Lt || part.op() == Op::Le) &&
        (sides[0].op() == Op::Div ? sides[0].operands()[0] : sides[0]).asInteger() >=
            kBeyondAnyTile;
    return ofScalar || ofType ? expr::boolean(false) : part;
  });
}

/// A path that takes the platform's count may stand behind more checks than any sample passes.
bool mayBeEveryCore(const Term& count) {
  bool found = false;
  forEachPart(count, [&](const Term& part) {
    const auto isEveryCore = [&](std::size_t arm) {
      return part.operands()[arm].isSymbol(expr::SymbolKind::Platform) &&
             !contains(part.operands()[0].operands(), part.operands()[arm]);
    };
    found = found || (part.op() == expr::Op::Ite && (isEveryCore(1) || isEveryCore(2)));
  });
  return found;
}

}  // namespace

bool isOfTile(std::string_view name) {
  return hasListedWord(name, "tile") && !hasListedWord(name, "not-tile") &&
         !isListedName(name, "platform.ubSize");
}

bool isTileLength(std::string_view name) {
  return isOfTile(name) && hasListedWord(name, "length") && !hasListedWord(name, "not-tile-length");
}

bool isFitted(const Term& value) {
  const std::vector<Term> symbols = expr::symbolsOf(value);
  return std::any_of(symbols.begin(), symbols.end(), [](const Term& symbol) {
    return symbol.isSymbol(SymbolKind::Platform) && symbol.name().ends_with("Size");
  });
}

bool followsCoreCount(const Term& value) {
  return std::ranges::any_of(expr::symbolsOf(value), [](const Term& symbol) {
    return symbol.isSymbol(SymbolKind::Platform) && symbol.name().ends_with("Num");
  });
}

bool isSeveralCores(const Site& count) {
  return count->value.asInteger() > 1 || followsCoreCount(count->value);
}

bool followsInput(const graph::Tiling& tiling) {
  return std::any_of(tiling.results.begin(), tiling.results.end(), [](const auto& result) {
    return result.value.mentions(SymbolKind::Shape) || result.value.mentions(SymbolKind::Runtime) ||
           result.value.mentions(SymbolKind::Attribute);
  });
}

HostFields::HostFields(Context& context)
    : code_(context.code()),
      definitions_(context.shared<Definitions>()),
      speller_(definitions_, {}) {
  for (const Site& site : definitions_.all()) {
    if (site.isResult && site->kind == graph::ValueKind::Field) {
      fields_[variableKey(site->name)].push_back(site);
    }
  }
  coreCounts_ = definitions_.coreCounts();
  findSizes();
  findKnownShapes(context.shared<Splitting>().cutting);
}

void HostFields::findSizes() {
  for (const Site& site : definitions_.all()) {
    if (site.tiling == nullptr || site->value.mentions(SymbolKind::Shape) ||
        !isListedName(site->name, "input-size")) {
      continue;
    }
    const char* ending = site->value.op() == Op::Mul ? ".dim" : ".size";
    for (const Term& symbol : expr::symbolsOf(site->value)) {
      if (symbol.isSymbol(SymbolKind::Runtime) || symbol.isSymbol(SymbolKind::Attribute)) {
        sizes_.emplace(symbol, expr::symbol(SymbolKind::Shape, symbol.name() + ending));
      }
    }
  }
}

void HostFields::findKnownShapes(const std::set<std::string>& cutting) {
  std::set<Term> known;
  for (const auto& [key, results] : fields_) {
    for (const Site& result : cutting.contains(key) ? results : Results{}) {
      std::ranges::copy(expr::symbolsOf(withSizes(result->value)),
                        std::inserter(known, known.end()));
    }
  }
  std::erase_if(known, [](const Term& symbol) {
    return symbol.isSymbol(SymbolKind::Platform) || symbol.isSymbol(SymbolKind::Dtype) ||
           symbol.isSymbol(SymbolKind::Chip) || symbol.name().ends_with(".rank");
  });
  knowsSizesAlone_ = !known.empty() && std::ranges::all_of(known, [](const Term& symbol) {
    return symbol.name().ends_with(".size");
  });
  if (knowsSizesAlone_ && known.size() == 1) {
    onlySize_ = *known.begin();
  }
}

Term HostFields::withSizes(const Term& term) const {
  return sizes_.empty() ? term : expr::evaluate(term, sizes_);
}

std::optional<Site> HostFields::writeOfWhole(const Results& results) {
  const auto weighsSize = [](const Term& condition) {
    bool weighs = condition.hasUnknown() || condition.treeSize() > kLargestGuard;
    forEachPart(weighs ? Term() : condition, [&](const Term& part) {
      const auto isSize = [](const Term& symbol) {
        return !symbol.isSymbol(SymbolKind::Counter) && !symbol.name().ends_with(".rank");
      };
      const bool compares = (part.op() == Op::Lt || part.op() == Op::Le) &&
                            !part.operands()[0].isFalse() && !part.operands()[1].isFalse();
      weighs = weighs || (compares && std::ranges::any_of(expr::symbolsOf(part), isSize));
    });
    return weighs;
  };
  const std::vector<Site>& sites = definitions_.named(results.front()->name);
  for (const Site& write : sites) {
    const std::string& source = write->asWritten.name();
    const auto mayReplace = [&](const Site& later) {
      return later.tiling == write.tiling && !later.isResult && later.order > write.order &&
             expr::mayHoldTogether(later->condition, write->condition);
    };
    if (results.size() == 1 && write.tiling != nullptr && !write.isResult &&
        write->kind == graph::ValueKind::Field && write->asWritten.isSymbol(SymbolKind::Name) &&
        (isListedName(source, "input-size") || isListedName(source, "share-size")) &&
        !isFitted(write->value) &&
        std::ranges::any_of(choicesOf(write->value), growsWithInput, &Choice::value) &&
        !weighsSize(write->condition) && std::ranges::none_of(sites, mayReplace) &&
        takesLargeInputs(*write.tiling)) {
      return write;
    }
  }
  return std::nullopt;
}

bool HostFields::spansInput(const Site& result) const {
  return onlySize_ && result.tiling->complete &&
         staysAtOne(expr::binary(Op::CeilDiv, *onlySize_, withSizes(result->value)));
}

const HostFields::Results* HostFields::find(std::string_view name) const {
  const auto found = fields_.find(variableKey(name));
  return found == fields_.end() ? nullptr : &found->second;
}

Site HostFields::writeOf(const Site& result) const {
  std::vector<Site> writes = definitions_.reaching(result->name, result);
  std::erase_if(writes, [&](const Site& site) { return site->kind != result->kind; });
  const auto last = std::find_if(writes.rbegin(), writes.rend(), [&](const Site& site) {
    return !isConstant(site->value) || isConstant(result->value);
  });
  return last == writes.rend() ? result : *last;
}

bool HostFields::isCopyOf(const Site& result, std::string_view list) {
  const Site write = writeOf(result);
  KeptNames wholes;
  for (const std::string& name : speller_.namesBehind(write)) {
    if (hasListedWord(name, list) && !isOfTile(name) && !hasListedWord(name, "not-whole") &&
        !isListedName(name, "block-bytes") && !isListedName(name, "core-count") &&
        !isListedName(name, "block-dim")) {
      wholes.emplace(variableKey(name), nameTerm(name));
    }
  }
  const Term written = speller_.spell(write, wholes, kEveryStep);
  const std::vector<Term> samples = valuesForLargeInputs(write->value);
  const bool isFixed = samples[0].asInteger() && samples == valuesForLargeInputs(write->value, 2);
  // A share of a fixed size may be all that a core ever gets, while the cores grow in number.
  const bool isCapped = isFixed && (write->value.mentions(SymbolKind::Shape) ||
                                    (list == "share" && followsInput(*result.tiling)));
  // A block whose size the caller chooses is no core's share.
  const bool isChosen = list == "share" && write->value.isSymbol(SymbolKind::Attribute);
  return write->value == result->value && written.isSymbol(SymbolKind::Name) &&
         wholes.contains(variableKey(written.name())) && !isCapped && !isChosen &&
         !isFitted(write->value);
}

bool HostFields::takesLargeInputs(const graph::Tiling& tiling) {
  // A refusal that cannot be worked out counts if it holds a shape against the chip's memory.
  const auto refuses = [&](const graph::HostBranch& branch) {
    if (!branch.rejects) {
      return false;
    }
    const Term all = withoutSanityChecks(withSizes(branch.condition));
    const Term& test = all.op() == Op::And ? all.operands()[1] : all;
    const bool inOneMode = all != test && all.operands()[0].mentions(SymbolKind::Attribute);
    if (inOneMode || !test.mentions(SymbolKind::Shape)) {
      return false;
    }
    const std::vector<Term> samples = valuesForLargeInputs(all);
    return std::all_of(samples.begin(), samples.end(), [&](const Term& sample) {
      return sample.asInteger() ? sample.isTrue() : isFitted(test);
    });
  };
  const auto [answer, isNew] = takesLarge_.try_emplace(&tiling);
  if (isNew) {
    answer->second =
        tiling.complete && std::none_of(tiling.branches.begin(), tiling.branches.end(), refuses);
  }
  return answer->second;
}

bool HostFields::isUnbounded(const Results& results) {
  const auto hasNoBound = [&](const Site& result) {
    const Term value = withSizes(result->value);
    const bool grows =
        growsWithInput(withDtype(value, "float16")) || growsWithInput(withDtype(value, "float32"));
    return (grows || isCopyOf(result, "whole") || isCopyOf(result, "share")) &&
           takesLargeInputs(*result.tiling);
  };
  const auto isLauncher = [](const Site& result) { return result.tiling->name == "main"; };
  const auto [answer, isNew] = unbounded_.try_emplace(&results);
  if (isNew) {
    // Of several tilings, one may serve small inputs in ways that do not show.
    answer->second = std::all_of(results.begin(), results.end(), isLauncher)
                         ? std::any_of(results.begin(), results.end(), hasNoBound)
                         : std::all_of(results.begin(), results.end(), hasNoBound);
  }
  return answer->second;
}

/// The size of the first input, or of an output.
bool HostFields::isSizeOfData(const Term& symbol) const {
  if (!symbol.isSymbol(SymbolKind::Shape) || !symbol.name().ends_with(".size")) {
    return false;
  }
  for (const graph::Interface& declared : code_.interfaces) {
    for (const graph::Parameter& parameter : declared.parameters) {
      if (symbol.name() == parameter.name + ".size") {
        return parameter.direction != graph::Direction::Input ||
               &parameter == declared.parameters.data();
      }
    }
  }
  return true;
}

bool HostFields::isAllOfInput(const Results& results) {
  const Term value = withSizes(results[0]->value);
  const std::vector<Term> symbols = expr::symbolsOf(value);
  const auto isDimension = [](const Term& symbol) {
    return symbol.isSymbol(SymbolKind::Shape) && !symbol.name().ends_with(".size");
  };
  const bool followsData =
      !value.mentions(SymbolKind::Shape) ||
      (std::none_of(symbols.begin(), symbols.end(), isDimension) &&
       std::any_of(symbols.begin(), symbols.end(), [&](auto& one) { return isSizeOfData(one); }));
  return (followsData || isCopyOf(results[0], "whole")) && isUnbounded(results);
}

bool HostFields::isFixedAtOne(const Site& result) const {
  if (!result.tiling->complete) {
    return false;
  }
  if (!result->value.asInteger()) {
    // Large inputs may take a path of their own, so smaller ones are tried too.
    const Term count = withSizes(result->value);
    if (count.treeSize() <= kLargestGuard * 20 && isPlainlyAtMostOne(withKnownFunctions(count))) {
      return true;
    }
    if (!staysAtOne(count)) {
      return false;
    }
    const Term several =
        withPositiveSizes(withKnownFunctions(expr::binary(Op::Lt, expr::integer(1), count)));
    return mayBeEveryCore(count) ? expr::satisfy(several).answer == expr::Answer::No
                                 : !expr::findExample(several);
  }
  Site site = writeOf(result);
  for (int hops = 0; hops < 4 && site->asWritten.isSymbol(SymbolKind::Name); ++hops) {
    const std::vector<Site> sources = definitions_.reaching(site->asWritten.name(), site);
    if (sources.empty()) {
      break;
    }
    site = sources.back();
  }
  return result->value == expr::integer(1) &&
         (site->asWritten.operands().empty() || followsInput(*result.tiling));
}

}  // namespace ascdrift::diff::values
