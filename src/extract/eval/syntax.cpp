#include "extract/eval/syntax.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <fmt/core.h>

#include <cstdlib>
#include <utility>

namespace ascdrift::extract::eval {
namespace {

template <class Node>
NameParts commonParts(const Node& node, const clang::DeclarationNameInfo& name) {
  return {.name = name.getName(),
          .location = name.getLoc(),
          .qualifier = node.getQualifier(),
          .templateArguments = node.template_arguments()};
}

NameParts memberParts(NameParts parts, const clang::Expr* base, bool isArrow) {
  parts.isMember = true;
  parts.isArrow = isArrow;
  parts.base =
      base != nullptr && !clang::isa<clang::CXXThisExpr>(unwrapped(*base)) ? base : nullptr;
  return parts;
}

/// `f(x)` where `f` takes a class that `x` converts to, or a copy that nobody wrote.
bool isImplicitConversion(const clang::CXXConstructExpr& construction) {
  return !clang::isa<clang::CXXTemporaryObjectExpr>(construction) &&
         construction.getParenOrBraceRange().isInvalid() && construction.getNumArgs() >= 1 &&
         !construction.isListInitialization() &&
         !clang::isa<clang::CXXDefaultArgExpr>(construction.getArg(0));
}

const clang::Expr* wrappedBy(const clang::Expr& expression) {
  switch (expression.getStmtClass()) {
    case clang::Stmt::ParenExprClass:
      return clang::cast<clang::ParenExpr>(expression).getSubExpr();
    case clang::Stmt::ImplicitCastExprClass:
      return clang::cast<clang::ImplicitCastExpr>(expression).getSubExpr();
    case clang::Stmt::ConstantExprClass:
    case clang::Stmt::ExprWithCleanupsClass:
      return clang::cast<clang::FullExpr>(expression).getSubExpr();
    case clang::Stmt::MaterializeTemporaryExprClass:
      return clang::cast<clang::MaterializeTemporaryExpr>(expression).getSubExpr();
    case clang::Stmt::CXXBindTemporaryExprClass:
      return clang::cast<clang::CXXBindTemporaryExpr>(expression).getSubExpr();
    case clang::Stmt::SubstNonTypeTemplateParmExprClass:
      return clang::cast<clang::SubstNonTypeTemplateParmExpr>(expression).getReplacement();
    case clang::Stmt::CXXStdInitializerListExprClass:
      return clang::cast<clang::CXXStdInitializerListExpr>(expression).getSubExpr();
    case clang::Stmt::OpaqueValueExprClass:
      return clang::cast<clang::OpaqueValueExpr>(expression).getSourceExpr();
    case clang::Stmt::CXXConstructExprClass: {
      const auto& construction = clang::cast<clang::CXXConstructExpr>(expression);
      return isImplicitConversion(construction) ? construction.getArg(0) : nullptr;
    }
    case clang::Stmt::CXXMemberCallExprClass: {
      const auto& call = clang::cast<clang::CXXMemberCallExpr>(expression);
      return clang::isa_and_nonnull<clang::CXXConversionDecl>(call.getMethodDecl())
                 ? call.getImplicitObjectArgument()
                 : nullptr;
    }
    default:
      return nullptr;
  }
}

std::optional<clang::Token> tokenAfter(clang::SourceLocation location,
                                       const clang::ASTContext& context) {
  const clang::SourceManager& sources = context.getSourceManager();
  // Within a macro, what follows its last token stands after the macro's name.
  while (location.isMacroID()) {
    clang::SourceLocation end;
    const unsigned length = clang::Lexer::MeasureTokenLength(sources.getSpellingLoc(location),
                                                             sources, context.getLangOpts());
    if (!sources.isAtEndOfImmediateMacroExpansion(
            location.getLocWithOffset(static_cast<int>(length)), &end)) {
      location = sources.getSpellingLoc(location);
    } else {
      location = end;
    }
  }
  return location.isValid() ? clang::Lexer::findNextToken(location, sources, context.getLangOpts())
                            : std::nullopt;
}

}  // namespace

std::optional<clang::BinaryOperatorKind> operatorSpelled(clang::tok::TokenKind token) {
  const char* spelling = clang::tok::getPunctuatorSpelling(token);
  for (int kind = clang::BO_Mul; spelling != nullptr && kind < clang::BO_Comma; ++kind) {
    if (clang::BinaryOperator::getOpcodeStr(static_cast<clang::BinaryOperatorKind>(kind)) ==
        spelling) {
      return static_cast<clang::BinaryOperatorKind>(kind);
    }
  }
  return std::nullopt;
}

std::optional<NameParts> namePartsOf(const clang::Expr& expression) {
  if (const auto* name = clang::dyn_cast<clang::DeclRefExpr>(&expression)) {
    NameParts parts = commonParts(*name, name->getNameInfo());
    parts.declarations.push_back(name->getDecl());
    return parts;
  }
  if (const auto* name = clang::dyn_cast<clang::MemberExpr>(&expression)) {
    NameParts parts = commonParts(*name, name->getMemberNameInfo());
    parts.declarations.push_back(name->getMemberDecl());
    return memberParts(std::move(parts), name->getBase(), name->isArrow());
  }
  if (const auto* name = clang::dyn_cast<clang::CXXDependentScopeMemberExpr>(&expression)) {
    return memberParts(commonParts(*name, name->getMemberNameInfo()),
                       name->isImplicitAccess() ? nullptr : name->getBase(), name->isArrow());
  }
  if (const auto* name = clang::dyn_cast<clang::OverloadExpr>(&expression)) {
    NameParts parts = commonParts(*name, name->getNameInfo());
    parts.declarations.append(name->decls_begin(), name->decls_end());
    if (const auto* member = clang::dyn_cast<clang::UnresolvedMemberExpr>(name)) {
      return memberParts(std::move(parts), member->isImplicitAccess() ? nullptr : member->getBase(),
                         member->isArrow());
    }
    return parts;
  }
  if (const auto* name = clang::dyn_cast<clang::DependentScopeDeclRefExpr>(&expression)) {
    return commonParts(*name, name->getNameInfo());
  }
  return std::nullopt;
}

const clang::Expr& unwrapped(const clang::Expr& expression) {
  const clang::Expr* current = &expression;
  while (const clang::Expr* inner = wrappedBy(*current)) {
    current = inner;
  }
  return *current;
}

const clang::ConditionalOperator* asChoice(const clang::Expr& expression) {
  return clang::dyn_cast<clang::ConditionalOperator>(&unwrapped(expression));
}

llvm::StringRef identifierOf(const clang::NamedDecl& declaration) {
  return declaration.getIdentifier() != nullptr ? declaration.getName() : llvm::StringRef();
}

llvm::StringRef spellingOf(clang::DeclarationName name) {
  if (const clang::IdentifierInfo* identifier = name.getAsIdentifierInfo()) {
    return identifier->getName();
  }
  static const std::vector<std::string> kOperators = [] {
    std::vector<std::string> names(1);
    for (int kind = 1; kind < clang::NUM_OVERLOADED_OPERATORS; ++kind) {
      names.push_back(std::string("operator") +
                      clang::getOperatorSpelling(static_cast<clang::OverloadedOperatorKind>(kind)));
    }
    return names;
  }();
  return kOperators[name.getCXXOverloadedOperator()];
}

expr::Term termOfOperator(clang::BinaryOperatorKind kind, const expr::Term& left,
                          const expr::Term& right) {
  using expr::Op;
  static constexpr std::pair<clang::BinaryOperatorKind, Op> kOperations[] = {
      {clang::BO_Add, Op::Add},  {clang::BO_Sub, Op::Sub},    {clang::BO_Mul, Op::Mul},
      {clang::BO_Div, Op::Div},  {clang::BO_Rem, Op::Mod},    {clang::BO_EQ, Op::Eq},
      {clang::BO_NE, Op::Ne},    {clang::BO_LT, Op::Lt},      {clang::BO_LE, Op::Le},
      {clang::BO_Shl, Op::Shl},  {clang::BO_Shr, Op::Shr},    {clang::BO_And, Op::BitAnd},
      {clang::BO_Or, Op::BitOr}, {clang::BO_Xor, Op::BitXor}, {clang::BO_LAnd, Op::And},
      {clang::BO_LOr, Op::Or}};
  if (kind == clang::BO_GT || kind == clang::BO_GE) {
    return expr::binary(kind == clang::BO_GT ? Op::Lt : Op::Le, right, left);
  }
  for (const auto& [spelled, operation] : kOperations) {
    if (spelled == kind) {
      return expr::binary(operation, left, right);
    }
  }
  return kind == clang::BO_Comma ? right : expr::unknown("an operator that has no term");
}

expr::Term realOf(const clang::FloatingLiteral& literal) {
  const double value = literal.getValueAsApproximateDouble();
  const bool isSingle = &literal.getSemantics() == &llvm::APFloat::IEEEsingle();
  return expr::real(isSingle
                        ? std::strtod(fmt::format("{}", static_cast<float>(value)).c_str(), nullptr)
                        : value);
}

Recovered shapeOf(const clang::RecoveryExpr& expression, clang::ASTContext& context) {
  using Kind = Recovered::Kind;
  const llvm::ArrayRef<const clang::Expr*> parts = expression.subExpressions();
  if (parts.empty()) {
    return {};
  }
  if (parts.size() == 1 && parts.front()->getSourceRange() == expression.getSourceRange()) {
    return {Kind::Same};
  }
  const std::optional<clang::Token> next = tokenAfter(parts.front()->getEndLoc(), context);
  if (!next) {
    return {};
  }
  if (next->is(clang::tok::l_paren)) {
    return {Kind::Call};
  }
  if (next->is(clang::tok::l_square) && parts.size() == 2) {
    return {Kind::Subscript};
  }
  if (next->isOneOf(clang::tok::period, clang::tok::arrow) && parts.size() == 1) {
    std::optional<clang::Token> name = tokenAfter(next->getLocation(), context);
    if (name && name->is(clang::tok::raw_identifier) && name->getRawIdentifier() == "template") {
      name = tokenAfter(name->getLocation(), context);
    }
    if (name && name->is(clang::tok::raw_identifier)) {
      return {.kind = Kind::Member,
              .member = memberParts({.name = &context.Idents.get(name->getRawIdentifier())},
                                    parts.front(), next->is(clang::tok::arrow))};
    }
  }
  if (const auto operation = operatorSpelled(next->getKind()); operation && parts.size() == 2) {
    return {Kind::Binary, *operation};
  }
  const bool isListed =
      next->isOneOf(clang::tok::comma, clang::tok::r_paren, clang::tok::r_brace, clang::tok::semi);
  const bool isOne = parts.size() == 1 && parts.front()->getEndLoc() == expression.getEndLoc();
  if (isOne) {
    // A unary operator or a cast stands before it, unless this is an initialiser.
    return {clang::isa<clang::InitListExpr>(parts.front()) ? Kind::Same : Kind::Other};
  }
  return {isListed ? Kind::List : Kind::Other};
}

}  // namespace ascdrift::extract::eval
