#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/names.h"
#include "diff/values/formulas.h"
#include "diff/values/words.h"

namespace ascdrift::diff::fake_tiling {
namespace {

using expr::SymbolKind;
using expr::Term;
using graph::ValueKind;
using values::Site;

bool isTileLength(std::string_view name) {
  return values::hasListedWord(name, "tile") && values::hasListedWord(name, "length") &&
         !values::hasListedWord(name, "not-tile-length") &&
         !values::isListedName(name, "platform.ubSize");
}

/// What the kernel does with the tiling fields.
struct FieldRoles {
  std::map<std::string, SourceRange> used;    ///< In a loop, a test, an offset or a length.
  std::map<std::string, SourceRange> sizing;  ///< In the size of a queue.
  std::optional<SourceRange> tellsCoresApart;
  std::optional<SourceRange> copiesInLoop;
  bool allRead = true;

  explicit FieldRoles(const Context& context) {
    for (const graph::Entry* entry : context.entries()) {
      allRead = allRead && graph::firstUnread(entry->body) == nullptr;
      for (const graph::Buffer& buffer : entry->buffers) {
        if (buffer.kind == graph::BufferKind::Queue) {
          note(buffer.bytes, buffer.allocation, sizing);
        }
      }
      graph::forEachDistinctStep(entry->body, [&](const graph::Step& step, const auto& around) {
        visit(step, !around.loops.empty());
      });
    }
  }

  void note(const Term& term, const SourceRange& place, std::map<std::string, SourceRange>& into) {
    if (!term.mentions(SymbolKind::Field) && !term.mentions(SymbolKind::Core)) {
      return;
    }
    for (const Term& symbol : expr::symbolsOf(term)) {
      if (symbol.isSymbol(SymbolKind::Field)) {
        into.emplace(values::variableKey(symbol.name()), place);
      }
      if (!tellsCoresApart && symbol.isSymbol(SymbolKind::Core) && symbol.name() == "blockIdx") {
        tellsCoresApart = place;
      }
    }
  }

  void visit(const graph::Step& step, bool inLoop) {
    if (const auto* loop = std::get_if<graph::Loop>(&step.node)) {
      note(loop->trips, step.range, used);
      note(loop->condition, step.range, used);
      for (const graph::Carried& carried : loop->carried) {
        note(carried.first, step.range, used);
        note(carried.next, step.range, used);
      }
    } else if (const auto* branch = std::get_if<graph::Branch>(&step.node)) {
      note(branch->condition, step.range, used);
    } else if (const auto* call = std::get_if<graph::Operation>(&step.node)) {
      const bool copies = call->effect == catalog::Effect::Copy;
      if (copies && inLoop && !copiesInLoop) {
        copiesInLoop = step.range;
      }
      // A library that is handed the whole tiling reads what it likes.
      allRead = allRead && call->certainty != graph::Certainty::Implied;
      if (call->effect == catalog::Effect::InitBuffer) {
        return;
      }
      for (const graph::Operand& operand : call->operands) {
        note(operand.value, step.range, used);
        for (const auto& [name, value] : operand.members) {
          note(value, step.range, used);
        }
        allRead = allRead && !(copies && !operand.tensors.empty() && operand.value.hasUnknown());
      }
    }
  }
};

struct Fake {
  std::string message;
  std::string subject;
  std::string actual;
  SourceRange code;
};

class FakeTilingCheck {
 public:
  explicit FakeTilingCheck(Context& context)
      : context_(context), definitions_(context.shared<values::Definitions>()), roles_(context) {
    for (const Site& site : definitions_.ofKind(ValueKind::Field)) {
      if (site.isResult) {
        fields_[values::variableKey(site->name)].push_back(site);
      }
    }
  }

  void run() {
    const graph::Claim* tiled = nullptr;
    for (const graph::Claim* claim : context_.claims("fake-tiling")) {
      if (claim->negated) {
        context_.dismiss(*claim);
      } else if (values::isListedName(claim->subject, "block-dim")) {
        checkCores(*claim);
      } else if (claim->subject == "tile") {
        checkTiles(*claim);
        tiled = claim;
      } else {
        checkField(*claim);
      }
    }
    if (tiled != nullptr) {
      return;
    }
    for (const Fake& fake : fakeTiles()) {
      if (!judged_.contains(values::variableKey(fake.subject))) {
        report(fake, nullptr);
      }
    }
  }

 private:
  void report(const Fake& fake, const graph::Claim* claim) {
    context_.report(
        {.message = fake.message,
         .kind = claim != nullptr ? result::FindingKind::Contradicted : result::FindingKind::Hazard,
         .claim = claim,
         .subject = fake.subject,
         .actual = fake.actual,
         .code = fake.code,
         .cause = "value:" + values::variableKey(fake.subject)});
  }

  /// The last write of the field.
  Site writeOf(const Site& result) const {
    const std::vector<Site> writes = definitions_.reaching(result->name, result);
    const auto last = std::find_if(writes.rbegin(), writes.rend(),
                                   [&](const Site& site) { return site->kind == result->kind; });
    return last == writes.rend() ? result : *last;
  }

  /// As written, for a host whose sizes are fixed or come from nowhere that was read.
  bool isCopyOfTotal(const Site& result) const {
    const Site write = writeOf(result);
    std::set<std::string> totals;
    for (const Site& site : definitions_.all()) {
      if (site.tiling == write.tiling && values::hasListedWord(site->name, "whole")) {
        totals.insert(values::variableKey(site->name));
      }
    }
    const Term written = values::spelledOut(definitions_, write, totals);
    return write->condition == result->condition && written.isSymbol(SymbolKind::Name) &&
           values::hasListedWord(written.name(), "whole");
  }

  std::optional<Fake> whole(const std::vector<Site>& results) const {
    const auto isWhole = [&](const Site& result) {
      return result.tiling->complete &&
             (isCopyOfTotal(result) || values::growsWithInput(result->value)) &&
             acceptsLargeInputs(*result.tiling);
    };
    if (!std::all_of(results.begin(), results.end(), isWhole)) {
      return std::nullopt;
    }
    const Site write = writeOf(results.front());
    return Fake{"whole", std::string(values::lastPart(write->name)), "whole", write->range};
  }

  bool acceptsLargeInputs(const graph::Tiling& tiling) const {
    const std::vector<Term> samples = values::valuesForLargeInputs(definitions_.acceptedBy(tiling));
    return !std::all_of(samples.begin(), samples.end(),
                        [](const Term& it) { return it.isFalse(); });
  }

  /// The host may have used it to work out the counts and lengths that the kernel does use.
  std::optional<Fake> unused(const std::string& key, const std::vector<Site>& results) const {
    if (roles_.used.contains(key) || !roles_.allRead || context_.entries().empty() ||
        context_.gapHiding(graph::GapArea::Kernel, key) != nullptr) {
      return std::nullopt;
    }
    const Site write = writeOf(results.front());
    return Fake{"unused", std::string(values::lastPart(write->name)), "unused", write->range};
  }

  bool someQueueHoldsItAll() const {
    return std::any_of(roles_.sizing.begin(), roles_.sizing.end(), [&](const auto& sized) {
      return fields_.contains(sized.first) && whole(fields_.at(sized.first));
    });
  }

  /// Where no claim names the field, its name and what the queues hold must both point to it.
  std::vector<Fake> fakeTiles() const {
    std::vector<Fake> fakes;
    for (const auto& [key, results] : fields_) {
      if (!isTileLength(values::lastPart(results.front()->name))) {
        continue;
      }
      const bool sizes = roles_.sizing.contains(key);
      std::optional<Fake> fake = sizes ? whole(results) : unused(key, results);
      if (fake && (sizes || someQueueHoldsItAll())) {
        fakes.push_back(std::move(*fake));
      }
    }
    return fakes;
  }

  void checkTiles(const graph::Claim& claim) {
    const std::vector<Fake> fakes = fakeTiles();
    for (const Fake& fake : fakes) {
      report(fake, &claim);
    }
    if (!fakes.empty()) {
      return;
    }
    if (roles_.copiesInLoop && !someQueueHoldsItAll()) {
      context_.confirm(claim, *roles_.copiesInLoop);
    } else {
      context_.cannotVerify(
          claim, {"no tile length could be told from the code", "无法从代码中确定 tile 长度"});
    }
  }

  void checkField(const graph::Claim& claim) {
    const std::string key = values::variableKey(claim.subject);
    const auto found = fields_.find(key);
    if (found == fields_.end()) {
      return context_.cannotVerify(claim, bilingual("the host hands the kernel no `{}`",
                                                    "host 没有把 `{}` 传给 kernel", claim.subject));
    }
    judged_.insert(key);
    const std::vector<Site>& results = found->second;
    const bool isLength = isTileLength(claim.subject) ||
                          (roles_.sizing.contains(key) && claim.form == graph::Form::Yaml);
    std::optional<Fake> fake = isLength ? whole(results) : std::nullopt;
    if (!fake && (isLength || claim.form == graph::Form::Yaml)) {
      fake = unused(key, results);
    }
    if (fake) {
      report(*fake, &claim);
    } else if (roles_.used.contains(key) && !results.front()->value.hasUnknown()) {
      context_.confirm(claim, roles_.used.at(key));
    } else {
      context_.cannotVerify(claim, bilingual("`{}` could not be followed from host to kernel",
                                             "无法从 host 到 kernel 追踪 `{}`", claim.subject));
    }
  }

  /// A count that only comes to 1 for the sizes of an example is not fixed.
  bool isFixedAtOne(const Site& result) const {
    if (result->value != expr::integer(1) || !result.tiling->complete) {
      return false;
    }
    Site site = writeOf(result);
    for (int hops = 0; hops < 4 && site->asWritten.isSymbol(SymbolKind::Name); ++hops) {
      const std::vector<Site> sources = definitions_.reaching(site->asWritten.name(), site);
      if (sources.empty()) {
        break;
      }
      site = sources.back();
    }
    return site->asWritten.operands().empty();
  }

  void checkCores(const graph::Claim& claim) {
    std::vector<Site> counts = definitions_.ofKind(ValueKind::BlockDim);
    std::erase_if(counts, [](const Site& site) { return !site.isResult; });
    const auto fixed = [&](const Site& site) { return isFixedAtOne(site); };
    const auto isOne = [](const Site& site) { return site->value == expr::integer(1); };
    if (!counts.empty() && std::all_of(counts.begin(), counts.end(), fixed) &&
        context_.gapHiding(graph::GapArea::Tiling) == nullptr &&
        context_.understands(claim.scope)) {
      report({"one-core", claim.subject, "1", counts.front()->range}, &claim);
    } else if (roles_.tellsCoresApart &&
               (counts.empty() || !std::all_of(counts.begin(), counts.end(), isOne))) {
      context_.confirm(claim, *roles_.tellsCoresApart);
    } else if (!roles_.tellsCoresApart && roles_.allRead && !counts.empty() && !asksForItsCore()) {
      report({"same-work", claim.subject, "unused", context_.entries().front()->range}, &claim);
    } else {
      context_.cannotVerify(claim, {"how the work is shared among cores could not be followed",
                                    "无法追踪任务在核间的分配"});
    }
  }

  bool asksForItsCore() const {
    const auto& identifiers = context_.shared<values::Identifiers>();
    return context_.entries().empty() || context_.gapHiding(graph::GapArea::Kernel) != nullptr ||
           identifiers.find("GetBlockIdx") != nullptr || identifiers.find("block_idx") != nullptr ||
           !roles_.copiesInLoop;
  }

  Context& context_;
  const values::Definitions& definitions_;
  FieldRoles roles_;
  std::map<std::string, std::vector<Site>> fields_;
  std::set<std::string> judged_;
};

}  // namespace

void check(Context& context) { FakeTilingCheck(context).run(); }

}  // namespace ascdrift::diff::fake_tiling
