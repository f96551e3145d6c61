#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "extract/eval/value.h"

namespace clang {
class Decl;
class Expr;
class FunctionDecl;
class Stmt;
}  // namespace clang

namespace ascdrift::extract::eval {

/// A call with its arguments evaluated, whether or not Clang could resolve it.
struct Call {
  llvm::StringRef name;       ///< Unqualified: "DataCopy", "operator[]".
  llvm::StringRef qualifier;  ///< The last namespace or class written before the name.
  const clang::Expr* site = nullptr;
  const clang::Expr* callee = nullptr;  ///< The expression that names the function.
  /// The declaration that fits best, as a pattern; null if nothing declares it.
  const clang::FunctionDecl* function = nullptr;
  /// The object of a method, with `->` already followed where the pointer has a target.
  std::optional<Value> receiver;
  std::vector<Value> arguments;  ///< As written: no defaults.
  std::vector<const clang::Expr*> argumentSites;
  std::vector<Value> templateArguments;  ///< As written.
  bool inlinable = false;                ///< `function` has a body outside the library.
  const Type* qualifierType = nullptr;   ///< Where the qualifier is a class.
  /// Within a constant, a type or a function of the library: only its value matters.
  bool isConstant = false;
};

/// A variable or a member is initialised or assigned.
struct Assignment {
  Object& target;
  const Value& value;
  const clang::Stmt* site = nullptr;    ///< Null for an initialiser.
  const clang::Expr* source = nullptr;  ///< The right-hand side; null for `++` and `--`.
};

/// What one turn of a loop does to a scalar that outlives it.
struct CarriedValue {
  const Object& object;
  Term before;     ///< Before the loop.
  Term symbol;     ///< At the start of a turn; unknown if no turn reads it.
  Term afterTurn;  ///< Over `symbol` and the loop's counter.
};

struct LoopFacts {
  const clang::Stmt* site = nullptr;
  Term counter;  ///< A `Counter` symbol that stands for the loop's variable.
  Term first;    ///< The variable's first value.
  Term trips;
  Term condition;
  std::vector<CarriedValue> carried;
};

enum class Jump : std::uint8_t { Return, Break, Continue, Trap };

/// What the interpreter asks of, and tells, the side that it runs for. Choices that fold to a
/// constant are not reported. A loop's body may run again; see `mark`.
class Hooks {
 public:
  virtual ~Hooks() = default;

  /// Declared by a prelude. The body of such a function is run only if it is `constexpr`.
  virtual bool isLibrary(const clang::Decl& declaration) = 0;
  /// Declared only to repair the parse, so it has no value.
  virtual bool isInvented(const clang::Decl& /*declaration*/) { return false; }
  /// The type for which a typedef stands in this run, such as the dtype of an input.
  virtual const Type* overrideAlias(llvm::StringRef /*name*/) { return nullptr; }
  /// The value that a global variable has in this run.
  virtual std::optional<Value> overrideGlobal(const clang::NamedDecl& /*variable*/) { return {}; }
  /// Values of this record type are scalars, made by `construct` and used through `call`.
  virtual bool isOpaque(const Type& /*type*/) { return false; }
  virtual Value construct(Object& target, const std::vector<Value>& /*arguments*/,
                          const clang::Expr* /*site*/) {
    return {.type = target.type};
  }

  /// A pointer that is to stand for a local array which has no initialiser.
  virtual std::optional<Value> placeArray(const Object& /*array*/) { return {}; }

  /// Offered every call first. With no answer, the body is run; with no body, `unknownCall` is.
  virtual std::optional<Value> call(const Call& call) = 0;
  /// Afterwards, scalars passed by pointer or by mutable reference are forgotten.
  virtual Value unknownCall(const Call& call) = 0;
  /// Offered every explicit cast of a pointer; `type` may be null.
  virtual std::optional<Value> castPointer(const Value& /*pointer*/, const Type* /*type*/,
                                           const clang::Expr& /*site*/) {
    return {};
  }
  /// `*pointer`, `pointer[i]` and `pointer->member`, where the pointer has no object.
  virtual Value readMemory(const Value& /*pointer*/, const clang::Expr* /*site*/) { return {}; }
  virtual void writeMemory(const Value& /*pointer*/, const Value& /*value*/,
                           const clang::Stmt* /*site*/) {}

  /// Tells one memory from another, in a test of whether a pointer into it is null.
  virtual std::string nameOfMemory(const Value& pointer) {
    return std::to_string(pointer.handles.front());
  }

  /// An expression made an object of a class, or a function returned one.
  virtual void madeTemporary(Object& /*object*/) {}
  virtual void assigned(const Assignment& /*assignment*/) {}
  /// A typedef or an alias turns out to stand for `type`, which may be null.
  virtual void aliased(const clang::NamedDecl& /*alias*/, const Type* /*type*/) {}
  /// The code names a member, to read or to write it.
  virtual void memberUsed(const Object& /*member*/, const clang::Expr& /*site*/) {}
  /// Offered every statement first; true means that it was dealt with.
  virtual bool statement(const clang::Stmt& /*statement*/) { return false; }
  /// Code that does not run, because a constant decides against it or a jump comes first. Each
  /// statement of a `switch` is told here, before `statement` tells those that do run.
  virtual void skipped(const clang::Stmt& /*code*/) {}
  /// Code that the interpreter cannot follow, or a budget that ran out.
  virtual void unread(const clang::Stmt* /*site*/, const std::string& /*what*/) {}

  /// An `if`, a `case`, a `?:`, or the right side of `&&` or `||`. `test` may be null.
  virtual void enterBranch(const Term& /*condition*/, const clang::Expr* /*test*/,
                           const clang::Stmt& /*site*/) {}
  virtual void enterOtherwise() {}
  virtual void leaveBranch() {}
  virtual void enterLoop() {}
  virtual void leaveLoop(const LoopFacts& /*loop*/) {}
  virtual void enterFunction(const clang::FunctionDecl& /*function*/, const Scope* /*scope*/,
                             const clang::Expr* /*site*/) {}
  virtual void leaveFunction() {}
  virtual void jumped(Jump /*jump*/, const clang::Stmt* /*site*/) {}
  /// True drops the path that returns this, as if it had trapped: its writes are forgotten, and
  /// what follows is not conditional on it.
  virtual bool rejects(const clang::FunctionDecl& /*function*/, const Value& /*returned*/,
                       const clang::Stmt& /*site*/) {
    return false;
  }

  /// The items of an opaque container that a range `for` runs over, if they are known.
  virtual std::vector<Value> itemsIn(const Value& /*range*/) { return {}; }
  /// How many turns of a loop whose test is constant may be run one by one.
  virtual std::int64_t unrollLimit(const clang::Stmt& /*loop*/) { return 64; }
  /// The value after the loop. With no answer, sums of a constant step are closed, and anything
  /// else is a Call of "loop" over what it depends on.
  virtual std::optional<Term> afterLoop(const LoopFacts& /*loop*/, const CarriedValue& /*value*/) {
    return {};
  }
  /// Called before `enterLoop`. If the body turns out to change a value that it had read, `rewind`
  /// is called after `leaveLoop` to forget all that was told since, and the loop runs again.
  virtual std::size_t mark() { return 0; }
  virtual void rewind(std::size_t /*mark*/) {}
};

}  // namespace ascdrift::extract::eval
