#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "extract/frontend/workspace.h"
#include "extract/host/syntax.h"

namespace ascdrift::extract::host {

/// A call such as `.Tiling(function)` or `.tiling<Class>(priority)` in a registration.
struct Registration {
  std::string operatorName;
  CallSyntax call;
  const clang::Stmt* whole = nullptr;  ///< The chain or the body that the call is part of.
  SourceRange range;
};

/// The parsed host files of an operator, with their declarations sorted by kind.
class Program {
 public:
  Program(frontend::Workspace& workspace, frontend::ParseRequest request, std::string folder);

  const frontend::Unit& unit() const { return *unit_; }
  const frontend::ParseRequest& request() const { return request_; }
  SourceRange range(const clang::Stmt* site) const;
  SourceRange range(const clang::Decl& declaration) const;
  bool isProject(const clang::Decl& declaration) const;
  /// In the operator's own folder.
  bool isOwn(const SourceRange& range) const;

  /// The host functions that have a body.
  const std::vector<const clang::FunctionDecl*>& functions() const { return functions_; }
  const std::vector<const clang::CXXRecordDecl*>& records() const { return records_; }
  const std::vector<const clang::VarDecl*>& variables() const { return variables_; }
  /// Those whose call has that name.
  std::vector<Registration> registrations(std::string_view callName) const;
  /// The body of a function that is declared in one file and defined in another; may be null.
  const clang::FunctionDecl* definitionOf(const clang::FunctionDecl& function) const;
  const clang::FunctionDecl* kernelNamed(const std::string& name) const;

 private:
  void addFunction(const clang::FunctionDecl& function);
  void addRegistrations(const clang::Stmt* code, std::string operatorName);

  frontend::ParseRequest request_;
  std::string folder_;
  std::unique_ptr<frontend::Unit> unit_;
  std::vector<const clang::FunctionDecl*> functions_;
  std::vector<const clang::CXXRecordDecl*> records_;
  std::vector<const clang::VarDecl*> variables_;
  std::vector<Registration> registrations_;
  std::multimap<std::string, const clang::FunctionDecl*> functionsByName_;
  std::map<std::string, const clang::FunctionDecl*> kernels_;
};

}  // namespace ascdrift::extract::host
