#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/names.h"
#include "diff/values/mentions.h"
#include "diff/values/spelling.h"
#include "diff/values/splitting.h"
#include "diff/values/words.h"

namespace ascdrift::diff::fake_tiling {
namespace {

using expr::SymbolKind;
using expr::Term;
using graph::ValueKind;
using values::Site;
using values::Transfer;

/// Of a field that is known to size a buffer.
bool isOfTile(std::string_view name) {
  return values::hasListedWord(name, "tile") && !values::hasListedWord(name, "not-tile") &&
         !values::isListedName(name, "platform.ubSize");
}

bool isTileLength(std::string_view name) {
  return isOfTile(name) && values::hasListedWord(name, "length") &&
         !values::hasListedWord(name, "not-tile-length");
}

bool isAlways(const std::vector<Term>& samples, std::int64_t most) {
  return std::all_of(samples.begin(), samples.end(), [&](const Term& sample) {
    return sample.asInteger().value_or(most + 1) <= most;
  });
}

/// Whether the only shapes that it depends on are the sizes of whole tensors.
bool followsWholeSize(const Term& value) {
  const std::vector<Term> symbols = expr::symbolsOf(value);
  return std::all_of(symbols.begin(), symbols.end(), [](const Term& symbol) {
    return !symbol.isSymbol(SymbolKind::Shape) || symbol.name().ends_with(".size");
  });
}

bool followsInput(const graph::Tiling& tiling) {
  return std::any_of(tiling.results.begin(), tiling.results.end(), [](const auto& result) {
    return result.value.mentions(SymbolKind::Shape) || result.value.mentions(SymbolKind::Runtime) ||
           result.value.mentions(SymbolKind::Attribute);
  });
}

struct Fake {
  std::string message;
  std::string subject;
  SourceRange code;
};

class FakeTilingCheck {
 public:
  explicit FakeTilingCheck(Context& context)
      : context_(context),
        definitions_(context.shared<values::Definitions>()),
        kernel_(context.shared<values::Splitting>()),
        speller_(definitions_, {}) {
    for (const Site& site : definitions_.all()) {
      if (site.isResult && site->kind == ValueKind::Field) {
        fields_[values::variableKey(site->name)].push_back(site);
      } else if (site.isResult && site->kind == ValueKind::BlockDim) {
        coreCounts_.push_back(site);
      }
    }
  }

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
    checkCores(ofCores);
  }

 private:
  void report(const Fake& fake, const graph::Claim* claim) {
    context_.report(
        {.message = fake.message,
         .kind = claim != nullptr ? result::FindingKind::Contradicted : result::FindingKind::Hazard,
         .claim = claim,
         .subject = fake.subject,
         .actual = fake.message == "one-core"    ? "1"
                   : fake.message == "same-work" ? "unused"
                                                 : fake.message,
         .code = fake.code,
         .cause = "value:" + values::variableKey(fake.subject)});
  }

  /// The last write of the field that is no special case's constant.
  Site writeOf(const Site& result) const {
    std::vector<Site> writes = definitions_.reaching(result->name, result);
    std::erase_if(writes, [&](const Site& site) { return site->kind != result->kind; });
    const auto last = std::find_if(writes.rbegin(), writes.rend(), [&](const Site& site) {
      return !values::isConstant(site->value) || values::isConstant(result->value);
    });
    return last == writes.rend() ? result : *last;
  }

  Fake fakeOf(std::string message, const std::vector<Site>& results) const {
    const Site write = writeOf(results.front());
    return {std::move(message), std::string(values::lastPart(write->name)), write->range};
  }

  /// As written, for a host whose sizes are fixed or cannot be worked out.
  bool isCopyOf(const Site& result, std::string_view list) {
    const Site write = writeOf(result);
    values::KeptNames wholes;
    for (const std::string& name : speller_.namesBehind(write)) {
      if (values::hasListedWord(name, list) && !isOfTile(name) &&
          !values::hasListedWord(name, "not-whole") && !values::isListedName(name, "block-bytes") &&
          !values::isListedName(name, "core-count") && !values::isListedName(name, "block-dim")) {
        wholes.emplace(values::variableKey(name), values::nameTerm(name));
      }
    }
    const Term written = speller_.spell(write, wholes, values::kEveryStep);
    const std::vector<Term> samples = values::valuesForLargeInputs(write->value);
    const bool isFixed =
        samples[0].asInteger() && samples == values::valuesForLargeInputs(write->value, 2);
    // A share of a fixed size may be all that a core ever gets, while the cores grow in number.
    const bool isCapped = isFixed && (write->value.mentions(SymbolKind::Shape) ||
                                      (list == "share" && followsInput(*result.tiling)));
    return write->value == result->value && written.isSymbol(SymbolKind::Name) &&
           wholes.contains(values::variableKey(written.name())) && !isCapped &&
           !isFitted(write->value);
  }

  static bool isFitted(const Term& value) {
    const std::vector<Term> symbols = expr::symbolsOf(value);
    return std::any_of(symbols.begin(), symbols.end(), [](const Term& symbol) {
      return symbol.isSymbol(SymbolKind::Platform) && symbol.name().ends_with("Size");
    });
  }

  /// A refusal that cannot be worked out counts if it holds a shape against the chip's memory.
  bool takesLargeInputs(const graph::Tiling& tiling) const {
    const auto refuses = [](const graph::HostBranch& branch) {
      const Term& all = branch.condition;
      const Term& test = all.op() == expr::Op::And ? all.operands()[1] : all;
      const bool inOneMode = all != test && all.operands()[0].mentions(SymbolKind::Attribute);
      if (!branch.rejects || inOneMode || !test.mentions(SymbolKind::Shape)) {
        return false;
      }
      const std::vector<Term> samples = values::valuesForLargeInputs(all);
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

  /// One dtype is enough. Of several tilings, one may serve small inputs in ways that do not show.
  bool isWhole(const std::vector<Site>& results) {
    const auto isWholeResult = [&](const Site& result) {
      const bool grows = values::growsWithInput(values::withDtype(result->value, "float16")) ||
                         values::growsWithInput(values::withDtype(result->value, "float32"));
      return (grows || isCopyOf(result, "whole") || isCopyOf(result, "share")) &&
             takesLargeInputs(*result.tiling);
    };
    const auto isLauncher = [](const Site& result) { return result.tiling->name == "main"; };
    return std::all_of(results.begin(), results.end(), isLauncher)
               ? std::any_of(results.begin(), results.end(), isWholeResult)
               : std::all_of(results.begin(), results.end(), isWholeResult);
  }

  /// The host may have used it to work out the counts and lengths that the kernel does use.
  bool isUnused(const std::string& key) const {
    return !kernel_.used.contains(key) && kernel_.allRead && !kernel_.transfers.empty() &&
           context_.gapHiding(graph::GapArea::Kernel, key) == nullptr;
  }

  template <class Predicate>
  bool someSizingField(Predicate wanted) {
    return std::any_of(fields_.begin(), fields_.end(), [&](const auto& field) {
      return kernel_.sizing.contains(field.first) && wanted(field.second);
    });
  }

  /// The whole input or a core's share of it, and not just one of its rows.
  bool isAllOfInput(const std::vector<Site>& results) {
    return (followsWholeSize(results[0]->value) || isCopyOf(results[0], "whole")) &&
           isWhole(results);
  }

  /// Where no claim names the field, its name or its use must show that it is a tile's length.
  std::vector<Fake> fakeTiles(bool designed) {
    const bool fitted = someSizingField(
        [](const std::vector<Site>& results) { return isFitted(results.front()->value); });
    const bool tilesByAnother = std::any_of(fields_.begin(), fields_.end(), [&](const auto& field) {
      return kernel_.used.contains(field.first) && kernel_.sizing.contains(field.first);
    });
    std::vector<Fake> fakes;
    for (const auto& [key, results] : fields_) {
      const std::string_view name = values::lastPart(results.front()->name);
      if (kernel_.sizing.contains(key)) {
        // With no design to say so, one dimension that stays whole may be meant to.
        const bool named = isTileLength(name) || (designed && !fitted && isOfTile(name));
        const bool isTile = named || kernel_.stepping.contains(key);
        if (named && designed ? isWhole(results) : isTile && isAllOfInput(results)) {
          fakes.push_back(fakeOf("whole", results));
        }
      } else if (isTileLength(name) && isUnused(key) &&
                 ((designed && !tilesByAnother) ||
                  ((designed || !fitted) &&
                   someSizingField([&](const auto& some) { return isAllOfInput(some); })))) {
        fakes.push_back(fakeOf("unused", results));
      }
    }
    return fakes;
  }

  /// What the kernel's term comes to for large inputs, under each tiling.
  template <class Predicate>
  bool underEveryTiling(const Term& term, Predicate holds) const {
    const auto& tilings = context_.code().tilings;
    return !tilings.empty() && std::all_of(tilings.begin(), tilings.end(), [&](const auto& tiling) {
      return holds(definitions_.onHost(term, tiling)) && takesLargeInputs(tiling);
    });
  }

  /// Whatever the fields hold, or with the values that the host gives them for a large input.
  bool runsOnce(const Term& trips) const {
    const Term free = expr::substitute(trips, [](const Term& symbol) {
      return symbol.isSymbol(SymbolKind::Field)
                 ? std::optional(expr::integer(std::ssize(symbol.name()) * 4099))
                 : std::nullopt;
    });
    const auto parts = trips.operands();
    const bool cancels = (trips.op() == expr::Op::Div || trips.op() == expr::Op::CeilDiv) &&
                         expr::symbolsOf(parts[0]) == expr::symbolsOf(parts[1]) &&
                         isAlways(values::valuesForLargeInputs(free), 1);
    return cancels || underEveryTiling(trips, [](const Term& value) {
             return isAlways(values::valuesForLargeInputs(value), 1);
           });
  }

  /// Every transfer runs once, though the input has no bound and the cores do not grow with it.
  std::optional<SourceRange> placeOfOnlyTile() const {
    const auto grows = [&](const Term& term) {
      return term.mentions(SymbolKind::Field) && underEveryTiling(term, values::growsWithInput);
    };
    const auto hasOpenSize = [](const auto& field) {
      return values::growsWithInput(field.second.front()->value);
    };
    const bool manyCores =
        std::any_of(coreCounts_.begin(), coreCounts_.end(),
                    [](const Site& site) { return values::growsWithInput(site->value); });
    if (!kernel_.allRead || manyCores || values::gapInCode(context_) != nullptr ||
        std::none_of(fields_.begin(), fields_.end(), hasOpenSize)) {
      return std::nullopt;
    }
    std::optional<SourceRange> place;
    for (const Transfer& transfer : kernel_.transfers) {
      const auto once = [&](const Term& trips) { return runsOnce(trips); };
      if (!std::all_of(transfer.trips.begin(), transfer.trips.end(), once)) {
        return std::nullopt;
      }
      if (!place && (!transfer.trips.empty() ||
                     std::any_of(transfer.lengths.begin(), transfer.lengths.end(), grows))) {
        place = transfer.range;
      }
    }
    return place;
  }

  void checkTiles(const std::vector<const graph::Claim*>& claims) {
    const auto firm = std::find_if(claims.begin(), claims.end(),
                                   [](const graph::Claim* claim) { return !claim->tentative; });
    const bool designed = firm != claims.end() || namesTile_;
    std::vector<Fake> fakes = fakeTiles(designed);
    const bool hasTile = someSizingField([](const std::vector<Site>& results) {
      return isTileLength(values::lastPart(results[0]->name)) && isFitted(results[0]->value);
    });
    if (const auto place =
            (designed || hasTile) && fakes.empty() ? placeOfOnlyTile() : std::nullopt) {
      fakes.push_back({"one-tile", "tile", *place});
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
      if (tiles) {
        context_.confirm(*claim, looped->range);
      } else {
        context_.cannotVerify(
            *claim, {"no tile length could be told from the code", "无法从代码中确定 tile 长度"});
      }
    }
  }

  void checkField(const graph::Claim& claim) {
    const std::string key = values::variableKey(claim.subject);
    const auto found = fields_.find(key);
    namesTile_ = namesTile_ || (!claim.tentative && isTileLength(claim.subject));
    if (found == fields_.end()) {
      return checkKernelValue(claim);
    }
    const std::vector<Site>& results = found->second;
    const bool listed = claim.form == graph::Form::Yaml;
    const bool isLength = isTileLength(claim.subject) ||
                          (kernel_.sizing.contains(key) && (listed || isOfTile(claim.subject)));
    const bool whole = isLength && isWhole(results);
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
        const auto field = fields_.find(values::variableKey(symbol.name()));
        return field != fields_.end() && kernel_.sizing.contains(field->first) &&
               isFitted(field->second.front()->value);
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

  /// A count that only comes to 1 for the sizes of an example is not fixed.
  bool isFixedAtOne(const Site& result) const {
    if (!result.tiling->complete) {
      return false;
    }
    if (!result->value.asInteger()) {
      // Large inputs may take a path of their own, so smaller ones are tried too.
      const Term several = expr::binary(expr::Op::Lt, expr::integer(1), result->value);
      return isAlways(values::valuesForLargeInputs(result->value), 1) &&
             !expr::findExample(values::withPositiveSizes(values::withKnownFunctions(several)));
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

  std::optional<Fake> fakeCores() {
    if (coreCounts_.empty() || context_.gapHiding(graph::GapArea::Tiling) != nullptr) {
      return std::nullopt;
    }
    if (std::all_of(coreCounts_.begin(), coreCounts_.end(),
                    [&](const Site& site) { return isFixedAtOne(site); })) {
      // One block of a mixed kernel is a cube core and its vector cores.
      const auto isMixed = [](const graph::Entry& entry) {
        return entry.declaredType.kind == graph::CoreKind::Mix;
      };
      const auto& entries = context_.code().entries;
      const bool spansCores = std::any_of(entries.begin(), entries.end(), isMixed) &&
                              !followsInput(*coreCounts_.front().tiling);
      return spansCores ? std::nullopt
                        : std::optional(Fake{"one-core", "", coreCounts_.front()->range});
    }
    if (kernel_.sameOnEveryCore && kernel_.allRead && !kernel_.transfers.empty() &&
        context_.gapHiding(graph::GapArea::Kernel) == nullptr && !launchesOneCore()) {
      return Fake{"same-work", "", kernel_.transfers.front().range};
    }
    for (const std::string& key : kernel_.sharing) {
      const auto field = fields_.find(key);
      const auto isAll = [&](const Site& result) {
        return values::hasListedWord(values::lastPart(result->name), "share") &&
               !values::hasListedWord(result->name, "whole") && isCopyOf(result, "whole") &&
               !hasSubstring(expr::toString(result->value), "/");
      };
      if (field != fields_.end() && !launchesOneCore() &&
          std::all_of(field->second.begin(), field->second.end(), isAll)) {
        return fakeOf("whole-share", field->second);
      }
    }
    return std::nullopt;
  }

  bool launchesOneCore() const {
    return !coreCounts_.empty() &&
           std::all_of(coreCounts_.begin(), coreCounts_.end(),
                       [](const Site& site) { return site->value == expr::integer(1); });
  }

  void checkCores(const std::vector<const graph::Claim*>& claims) {
    const std::optional<Fake> fake = claims.empty() ? std::nullopt : fakeCores();
    for (const graph::Claim* claim : claims) {
      if (fake && context_.understands(claim->scope)) {
        report({fake->message, fake->subject.empty() ? claim->subject : fake->subject, fake->code},
               // Any word of several cores is about a kernel that offsets each core's share.
               kernel_.sharing.empty() ? claim : values::firm(context_, claim));
      } else if (!fake && kernel_.asksForCore && !launchesOneCore()) {
        context_.confirm(*claim, *kernel_.asksForCore);
      } else {
        context_.cannotVerify(*claim, {"how the work is shared among cores could not be followed",
                                       "无法追踪任务在核间的分配"});
      }
    }
  }

  Context& context_;
  const values::Definitions& definitions_;
  const values::Splitting& kernel_;
  values::Speller speller_;
  std::map<std::string, std::vector<Site>> fields_;
  std::vector<Site> coreCounts_;
  std::set<std::string> reported_;
  mutable std::map<const graph::Tiling*, bool> takesLarge_;
  bool namesTile_ = false;
};

}  // namespace

void check(Context& context) { FakeTilingCheck(context).run(); }

}  // namespace ascdrift::diff::fake_tiling
