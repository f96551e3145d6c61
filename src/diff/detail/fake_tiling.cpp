#include <algorithm>
#include <optional>
#include <set>

#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/memory/footprint.h"
#include "diff/splits/addresses.h"
#include "diff/splits/cores.h"
#include "diff/splits/coverage.h"
#include "diff/values/host_fields.h"
#include "diff/values/mentions.h"
#include "diff/values/splitting.h"
#include "diff/values/words.h"

namespace ascdrift::diff::fake_tiling {
namespace {

using expr::SymbolKind;
using expr::Term;
using splits::Fake;
using values::isFitted;
using values::isOfTile;
using values::isTileLength;
using values::Site;
using values::Transfer;
using Results = values::HostFields::Results;

/// Stands for the value of a field that has a bound.
constexpr std::int64_t kBounded = 256;

/// Whether the condition keeps the field below something else: a path for small shares.
bool holdsDown(const Term& condition, const std::string& key) {
  const auto parts = condition.operands();
  const auto hasField = [&](const Term& side) {
    return std::ranges::any_of(expr::symbolsOf(side), [&](const Term& symbol) {
      return symbol.isSymbol(SymbolKind::Field) && values::variableKey(symbol.name()) == key;
    });
  };
  if (condition.op() == expr::Op::And) {
    return holdsDown(parts[0], key) || holdsDown(parts[1], key);
  }
  // `blockIdx * share < total` only tells an idle core.
  return (condition.op() == expr::Op::Lt || condition.op() == expr::Op::Le) &&
         parts[0].op() != expr::Op::Mul && hasField(parts[0]) && !hasField(parts[1]);
}

class FakeTilingCheck {
 public:
  explicit FakeTilingCheck(Context& context)
      : context_(context),
        definitions_(context.shared<values::Definitions>()),
        kernel_(context.shared<values::Splitting>()),
        host_(context) {}

  void run() {
    std::vector<const graph::Claim*> ofTiles;
    std::vector<const graph::Claim*> ofCores;
    for (const graph::Claim* claim : context_.claims("fake-tiling")) {
      if (claim->negated) {
        context_.dismiss(*claim);
      } else if (values::isListedName(claim->subject, "block-dim")) {
        ofCores.push_back(claim);
      } else if (claim->subject == "tile") {
        ofTiles.push_back(claim);
      } else {
        checkField(*claim);
      }
    }
    checkTiles(ofTiles);
    if (!splits::checkCores(context_, host_, ofCores) && !found_) {
      ofTiles.insert(ofTiles.end(), ofCores.begin(), ofCores.end());
      checkCoverage(ofTiles);
    }
  }

 private:
  void report(const Fake& fake, const graph::Claim* claim) {
    found_ = found_ || claim == nullptr || !claim->tentative;
    reportFake(context_, fake, claim);
  }

  /// A sample with fixed sizes may mean to show no more than a part, unless its design says tiles.
  void checkCoverage(const std::vector<const graph::Claim*>& claims) {
    const auto firm = std::ranges::find_if(claims, [&](const graph::Claim* claim) {
      return !claim->tentative && context_.understands(claim->scope);
    });
    const auto left = splits::shortfallOfEvenSize(context_);
    if (left && (!left->fixedSize || firm != claims.end())) {
      report({"uncovered", left->tensor, left->place, left->arguments()},
             firm == claims.end() ? nullptr : *firm);
    }
  }

  Fake fakeOf(std::string message, const Results& results) const {
    return splits::fakeField(std::move(message), host_, results);
  }

  /// The host may have used it to work out the counts and lengths that the kernel does use.
  bool isUnused(const std::string& key) const {
    // Both sides may spell one fixed length out.
    const Term& value = host_.find(key)->front()->value;
    const auto isKernelsCopy = [&](const Site& site) {
      return site->side != graph::Side::Host && site->value == value &&
             values::variableKey(site->name) == key && site->asWritten.asInteger();
    };
    return std::ranges::none_of(definitions_.constants(), isKernelsCopy) &&
           !kernel_.used.contains(key) && kernel_.allRead && !kernel_.transfers.empty() &&
           context_.gapHiding(graph::GapArea::Kernel, key) == nullptr;
  }

  template <class Predicate>
  bool someSizingField(Predicate wanted) {
    return std::any_of(host_.all().begin(), host_.all().end(), [&](const auto& field) {
      return kernel_.sizing.contains(field.first) && wanted(field.second);
    });
  }

  /// Whether the size has no bound, though the kernel may hold one field against another.
  bool outgrowsChip(const Term& bytes) {
    const Term probe = expr::substitute(bytes, [&](const Term& symbol) -> std::optional<Term> {
      if (!symbol.isSymbol(SymbolKind::Field)) {
        return std::nullopt;
      }
      const Results* results = host_.find(symbol.name());
      const bool unbounded =
          results != nullptr &&
          (host_.isUnbounded(*results) ||
           (results->front()->value.hasUnknown() && values::hasListedWord(symbol.name(), "share") &&
            !isOfTile(symbol.name())));
      return unbounded ? expr::symbol(SymbolKind::Shape, "input.size") : expr::integer(kBounded);
    });
    bool chooses = false;
    values::forEachPart(probe, [&](const Term& part) {
      chooses = chooses || part.op() == expr::Op::Min || part.op() == expr::Op::Ite ||
                part.op() == expr::Op::Mod;
    });
    return values::growsWithInput(probe) ||
           (!chooses && !values::valuesForLargeInputs(probe)[0].asInteger());
  }

  /// Whether the host picks that kernel for large inputs, and not only for those that fit.
  bool servesLargeInputs(const values::Allocation& allocation) {
    const Term allocated = expr::ite(allocation.condition, allocation.bytes, expr::integer(0));
    const auto views = memory::hostViewsOf(context_, *allocation.entry, allocated);
    return std::any_of(views.begin(), views.end(), [](const memory::HostView& view) {
      const std::vector<Term> samples = values::valuesForLargeInputs(view.condition);
      return !values::valuesForLargeInputs(view.value)[0].isFalse() &&
             std::any_of(samples.begin(), samples.end(), [](auto& one) { return one.isTrue(); });
    });
  }

  /// Whether a buffer grows with the field. Its name vouches for a tile; anything else may be meant
  /// for a kernel of small inputs.
  bool floodsBuffer(const std::string& key, bool named) {
    const auto floods = [&](const values::Allocation& allocation) {
      return allocation.fields.contains(key) && !holdsDown(allocation.condition, key) &&
             outgrowsChip(allocation.bytes) && (named || servesLargeInputs(allocation));
    };
    return std::any_of(kernel_.allocations.begin(), kernel_.allocations.end(), floods);
  }

  /// Whether the kernel sizes a buffer by the field alone, with no cap of its own.
  bool floodsFreely(const std::string& key) const {
    return std::ranges::any_of(kernel_.allocations, [&](const values::Allocation& allocation) {
      return allocation.fields == std::set{key} && allocation.bytes.op() == expr::Op::Mul &&
             allocation.bytes.treeSize() == 3 &&
             (!allocation.condition.mentions(SymbolKind::Field) ||
              values::followsCore(allocation.condition));
    });
  }

  /// Where no claim names the field, its name or its use must show that it is a tile's length.
  std::vector<Fake> fakeTiles(bool designed) {
    const bool fitted =
        someSizingField([](const Results& results) { return isFitted(results.front()->value); });
    const bool tilesByAnother = someSizingField([&](const Results& results) {
      return kernel_.used.contains(values::variableKey(results.front()->name));
    });
    std::vector<Fake> fakes;
    std::optional<Fake> byUse;
    for (const auto& [key, results] : host_.all()) {
      const std::string_view name = values::lastPart(results.front()->name);
      if (!kernel_.sizing.contains(key)) {
        const auto takesItsPlace = [&](const Results& other) {
          return host_.isAllOfInput(other) &&
                 (designed || !fitted || floodsBuffer(values::variableKey(other[0]->name), false));
        };
        if (isTileLength(name) && isUnused(key) &&
            ((designed && !tilesByAnother) || someSizingField(takesItsPlace))) {
          fakes.push_back(fakeOf("unused", results));
        }
      } else if (isTileLength(name) || (designed && !fitted && isOfTile(name))) {
        // With no design to say so, one dimension that stays whole may be meant to.
        if ((designed ? host_.isUnbounded(results) : host_.isAllOfInput(results)) &&
            floodsBuffer(key, true)) {
          fakes.push_back(fakeOf("whole", results));
        } else if (const auto write = host_.writeOfWhole(results); write && floodsFreely(key)) {
          fakes.push_back({"whole", std::string(name), (*write)->range});
        }
      } else if (!byUse && (designed || kernel_.stepping.contains(key)) &&
                 host_.isAllOfInput(results) && floodsBuffer(key, false)) {
        byUse = fakeOf("whole", results);
      }
    }
    return fakes.empty() && byUse ? std::vector{*byUse} : fakes;
  }

  /// What the kernel's term comes to for large inputs, under each tiling.
  template <class Predicate>
  bool underEveryTiling(const Term& term, Predicate holds) {
    const auto& tilings = context_.code().tilings;
    return !tilings.empty() && std::all_of(tilings.begin(), tilings.end(), [&](const auto& tiling) {
      return holds(host_.withSizes(definitions_.onHost(term, tiling))) &&
             host_.takesLargeInputs(tiling);
    });
  }

  /// Whatever the fields hold, or with the values that the host gives them for a large input.
  bool runsOnce(const Term& trips) {
    const Term free = expr::substitute(trips, [](const Term& symbol) {
      return symbol.isSymbol(SymbolKind::Field)
                 ? std::optional(expr::integer(std::ssize(symbol.name()) * 4099))
                 : std::nullopt;
    });
    const auto parts = trips.operands();
    const bool cancels = (trips.op() == expr::Op::Div || trips.op() == expr::Op::CeilDiv) &&
                         expr::symbolsOf(parts[0]) == expr::symbolsOf(parts[1]) &&
                         values::staysAtOne(free);
    return cancels || underEveryTiling(trips, values::staysAtOne);
  }

  /// Every transfer runs once, though the input has no bound and the cores do not grow with it.
  std::optional<SourceRange> placeOfOnlyTile() {
    const auto grows = [&](const Term& term) {
      return term.mentions(SymbolKind::Field) && underEveryTiling(term, values::growsWithInput);
    };
    const auto followsSize = [&](const Term& length) {
      return underEveryTiling(length,
                              [](const Term& one) { return one.mentions(SymbolKind::Shape); });
    };
    const auto hasOpenSize = [&](const auto& field) {
      return values::growsWithInput(host_.withSizes(field.second.front()->value));
    };
    const bool manyCores = std::any_of(
        coreCounts_.begin(), coreCounts_.end(),
        [&](const Site& site) { return values::growsWithInput(host_.withSizes(site->value)); });
    if (!kernel_.allRead || manyCores || values::gapInCode(context_) != nullptr ||
        std::none_of(host_.all().begin(), host_.all().end(), hasOpenSize)) {
      return std::nullopt;
    }
    std::optional<SourceRange> place;
    for (const Transfer& transfer : kernel_.transfers) {
      const auto once = [&](const Term& trips) { return runsOnce(trips); };
      if (!std::all_of(transfer.trips.begin(), transfer.trips.end(), once)) {
        return std::nullopt;
      }
      // Of a flat input, a write whose length the host works out is the data itself.
      const bool isOfData = transfer.writes && host_.knowsOneSize() && kernel_.onlyCopies &&
                            std::ranges::any_of(transfer.lengths, followsSize);
      if (!place && (!transfer.trips.empty() || isOfData ||
                     std::any_of(transfer.lengths.begin(), transfer.lengths.end(), grows))) {
        place = transfer.range;
      }
    }
    return place;
  }

  /// `tileLength = blockLength`, in a constant or in the kernel. Where sizes are fixed, only the
  /// names show that the one tile is not chance.
  std::optional<Fake> tileCopiedFromWhole() {
    const auto isSingle = [&](const Transfer& transfer) {
      return std::ranges::all_of(transfer.trips, [&](const Term& trips) {
        return trips.asInteger() ? trips.asInteger() <= 1 : runsOnce(trips);
      });
    };
    for (const Site& site : definitions_.all()) {
      const std::string name(values::lastPart(site->name));
      const std::string& source = site->asWritten.name();
      if (site.tiling != nullptr || !site->asWritten.isSymbol(SymbolKind::Name) ||
          !isTileLength(name) || isOfTile(source) ||
          !(values::isListedName(source, "input-size") ||
            values::isListedName(source, "share-size"))) {
        continue;
      }
      if (kernel_.allRead && !kernel_.transfers.empty() &&
          !reported_.contains(values::variableKey(name)) && definitions_.isOnlyOne(site) &&
          std::ranges::all_of(kernel_.transfers, isSingle)) {
        return Fake{"one-tile", name, site->range};
      }
    }
    return std::nullopt;
  }

  /// The design works the tile out from the size of UB, which the host asks for and never uses.
  std::optional<Fake> tileFixedAgainst(const graph::Claim& claim) {
    if (!values::quotesListedWord(claim.quote, "quote.fitted") ||
        values::gapInCode(context_) != nullptr || !context_.understands(claim.scope)) {
      return std::nullopt;
    }
    const auto& tilings = context_.code().tilings;
    const auto ignoresUb = [](const graph::Tiling& tiling) {
      const auto follows = [](const graph::Definition& one) { return isFitted(one.value); };
      const auto tests = [](const graph::HostBranch& test) { return isFitted(test.condition); };
      return std::ranges::none_of(tiling.results, follows) &&
             (std::ranges::any_of(tiling.assignments, follows) ||
              std::ranges::any_of(tiling.branches, tests));
    };
    const auto isFixed = [](const Site& result) {
      return !values::constantsOf(result->value).empty() && result->asWritten.operands().empty();
    };
    for (const auto& [key, results] : host_.all()) {
      if (kernel_.sizing.contains(key) && isTileLength(values::lastPart(results[0]->name)) &&
          std::ranges::all_of(results, isFixed) && std::ranges::all_of(tilings, ignoresUb)) {
        return fakeOf("unfitted", results);
      }
    }
    return std::nullopt;
  }

  void checkTiles(const std::vector<const graph::Claim*>& claims) {
    const auto firm = std::find_if(claims.begin(), claims.end(),
                                   [](const graph::Claim* claim) { return !claim->tentative; });
    const bool designed = firm != claims.end() || namesTile_;
    std::vector<Fake> fakes = fakeTiles(designed);
    const bool hasTile = someSizingField([](const Results& results) {
      return isTileLength(values::lastPart(results[0]->name)) && isFitted(results[0]->value);
    });
    if (const auto place =
            (designed || hasTile) && fakes.empty() ? placeOfOnlyTile() : std::nullopt) {
      fakes.push_back({"one-tile", "tile", *place});
    }
    if (const auto copied = designed && fakes.empty() ? tileCopiedFromWhole() : std::nullopt) {
      fakes.push_back(*copied);
    }
    if (fakes.empty() && reported_.empty()) {
      fakes = splits::tensorsWithoutTileOffset(context_, host_);
    }
    for (const Fake& fake : fakes) {
      if (firm == claims.end() && !reported_.contains(values::variableKey(fake.subject))) {
        report(fake, nullptr);
      }
    }
    const auto looped = std::find_if(kernel_.transfers.begin(), kernel_.transfers.end(),
                                     [](const Transfer& one) { return !one.trips.empty(); });
    const bool tiles = !claims.empty() && fakes.empty() && looped != kernel_.transfers.end();
    for (const graph::Claim* claim : claims) {
      for (const Fake& fake : fakes) {
        report(fake, claim);
      }
      if (const auto fixed = tiles ? tileFixedAgainst(*claim) : std::nullopt) {
        report(*fixed, claim);
      } else if (tiles) {
        context_.confirm(*claim, looped->range);
      } else {
        context_.cannotVerify(
            *claim, {"no tile length could be told from the code", "无法从代码中确定 tile 长度"});
      }
    }
  }

  void checkField(const graph::Claim& claim) {
    const std::string key = values::variableKey(claim.subject);
    const Results* found = host_.find(key);
    namesTile_ = namesTile_ || (!claim.tentative && isTileLength(claim.subject));
    if (found == nullptr) {
      return checkKernelValue(claim);
    }
    const Results& results = *found;
    const bool listed = claim.form == graph::Form::Yaml;
    const bool isLength = isTileLength(claim.subject) ||
                          (kernel_.sizing.contains(key) && (listed || isOfTile(claim.subject)));
    const bool whole = isLength && host_.isUnbounded(results) &&
                       (!kernel_.sizing.contains(key) || floodsBuffer(key, true));
    if (whole || ((isLength || listed) && isUnused(key) && !kernel_.sizing.contains(key))) {
      report(fakeOf(whole ? "whole" : "unused", results), &claim);
      reported_.insert(claim.tentative ? "" : key);
    } else if (kernel_.used.contains(key) && !results.front()->value.isUnknown()) {
      context_.confirm(claim, kernel_.used.at(key));
    } else {
      context_.cannotVerify(claim, bilingual("`{}` could not be followed from host to kernel",
                                             "无法从 host 到 kernel 追踪 `{}`", claim.subject));
    }
  }

  /// A tile's length may be a constant, or the kernel's own name for a field.
  void checkKernelValue(const graph::Claim& claim) {
    const auto isBounded = [&](const Site& site) {
      const auto followsField = [&](const Term& symbol) {
        const Results* field = host_.find(symbol.name());
        return field != nullptr && kernel_.sizing.contains(values::variableKey(symbol.name())) &&
               isFitted(field->front()->value);
      };
      const std::vector<Term> symbols = expr::symbolsOf(site->value);
      return site->side == graph::Side::Kernel &&
             (site->value.asInteger().value_or(0) > 1 ||
              std::any_of(symbols.begin(), symbols.end(), followsField));
    };
    const std::vector<Site>& sites = definitions_.named(claim.subject);
    const auto bounded = std::find_if(sites.begin(), sites.end(), isBounded);
    const bool loops = std::any_of(kernel_.transfers.begin(), kernel_.transfers.end(),
                                   [](const Transfer& one) { return !one.trips.empty(); });
    if (bounded != sites.end() && loops) {
      context_.confirm(claim, (*bounded)->range);
    } else {
      context_.cannotVerify(claim, bilingual("the host hands the kernel no `{}`",
                                             "host 没有把 `{}` 传给 kernel", claim.subject));
    }
  }

  Context& context_;
  const values::Definitions& definitions_;
  const values::Splitting& kernel_;
  values::HostFields host_;
  const Results& coreCounts_ = host_.coreCounts();
  std::set<std::string> reported_;
  bool namesTile_ = false;
  bool found_ = false;
};

}  // namespace

void check(Context& context) { FakeTilingCheck(context).run(); }

}  // namespace ascdrift::diff::fake_tiling
