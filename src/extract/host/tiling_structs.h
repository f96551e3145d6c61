#pragma once

#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "ascdrift/graph/kernel_graph.h"
#include "extract/host/host.h"
#include "extract/host/program.h"

namespace ascdrift::extract::host {

/// The structs that carry tiling data from the host to a kernel.
class TilingStructs {
 public:
  /// Finds those that the code marks as such; running a tiling may show more.
  explicit TilingStructs(const Program& program);

  /// Adds the structs nested in it too.
  void add(const clang::CXXRecordDecl* record);
  /// Notes a write that only a run shows, such as one by a library function.
  void addWrite(const clang::FieldDecl& field, const SourceRange& range);
  bool has(const clang::CXXRecordDecl* record) const { return known_.contains(record); }

  /// A plain struct is the host's own until `addKernelStructs` finds that a kernel sees it too.
  std::vector<graph::TilingStruct> describe() const;
  KernelSupport kernelSupport() const;
  /// Each mention of a field in host code.
  std::vector<graph::FieldAccess> accesses(
      const std::set<const clang::FunctionDecl*>& reached) const;

 private:
  const clang::FieldDecl* fieldNamed(const clang::Expr* object, const std::string& name) const;
  const clang::FieldDecl* fieldOf(const clang::Expr& expression) const;
  void addAccesses(const clang::FunctionDecl& function, bool reached,
                   std::vector<graph::FieldAccess>& accesses) const;

  const Program& program_;
  std::set<std::tuple<SourceRange, std::string, std::string>> writes_;  ///< With struct and field.
  std::set<const clang::CXXRecordDecl*> known_;
  std::vector<const clang::CXXRecordDecl*> ordered_;  ///< Each after those that it holds.
};

}  // namespace ascdrift::extract::host
