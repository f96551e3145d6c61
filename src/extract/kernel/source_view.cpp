#include "extract/kernel/source_view.h"

#include <clang/AST/Attr.h>

#include "ascdrift/support/strings.h"
#include "extract/eval/interpreter.h"
#include "extract/eval/syntax.h"

namespace ascdrift::extract::kernel {

std::optional<std::string> annotationOf(const clang::FunctionDecl& function, llvm::StringRef tag) {
  for (const clang::FunctionDecl* declaration : function.redecls()) {
    for (const auto* annotation : declaration->specific_attrs<clang::AnnotateAttr>()) {
      if (annotation->getAnnotation().starts_with(tag)) {
        return annotation->getAnnotation().drop_front(tag.size()).str();
      }
    }
  }
  return std::nullopt;
}

bool isEntry(const clang::FunctionDecl& function) {
  return annotationOf(function, "global").has_value();
}

bool isDeviceFunction(const clang::FunctionDecl& function) {
  return annotationOf(function, "").has_value();
}

std::string scopeNameOf(const clang::Decl& declaration) {
  for (const clang::DeclContext* context = declaration.getDeclContext(); context != nullptr;
       context = context->getParent()) {
    const auto* named = clang::dyn_cast<clang::NamedDecl>(context);
    if (named != nullptr && named->getIdentifier() != nullptr) {
      return named->getName().str();
    }
  }
  return {};
}

frontend::Origin SourceView::origin(const clang::Decl& declaration) {
  const auto [slot, isNew] = origins_.try_emplace(&declaration);
  if (isNew) {
    slot->second = unit_.origin(declaration);
  }
  return slot->second;
}

SourceRange SourceView::range(const clang::Stmt* code) {
  const auto [slot, isNew] = ranges_.try_emplace(code);
  if (isNew && code != nullptr) {
    slot->second = unit_.range(code->getSourceRange());
  }
  return slot->second;
}

SourceRange SourceView::range(const clang::Decl* declaration) {
  const auto [slot, isNew] = ranges_.try_emplace(declaration);
  if (isNew && declaration != nullptr) {
    slot->second = unit_.range(declaration->getLocation());
  }
  return slot->second;
}

const expr::Term& SourceView::asWritten(const clang::Expr& expression) {
  const auto [slot, isNew] = spellings_.try_emplace(&expression);
  if (isNew) {
    slot->second = eval::asWritten(expression, unit_.ast());
  }
  return slot->second;
}

Coverage SourceView::coverage() {
  Coverage coverage;
  for (const clang::Expr* callee : called_) {
    const std::optional<eval::NameParts> parts = eval::namePartsOf(*callee);
    coverage.sites.push_back(unit_.range(parts ? parts->location : callee->getEndLoc()));
  }
  for (const clang::Stmt* code : skipped_) {
    if (!run_.contains(code)) {
      coverage.folded.push_back(range(code));
    }
  }
  for (std::vector<SourceRange>* ranges : {&coverage.sites, &coverage.folded}) {
    std::erase_if(*ranges, [](const SourceRange& one) { return !one.known(); });
    sortUnique(*ranges);
  }
  return coverage;
}

}  // namespace ascdrift::extract::kernel
