#include "diff/tiling/selection.h"

#include <algorithm>
#include <utility>

#include "diff/protocol/sites.h"
#include "diff/tiling/keys.h"

namespace ascdrift::diff::tiling {

using expr::Op;
using expr::SymbolKind;
using graph::Entry;
using graph::Term;

Term keyForSomeData(const Term& key) {
  if (key.op() != Op::Ite) {
    return key;
  }
  const auto withSizes = [&](std::int64_t size) {
    return expr::substitute(key.operands()[0], [&](const Term& symbol) {
      return symbol.isSymbol(SymbolKind::Shape) ? std::optional(expr::integer(size)) : std::nullopt;
    });
  };
  constexpr std::int64_t kLarge = 1 << 20;
  const Term usual = withSizes(1);
  if (!usual.asInteger() || withSizes(kLarge) != usual || withSizes(0) != expr::negation(usual)) {
    return key;
  }
  return keyForSomeData(key.operands()[usual.isTrue() ? 1 : 2]);
}

bool maySelect(const graph::KernelGraph& code, const Term& key, const graph::Configuration& built) {
  if (key.op() == Op::Ite) {
    return maySelect(code, key.operands()[1], built) || maySelect(code, key.operands()[2], built);
  }
  if (key.op() == Op::Integer) {
    return !built.tilingKey || !tiling::isPlainlyNumbered(code, built) ||
           *built.tilingKey == static_cast<std::uint64_t>(*key.asInteger());
  }
  if (key.op() != Op::Call || key.name() != "key" ||
      key.operands().size() != code.keyParameters.size()) {
    return true;
  }
  for (std::size_t index = 0; index < code.keyParameters.size(); ++index) {
    const auto bound = built.templateArguments.find(code.keyParameters[index].name);
    const Term& given = key.operands()[index];
    const bool isConstant = given.op() == Op::Integer || given.isWord();
    if (bound != built.templateArguments.end() && isConstant && bound->second.op() == given.op() &&
        bound->second != given) {
      return false;
    }
  }
  return true;
}

bool surelySelects(const graph::KernelGraph& code, const Term& key,
                   const graph::Configuration& built) {
  if (key.op() == Op::Ite) {
    return surelySelects(code, key.operands()[1], built) ||
           surelySelects(code, key.operands()[2], built);
  }
  return (key.op() == Op::Integer || (key.op() == Op::Call && key.name() == "key")) &&
         maySelect(code, key, built);
}

bool shareAKey(const Entry& entry, const Entry& other) {
  const auto keyOf = &graph::Configuration::tilingKey;
  return &entry != &other && entry.range == other.range &&
         std::ranges::find_first_of(entry.configurations, other.configurations, {}, keyOf, keyOf) !=
             entry.configurations.end();
}

std::set<const Entry*> hollowEntries(const graph::KernelGraph& code) {
  const auto computes = [](const graph::Operation& operation) {
    return operation.unit == graph::Unit::Vector || operation.unit == graph::Unit::Cube;
  };
  std::set<std::pair<SourceRange, std::uint64_t>> workingKeys;
  std::set<const Entry*> idle;
  for (const Entry& entry : code.entries) {
    if (protocol::sitesOf(entry, computes).empty()) {
      idle.insert(&entry);
      continue;
    }
    for (const graph::Configuration& configuration : entry.configurations) {
      if (configuration.tilingKey) {
        workingKeys.emplace(entry.range, *configuration.tilingKey);
      }
    }
  }
  std::erase_if(idle, [&](const Entry* entry) {
    return !std::ranges::all_of(entry->configurations, [&](const graph::Configuration& one) {
      return one.tilingKey && workingKeys.contains({entry->range, *one.tilingKey});
    });
  });
  return idle;
}

}  // namespace ascdrift::diff::tiling
