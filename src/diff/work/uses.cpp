#include "diff/work/uses.h"

#include <algorithm>
#include <unordered_map>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::diff::work {
namespace {

using catalog::Effect;

bool isDispatch(const graph::Guard& guard) {
  const graph::Term& condition = guard.branch->condition;
  return !guard.byExit && (condition.mentions(expr::SymbolKind::Field) ||
                           condition.mentions(expr::SymbolKind::Core) || condition.hasUnknown());
}

std::vector<Use> listUses(const graph::Entry& entry) {
  std::vector<Use> uses;
  std::unordered_map<const graph::Step*, std::size_t> guardsOutside;
  graph::forEachDistinctStep(
      entry.body, [&](const graph::Step& step, const graph::Surroundings& around) {
        if (std::holds_alternative<graph::Loop>(step.node)) {
          guardsOutside[&step] = around.guards.size();
        }
        const auto* operation = std::get_if<graph::Operation>(&step.node);
        if (operation == nullptr) {
          return;
        }
        const std::size_t outside = around.loops.empty() ? 0 : guardsOutside[around.loops.back()];
        uses.push_back(
            {.entry = &entry,
             .step = &step,
             .operation = operation,
             .loops = around.loops,
             .function = around.function(entry.name),
             .conditional = std::any_of(around.guards.begin() + outside, around.guards.end(),
                                        [](const graph::Guard& guard) { return !guard.byExit; }),
             .dispatched = std::any_of(around.guards.begin(), around.guards.end(), isDispatch)});
      });
  return uses;
}

struct UseIndex {
  explicit UseIndex(const Context& context) {
    for (const auto* entries : {&context.code().entries, &context.code().unreached}) {
      for (const graph::Entry& entry : *entries) {
        byEntry[&entry] = listUses(entry);
      }
    }
  }

  std::unordered_map<const graph::Entry*, std::vector<Use>> byEntry;
};

/// A numbered CMake option chooses among versions of a kernel, and only its default is read. It
/// cannot hide a name that no version has.
const graph::Definition* optionThatMayHide(Context& context, std::string_view name) {
  const graph::KernelGraph& code = context.code();
  Entries unreached;
  for (const graph::Entry& function : code.unreached) {
    unreached.push_back(&function);
  }
  if (!name.empty() && !code.identifiers.contains(name)) {
    return nullptr;
  }
  const bool hasIdleWork = firstUse(context, unreached, touchesData) != nullptr;
  // Versions within one function leave nothing unreached, but a document that has them names the
  // option.
  const auto isDocumented = [&](const graph::Definition& option) {
    return std::ranges::any_of(context.spec().documents, [&](const graph::Document& document) {
      return contains(document.names, option.name);
    });
  };
  for (const graph::Definition& definition : code.definitions) {
    if (definition.value.asInteger() && definition.range.file.str().ends_with("CMakeLists.txt") &&
        code.identifiers.contains(definition.name) && !hasSubstring(definition.name, "ARCH") &&
        (hasIdleWork || isDocumented(definition))) {
      return &definition;
    }
  }
  return nullptr;
}

bool anyInGlobalMemory(const Use& use, const std::vector<const graph::Operand*>& operands) {
  return std::any_of(operands.begin(), operands.end(), [&](const graph::Operand* operand) {
    return graph::tierOf(*use.entry, *operand) == graph::Tier::GM;
  });
}

}  // namespace

const std::vector<Use>& usesOf(Context& context, const graph::Entry& entry) {
  return context.shared<UseIndex>().byEntry.at(&entry);
}

std::vector<const Use*> findUses(Context& context, const Entries& entries, const UseTest& test) {
  std::vector<const Use*> found;
  for (const graph::Entry* entry : entries) {
    for (const Use& use : usesOf(context, *entry)) {
      if (test(use)) {
        found.push_back(&use);
      }
    }
  }
  return found;
}

const Use* firstUse(Context& context, const Entries& entries, const UseTest& test) {
  for (const graph::Entry* entry : entries) {
    for (const Use& use : usesOf(context, *entry)) {
      if (test(use)) {
        return &use;
      }
    }
  }
  return nullptr;
}

bool isCubeWork(const Use& use) {
  return use.operation->effect == Effect::Matmul ||
         (use.operation->unit == graph::Unit::Cube && touchesData(use));
}

bool isVectorWork(const Use& use) {
  const Effect effect = use.operation->effect;
  return effect == Effect::Launch || (use.operation->unit == graph::Unit::Vector &&
                                      (effect == Effect::Compute || effect == Effect::Cast));
}

bool isSimtWork(const Use& use) { return use.operation->dialect == catalog::Dialect::Simt; }

bool isScalarAccess(const Use& use) {
  const Effect effect = use.operation->effect;
  return (effect == Effect::ScalarRead || effect == Effect::ScalarWrite) &&
         use.operation->dialect != catalog::Dialect::Simt &&
         use.operation->unit != graph::Unit::Vector;
}

bool touchesData(const Use& use) {
  switch (use.operation->effect) {
    case Effect::Compute:
    case Effect::Cast:
    case Effect::Copy:
    case Effect::Matmul:
    case Effect::ScalarRead:
    case Effect::ScalarWrite:
    case Effect::Launch:
      return true;
    default:
      return false;
  }
}

bool isLoad(const Use& use) {
  return use.operation->effect == Effect::Copy &&
         anyInGlobalMemory(use, graph::reads(*use.operation));
}

bool isStore(const Use& use) {
  return use.operation->effect == Effect::Copy &&
         anyInGlobalMemory(use, graph::writes(*use.operation));
}

bool usesMatmulApi(const Use& use) { return use.operation->dialect == catalog::Dialect::MatmulApi; }

bool scopeIsClear(Context& context, const graph::Claim& claim) {
  if (context.understands(claim.scope)) {
    return true;
  }
  context.cannotVerify(claim,
                       Text{"it holds for one case only, and that case was not found in the code",
                            "该声明仅针对某种情形，而代码中未能定位该情形"});
  return false;
}

bool scopeIsClearAtBuildTime(Context& context, const graph::Claim& claim) {
  graph::Scope everywhere = claim.scope;
  // "FAST=1" may be a setting of the build.
  const std::string& when = claim.scope.when;
  if (!hasSubstring(when, "=") || when.find_first_of("<>") != std::string::npos) {
    everywhere.when.clear();
  }
  return context.understands(everywhere) || scopeIsClear(context, claim);
}

bool provesAbsence(Context& context, const graph::Claim& claim, const Entries& entries,
                   std::string_view name) {
  if (const graph::Gap* gap = context.gapHiding(graph::GapArea::Kernel, name)) {
    context.cannotVerify(claim, *gap);
    return false;
  }
  if (firstUse(context, entries, touchesData) == nullptr) {
    context.cannotVerify(claim,
                         Text{"no kernel that it speaks of was found", "未找到该声明所指的核函数"});
    return false;
  }
  const graph::Definition* option =
      claim.form == graph::Form::Yaml
          ? nullptr
          : optionThatMayHide(context, name == claim.subject ? name : "");
  if (option != nullptr) {
    context.cannotVerify(claim, bilingual("only the default of the build option {} was read",
                                          "仅读取了构建选项 {} 取默认值时的代码", option->name));
    return false;
  }
  return scopeIsClearAtBuildTime(context, claim);
}

bool isMentioned(const Context& context, std::initializer_list<std::string_view> rules,
                 std::string_view subject) {
  const std::vector<graph::Claim>& claims = context.spec().claims;
  return std::any_of(claims.begin(), claims.end(), [&](const graph::Claim& claim) {
    return !claim.negated && claim.subject == subject && contains(rules, claim.rule);
  });
}

}  // namespace ascdrift::diff::work
