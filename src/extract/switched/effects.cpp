#include "extract/switched/effects.h"

#include <algorithm>

#include "ascdrift/catalog/apis.h"
#include "ascdrift/catalog/switches.h"

namespace ascdrift::extract::switched {
namespace {

constexpr int kDeepestCall = 32;

bool deviceApiActs(const std::string& name) {
  using catalog::Effect;
  const std::vector<const catalog::Api*> apis = catalog::apisNamed(name);
  return !apis.empty() && std::ranges::none_of(apis, [](const catalog::Api* api) {
    const Effect effect = api->effect;
    return effect == Effect::Unknown || effect == Effect::Query || effect == Effect::Debug ||
           effect == Effect::ScalarRead || effect == Effect::FetchEvent ||
           (effect == Effect::View && !api->name.starts_with("Set")) ||
           (effect == Effect::Compute && api->unit == catalog::Unit::Scalar);
  });
}

Effect writeTo(const clang::Expr& target, const clang::Stmt& site) {
  const clang::ValueDecl* named = targetOf(target);
  return {.subject = named != nullptr ? host::nameOf(*named) : "",
          .site = &site,
          .target = named,
          .root = host::rootOf(target)};
}

bool outlivesCall(const Effect& effect) {
  const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(effect.root);
  if (variable == nullptr) {
    return true;
  }
  if (!llvm::isa<clang::ParmVarDecl>(variable)) {
    return !variable->isLocalVarDecl();
  }
  const clang::QualType type = variable->getType();
  // Moving a pointer that is passed by value changes nothing for the caller.
  const auto assignment = host::asAssignment(*effect.site);
  const bool movesPointer =
      assignment && llvm::isa<clang::DeclRefExpr>(host::stripped(assignment->target));
  return type->isReferenceType() || (type->isPointerType() && !movesPointer);
}

}  // namespace

const clang::ValueDecl* targetOf(const clang::Expr& expression) {
  for (const clang::Expr* part = host::stripped(&expression); part != nullptr;
       part = host::baseOf(*part)) {
    if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(part)) {
      return member->getMemberDecl();
    }
    if (const auto* named = llvm::dyn_cast<clang::DeclRefExpr>(part)) {
      return named->getDecl();
    }
  }
  return nullptr;
}

std::vector<Effect> Effects::of(const clang::Stmt& code) {
  std::vector<Effect> effects;
  host::walk(&code, [&](const clang::Stmt& statement) {
    if (llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::LambdaExpr>(statement)) {
      return false;
    }
    if (const auto assignment = host::asAssignment(statement)) {
      Effect effect = writeTo(*assignment->target, statement);
      effect.source = assignment->readsTarget ? nullptr : assignment->source;
      if (effect.target != nullptr && effect.root != nullptr) {
        effects.push_back(std::move(effect));
      }
    } else if (const auto call = host::asCall(statement)) {
      // What a nested assertion does is reported there.
      if (call->name == "ascdrift_switched") {
        return false;
      }
      addCall(*call, effects);
    }
    return true;
  });
  return effects;
}

void Effects::addCall(const host::CallSyntax& call, std::vector<Effect>& effects) {
  const clang::FunctionDecl* function = call.function;
  if (function == nullptr || unit_.origin(*function) != frontend::Origin::Project) {
    return addLibraryCall(call, effects);
  }
  const clang::FunctionDecl* pattern = function->getTemplateInstantiationPattern(false);
  function = (pattern != nullptr ? pattern : function)->getDefinition();
  if (function == nullptr) {
    return;
  }
  for (Effect effect : summaryOf(*function)) {
    const clang::Expr* owner = nullptr;
    if (const auto* parameter = llvm::dyn_cast_or_null<clang::ParmVarDecl>(effect.root)) {
      const unsigned index = parameter->getFunctionScopeIndex();
      if (index >= call.arguments.size()) {
        continue;
      }
      owner = call.arguments[index];
      if (effect.target == parameter) {
        effect.target = targetOf(*owner);
      }
    } else if (llvm::isa_and_nonnull<clang::FieldDecl>(effect.root) && call.object != nullptr &&
               !llvm::isa<clang::CXXThisExpr>(host::stripped(call.object))) {
      owner = call.object;
    }
    if (owner != nullptr) {
      effect.root = host::rootOf(*owner);
    }
    if (owner != nullptr && (effect.root == nullptr || effect.target == nullptr)) {
      continue;
    }
    effects.push_back({call.name, call.site, effect.target, effect.root, effect.source, true});
  }
}

void Effects::addLibraryCall(const host::CallSyntax& call, std::vector<Effect>& effects) const {
  const catalog::HostEffect kind = catalog::hostEffectOf(call.name);
  if (onDevice_ ? deviceApiActs(call.name)
                : kind == catalog::HostEffect::Fallible && call.object == nullptr) {
    effects.push_back({.subject = call.name, .site = call.site, .throughCall = true});
    return;
  }
  const clang::Expr* changed = kind == catalog::HostEffect::ChangesObject ? call.object : nullptr;
  if (kind == catalog::HostEffect::WritesArgument && !call.arguments.empty()) {
    changed = call.arguments.front();
  }
  if (changed == nullptr) {
    return;
  }
  Effect effect = writeTo(*changed, *call.site);
  effect.subject = call.name;
  effect.throughCall = true;
  if (call.name.starts_with("set_") && call.function != nullptr && call.arguments.size() == 1) {
    // The setter stands for its field, which only the kernel reads.
    effect.target = call.function;
    effect.source = call.arguments.front();
  }
  if (effect.target != nullptr && effect.root != nullptr) {
    effects.push_back(std::move(effect));
  }
}

const std::vector<Effect>& Effects::summaryOf(const clang::FunctionDecl& function) {
  const auto [entry, isNew] = summaries_.try_emplace(&function);
  if (!isNew || function.getBody() == nullptr || depth_ >= kDeepestCall) {
    return entry->second;
  }
  ++depth_;
  std::vector<Effect> lasting;
  for (Effect& effect : of(*function.getBody())) {
    const auto same = [&](const Effect& other) {
      return other.target == effect.target && other.root == effect.root;
    };
    if (outlivesCall(effect) && std::ranges::none_of(lasting, same)) {
      lasting.push_back(std::move(effect));
    }
  }
  --depth_;
  return entry->second = std::move(lasting);
}

}  // namespace ascdrift::extract::switched
