// Evaluating expressions. `locate` gives an lvalue as its place alone, and `load` then reads it.

#include <utility>

#include "extract/eval/machine.h"

namespace ascdrift::extract::eval {
namespace {

template <class Range>
llvm::SmallVector<const clang::Expr*, 8> expressionsOf(const Range& range) {
  return {range.begin(), range.end()};
}

}  // namespace

/// The commonest expression by far; null for any other.
Object* Machine::localNamed(const clang::Expr& expression) const {
  const auto* name = clang::dyn_cast<clang::DeclRefExpr>(&expression);
  return name != nullptr && !name->containsUnexpandedParameterPack()
             ? frame_->variables.lookup(name->getDecl())
             : nullptr;
}

Value Machine::evaluate(const clang::Expr& written) {
  const clang::Expr& expression = unwrapped(written);
  if (Object* local = localNamed(expression)) {
    return read(*local);
  }
  Value value = locate(expression);
  if (value.place != nullptr) {
    value = read(*value.place);
  }
  return value;
}

Value Machine::locate(const clang::Expr& written) {
  const clang::Expr& expression = unwrapped(written);
  const Nested nested(*this);
  if (nested.tooDeep(&expression)) {
    return {};
  }
  if (const std::optional<NameParts> parts = namePartsOf(expression)) {
    return locateName(expression, *parts);
  }
  if (const auto* operation = clang::dyn_cast<clang::BinaryOperator>(&expression)) {
    return binary(operation->getOpcode(), *operation->getLHS(), *operation->getRHS(), expression);
  }
  if (const auto* conversion = clang::dyn_cast<clang::ExplicitCastExpr>(&expression)) {
    return this->cast(*conversion);
  }
  switch (expression.getStmtClass()) {
    case clang::Stmt::CallExprClass:
    case clang::Stmt::CXXMemberCallExprClass: {
      const auto& call = clang::cast<clang::CallExpr>(expression);
      return callExpression(call, *call.getCallee(), {call.getArgs(), call.getNumArgs()});
    }
    case clang::Stmt::CXXOperatorCallExprClass:
      return operatorCall(clang::cast<clang::CXXOperatorCallExpr>(expression));
    case clang::Stmt::UnaryOperatorClass: {
      const auto& operation = clang::cast<clang::UnaryOperator>(expression);
      return unary(operation.getOpcode(), *operation.getSubExpr(), expression);
    }
    case clang::Stmt::ArraySubscriptExprClass: {
      const auto& access = clang::cast<clang::ArraySubscriptExpr>(expression);
      return subscript(*access.getLHS(), *access.getRHS(), expression);
    }
    case clang::Stmt::ConditionalOperatorClass:
    case clang::Stmt::BinaryConditionalOperatorClass:
      return conditional(clang::cast<clang::AbstractConditionalOperator>(expression));
    case clang::Stmt::CXXThisExprClass:
      return frame_->self != nullptr ? addressOf(placeValue(*frame_->self)) : Value();
    case clang::Stmt::RecoveryExprClass:
      return recover(clang::cast<clang::RecoveryExpr>(expression));
    case clang::Stmt::LambdaExprClass:
      return lambda(clang::cast<clang::LambdaExpr>(expression));
    case clang::Stmt::CXXRewrittenBinaryOperatorClass: {
      const auto form =
          clang::cast<clang::CXXRewrittenBinaryOperator>(expression).getDecomposedForm();
      return binary(form.Opcode, *form.LHS, *form.RHS, expression);
    }
    default:
      return locateOther(expression);
  }
}

Value Machine::locateOther(const clang::Expr& expression) {
  switch (expression.getStmtClass()) {
    case clang::Stmt::InitListExprClass: {
      const auto* braces = &clang::cast<clang::InitListExpr>(expression);
      const Type* type = braces->getType()->isRecordType() ? resolve(braces->getType()) : nullptr;
      braces = braces->getSyntacticForm() != nullptr ? braces->getSyntacticForm() : braces;
      Value result = list(expressionsOf(braces->inits()));
      result.type = type;
      return result;
    }
    case clang::Stmt::ParenListExprClass: {
      llvm::SmallVector<const clang::Expr*, 8> elements;
      for (const clang::Stmt* child : expression.children()) {
        elements.push_back(clang::cast<clang::Expr>(child));
      }
      return list(elements);
    }
    case clang::Stmt::CXXParenListInitExprClass:
      return list(expressionsOf(
          clang::cast<clang::CXXParenListInitExpr>(expression).getUserSpecifiedInitExprs()));
    case clang::Stmt::CXXConstructExprClass:
      return list(expressionsOf(clang::cast<clang::CXXConstructExpr>(expression).arguments()));
    case clang::Stmt::CXXTemporaryObjectExprClass: {
      const auto& object = clang::cast<clang::CXXTemporaryObjectExpr>(expression);
      return temporary(object.getTypeSourceInfo()->getType(),
                       list(expressionsOf(object.arguments())), expression);
    }
    case clang::Stmt::CXXUnresolvedConstructExprClass: {
      const auto& object = clang::cast<clang::CXXUnresolvedConstructExpr>(expression);
      return temporary(object.getTypeAsWritten(),
                       object.isListInitialization() ? evaluate(*object.getArg(0))
                                                     : list(expressionsOf(object.arguments())),
                       expression);
    }
    case clang::Stmt::CompoundLiteralExprClass:
      return temporary(
          expression.getType(),
          evaluate(*clang::cast<clang::CompoundLiteralExpr>(expression).getInitializer()),
          expression);
    case clang::Stmt::CXXScalarValueInitExprClass:
    case clang::Stmt::ImplicitValueInitExprClass:
      return temporary(expression.getType(), packOf({}), expression);
    case clang::Stmt::CXXNewExprClass: {
      const auto& allocation = clang::cast<clang::CXXNewExpr>(expression);
      const clang::Expr* initialiser = allocation.getInitializer();
      const Type* type = resolve(allocation.getAllocatedType());
      Object& object = store_.allocate(allocation.isArray() ? types_.array(type, -1) : type, {});
      initialise(object, initialiser != nullptr ? evaluate(*initialiser) : packOf({}), initialiser);
      return convert(pointerTo(&object), types_.pointer(type, {}));
    }
    case clang::Stmt::DesignatedInitExprClass:
      return evaluate(*clang::cast<clang::DesignatedInitExpr>(expression).getInit());
    case clang::Stmt::UnaryExprOrTypeTraitExprClass: {
      const auto& size = clang::cast<clang::UnaryExprOrTypeTraitExpr>(expression);
      const Type* type = size.isArgumentType() ? resolve(size.getArgumentType()) : nullptr;
      if (!size.isArgumentType()) {
        quietly([&] { type = evaluate(*size.getArgumentExpr()).type; });
      }
      return size.getKind() == clang::UETT_SizeOf ? scalar(sizeOf(type), types_.integer(64, false))
                                                  : literal(expression);
    }
    case clang::Stmt::SizeOfPackExprClass:
      return sizeOfPack(*clang::cast<clang::SizeOfPackExpr>(expression).getPack());
    case clang::Stmt::TypeTraitExprClass:
      return typeTrait(clang::cast<clang::TypeTraitExpr>(expression));
    case clang::Stmt::CXXFoldExprClass:
      return fold(clang::cast<clang::CXXFoldExpr>(expression));
    case clang::Stmt::StmtExprClass: {
      const clang::CompoundStmt& block = *clang::cast<clang::StmtExpr>(expression).getSubStmt();
      for (const clang::Stmt* statement : block.body()) {
        if (statement == block.body_back() && clang::isa<clang::Expr>(statement) && alive_) {
          return evaluate(*clang::cast<clang::Expr>(statement));
        }
        execute(*statement);
      }
      return {};
    }
    case clang::Stmt::CXXThrowExprClass:
      trap(&expression);
      return {};
    default:
      return literal(expression);
  }
}

Value Machine::sizeOfPack(const clang::NamedDecl& declaration) {
  Value pack;
  if (const auto* type = clang::dyn_cast<clang::TemplateTypeParmDecl>(&declaration)) {
    pack = templateParameter(type->getDepth(), type->getIndex(), false);
  } else if (const auto* value = clang::dyn_cast<clang::NonTypeTemplateParmDecl>(&declaration)) {
    pack = templateParameter(value->getDepth(), value->getIndex(), false);
  } else if (const Object* object = frame_->variables.lookup(&declaration)) {
    pack = object->value;
  }
  return pack.kind == ValueKind::Pack
             ? scalar(expr::integer(static_cast<std::int64_t>(pack.object->members.size())),
                      types_.integer(64, false))
             : Value();
}

Value Machine::literal(const clang::Expr& expression) {
  if (const auto* number = clang::dyn_cast<clang::IntegerLiteral>(&expression)) {
    return scalar(expr::integer(static_cast<std::int64_t>(number->getValue().getLimitedValue())),
                  resolve(expression.getType()));
  }
  if (const auto* number = clang::dyn_cast<clang::FloatingLiteral>(&expression)) {
    return scalar(realOf(*number), resolve(expression.getType()));
  }
  if (const auto* text = clang::dyn_cast<clang::StringLiteral>(&expression)) {
    return scalar(expr::word(text->getBytes()));
  }
  if (clang::isa<clang::CXXNullPtrLiteralExpr, clang::GNUNullExpr>(expression)) {
    return pointerTo(nullptr);
  }
  clang::Expr::EvalResult result;
  if (!expression.isInstantiationDependent() && !expression.containsErrors() &&
      expression.getType()->isIntegralOrEnumerationType() &&
      expression.EvaluateAsInt(result, context_)) {
    return scalar(expr::integer(result.Val.getInt().extOrTrunc(64).getSExtValue()),
                  resolve(expression.getType()));
  }
  return scalar(
      expr::unknown(std::string("an expression of kind ") + expression.getStmtClassName()));
}

Value Machine::cast(const clang::ExplicitCastExpr& expression) {
  const clang::QualType written = expression.getTypeAsWritten();
  const Type* type = resolve(written);
  Value value = evaluate(*expression.getSubExpr());
  if (written->isReferenceType() && (value.kind == ValueKind::Aggregate || type == value.type)) {
    return value;
  }
  if (written->isLValueReferenceType() && value.place != nullptr &&
      !clang::isa<clang::CXXStaticCastExpr>(expression)) {
    if (Object& view = seenAs(*value.place, type); &view != value.place) {
      return read(view);
    }
  }
  if (isKind(type, TypeKind::Pointer)) {
    if (std::optional<Value> result = hooks_.castPointer(value, type, expression)) {
      result->place = nullptr;
      return *result;
    }
  }
  if (isKind(type, TypeKind::Record) && !written->isReferenceType()) {
    return temporary(written, value, expression);
  }
  value = convert(std::move(value), type);
  value.type = type != nullptr ? value.type : nullptr;
  value.place = nullptr;
  return value;
}

Value Machine::temporary(clang::QualType type, const Value& list, const clang::Expr& site) {
  Object& object = store_.allocate(resolve(type), {});
  const bool isKnown = object.type != nullptr;
  initialise(object, list, &site);
  Value value = read(object);
  if (value.kind == ValueKind::Aggregate) {
    listener().madeTemporary(object);
  }
  value.type = isKnown ? value.type : nullptr;
  value.place = nullptr;
  return value;
}

Value Machine::list(llvm::ArrayRef<const clang::Expr*> elements) {
  Values values;
  std::vector<const clang::Expr*> sites;
  addArguments(elements, values, &sites);
  Value pack = packOf(std::move(values));
  for (std::size_t index = 0; index < sites.size(); ++index) {
    const auto* designated = clang::dyn_cast<clang::DesignatedInitExpr>(sites[index]);
    if (designated != nullptr && designated->getDesignator(0)->isFieldDesignator()) {
      pack.object->members[index]->name = designated->getDesignator(0)->getFieldName()->getName();
    }
  }
  return pack;
}

void Machine::addArguments(llvm::ArrayRef<const clang::Expr*> sites, Values& values,
                           std::vector<const clang::Expr*>* spreadSites) {
  values.reserve(values.size() + sites.size());
  if (spreadSites != nullptr) {
    spreadSites->reserve(values.capacity());
  }
  for (const clang::Expr* site : sites) {
    if (site == nullptr || clang::isa<clang::CXXDefaultArgExpr>(site)) {
      continue;
    }
    if (const auto* expansion = clang::dyn_cast<clang::PackExpansionExpr>(site)) {
      expandPack([&] {
        const bool counts = !probing_;
        Value value = evaluate(*expansion->getPattern());
        if (counts) {
          values.push_back(std::move(value));
        }
      });
    } else {
      values.push_back(evaluateReferable(*site));
    }
    if (spreadSites != nullptr) {
      spreadSites->resize(values.size(), site);
    }
  }
}

Value Machine::evaluateReferable(const clang::Expr& expression) {
  const clang::Expr& inner = unwrapped(expression);
  const auto* choice = clang::dyn_cast<clang::ConditionalOperator>(&inner);
  return choice != nullptr ? conditional(*choice, true) : evaluate(inner);
}

Value Machine::conditional(const clang::AbstractConditionalOperator& expression, bool isReferable) {
  const Term condition = decide(truth(evaluate(*expression.getCond())));
  if (condition.asInteger()) {
    skip(condition.isTrue() ? expression.getFalseExpr() : expression.getTrueExpr());
    const clang::Expr& taken =
        *(condition.isTrue() ? expression.getTrueExpr() : expression.getFalseExpr());
    return isReferable ? evaluateReferable(taken) : locate(taken);
  }
  Value first;
  Value second;
  const auto arm = [&](const clang::Expr& source, Value& value) {
    value = isReferable ? evaluateReferable(source) : evaluate(source);
    // An arm that is not known must not leave the other to stand for both.
    value = isUnset(value) ? scalar(expr::unknown("not known")) : value;
  };
  branch(
      condition, expression.getCond(), expression, [&] { arm(*expression.getTrueExpr(), first); },
      [&] { arm(*expression.getFalseExpr(), second); });
  Value result = choose(condition, first, second);
  if (isReferable && first.place != nullptr && second.place != nullptr &&
      result.kind != ValueKind::Aggregate) {
    result.place = &choiceOf({{condition, first.place}, {expr::boolean(true), second.place}});
  }
  return result;
}

/// Numbers and pointers that are captured by value are copied; objects are always shared.
Variables Machine::capturedBy(const clang::LambdaExpr& expression) {
  Variables variables = frame_->variables;
  for (auto& [declaration, object] : variables) {
    bool isCopied = expression.getCaptureDefault() == clang::LCD_ByCopy;
    for (const clang::LambdaCapture& capture : expression.explicit_captures()) {
      if (capture.capturesVariable() && capture.getCapturedVar() == declaration) {
        isCopied = capture.getCaptureKind() == clang::LCK_ByCopy;
      }
    }
    if (isCopied && object->type != nullptr && object->type->bits > 0 && !object->isMemory) {
      Object& copy = store_.allocate(object->type, object->name);
      copy.declaration = object->declaration;
      store_.set(copy, read(*object));
      object = &copy;
    }
  }
  return variables;
}

Value Machine::lambda(const clang::LambdaExpr& expression) {
  for (const clang::LambdaCapture& capture : expression.captures()) {
    if (expression.isInitCapture(&capture)) {
      declare(*clang::cast<clang::VarDecl>(capture.getCapturedVar()));
    }
  }
  const clang::NamedDecl* function = expression.getDependentCallOperator();
  function = function != nullptr ? function : expression.getCallOperator();
  const Closure& closure = closures_.emplace_back(Closure{.name = "operator()",
                                                          .candidates = {{function, nullptr}},
                                                          .variables = capturedBy(expression),
                                                          .scope = frame_->scope,
                                                          .self = frame_->self,
                                                          .isLambda = true});
  return {.kind = ValueKind::Function, .closure = &closure};
}

/// Clang keeps the parts of what it rejected, and the punctuation between them tells what it was.
Value Machine::recover(const clang::RecoveryExpr& expression) {
  const llvm::ArrayRef<const clang::Expr*> parts = expression.subExpressions();
  const Recovered shape = memory_.shapeOf(expression, context_);
  switch (shape.kind) {
    case Recovered::Kind::Same:
      return locate(*parts.front());
    case Recovered::Kind::Call:
      return callExpression(expression, *parts.front(), parts.drop_front());
    case Recovered::Kind::Member:
      return locateMember(expression, shape.member);
    case Recovered::Kind::Subscript:
      return subscript(*parts[0], *parts[1], expression);
    case Recovered::Kind::Binary:
      return binary(shape.operation, *parts[0], *parts[1], expression);
    case Recovered::Kind::List:
      return list(parts);
    case Recovered::Kind::Other:
      break;
  }
  std::vector<Term> operands{expr::unknown("an expression that Clang rejects")};
  Handles handles;
  for (const clang::Expr* part : parts) {
    const Value value = evaluate(*part);
    operands.push_back(value.term);
    llvm::append_range(handles, value.handles);
  }
  return {.term = parts.empty() ? operands.front() : expr::call("opaque", std::move(operands)),
          .handles = handles};
}

Value Machine::typeTrait(const clang::TypeTraitExpr& expression) {
  const Type* first =
      expression.getNumArgs() > 0 ? resolve(expression.getArg(0)->getType()) : nullptr;
  const Type* second =
      expression.getNumArgs() > 1 ? resolve(expression.getArg(1)->getType()) : first;
  const auto answer = [&](bool holds) { return scalar(expr::boolean(holds), types_.boolean()); };
  if (first == nullptr || second == nullptr) {
    return scalar(expr::unknown("a type that is not known"));
  }
  switch (expression.getTrait()) {
    case clang::BTT_IsSame: {
      const Sameness same = compareTypes(first, second);
      return same == Sameness::Undecided ? Value() : answer(same == Sameness::Same);
    }
    case clang::BTT_IsBaseOf:
      return answer(findBase(*second, [&](const Type& base) { return &base == first; }) != nullptr);
    case clang::UTT_IsIntegral:
      return answer(first->kind == TypeKind::Integer || first->kind == TypeKind::Bool);
    case clang::UTT_IsFloatingPoint:
      return answer(first->name == "float32" || first->name == "float64");
    case clang::UTT_IsArithmetic:
      return answer(first->bits > 0 && first->declaration == nullptr && first->element == nullptr);
    case clang::UTT_IsSigned:
      return answer(first->isSigned);
    case clang::UTT_IsUnsigned:
      return answer(first->kind == TypeKind::Integer && !first->isSigned);
    case clang::UTT_IsPointer:
      return answer(first->kind == TypeKind::Pointer);
    case clang::UTT_IsEnum:
      return answer(first->kind == TypeKind::Enum);
    case clang::UTT_IsClass:
      return answer(first->kind == TypeKind::Record);
    case clang::UTT_IsEmpty:
      if (!isFullyKnown(*first)) {
        return {};
      }
      return answer(first->record != nullptr && !first->isOpaque &&
                    findBase(*first, [](const Type& base) {
                      return base.record == nullptr || !base.record->field_empty();
                    }) == nullptr);
    case clang::UTT_IsVoid:
      return answer(first->kind == TypeKind::Void);
    default:
      return literal(expression);
  }
}

Value Machine::fold(const clang::CXXFoldExpr& expression) {
  Values values;
  expandPack([&] {
    const bool counts = !probing_;
    Value value = evaluate(*expression.getPattern());
    if (counts) {
      values.push_back(std::move(value));
    }
  });
  if (expression.getInit() != nullptr) {
    values.insert(expression.isLeftFold() ? values.begin() : values.end(),
                  evaluate(*expression.getInit()));
  }
  if (values.empty()) {
    return scalar(expr::boolean(expression.getOperator() == clang::BO_LAnd));
  }
  Value result = values.front();
  for (const Value& value : llvm::drop_begin(values)) {
    result = arithmetic(expression.getOperator(), result, value);
  }
  result.place = nullptr;
  return result;
}

}  // namespace ascdrift::extract::eval
