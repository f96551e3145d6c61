// Calls: finding the function, offering it to the hooks, and running its body.

#include <cmath>
#include <utility>

#include "extract/eval/machine.h"

namespace ascdrift::extract::eval {
namespace {

llvm::StringRef qualifierName(const clang::NestedNameSpecifier* qualifier) {
  if (qualifier == nullptr) {
    return {};
  }
  if (const clang::NamespaceDecl* space = qualifier->getAsNamespace()) {
    return identifierOf(*space);
  }
  const clang::NamespaceAliasDecl* alias = qualifier->getAsNamespaceAlias();
  return alias != nullptr ? identifierOf(*alias) : llvm::StringRef();
}

const clang::CXXMethodDecl* methodOf(const Found& found) {
  return clang::dyn_cast_or_null<clang::CXXMethodDecl>(found.declaration->getAsFunction());
}

bool namesFunction(const Lookup& found) {
  return found.empty() || found.front().declaration->getAsFunction() != nullptr;
}

/// The declaration that holds a parameter's default.
const clang::Expr* defaultArgument(const clang::FunctionDecl& function, unsigned index) {
  for (const clang::FunctionDecl* declaration : function.redecls()) {
    const clang::ParmVarDecl* parameter =
        index < declaration->getNumParams() ? declaration->getParamDecl(index) : nullptr;
    if (parameter != nullptr && parameter->hasDefaultArg() && !parameter->hasUnparsedDefaultArg()) {
      return parameter->hasUninstantiatedDefaultArg() ? parameter->getUninstantiatedDefaultArg()
                                                      : parameter->getDefaultArg();
    }
  }
  return nullptr;
}

Term rounded(const Term& value, bool up) {
  if (const std::optional<double> number = value.asReal()) {
    return expr::real(up ? std::ceil(*number) : std::floor(*number));
  }
  if (value.op() == expr::Op::Call && value.name() == "divide") {
    return expr::binary(up ? expr::Op::CeilDiv : expr::Op::Div, value.operands()[0],
                        value.operands()[1]);
  }
  return expr::call(up ? "ceil" : "floor", {value});
}

}  // namespace

Value Machine::callExpression(const clang::Expr& site, const clang::Expr& callee,
                              llvm::ArrayRef<const clang::Expr*> arguments) {
  const clang::Expr* name = &unwrapped(callee);
  std::optional<NameParts> parts = namePartsOf(*name);
  while (const auto* rejected = clang::dyn_cast<clang::RecoveryExpr>(name)) {
    Recovered shape = memory_.shapeOf(*rejected, context_);
    if (shape.kind != Recovered::Kind::Same) {
      parts = shape.kind == Recovered::Kind::Member ? std::optional(shape.member) : std::nullopt;
      break;
    }
    name = &unwrapped(*rejected->subExpressions().front());
    parts = namePartsOf(*name);
  }
  Call call{.site = &site, .callee = name};
  Lookup candidates;
  const bool isLocal =
      parts && !parts->isMember && parts->declarations.size() == 1 &&
      clang::isa<clang::VarDecl, clang::NonTypeTemplateParmDecl, clang::BindingDecl>(
          parts->declarations.front());
  if (parts && parts->isMember) {
    call.receiver = load(receiverOf(*parts));
    candidates = methodCandidates(*parts, *call.receiver);
  } else if (parts && !isLocal) {
    candidates = lookUp(*parts);
  }
  if (!parts || isLocal || !namesFunction(candidates)) {
    const Value function = evaluate(*name);
    addArguments(arguments, call.arguments);
    return probing_ ? Value() : callValue(function, std::move(call.arguments), &site);
  }
  call.name = spellingOf(parts->name);
  call.qualifier = qualifierName(parts->qualifier);
  if (const Type* owner = resolveQualifier(parts->qualifier)) {
    call.qualifier = owner->name;
    call.qualifierType = owner;
  }
  call.templateArguments = templateArguments(parts->templateArguments);
  addArguments(arguments, call.arguments, &call.argumentSites);
  if (probing_ || call.name.empty()) {
    return {};
  }
  const auto* unresolved = clang::dyn_cast<clang::UnresolvedLookupExpr>(name);
  if (unresolved != nullptr && parts->qualifier == nullptr &&
      llvm::none_of(candidates, [&](const Found& one) {
        return isLibrary(*one.declaration) && !hooks_.isInvented(*one.declaration);
      })) {
    for (const Found& found : findInNamespaces(parts->name, call.arguments)) {
      if (llvm::none_of(candidates, [&](const Found& one) {
            return one.declaration->getCanonicalDecl() == found.declaration->getCanonicalDecl();
          })) {
        candidates.push_back(found);
      }
    }
  }
  const clang::CXXMethodDecl* method = candidates.empty() ? nullptr : methodOf(candidates.front());
  if (!call.receiver && method != nullptr && !method->isStatic() && frame_->self != nullptr) {
    call.receiver = read(*frame_->self);
  }
  return dispatch(call, candidates);
}

Lookup Machine::methodCandidates(const NameParts& parts, const Value& receiver) {
  const Type* actual =
      isKind(receiver.type, TypeKind::Pointer) ? receiver.type->element : receiver.type;
  const Type* named = resolveQualifier(parts.qualifier);
  const Type* type = named != nullptr ? named : actual;
  if (named == nullptr && parts.base == nullptr && currentClass() != nullptr) {
    type = currentClass();
  }
  Lookup found = type != nullptr ? findMember(*type, parts.name) : Lookup();
  if (found.empty()) {
    return parts.declarations.empty() ? found : lookUp(parts);
  }
  if (named == nullptr && actual != nullptr && actual != type) {
    const auto declaresVirtual = [&](const Type& base) {
      return llvm::any_of(findMember(base, parts.name), [](const Found& one) {
        return methodOf(one) != nullptr && methodOf(one)->isVirtual();
      });
    };
    if (findBase(*type, declaresVirtual) != nullptr) {
      Lookup overriders = findMember(*actual, parts.name);
      llvm::append_range(overriders, found);
      return overriders;
    }
  }
  return found;
}

Value Machine::callMethod(const Value& receiver, clang::DeclarationName name, Values arguments,
                          const clang::Expr* site) {
  Call call{.name = spellingOf(name),
            .site = site,
            .receiver = receiver,
            .arguments = std::move(arguments)};
  call.argumentSites.resize(call.arguments.size());
  return dispatch(call, receiver.type != nullptr ? findMember(*receiver.type, name) : Lookup());
}

Value Machine::callValue(const Value& function, Values arguments, const clang::Expr* site) {
  if (function.kind == ValueKind::Type) {
    return convert(packOf(std::move(arguments)), function.type);
  }
  if (function.kind != ValueKind::Function) {
    return callMethod(function, context_.DeclarationNames.getCXXOperatorName(clang::OO_Call),
                      std::move(arguments), site);
  }
  return callClosure(*function.closure, std::move(arguments), site);
}

Value Machine::dispatch(Call& call, const Lookup& candidates, const Closure* closure) {
  if (!spend(call.site)) {
    return {};
  }
  Callee callee;
  if (closure != nullptr && closure->isLambda) {
    const Entered entered(*this, closure->scope);
    callee = chooseCallee(candidates, call);
  } else {
    callee = chooseCallee(candidates, call);
  }
  const clang::FunctionDecl* function = callee.function;
  const bool hasBody = function != nullptr && function->doesThisDeclarationHaveABody() &&
                       function->getBody() != nullptr;
  call.function = function;
  call.inlinable = hasBody && !isLibrary(*function);
  call.isConstant = quiet_ > 0;
  std::optional<Value> result = hooks_.call(call);
  if (!result && !call.inlinable) {
    result = builtin(call);
  }
  if (result) {
    // A hook may hand back a changed copy of an argument, which no longer is that variable.
    const Object* place = result->place;
    memorySite_ = place != nullptr && place->isMemory ? call.site : memorySite_;
    if (place != nullptr && !isUnset(*result) && result->kind != ValueKind::Aggregate &&
        (place->value.term != result->term || place->value.type != result->type)) {
      result->place = nullptr;
    }
    return *result;
  }
  if (!hasBody || (!call.inlinable && !function->isConstexpr()) || recursesAtRunTime(callee)) {
    return callUnknown(call, callee);
  }
  Object* self = closure != nullptr ? closure->self : nullptr;
  if (call.receiver) {
    self = call.receiver->kind == ValueKind::Aggregate ? call.receiver->object
                                                       : &allocate(callee.owner, "this");
  }
  return invoke(callee, call.arguments, self, call.site, closure);
}

std::optional<Value> Machine::builtin(const Call& call) {
  const llvm::StringRef name = call.name;
  const Values operands = spread(call.arguments);
  if (name == "declval" && !call.templateArguments.empty()) {
    return read(allocate(call.templateArguments.front().type, {}));
  }
  if (call.receiver || operands.empty()) {
    return std::nullopt;
  }
  if (name == "move" || name == "forward" || name == "__builtin_expect" || name == "likely" ||
      name == "unlikely" || ((name == "ref" || name == "cref") && call.qualifier == "std")) {
    return call.arguments.front();
  }
  if (name == "tie") {
    return packOf(call.arguments);
  }
  const Value& first = operands.front();
  if (name == "bind" && call.arguments.front().kind == ValueKind::Function) {
    return bindFunction(call);
  }
  if (name == "get" && first.kind == ValueKind::Aggregate && !call.templateArguments.empty()) {
    const std::int64_t index = call.templateArguments.front().term.asInteger().value_or(-1);
    if (index >= 0) {
      return placeValue(part(*first.object, index));
    }
  }
  const Type* type =
      call.templateArguments.empty() ? operands.front().type : call.templateArguments.front().type;
  if ((name == "min" || name == "max") && operands.size() > 1) {
    Term result = numberOf(operands.front());
    for (const Value& operand : llvm::drop_begin(operands)) {
      result =
          expr::binary(name == "min" ? expr::Op::Min : expr::Op::Max, result, numberOf(operand));
    }
    return scalar(result, type);
  }
  if ((name == "ceil" || name == "floor") && operands.size() == 1) {
    return scalar(rounded(operands.front().term, name == "ceil"), type);
  }
  if ((name == "swap" || name == "exchange") && operands.size() == 2 && first.place != nullptr) {
    Object& kept = store_.allocate(first.type, {});
    write(kept, first);
    assign(*first.place, operands[1], call.site, nullptr);
    if (name == "swap" && operands[1].place != nullptr) {
      assign(*operands[1].place, read(kept), call.site, nullptr);
    }
    return read(kept);
  }
  return std::nullopt;
}

Value Machine::callUnknown(const Call& call, const Callee& callee) {
  Value result = hooks_.unknownCall(call);
  if (!call.inlinable) {
    runCallbacks(call);
  }
  result.place = nullptr;
  if (result.type == nullptr && callee.function != nullptr && !callee.function->isInvalidDecl()) {
    const Entered entered(*this, callee.scope);
    const bool failedBefore = substitutionFailed_;
    const Type* type = resolve(callee.function->getDeclaredReturnType());
    substitutionFailed_ = failedBefore;
    result.type = isKind(type, TypeKind::Void) ? nullptr : type;
  }
  for (std::size_t index = 0; index < call.arguments.size(); ++index) {
    const Value& argument = call.arguments[index];
    Object* changed = argument.kind == ValueKind::Pointer ? argument.object : nullptr;
    if (callee.function != nullptr && index < callee.function->getNumParams()) {
      const clang::QualType type = callee.function->getParamDecl(index)->getType();
      if (type->isLValueReferenceType() && !type.getNonReferenceType().isConstQualified()) {
        changed = argument.place;
      }
    }
    if (changed != nullptr && !isKind(changed->type, TypeKind::Record) &&
        changed->value.handles.empty() && changed->value.kind == ValueKind::Scalar) {
      write(*changed, scalar(fresh(changed->name), changed->type));
    }
  }
  return result;
}

/// Recursion that constants end is followed. Under a run-time test, or over a type that is not
/// known, it never would end.
bool Machine::recursesAtRunTime(const Callee& callee) const {
  for (const Frame* frame = frame_; frame != nullptr; frame = frame->caller) {
    if (frame->function == callee.function && frame->scope == callee.scope) {
      return (callee.scope != nullptr && callee.scope->hasUnknown) ||
             (frame->returns != nullptr && frame->returns->pathSize < path_.size());
    }
  }
  return false;
}

Value Machine::invoke(const Callee& callee, const Values& arguments, Object* self,
                      const clang::Expr* site, const Closure* closure) {
  const Nested nested(*this);
  if (nested.tooDeep(site) || !spend(site)) {
    return {};
  }
  const clang::FunctionDecl& function = *callee.function;
  const Entered entered(*this, callee.scope, self);
  frame_->function = &function;
  if (closure != nullptr) {
    frame_->variables = closure->variables;
  }
  const int silence = isLibrary(function) ? 1 : 0;
  quiet_ += silence;
  listener().enterFunction(function, callee.scope, site);
  const bool failedBefore = substitutionFailed_;
  Value result = withTarget(&Frame::returns, true, [&] {
    bindParameters(function, arguments);
    const auto* constructor = clang::dyn_cast<clang::CXXConstructorDecl>(&function);
    if (constructor != nullptr && self != nullptr && callee.owner != nullptr) {
      runInitialisers(*constructor, *callee.owner);
    }
    if (function.getBody() != nullptr) {
      execute(*function.getBody());
    }
  });
  substitutionFailed_ = failedBefore;
  listener().leaveFunction();
  quiet_ -= silence;
  if (result.kind == ValueKind::Aggregate && !function.getReturnType()->isReferenceType()) {
    listener().madeTemporary(*result.object);
  }
  return result;
}

void Machine::bindParameters(const clang::FunctionDecl& function, const Values& arguments) {
  for (unsigned index = 0; index < function.getNumParams(); ++index) {
    const clang::ParmVarDecl& parameter = *function.getParamDecl(index);
    if (parameter.isParameterPack()) {
      Object& pack = store_.allocate(nullptr, identifierOf(parameter).str());
      const std::size_t first = std::min<std::size_t>(index, arguments.size());
      pack.value =
          packOf(Values(arguments.begin() + static_cast<std::ptrdiff_t>(first), arguments.end()));
      frame_->variables[&parameter] = &pack;
    } else if (index < arguments.size()) {
      bindVariable(parameter, arguments[index], nullptr);
    } else if (const clang::Expr* fallback = defaultArgument(function, index)) {
      bindVariable(parameter, evaluate(*fallback), fallback);
    } else {
      Object& object = allocate(declaredType(parameter), identifierOf(parameter).str());
      object.declaration = &parameter;
      frame_->variables[&parameter] = &object;
    }
  }
}

Object& Machine::bindVariable(const clang::ValueDecl& declaration, const Value& value,
                              const clang::Expr* site) {
  const Type* type = declaredType(declaration);
  Object* object = nullptr;
  if (declaration.getType()->isReferenceType()) {
    const bool isConst = declaration.getType().getNonReferenceType().isConstQualified();
    if (!isConst || type == nullptr || value.type == nullptr || type->kind == value.type->kind) {
      object = value.kind == ValueKind::Aggregate ? value.object : value.place;
    }
  }
  const bool isNew = object == nullptr;
  if (isNew) {
    object = &store_.allocate(type, identifierOf(declaration).str());
    object->declaration = &declaration;
  }
  frame_->variables[&declaration] = object;
  if (isNew) {
    initialise(*object, value, site);
  }
  if (const auto* decomposition = clang::dyn_cast<clang::DecompositionDecl>(&declaration)) {
    std::size_t index = 0;
    for (const clang::BindingDecl* binding : decomposition->bindings()) {
      Object& named = part(*object, index++);
      frame_->variables[binding] = &named;
    }
  }
  return *object;
}

std::vector<const Type*> Machine::parameterTypes(const clang::FunctionDecl& function,
                                                 const Values& templateArguments) {
  const clang::FunctionTemplateDecl* pattern = function.getDescribedFunctionTemplate();
  const Entered entered(*this,
                        pattern != nullptr ? bind(*pattern, nullptr, templateArguments) : nullptr);
  std::vector<const Type*> types;
  for (const clang::ParmVarDecl* parameter : function.parameters()) {
    types.push_back(declaredType(*parameter));
  }
  return types;
}

Value Machine::run(const clang::FunctionDecl& function, Values arguments, Object* self,
                   const Values& templateArguments) {
  const clang::FunctionDecl* written = function.getTemplateInstantiationPattern(false);
  written = written != nullptr ? written : &function;
  written = written->getDefinition() != nullptr ? written->getDefinition() : written;
  revive();
  const Entered entered(*this,
                        self != nullptr && self->type != nullptr ? self->type->scope : nullptr);
  Callee callee{.function = written, .owner = ownerOf(function)};
  callee.scope = callee.owner != nullptr ? callee.owner->scope : nullptr;
  if (const clang::FunctionTemplateDecl* pattern = written->getDescribedFunctionTemplate()) {
    const clang::TemplateArgumentList* instance = function.getTemplateSpecializationArgs();
    callee.scope = bind(*pattern, callee.scope,
                        templateArguments.empty() && instance != nullptr
                            ? this->templateArguments(instance->asArray())
                            : templateArguments);
  }
  const auto* method = clang::dyn_cast<clang::CXXMethodDecl>(written);
  if (self == nullptr && method != nullptr && !method->isStatic()) {
    self = &allocate(callee.owner, "this");
  }
  return load(invoke(callee, arguments, self, nullptr));
}

}  // namespace ascdrift::extract::eval
