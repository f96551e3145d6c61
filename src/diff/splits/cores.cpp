#include "diff/splits/cores.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "ascdrift/support/strings.h"
#include "diff/splits/addresses.h"
#include "diff/values/mentions.h"
#include "diff/values/splitting.h"
#include "diff/values/words.h"

namespace ascdrift::diff::splits {
namespace {

class CoreCheck {
 public:
  CoreCheck(Context& context, values::HostFields& host)
      : context_(context),
        definitions_(context.shared<values::Definitions>()),
        kernel_(context.shared<values::Splitting>()),
        host_(host) {}

  bool run(std::vector<const graph::Claim*> claims) {
    const graph::Claim* formula = formulaOfCoreCount();
    const std::optional<Fake> fake = claims.empty() && formula == nullptr ? std::nullopt : find();
    if (fake && formula != nullptr) {
      graph::Claim implied = *formula;
      implied.rule = "fake-tiling";
      implied.subject = "blockDim";
      claims.push_back(&context_.derive(std::move(implied)));
    }
    bool reported = false;
    for (const graph::Claim* claim : claims) {
      if (fake && context_.understands(claim->scope)) {
        // Any word of several cores is about code that is plainly written for them.
        const graph::Claim* meant = isWrittenForCores() ? values::firm(context_, claim) : claim;
        reportFake(context_, *fake, meant);
        reported = reported || !meant->tentative;
      }
    }
    const std::vector<Fake> hazards = reported ? std::vector<Fake>{} : findHazards();
    for (const Fake& hazard : hazards) {
      reportFake(context_, hazard, nullptr);
    }
    for (const graph::Claim* claim : claims) {
      if (!fake && hazards.empty() && ignoresPlatform(*claim)) {
        reportFake(context_, {"few-cores", "", counts_.front()->range}, claim);
      } else if (!fake && hazards.empty() && kernel_.asksForCore && !launchesOneCore()) {
        context_.confirm(*claim, *kernel_.asksForCore);
      } else {
        context_.cannotVerify(*claim, {"how the work is shared among cores could not be followed",
                                       "无法追踪任务在核间的分配"});
      }
    }
    return reported || !hazards.empty();
  }

 private:
  /// A design that computes the number of cores means to use several.
  const graph::Claim* formulaOfCoreCount() const {
    const auto& claims = context_.spec().claims;
    const auto found = std::ranges::find_if(claims, [&](const graph::Claim& claim) {
      return claim.rule == "tiling-formula" && values::isListedName(claim.subject, "block-dim") &&
             !claim.tentative && !claim.value.operands().empty() &&
             context_.understands(claim.scope);
    });
    return found == claims.end() ? nullptr : &*found;
  }

  bool isWrittenForCores() const {
    const auto isOfRealHost = [&](const values::Site& count) {
      return values::followsInput(*count.tiling) &&
             (kernel_.asksForCore || !values::isConstant(count->value));
    };
    const auto followsCore = [](const auto& used) { return values::followsCore(used.second); };
    return std::ranges::any_of(kernel_.addresses, followsCore) ||
           std::ranges::any_of(counts_, isOfRealHost) ||
           (!counts_.empty() && std::ranges::all_of(counts_, values::isSeveralCores));
  }

  /// Only the default of a build switch is read, and another value may set a variable otherwise.
  bool mayFollowBuildSwitch(const values::Site& count) const {
    const expr::Term written = host_.writeOf(count)->asWritten;
    const auto isLiteral = [](const values::Site& site) {
      return site->asWritten.asInteger().has_value() || site->kind == graph::ValueKind::BlockDim;
    };
    const auto isSwitch = [&](const values::Site& site) {
      const std::string file(site->range.file.str());
      return (file.ends_with("CMakeLists.txt") || file.ends_with(".cmake")) &&
             context_.code().identifiers.contains(site->name);
    };
    return written.isSymbol(expr::SymbolKind::Name) &&
           std::ranges::none_of(definitions_.named(written.name()), values::isDeclaredConstant) &&
           std::ranges::any_of(definitions_.all(), isSwitch) &&
           (values::isAssignedUnread(context_, written.name()) ||
            !std::ranges::all_of(definitions_.named(written.name()), isLiteral));
  }

  bool launchesOneCore() const {
    return !counts_.empty() && std::ranges::all_of(counts_, [](const values::Site& site) {
      return site->value == expr::integer(1);
    });
  }

  bool isFixedAtOne() const {
    return std::ranges::all_of(counts_, [&](const values::Site& site) {
      return host_.isFixedAtOne(site) && !mayFollowBuildSwitch(site);
    });
  }

  bool hostWasRead() const {
    return !counts_.empty() && context_.gapHiding(graph::GapArea::Tiling) == nullptr;
  }

  /// The design uses every core, and the host stops at a few whatever the chip has.
  bool ignoresPlatform(const graph::Claim& claim) const {
    constexpr std::int64_t kFewCores = 16;
    const auto isFew = [&](const values::Site& count) {
      const auto isSmall = [&](const expr::Term& one) {
        return one.asInteger().value_or(kFewCores + 1) <= kFewCores;
      };
      return count->value.mentions(expr::SymbolKind::Shape) && count.tiling->complete &&
             !values::followsCoreCount(count->value) &&
             std::ranges::all_of(values::valuesForLargeInputs(count->value), isSmall);
    };
    return values::quotesListedWord(claim.quote, "quote.all-cores") && hostWasRead() &&
           context_.understands(claim.scope) && std::ranges::all_of(counts_, isFew);
  }

  std::optional<Fake> find() {
    if (!hostWasRead()) {
      return std::nullopt;
    }
    if (isFixedAtOne()) {
      const bool spansCores =
          values::hasMixedEntry(context_.code()) && !values::followsInput(*counts_.front().tiling);
      return spansCores ? std::nullopt
                        : std::optional(Fake{"one-core", "", counts_.front()->range});
    }
    if (launchesOneCore()) {
      return std::nullopt;
    }
    if (kernel_.firstAccess && kernel_.stepsRead && kernel_.atomic.empty() &&
        touchesSamePlacesOnEveryCore(context_) &&
        context_.gapHiding(graph::GapArea::Kernel) == nullptr) {
      return Fake{"same-work", "", *kernel_.firstAccess};
    }
    return wholeShare();
  }

  std::optional<Fake> wholeShare() {
    const auto isAll = [&](const values::Site& result) {
      return values::hasListedWord(values::lastPart(result->name), "share") &&
             !values::hasListedWord(result->name, "whole") &&
             ((host_.isCopyOf(result, "whole") &&
               !hasSubstring(expr::toString(result->value), "/")) ||
              host_.spansInput(result));
    };
    for (const std::string& key : kernel_.sharing) {
      const values::HostFields::Results* field = host_.find(key);
      if (field != nullptr && std::ranges::all_of(*field, isAll)) {
        return fakeField("whole-share", host_, *field);
      }
    }
    return shareCopiedFromWhole();
  }

  /// `blockLength = totalLength`, in a constant or in the kernel, where each core skips that much.
  std::optional<Fake> shareCopiedFromWhole() const {
    for (const values::Site& site : definitions_.all()) {
      const std::string_view name = values::lastPart(site->name);
      if (site.tiling != nullptr || !site->asWritten.isSymbol(expr::SymbolKind::Name) ||
          !values::isListedName(site->asWritten.name(), "input-size") ||
          !values::hasListedWord(name, "share") || values::hasListedWord(name, "whole")) {
        continue;
      }
      const auto stepsByIt = [&](const auto& used) {
        return values::isStrideOfCores(used.second, site->value);
      };
      if (definitions_.isOnlyOne(site) && std::ranges::any_of(kernel_.addresses, stepsByIt)) {
        return Fake{"whole-share", std::string(name), site->range};
      }
    }
    return std::nullopt;
  }

  /// The host cuts a share for each core of the platform, and launches one.
  std::optional<Fake> unlaunchedShare() const {
    const auto isCutForCores = [](const values::Site& result) {
      return values::followsCoreCount(result->value) && values::growsWithInput(result->value) &&
             values::hasListedWord(values::lastPart(result->name), "share");
    };
    for (const std::string& key : kernel_.sharing) {
      const values::HostFields::Results* field = host_.find(key);
      if (field != nullptr && std::ranges::all_of(*field, isCutForCores) &&
          !host_.spansInput(field->front())) {
        return Fake{"unlaunched", std::string(values::lastPart(field->front()->name)),
                    counts_.front()->range};
      }
    }
    return std::nullopt;
  }

  std::vector<Fake> findHazards() {
    if (!hostWasRead()) {
      return {};
    }
    if (!launchesOneCore()) {
      return tensorsWithoutCoreOffset(context_, host_);
    }
    const std::optional<Fake> share = isFixedAtOne() ? unlaunchedShare() : std::nullopt;
    return share ? std::vector{*share} : std::vector<Fake>{};
  }

  Context& context_;
  const values::Definitions& definitions_;
  const values::Splitting& kernel_;
  values::HostFields& host_;
  const values::HostFields::Results& counts_ = host_.coreCounts();
};

}  // namespace

bool checkCores(Context& context, values::HostFields& host,
                std::vector<const graph::Claim*> claims) {
  return CoreCheck(context, host).run(std::move(claims));
}

}  // namespace ascdrift::diff::splits
