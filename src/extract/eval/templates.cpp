// Binding template parameters, and choosing among specializations.

#include <algorithm>
#include <utility>

#include "extract/eval/machine.h"

namespace ascdrift::extract::eval {
namespace {

/// A Call over the arguments would grow without bound in types that are built from types.
constexpr std::size_t kLargestTypeTerm = 200;

/// Stands in for partial ordering: the more that a pattern spells out, the more special it is.
int specificity(const clang::TemplateArgument& argument) {
  if (argument.isPackExpansion()) {
    return -1;
  }
  if (argument.getKind() == clang::TemplateArgument::Expression) {
    const auto* name = clang::dyn_cast<clang::DeclRefExpr>(&unwrapped(*argument.getAsExpr()));
    return name != nullptr && clang::isa<clang::NonTypeTemplateParmDecl>(name->getDecl()) ? 0 : 2;
  }
  if (argument.getKind() != clang::TemplateArgument::Type) {
    return 2;
  }
  if (argument.getAsType()->isTemplateTypeParmType()) {
    return 0;
  }
  int total = 2;
  if (const auto* nested = argument.getAsType()->getAs<clang::TemplateSpecializationType>()) {
    for (const clang::TemplateArgument& inner : nested->template_arguments()) {
      total += specificity(inner);
    }
  }
  return total;
}

template <class Partial>
int specificity(const Partial& partial) {
  int total = 0;
  for (const clang::TemplateArgumentLoc& argument :
       partial.getTemplateArgsAsWritten()->arguments()) {
    total += specificity(argument.getArgument());
  }
  return total * 64 - static_cast<int>(partial.getTemplateParameters()->size());
}

const clang::TemplateArgument* defaultOf(const clang::NamedDecl& parameter) {
  if (const auto* type = clang::dyn_cast<clang::TemplateTypeParmDecl>(&parameter)) {
    return type->hasDefaultArgument() ? &type->getDefaultArgument().getArgument() : nullptr;
  }
  if (const auto* value = clang::dyn_cast<clang::NonTypeTemplateParmDecl>(&parameter)) {
    return value->hasDefaultArgument() ? &value->getDefaultArgument().getArgument() : nullptr;
  }
  const auto& pattern = clang::cast<clang::TemplateTemplateParmDecl>(parameter);
  return pattern.hasDefaultArgument() ? &pattern.getDefaultArgument().getArgument() : nullptr;
}

Term termOfInstance(const Type& type) {
  std::vector<Term> operands;
  for (const Value& argument : type.arguments) {
    const Term term = termOf(argument);
    operands.push_back(term.treeSize() > kLargestTypeTerm ? expr::word(nameOf(argument.type))
                                                          : term);
  }
  return expr::call(type.name, std::move(operands));
}

}  // namespace

Values spread(const Value& value) {
  if (value.kind != ValueKind::Pack) {
    return {value};
  }
  Values values;
  for (const Object* member : value.object->members) {
    values.push_back(member->value);
  }
  return values;
}

Values spread(const Values& values) {
  Values all;
  all.reserve(values.size());
  for (const Value& value : values) {
    if (value.kind == ValueKind::Pack) {
      llvm::append_range(all, spread(value));
    } else {
      all.push_back(value);
    }
  }
  return all;
}

Value Machine::templateParameter(unsigned depth, unsigned index, bool isPack) {
  for (const Scope* scope = frame_->scope; scope != nullptr; scope = scope->parent) {
    if (scope->parameters != nullptr && scope->parameters->getDepth() == depth) {
      if (index >= scope->arguments.size()) {
        break;
      }
      return isPack ? packElement(scope->arguments[index]) : scope->arguments[index];
    }
  }
  return {};
}

Value Machine::packElement(const Value& pack) {
  if (pack.kind != ValueKind::Pack || frame_->packIndex < 0) {
    return pack;
  }
  frame_->packSize = static_cast<int>(pack.object->members.size());
  return frame_->packIndex < frame_->packSize ? pack.object->members[frame_->packIndex]->value
                                              : Value();
}

/// `each` is first called with `probing_` set, to meet a pack and learn its size.
void Machine::expandPack(Action each) {
  const int outerIndex = std::exchange(frame_->packIndex, 0);
  const int outerSize = std::exchange(frame_->packSize, -1);
  const bool wasProbing = std::exchange(probing_, true);
  const bool failedBefore = substitutionFailed_;
  each();
  substitutionFailed_ = failedBefore;
  probing_ = false;
  const int size = frame_->packSize < 0 ? 1 : frame_->packSize;
  for (int index = 0; index < size; ++index) {
    frame_->packIndex = index;
    each();
  }
  probing_ = wasProbing;
  frame_->packIndex = outerIndex;
  frame_->packSize = outerSize;
}

void Machine::expandIf(bool isExpanded, Action each) {
  if (isExpanded) {
    expandPack(each);
  } else {
    const bool wasProbing = std::exchange(probing_, false);
    each();
    probing_ = wasProbing;
  }
}

void Machine::addTemplateArgument(const clang::TemplateArgument& argument, Values& values) {
  if (argument.isPackExpansion()) {
    expandPack([&] {
      Values ignored;
      addTemplateArgument(argument.getPackExpansionPattern(), probing_ ? ignored : values);
    });
    return;
  }
  switch (argument.getKind()) {
    case clang::TemplateArgument::Type:
      values.push_back(typeValue(resolve(argument.getAsType())));
      break;
    case clang::TemplateArgument::Expression:
      quietly([&] { values.push_back(evaluate(*argument.getAsExpr())); });
      values.back().place = nullptr;
      break;
    case clang::TemplateArgument::Integral:
      values.push_back(
          convert(scalar(expr::integer(argument.getAsIntegral().extOrTrunc(64).getSExtValue())),
                  resolve(argument.getIntegralType())));
      break;
    case clang::TemplateArgument::Declaration:
      values.push_back(load(valueOf({{argument.getAsDecl(), ownerOf(*argument.getAsDecl())}}, {})));
      break;
    case clang::TemplateArgument::Template:
      values.push_back(typeValue(templateNamed(argument.getAsTemplate())));
      break;
    case clang::TemplateArgument::Pack:
      for (const clang::TemplateArgument& inner : argument.pack_elements()) {
        addTemplateArgument(inner, values);
      }
      break;
    default:
      values.emplace_back();
  }
}

Values Machine::templateArguments(llvm::ArrayRef<clang::TemplateArgumentLoc> arguments) {
  Values values;
  for (const clang::TemplateArgumentLoc& argument : arguments) {
    addTemplateArgument(argument.getArgument(), values);
  }
  return values;
}

Values Machine::templateArguments(llvm::ArrayRef<clang::TemplateArgument> arguments) {
  Values values;
  for (const clang::TemplateArgument& argument : arguments) {
    addTemplateArgument(argument, values);
  }
  return values;
}

const Type* Machine::templateNamed(clang::TemplateName name) {
  if (const clang::DependentTemplateName* dependent = name.getAsDependentTemplateName()) {
    return dependent->isIdentifier()
               ? resolveMember(dependent->getQualifier(), dependent->getIdentifier())
               : nullptr;
  }
  const clang::TemplateDecl* declaration = name.getAsTemplateDecl();
  if (declaration == nullptr) {
    return nullptr;
  }
  if (const auto* parameter = clang::dyn_cast<clang::TemplateTemplateParmDecl>(declaration)) {
    return templateParameter(parameter->getDepth(), parameter->getIndex(),
                             parameter->isParameterPack())
        .type;
  }
  const clang::QualifiedTemplateName* qualified = name.getAsQualifiedTemplateName();
  const Type* owner = qualified != nullptr ? resolveQualifier(qualified->getQualifier()) : nullptr;
  owner = owner != nullptr ? owner : ownerOf(*declaration);
  if (owner != nullptr) {
    for (const Found& found : findMember(*owner, declaration->getDeclName())) {
      if (clang::isa<clang::TemplateDecl>(found.declaration)) {
        return typeOfDeclaration(found);
      }
    }
  }
  return typeOfDeclaration({declaration, ownerOf(*declaration)});
}

/// False if the arguments cannot be this template's.
bool Machine::giveArguments(const clang::TemplateParameterList& parameters, const Values& written,
                            Deduction& deduction) {
  deduction.depth = parameters.getDepth();
  deduction.arguments.assign(parameters.size(), std::nullopt);
  bool fits = true;
  for (unsigned index = 0; index < parameters.size() && index < written.size(); ++index) {
    const clang::NamedDecl& parameter = *parameters.getParam(index);
    deduction.given = index + 1;
    const auto isOfItsKind = [&](const Value& argument) {
      const bool wantsValue = clang::isa<clang::NonTypeTemplateParmDecl>(parameter);
      return wantsValue != (argument.kind == ValueKind::Type) || isUnset(argument);
    };
    if (parameter.isParameterPack()) {
      const Values rest(written.begin() + index, written.end());
      deduction.arguments[index] = packOf(rest);
      return fits && llvm::all_of(rest, isOfItsKind);
    }
    fits &= isOfItsKind(written[index]);
    deduction.arguments[index] = written[index];
  }
  return fits && written.size() <= parameters.size();
}

const Scope* Machine::bind(const clang::TemplateDecl& pattern, const Scope* parent,
                           const Values& written) {
  // Defaults gather on the latest declaration.
  const clang::TemplateParameterList& parameters =
      *clang::cast<clang::TemplateDecl>(pattern.getMostRecentDecl())->getTemplateParameters();
  Deduction deduction;
  giveArguments(parameters, written, deduction);
  return complete(parameters, parent, deduction);
}

const Scope* Machine::complete(const clang::TemplateParameterList& parameters, const Scope* parent,
                               const Deduction& deduction) {
  Values arguments;
  arguments.reserve(parameters.size());
  for (unsigned index = 0; index < parameters.size(); ++index) {
    const clang::NamedDecl& parameter = *parameters.getParam(index);
    const auto* value = clang::dyn_cast<clang::NonTypeTemplateParmDecl>(&parameter);
    const std::optional<Value>& given = deduction.arguments[index];
    if (given && value == nullptr) {
      arguments.push_back(*given);
      continue;
    }
    const bool needsEarlier = !given || value->getType()->isDependentType();
    const Entered entered(*this,
                          needsEarlier ? types_.scope(&parameters, parent, arguments) : parent);
    Values next;
    if (given) {
      next.push_back(*given);
    } else if (const clang::TemplateArgument* fallback = defaultOf(parameter)) {
      addTemplateArgument(*fallback, next);
    }
    if (next.empty()) {
      next.push_back(parameter.isParameterPack() ? packOf({}) : Value());
    }
    const Type* type = value != nullptr ? declaredType(*value) : nullptr;
    const bool isNumber = next.front().kind == ValueKind::Scalar && !hasMembers(type);
    arguments.push_back(isNumber ? convert(next.front(), type) : next.front());
  }
  return types_.scope(&parameters, parent, std::move(arguments));
}

const Type* Machine::instantiate(const Type* pattern, const Values& written) {
  if (pattern == nullptr || pattern->kind != TypeKind::Template) {
    return pattern;
  }
  const auto& declaration = *clang::cast<clang::TemplateDecl>(pattern->declaration);
  if (const auto* builtin = clang::dyn_cast<clang::BuiltinTemplateDecl>(&declaration)) {
    return builtinTemplate(*builtin, written);
  }
  const Scope* primary = bind(declaration, pattern->scope, written);
  if (const auto* alias = clang::dyn_cast<clang::TypeAliasTemplateDecl>(&declaration)) {
    const Entered entered(*this, primary);
    return hooks_.isInvented(*alias) || alias->isInvalidDecl()
               ? nullptr
               : resolve(alias->getTemplatedDecl()->getUnderlyingType());
  }
  const auto* classTemplate = clang::dyn_cast<clang::ClassTemplateDecl>(&declaration);
  if (classTemplate == nullptr) {
    return nullptr;
  }
  Values arguments = spread(primary->arguments);
  const auto [type, isNew] = types_.declared(declaration, pattern->scope, arguments);
  if (isNew) {
    type->kind = TypeKind::Record;
    type->name = pattern->name;
    type->declaration = &declaration;
    type->arguments = std::move(arguments);
    type->term = termOfInstance(*type);
    if (!hooks_.isInvented(declaration)) {
      chooseDefinition(*type, *classTemplate, *primary);
    }
    type->isOpaque = hooks_.isOpaque(*type);
  }
  return type;
}

const Type* Machine::builtinTemplate(const clang::BuiltinTemplateDecl& pattern,
                                     const Values& written) {
  constexpr std::int64_t kLongestSequence = 1024;
  if (written.size() < 2) {
    return nullptr;
  }
  if (pattern.getBuiltinTemplateKind() == clang::BTK__type_pack_element) {
    const auto index = static_cast<std::size_t>(written.front().term.asInteger().value_or(-1));
    return index < written.size() - 1 ? written[index + 1].type : nullptr;
  }
  const std::int64_t length = written.back().term.asInteger().value_or(-1);
  if (length < 0 || length > kLongestSequence) {
    return nullptr;
  }
  Values arguments{written[1]};
  for (std::int64_t index = 0; index < length; ++index) {
    arguments.push_back(scalar(expr::integer(index), written[1].type));
  }
  return instantiate(written.front().type, arguments);
}

Sameness Machine::matchExplicit(llvm::ArrayRef<clang::TemplateArgument> pattern,
                                const Scope& scope) {
  const Values wanted = templateArguments(pattern);
  const Values actual = spread(scope.arguments);
  // A function's later arguments may be left to be deduced; a pack has no such leeway.
  const bool hasPack = scope.parameters != nullptr && scope.parameters->hasParameterPack();
  const bool countFits = hasPack ? wanted.size() == actual.size() : wanted.size() <= actual.size();
  Sameness result = countFits ? Sameness::Same : Sameness::Different;
  for (std::size_t index = 0; index < wanted.size() && result != Sameness::Different; ++index) {
    const Value& given = actual[index];
    const bool isNumber = given.kind == ValueKind::Scalar && wanted[index].kind == given.kind;
    result = std::min(
        result,
        compareArguments(isNumber ? convert(wanted[index], given.type) : wanted[index], given));
  }
  return result;
}

Sameness Machine::matchPartial(const clang::TemplateParameterList& parameters,
                               llvm::ArrayRef<clang::TemplateArgumentLoc> pattern,
                               const Scope& primary, const Scope*& bound) {
  llvm::SmallVector<clang::TemplateArgument, 8> arguments;
  for (const clang::TemplateArgumentLoc& argument : pattern) {
    arguments.push_back(argument.getArgument());
    // The interpreter's types are never const and never references.
    if (arguments.back().getKind() == clang::TemplateArgument::Type &&
        (arguments.back().getAsType().hasLocalQualifiers() ||
         arguments.back().getAsType()->isReferenceType())) {
      return Sameness::Different;
    }
  }
  Deduction deduction;
  giveArguments(parameters, {}, deduction);
  const Values actual = spread(primary.arguments);
  const bool endsInPack = primary.parameters->hasParameterPack() &&
                          (arguments.empty() || !arguments.back().isPackExpansion());
  if ((endsInPack && arguments.size() != actual.size()) ||
      deduceList(arguments, actual, deduction) == Fit::None) {
    return Sameness::Different;
  }
  const bool failedBefore = std::exchange(substitutionFailed_, false);
  bound = complete(parameters, primary.parent, deduction);
  const Entered entered(*this, bound);
  Sameness result = Sameness::Same;
  // A bare parameter takes anything, even what is not known, unless it is named twice.
  const bool repeats = arguments.size() > parameters.size();
  for (std::size_t index = 0; index < arguments.size() && index < actual.size(); ++index) {
    if (specificity(arguments[index]) > 0 || (repeats && specificity(arguments[index]) == 0)) {
      const Scope one{.arguments = {actual[index]}};
      const Sameness same = matchExplicit(arguments[index], one);
      const bool isFree = specificity(arguments[index]) == 0 && same == Sameness::Undecided &&
                          llvm::count_if(arguments, [&](const clang::TemplateArgument& other) {
                            return other.structurallyEquals(arguments[index]);
                          }) == 1;
      result = std::min(result, isFree ? Sameness::Same : same);
    }
  }
  return std::exchange(substitutionFailed_, failedBefore) ? Sameness::Different : result;
}

void Machine::chooseDefinition(Type& type, const clang::ClassTemplateDecl& pattern,
                               const Scope& primary) {
  bool undecided = false;
  for (const clang::ClassTemplateSpecializationDecl* special : pattern.specializations()) {
    if (!special->isExplicitSpecialization()) {
      continue;
    }
    const Sameness same = matchExplicit(special->getTemplateArgs().asArray(), primary);
    if (same == Sameness::Same) {
      type.record = special->getDefinition();
      type.scope = types_.scope(nullptr, primary.parent, {}, &type);
      return;
    }
    undecided |= same == Sameness::Undecided;
  }
  llvm::SmallVector<clang::ClassTemplatePartialSpecializationDecl*, 4> partials;
  pattern.getPartialSpecializations(partials);
  const clang::CXXRecordDecl* record = pattern.getTemplatedDecl()->getDefinition();
  const Scope* scope = &primary;
  std::optional<int> best;
  std::optional<int> bestPossible;
  llvm::SmallVector<std::pair<const clang::CXXRecordDecl*, const Scope*>, 2> possible;
  for (const clang::ClassTemplatePartialSpecializationDecl* partial : partials) {
    const Scope* bound = nullptr;
    const Sameness same =
        matchPartial(*partial->getTemplateParameters(),
                     partial->getTemplateArgsAsWritten()->arguments(), primary, bound);
    if (same == Sameness::Undecided) {
      possible.emplace_back(partial->getDefinition(), bound);
      bestPossible = std::max(bestPossible, std::optional(specificity(*partial)));
    } else if (same == Sameness::Same && (!best || specificity(*partial) > *best)) {
      best = specificity(*partial);
      record = partial->getDefinition();
      scope = bound;
    }
  }
  // The general case of a recursion over a number that is not known would never end.
  const bool mayHaveEnded =
      best && bestPossible > best && llvm::any_of(type.arguments, [](const Value& argument) {
        return argument.kind == ValueKind::Scalar && argument.term.hasUnknown();
      });
  if (record == nullptr && !undecided && possible.size() == 1) {
    // Nothing else would compile.
    std::tie(record, scope) = possible.front();
  } else if (mayHaveEnded || (!best && (undecided || !possible.empty()))) {
    record = nullptr;
  }
  if (record == nullptr && !undecided && possible.empty()) {
    incomplete_.insert(&type);
  }
  type.record = record;
  type.scope = types_.scope(scope->parameters, scope->parent, scope->arguments, &type);
}

Value Machine::variableTemplate(const clang::VarTemplateDecl& pattern, const Scope* parent,
                                const Values& written) {
  const Scope* primary = bind(pattern, parent, written);
  const clang::VarDecl* chosen = pattern.getTemplatedDecl();
  const Scope* scope = primary;
  Sameness best = Sameness::Different;
  llvm::SmallVector<clang::VarTemplatePartialSpecializationDecl*, 4> partials;
  pattern.getPartialSpecializations(partials);
  for (const clang::VarTemplatePartialSpecializationDecl* partial : partials) {
    const Scope* bound = nullptr;
    const Sameness same =
        matchPartial(*partial->getTemplateParameters(),
                     partial->getTemplateArgsAsWritten()->arguments(), *primary, bound);
    if (same > best) {
      std::tie(best, chosen, scope) = std::tuple(same, partial, bound);
    }
  }
  for (const clang::VarTemplateSpecializationDecl* special : pattern.specializations()) {
    const Sameness same = special->isExplicitSpecialization()
                              ? matchExplicit(special->getTemplateArgs().asArray(), *primary)
                              : Sameness::Different;
    if (same != Sameness::Different && same >= best) {
      std::tie(best, chosen, scope) = std::tuple(same, special, parent);
    }
  }
  return best == Sameness::Undecided ? scalar(expr::unknown("a template argument is not known"))
                                     : placeValue(constant(*chosen, scope));
}

}  // namespace ascdrift::extract::eval
