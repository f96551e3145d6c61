#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>

#include <cstdint>
#include <optional>

#include "ascdrift/expr/term.h"

/// One view of the many nodes by which Clang says the same thing.
namespace ascdrift::extract::eval {

/// The parts of any expression that names something, resolved by Clang or not.
struct NameParts {
  clang::DeclarationName name;
  clang::SourceLocation location;  ///< Of the name itself.
  const clang::NestedNameSpecifier* qualifier = nullptr;
  llvm::ArrayRef<clang::TemplateArgumentLoc> templateArguments;
  llvm::SmallVector<const clang::NamedDecl*, 2> declarations;
  const clang::Expr* base = nullptr;  ///< Null for an implicit `this`.
  bool isMember = false;
  bool isArrow = false;
};

std::optional<NameParts> namePartsOf(const clang::Expr& expression);
/// Without parentheses, implicit conversions and the other nodes that nobody wrote.
const clang::Expr& unwrapped(const clang::Expr& expression);
/// Null unless it is `test ? a : b`.
const clang::ConditionalOperator* asChoice(const clang::Expr& expression);
llvm::StringRef identifierOf(const clang::NamedDecl& declaration);

/// "DataCopy", "operator[]"; empty for a constructor, a destructor or a conversion.
llvm::StringRef spellingOf(clang::DeclarationName name);
std::optional<clang::BinaryOperatorKind> operatorSpelled(clang::tok::TokenKind token);
expr::Term termOfOperator(clang::BinaryOperatorKind kind, const expr::Term& left,
                          const expr::Term& right);
/// The shortest decimal that gives the literal's value.
expr::Term realOf(const clang::FloatingLiteral& literal);

/// What an expression that Clang rejected was meant to be.
struct Recovered {
  enum class Kind : std::uint8_t { Other, Same, Call, Member, Subscript, Binary, List };

  Kind kind = Kind::Other;
  clang::BinaryOperatorKind operation = clang::BO_Comma;
  NameParts member;
};

Recovered shapeOf(const clang::RecoveryExpr& expression, clang::ASTContext& context);

}  // namespace ascdrift::extract::eval
