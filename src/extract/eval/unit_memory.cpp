#include "extract/eval/unit_memory.h"

namespace ascdrift::extract::eval {

llvm::ArrayRef<const clang::NamedDecl*> UnitMemory::declaredIn(const clang::DeclContext& context,
                                                               clang::DeclarationName name) {
  const auto [slot, isNew] = declared_.try_emplace({&context, name.getAsOpaquePtr()});
  if (isNew) {
    llvm::append_range(slot->second, context.lookup(name));
  }
  return slot->second;
}

llvm::ArrayRef<const clang::NamedDecl*> UnitMemory::functionsAround(const clang::Decl& declaration,
                                                                    clang::DeclarationName name) {
  const clang::DeclContext* context = declaration.getDeclContext();
  const auto [slot, isNew] = around_.try_emplace({context, name.getAsOpaquePtr()});
  for (; isNew && context != nullptr; context = context->getParent()) {
    if (!context->isFileContext()) {
      continue;
    }
    for (const clang::NamedDecl* found : declaredIn(*context->getRedeclContext(), name)) {
      if (found->getUnderlyingDecl()->getAsFunction() != nullptr) {
        slot->second.push_back(found->getUnderlyingDecl());
      }
    }
  }
  return slot->second;
}

Recovered UnitMemory::shapeOf(const clang::RecoveryExpr& expression, clang::ASTContext& context) {
  const auto [slot, isNew] = shapes_.try_emplace(&expression);
  if (isNew) {
    slot->second = eval::shapeOf(expression, context);
  }
  return slot->second;
}

}  // namespace ascdrift::extract::eval
