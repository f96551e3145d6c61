// The operators of the language, and the way to those that a class overloads.

#include <limits>
#include <utility>

#include "extract/eval/machine.h"

namespace ascdrift::extract::eval {
namespace {

using expr::Op;

bool isClassValue(const Value& value) {
  return isKind(value.type, TypeKind::Record) && value.kind != ValueKind::Pointer;
}

bool isAddress(const Value& value) {
  return value.kind == ValueKind::Pointer ||
         (value.kind == ValueKind::Aggregate && !isClassValue(value));
}

/// The usual arithmetic conversions, as far as the choice of an overload needs them.
const Type* commonType(const Type* left, const Type* right, const Type* smallest) {
  if (left == nullptr || right == nullptr) {
    return nullptr;
  }
  if ((left->kind == TypeKind::Real) != (right->kind == TypeKind::Real)) {
    return left->kind == TypeKind::Real ? left : right;
  }
  const Type* wider =
      left->bits > right->bits || (left->bits == right->bits && !left->isSigned) ? left : right;
  return wider->kind == TypeKind::Real ||
                 (wider->kind == TypeKind::Integer && wider->bits >= smallest->bits)
             ? wider
             : smallest;
}

/// Terms are signed, so that `SIZE_MAX` is -1. As a bound it has to be the greatest number.
Term asBound(const Term& term, const Type* type) {
  const bool wraps = isKind(type, TypeKind::Integer) && !type->isSigned && type->bits == 64 &&
                     term.asInteger() == -1;
  return wraps ? expr::integer(std::numeric_limits<std::int64_t>::max()) : term;
}

/// The operations whose result on constants depends on their being unsigned: `~0U >> 28`.
std::optional<Term> unsignedResult(clang::BinaryOperatorKind kind, const Term& left,
                                   const Term& right, const Type* type) {
  if (!isKind(type, TypeKind::Integer) || type->isSigned || !left.asInteger() ||
      !right.asInteger() || (*left.asInteger() >= 0 && *right.asInteger() >= 0)) {
    return std::nullopt;
  }
  const auto mask = llvm::maskTrailingOnes<std::uint64_t>(std::min(type->bits, 64));
  const std::uint64_t first = static_cast<std::uint64_t>(*left.asInteger()) & mask;
  const std::uint64_t second = static_cast<std::uint64_t>(*right.asInteger()) & mask;
  if (clang::BinaryOperator::isComparisonOp(kind)) {
    return termOfOperator(kind, expr::boolean(first > second), expr::boolean(second > first));
  }
  if (kind == clang::BO_Shr && second < 64) {
    return expr::integer(static_cast<std::int64_t>(first >> second));
  }
  return std::nullopt;
}

Term isPresent(const Object* object) {
  if (object == nullptr || object->choices.empty()) {
    return expr::boolean(object != nullptr);
  }
  Term result = isPresent(object->choices.back().second);
  for (const auto& [condition, one] : llvm::drop_begin(llvm::reverse(object->choices))) {
    result = expr::ite(condition, isPresent(one), result);
  }
  return result;
}

}  // namespace

Term Machine::truth(const Value& value) {
  if (value.kind == ValueKind::Function) {
    return expr::boolean(true);
  }
  if (value.kind == ValueKind::Aggregate && isClassValue(value)) {
    return truthOf(convertNumber(value, *types_.integer(64, true)).term);
  }
  if (value.object != nullptr) {
    return isPresent(value.object);
  }
  if (!value.handles.empty() && (value.kind == ValueKind::Pointer || value.term.isUnknown())) {
    return truthOf(
        expr::symbol(expr::SymbolKind::Runtime, "address#" + hooks_.nameOfMemory(value)));
  }
  const Term number = numberOf(value);
  return number.isWord() ? expr::boolean(true) : truthOf(number);
}

Value Machine::unary(clang::UnaryOperatorKind kind, const clang::Expr& operand,
                     const clang::Expr& site) {
  if (kind == clang::UO_AddrOf) {
    return addressOf(asChoice(operand) != nullptr ? evaluateReferable(operand) : locate(operand));
  }
  if (clang::UnaryOperator::isIncrementDecrementOp(kind)) {
    const Value target =
        asChoice(operand) != nullptr ? evaluateReferable(operand) : locate(operand);
    Value before = load(target);
    if (target.place != nullptr && !probing_) {
      const auto step = clang::UnaryOperator::isIncrementOp(kind) ? clang::BO_Add : clang::BO_Sub;
      assign(*target.place, arithmetic(step, before, scalar(expr::integer(1), before.type)), &site,
             nullptr);
    }
    before.place = nullptr;
    return clang::UnaryOperator::isPostfix(kind) ? before : target;
  }
  Value value = evaluate(operand);
  if (isClassValue(value) && kind != clang::UO_LNot) {
    return overloaded(clang::UnaryOperator::getOverloadedOperator(kind), {value}, site);
  }
  switch (kind) {
    case clang::UO_Deref:
      memorySite_ = &site;
      return value.kind == ValueKind::Function ? value : placeValue(dereference(value));
    case clang::UO_Minus:
      return arithmetic(clang::BO_Sub, scalar(expr::integer(0), value.type), value);
    case clang::UO_Not:
      return scalar(expr::apply(Op::BitNot, {numberOf(value)}), value.type);
    case clang::UO_LNot:
      return scalar(expr::negation(truth(value)), types_.boolean());
    default:
      return value;
  }
}

Value Machine::binary(clang::BinaryOperatorKind kind, const clang::Expr& left,
                      const clang::Expr& right, const clang::Expr& site) {
  if (kind == clang::BO_LAnd || kind == clang::BO_LOr) {
    return logical(kind == clang::BO_LAnd, left, right, site);
  }
  if (clang::BinaryOperator::isAssignmentOp(kind)) {
    return assignment(kind, left, right, site);
  }
  Value first = evaluate(left);
  if (kind == clang::BO_Comma) {
    return locate(right);
  }
  Value second = evaluate(right);
  if (clang::BinaryOperator::isPtrMemOp(kind) && second.kind == ValueKind::Function) {
    Closure& bound = closures_.emplace_back(*second.closure);
    bound.self = first.object;
    second.closure = &bound;
    second.place = nullptr;
    return second;
  }
  if (clang::BinaryOperator::isPtrMemOp(kind)) {
    listener().unread(&site, "a pointer to a member");
  }
  if (isClassValue(first) || isClassValue(second)) {
    const Value result =
        overloaded(clang::BinaryOperator::getOverloadedOperator(kind), {first, second}, site);
    if (!isUnset(result) || result.place != nullptr) {
      return result;
    }
  }
  return arithmetic(kind, std::move(first), std::move(second));
}

Value Machine::logical(bool isAnd, const clang::Expr& left, const clang::Expr& right,
                       const clang::Expr& site) {
  const Term first = decide(truth(evaluate(left)));
  const Type* type = types_.boolean();
  if (isAnd ? first.isFalse() : first.isTrue()) {
    skip(&right);
    return scalar(first, type);
  }
  Term second;
  const auto evaluateRight = [&] { second = truth(evaluate(right)); };
  if (first.asInteger()) {
    evaluateRight();
  } else {
    branch(isAnd ? first : expr::negation(first), nullptr, site, evaluateRight, [] {});
  }
  return scalar(isAnd ? expr::both(first, second) : expr::either(first, second), type);
}

Value Machine::assignment(clang::BinaryOperatorKind kind, const clang::Expr& left,
                          const clang::Expr& right, const clang::Expr& site) {
  return assignTo(kind, left, evaluate(right), right, site);
}

Value Machine::assignTo(clang::BinaryOperatorKind kind, const clang::Expr& left, Value value,
                        const clang::Expr& right, const clang::Expr& site) {
  if (const clang::ConditionalOperator* choice = asChoice(left)) {
    const Term condition = decide(truth(evaluate(*choice->getCond())));
    const auto assignArm = [&](bool holds) {
      return assignTo(kind, *(holds ? choice->getTrueExpr() : choice->getFalseExpr()), value, right,
                      site);
    };
    if (condition.asInteger()) {
      skip(condition.isTrue() ? choice->getFalseExpr() : choice->getTrueExpr());
      return assignArm(condition.isTrue());
    }
    std::pair<Value, Value> results;
    branch(
        condition, choice->getCond(), *choice, [&] { results.first = load(assignArm(true)); },
        [&] { results.second = load(assignArm(false)); });
    return choose(condition, results.first, results.second);
  }
  const Value target = locate(left);
  if (target.kind == ValueKind::Pack && !probing_) {
    assignParts(target, value, site);
  }
  if (target.place == nullptr || probing_) {
    return value;
  }
  if (kind != clang::BO_Assign) {
    const Value before = read(*target.place);
    if (isClassValue(before)) {
      const Value result =
          overloaded(clang::BinaryOperator::getOverloadedOperator(kind), {before, value}, site);
      if (!isUnset(result) || result.place != nullptr) {
        return target;
      }
    }
    value = arithmetic(clang::BinaryOperator::getOpForCompoundAssignment(kind), before, value);
  } else if (runOwnAssignment(*target.place, value, site)) {
    return target;
  }
  assign(*target.place, value, &site, &right);
  return target.place->isMemory ? scalar(value.term, value.type) : target;
}

/// False if the project gave the class no `operator=` that takes the value.
bool Machine::runOwnAssignment(Object& target, const Value& value, const clang::Expr& site) {
  if (!hasMembers(target.type) || target.type->record == nullptr || target.isMemory) {
    return false;
  }
  const clang::DeclarationName name = context_.DeclarationNames.getCXXOperatorName(clang::OO_Equal);
  Lookup candidates = findMember(*target.type, name);
  Call call{.name = spellingOf(name), .site = &site, .arguments = {value}};
  llvm::erase_if(candidates, [&](const Found& found) {
    const clang::FunctionDecl* function = found.declaration->getAsFunction();
    if (found.owner != target.type || function == nullptr || !function->isUserProvided() ||
        !function->hasBody() || isLibrary(*function)) {
      return true;
    }
    Callee callee;
    return tryCandidate(found, call, true, callee).value_or(-1) < 0;
  });
  if (candidates.empty()) {
    return false;
  }
  call.receiver = read(target);
  dispatch(call, candidates);
  return true;
}

Value Machine::arithmetic(clang::BinaryOperatorKind kind, Value left, Value right) {
  if (kind == clang::BO_LAnd || kind == clang::BO_LOr) {
    return scalar(
        expr::binary(kind == clang::BO_LAnd ? Op::And : Op::Or, truth(left), truth(right)),
        types_.boolean());
  }
  if (isAddress(left) || isAddress(right)) {
    return pointerArithmetic(kind, std::move(left), std::move(right));
  }
  for (Value* operand : {&left, &right}) {
    if (operand->kind == ValueKind::Aggregate) {
      *operand = convertNumber(*operand, *types_.integer(64, true));
    }
  }
  // An enumerator stays a Word where it is compared with one, or with what may hold one.
  const bool comparesWords = clang::BinaryOperator::isEqualityOp(kind) && !left.term.asInteger() &&
                             !right.term.asInteger();
  Term first = comparesWords ? left.term : numberOf(left);
  Term second = comparesWords ? right.term : numberOf(right);
  const bool compares = clang::BinaryOperator::isComparisonOp(kind);
  const Type* common =
      commonType(left.type, clang::BinaryOperator::isShiftOp(kind) ? left.type : right.type,
                 types_.integer(32, true));
  Value result{.type = compares ? types_.boolean() : common};
  if (std::optional<Term> constant = unsignedResult(kind, first, second, common)) {
    return scalar(*constant, result.type);
  }
  if (clang::BinaryOperator::isRelationalOp(kind) || kind == clang::BO_Div ||
      (kind == clang::BO_Sub && !second.asInteger())) {
    first = asBound(first, left.type);
    second = asBound(second, right.type);
  }
  const bool isReal = isKind(left.type, TypeKind::Real) || isKind(right.type, TypeKind::Real);
  if (kind == clang::BO_Div && isReal && !(first.asReal() && second.asReal())) {
    // A term's own division truncates.
    result.term = expr::call("divide", {first, second});
  } else {
    result.term = termOfOperator(kind, first, second);
  }
  // An address that was turned into a number still points where it did.
  if (kind == clang::BO_Add || (kind == clang::BO_Sub && right.handles.empty())) {
    result.handles = left.handles.empty() ? right.handles : left.handles;
  }
  return result;
}

Value Machine::pointerArithmetic(clang::BinaryOperatorKind kind, Value left, Value right) {
  const auto isNull = [](const Value& value) {
    return value.object == nullptr && value.handles.empty() && value.term.isFalse();
  };
  if (clang::BinaryOperator::isEqualityOp(kind) && (isNull(left) || isNull(right))) {
    const Term present = truth(isNull(left) ? right : left);
    return scalar(kind == clang::BO_NE ? present : expr::negation(present), types_.boolean());
  }
  if (isAddress(left) && isAddress(right)) {
    const bool sameMemory = left.object == right.object && left.handles == right.handles;
    return scalar(sameMemory ? termOfOperator(kind, left.term, right.term) : fresh("address"));
  }
  if (!isAddress(left)) {
    std::swap(left, right);
  }
  if (left.kind == ValueKind::Aggregate) {
    left = convert(left, types_.pointer(left.type != nullptr ? left.type->element : nullptr, {}));
  }
  if (kind != clang::BO_Add && kind != clang::BO_Sub) {
    return scalar(fresh("address"));
  }
  left.term = termOfOperator(kind, left.term, numberOf(right));
  left.place = nullptr;
  return left;
}

Value Machine::subscript(const clang::Expr& base, const clang::Expr& index,
                         const clang::Expr& site) {
  const Value array = evaluate(base);
  const Value position = evaluate(index);
  if (isClassValue(array) || (array.kind == ValueKind::Scalar && !array.handles.empty())) {
    return callMethod(array, context_.DeclarationNames.getCXXOperatorName(clang::OO_Subscript),
                      {position}, &site);
  }
  memorySite_ = &site;
  if (array.kind == ValueKind::Aggregate) {
    Object& result = element(*array.object, numberOf(position));
    return placeValue(result);
  }
  if (array.kind == ValueKind::Pointer) {
    return placeValue(dereference(pointerArithmetic(clang::BO_Add, array, position)));
  }
  if (array.place != nullptr && array.type == nullptr) {
    return placeValue(element(*array.place, numberOf(position)));
  }
  return scalar(expr::call("at", {array.term, position.term}),
                array.type != nullptr ? array.type->element : nullptr);
}

Value Machine::operatorCall(const clang::CXXOperatorCallExpr& expression) {
  const clang::OverloadedOperatorKind kind = expression.getOperator();
  const clang::Expr& first = *expression.getArg(0);
  const bool isBinary = expression.getNumArgs() == 2;
  switch (kind) {
    case clang::OO_Call:
      return callExpression(expression, first,
                            {expression.getArgs() + 1, expression.getNumArgs() - 1});
    case clang::OO_Subscript:
      return isBinary ? subscript(first, *expression.getArg(1), expression) : Value();
    case clang::OO_Arrow: {
      // A smart pointer of the library holds a plain one.
      const Value pointer = evaluate(first);
      return pointer.kind == ValueKind::Aggregate ? overloaded(kind, {pointer}, expression)
                                                  : pointer;
    }
    case clang::OO_PlusPlus:
    case clang::OO_MinusMinus:
      return unary(clang::UnaryOperator::getOverloadedOpcode(kind, isBinary), first, expression);
    case clang::OO_Coawait:
      return {};
    default:
      return isBinary
                 ? binary(clang::BinaryOperator::getOverloadedOpcode(kind), first,
                          *expression.getArg(1), expression)
                 : unary(clang::UnaryOperator::getOverloadedOpcode(kind, false), first, expression);
  }
}

/// Unset if neither the hooks nor the project give the operator a meaning.
Value Machine::overloaded(clang::OverloadedOperatorKind kind, Values operands,
                          const clang::Expr& site) {
  if (kind == clang::OO_None) {
    return {};
  }
  const clang::DeclarationName name = context_.DeclarationNames.getCXXOperatorName(kind);
  Call call{.name = spellingOf(name), .site = &site, .arguments = std::move(operands)};
  const Value& first = call.arguments.front();
  Lookup candidates = isClassValue(first) ? findMember(*first.type, name) : Lookup();
  if (candidates.empty() && !(isClassValue(first) && first.type->isOpaque)) {
    candidates = findInNamespaces(name, call.arguments);
  } else {
    call.receiver = first;
    call.arguments.erase(call.arguments.begin());
  }
  const Callee callee = chooseCallee(candidates, call);
  if (callee.function != nullptr && callee.fits && callee.function->hasBody() &&
      !isLibrary(*callee.function)) {
    return dispatch(call, candidates);
  }
  Value result = listener().call(call).value_or(Value());
  result.place = nullptr;
  return result;
}

}  // namespace ascdrift::extract::eval
