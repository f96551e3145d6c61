#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "extract/eval/hooks.h"
#include "extract/eval/value.h"

namespace clang {
class ASTContext;
class QualType;
class VarDecl;
}  // namespace clang

namespace ascdrift::extract::eval {

class Machine;
class UnitMemory;

struct Budget {
  std::int64_t steps = 2'000'000;  ///< Statements and calls.
  std::int64_t depth = 256;        ///< Of calls, expressions and types within one another.
};

/// Runs C++ on symbolic values. It reads templates as they are written and binds their parameters
/// itself, so it needs no instantiation, and it goes on through code that Clang found errors in.
/// Both sides of a run-time choice are run and their values joined; a loop's body is run for one
/// turn that stands for all. Hooks may call back into it.
class Interpreter {
 public:
  /// Interpreters that run one unit in turn save time by sharing `memory`.
  Interpreter(clang::ASTContext& context, Hooks& hooks, Budget budget = {},
              UnitMemory* memory = nullptr);
  ~Interpreter();
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;

  /// Arguments that are left out take their defaults, or are unknown. `self` is a method's object.
  Value run(const clang::FunctionDecl& function, std::vector<Value> arguments = {},
            Object* self = nullptr, std::vector<Value> templateArguments = {});
  /// Calls the method that the object's own class gives that name, as a virtual call does.
  Value runMethod(Object& self, llvm::StringRef name, std::vector<Value> arguments = {});
  /// Calls a lambda or a named function that was passed as a value.
  Value runValue(const Value& function, std::vector<Value> arguments, const clang::Expr* site);

  /// These work in the function that is running, or at file scope.
  Value evaluate(const clang::Expr& expression);
  void execute(const clang::Stmt& statement);
  const Type* resolve(clang::QualType type);
  /// Of a constant, an enumerator or an alias, wherever it is declared.
  Value valueOf(const clang::NamedDecl& declaration);
  std::vector<const Type*> parameterTypes(const clang::FunctionDecl& function,
                                          const std::vector<Value>& templateArguments);
  Object* variable(const clang::VarDecl& declaration);

  /// By any spelling that the catalogue knows; null if there is none.
  const Type* dtype(llvm::StringRef name);
  const Type* pointerType(const Type* element, llvm::StringRef space = {});
  /// A class that is not a template, or a template's pattern with its parameters unknown.
  const Type* recordType(const clang::CXXRecordDecl& record);
  /// A class, an enum or an alias; `arguments` are for a template.
  const Type* instantiate(const clang::NamedDecl& declaration, const std::vector<Value>& arguments);
  /// The first function that a value of kind Function may be.
  static const clang::FunctionDecl* functionOf(const Value& value);
  /// The direct bases that could be resolved.
  std::vector<const Type*> basesOf(const Type& type);
  /// A member alias, static constant or enumerator, also of a base; an unknown scalar if none.
  Value staticMember(const Type& type, llvm::StringRef name);
  /// The template parameters that a scope binds, outermost last.
  static std::vector<std::pair<const clang::NamedDecl*, Value>> bindingsOf(const Scope* scope);

  /// An object whose members are not known.
  Object& allocate(const Type* type, std::string name);
  /// An object on which the constructor that fits has run.
  Object& create(const Type* type, std::string name, std::vector<Value> arguments = {});
  Object& member(Object& object, llvm::StringRef name);
  Object& element(Object& array, const Term& index);
  Value read(Object& object);
  /// Copies records member by member, and does not call `Hooks::assigned`.
  void write(Object& object, const Value& value);
  /// As an implicit conversion does; a Pack initialises a record or an array.
  Value convert(const Value& value, const Type* type);
  /// `first` where the condition holds, else `second`.
  Value choose(const Term& condition, const Value& first, const Value& second);

  /// All that holds where the interpreter now stands.
  Term pathCondition() const;
  /// The function that is running; null at file scope.
  const clang::FunctionDecl* currentFunction() const;
  /// Whether a template parameter of the running function or of its class is unknown.
  bool inPattern() const;
  /// Runs both sides of a choice that the code makes without an `if`, and joins what they did.
  void branch(const Term& condition, const clang::Stmt& site, llvm::function_ref<void()> then,
              llvm::function_ref<void()> otherwise);
  /// Ends the current path, as a trap does.
  void trap(const clang::Stmt* site);
  /// A `Runtime` symbol that no other value has: "flag#7".
  Term fresh(llvm::StringRef name);
  /// Counts steps and names fresh symbols from the start again; objects and types stay.
  void restart();
  std::int64_t stepsTaken() const;
  bool exhausted() const;

 private:
  std::unique_ptr<Machine> machine_;
};

/// An expression as it is spelled, with variables, members and constants as `Name` symbols.
Term asWritten(const clang::Expr& expression, const clang::ASTContext& context);

}  // namespace ascdrift::extract::eval
