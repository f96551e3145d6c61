#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

#include <string>
#include <utility>

#include "ascdrift/catalog/dtypes.h"
#include "extract/eval/interpreter.h"
#include "extract/eval/syntax.h"

namespace ascdrift::extract::eval {
namespace {

constexpr int kDeepestSpelling = 64;

class Speller {
 public:
  explicit Speller(const clang::ASTContext& context) : context_(context) {}

  Term spell(const clang::Expr& written, int depth) const {
    const clang::Expr& expression = unwrapped(written);
    if (depth > kDeepestSpelling) {
      return expr::unknown("an expression that is nested too deeply");
    }
    if (const std::optional<NameParts> parts = namePartsOf(expression)) {
      return named(spellingOf(parts->name));
    }
    if (const auto* operation = clang::dyn_cast<clang::BinaryOperator>(&expression)) {
      return termOfOperator(operation->getOpcode(), spell(*operation->getLHS(), depth + 1),
                            spell(*operation->getRHS(), depth + 1));
    }
    if (const auto* operation = clang::dyn_cast<clang::UnaryOperator>(&expression)) {
      return unary(operation->getOpcode(), spell(*operation->getSubExpr(), depth + 1));
    }
    if (const auto* choice = clang::dyn_cast<clang::ConditionalOperator>(&expression)) {
      return expr::ite(truthOf(spell(*choice->getCond(), depth + 1)),
                       spell(*choice->getTrueExpr(), depth + 1),
                       spell(*choice->getFalseExpr(), depth + 1));
    }
    if (const auto* conversion = clang::dyn_cast<clang::ExplicitCastExpr>(&expression)) {
      return spell(*conversion->getSubExpr(), depth + 1);
    }
    if (const auto* call = clang::dyn_cast<clang::CallExpr>(&expression)) {
      return called(*call, depth);
    }
    if (const auto* size = clang::dyn_cast<clang::UnaryExprOrTypeTraitExpr>(&expression)) {
      return expr::call("sizeof",
                        {size->isArgumentType() ? typeName(size->getArgumentType())
                                                : spell(*size->getArgumentExpr(), depth + 1)});
    }
    return other(expression, depth);
  }

 private:
  static Term named(llvm::StringRef name) { return expr::symbol(expr::SymbolKind::Name, name); }

  static Term unary(clang::UnaryOperatorKind kind, const Term& operand) {
    switch (kind) {
      case clang::UO_Minus:
        return expr::binary(expr::Op::Sub, expr::integer(0), operand);
      case clang::UO_Not:
        return expr::apply(expr::Op::BitNot, {operand});
      case clang::UO_LNot:
        return expr::negation(truthOf(operand));
      default:
        return operand;
    }
  }

  Term typeName(clang::QualType type) const {
    const std::string name = type.getUnqualifiedType().getAsString(context_.getPrintingPolicy());
    const catalog::Dtype* dtype = catalog::findDtype(name);
    return dtype != nullptr ? expr::word(dtype->name) : named(name);
  }

  Term called(const clang::CallExpr& call, int depth) const {
    std::vector<Term> operands;
    for (const clang::Expr* argument : call.arguments()) {
      if (!clang::isa<clang::CXXDefaultArgExpr>(argument)) {
        operands.push_back(spell(*argument, depth + 1));
      }
    }
    if (const auto* operation = clang::dyn_cast<clang::CXXOperatorCallExpr>(&call)) {
      const clang::OverloadedOperatorKind kind = operation->getOperator();
      if (kind == clang::OO_PlusPlus || kind == clang::OO_MinusMinus || operands.size() == 1) {
        return kind == clang::OO_Exclaim ? unary(clang::UO_LNot, operands[0]) : operands[0];
      }
      return operation->isInfixBinaryOp()
                 ? termOfOperator(clang::BinaryOperator::getOverloadedOpcode(kind), operands[0],
                                  operands[1])
                 : expr::call("at", std::move(operands));
    }
    const std::optional<NameParts> parts = namePartsOf(unwrapped(*call.getCallee()));
    const llvm::StringRef name = parts ? spellingOf(parts->name) : "call";
    if ((name == "min" || name == "max") && operands.size() == 2) {
      return expr::apply(name == "min" ? expr::Op::Min : expr::Op::Max, std::move(operands));
    }
    return expr::call(name, std::move(operands));
  }

  Term other(const clang::Expr& expression, int depth) const {
    if (const auto* number = clang::dyn_cast<clang::IntegerLiteral>(&expression)) {
      const llvm::StringRef macro = macroSpelling(expression);
      return macro.empty()
                 ? expr::integer(static_cast<std::int64_t>(number->getValue().getLimitedValue()))
                 : named(macro);
    }
    if (const auto* number = clang::dyn_cast<clang::FloatingLiteral>(&expression)) {
      return realOf(*number);
    }
    if (const auto* truth = clang::dyn_cast<clang::CXXBoolLiteralExpr>(&expression)) {
      return expr::boolean(truth->getValue());
    }
    if (const auto* text = clang::dyn_cast<clang::StringLiteral>(&expression)) {
      return expr::word(text->getBytes());
    }
    if (clang::isa<clang::CXXNullPtrLiteralExpr>(expression)) {
      return expr::integer(0);
    }
    std::vector<Term> operands;
    for (const clang::Stmt* child : expression.children()) {
      if (const auto* part = clang::dyn_cast_or_null<clang::Expr>(child)) {
        operands.push_back(spell(*part, depth + 1));
      }
    }
    if (clang::isa<clang::ArraySubscriptExpr>(expression)) {
      return expr::call("at", std::move(operands));
    }
    if (operands.size() == 1 && !clang::isa<clang::RecoveryExpr>(expression)) {
      return operands.front();
    }
    operands.push_back(expr::unknown("an expression that has no term"));
    return operands.size() == 1 ? operands.front() : expr::call("opaque", std::move(operands));
  }

  /// The macro whose whole body is this literal.
  llvm::StringRef macroSpelling(const clang::Expr& literal) const {
    const clang::SourceManager& sources = context_.getSourceManager();
    clang::SourceLocation location = literal.getBeginLoc();
    while (sources.isMacroArgExpansion(location)) {
      location = sources.getImmediateSpellingLoc(location);
    }
    if (!location.isMacroID() || sources.getImmediateExpansionRange(location).getBegin() !=
                                     sources.getImmediateExpansionRange(location).getEnd()) {
      return {};
    }
    const unsigned length = clang::Lexer::MeasureTokenLength(sources.getSpellingLoc(location),
                                                             sources, context_.getLangOpts());
    return sources.isAtStartOfImmediateMacroExpansion(location) &&
                   sources.isAtEndOfImmediateMacroExpansion(
                       location.getLocWithOffset(static_cast<int>(length)))
               ? clang::Lexer::getImmediateMacroName(location, sources, context_.getLangOpts())
               : llvm::StringRef();
  }

  const clang::ASTContext& context_;
};

}  // namespace

Term asWritten(const clang::Expr& expression, const clang::ASTContext& context) {
  return Speller(context).spell(expression, 0);
}

}  // namespace ascdrift::extract::eval
