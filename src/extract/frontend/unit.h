#pragma once

#include <clang/Basic/SourceLocation.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "ascdrift/support/source_range.h"
#include "ascdrift/support/text.h"

namespace clang {
class ASTContext;
class Decl;
class FunctionDecl;
class MacroInfo;
class Preprocessor;
class Sema;
class Stmt;
}  // namespace clang

namespace ascdrift::extract::frontend {

enum class Origin : std::uint8_t {
  Project,    ///< A file of the audited repository.
  Generated,  ///< The text before or after the file, and the definitions of the request.
  Prelude,
  Invented,  ///< Stands for a name that nothing declares. It never yields a value.
};

struct ParseError {
  clang::SourceLocation location;
  std::string message;
};

struct MissingInclude {
  std::string name;
  SourceRange range;
  bool fromToolkit = false;  ///< The prelude stands in for it.
};

struct MacroDefinition {
  std::string name;
  const clang::MacroInfo* info = nullptr;
};

struct MacroExpansion {
  std::string name;
  clang::SourceRange range;  ///< From the name to the closing parenthesis.
};

/// One parsed file, with Clang kept alive. The bodies of templates are not instantiated.
///
/// A name that nothing declares is invented with a dependent type, so dependent expressions,
/// unresolved calls and RecoveryExprs occur outside templates too.
class Unit {
 public:
  struct State;

  explicit Unit(std::unique_ptr<State> state);
  ~Unit();

  clang::ASTContext& ast() const;
  clang::Sema& sema() const;
  clang::Preprocessor& preprocessor() const;
  State& state() const { return *state_; }

  /// The top-level declarations outside the prelude, in order. Walk these, not the translation
  /// unit, which would load the whole prelude.
  const std::vector<clang::Decl*>& declarations() const;

  /// Where the project spells it: in a macro's argument, else where the macro is used. Not
  /// `known()` outside the project's files.
  SourceRange range(clang::SourceRange where) const;
  Origin origin(clang::SourceLocation location) const;
  Origin origin(const clang::Decl& declaration) const;

  /// The project's files that were read, the main file first.
  const std::vector<std::string>& files() const;
  const std::vector<ParseError>& errors() const;
  const std::vector<MissingInclude>& missingIncludes() const;
  /// Those of the project's files.
  const std::vector<MacroDefinition>& macroDefinitions() const;
  /// Of function-like macros, outside the prelude.
  const std::vector<MacroExpansion>& macroExpansions() const;
  /// Why the parse was cut short; empty if it ran to the end.
  const Text& exceededLimit() const;

 private:
  std::unique_ptr<State> state_;
};

}  // namespace ascdrift::extract::frontend
