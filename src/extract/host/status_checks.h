#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "extract/host/syntax.h"

namespace ascdrift::extract::host {

/// Tells a return that makes the whole tiling fail from one that a caller goes on after, as when
/// it tries another strategy. Only the first kind may be left out of the results.
class StatusChecks {
 public:
  struct Frame {
    const clang::FunctionDecl* function = nullptr;
    const clang::Expr* site = nullptr;  ///< The call, in the frame before.
  };

  /// Whether the run fails if the last frame returns that value.
  bool fails(llvm::ArrayRef<Frame> frames, std::int64_t value);

 private:
  /// What a caller does with a result.
  struct Use {
    const clang::IfStmt* test = nullptr;         ///< Null if it is returned.
    const clang::ValueDecl* variable = nullptr;  ///< What the test reads it from, if not the call.
    const clang::Expr* returned = nullptr;
  };

  void noteUses(const clang::FunctionDecl& function);
  void noteSequence(const clang::CompoundStmt& block);
  /// Whether an arm of an `if` always ends the run with a failure.
  bool armFails(llvm::ArrayRef<Frame> frames, const clang::Stmt* arm, const Use& use,
                std::int64_t value);

  std::set<const clang::FunctionDecl*> noted_;
  std::map<const clang::Expr*, Use> uses_;
};

}  // namespace ascdrift::extract::host
