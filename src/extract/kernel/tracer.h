#pragma once

#include <llvm/ADT/DenseSet.h>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "extract/eval/hooks.h"
#include "extract/kernel/trace.h"

namespace ascdrift::extract::kernel {

/// An entry, and the template arguments with which host code launches it.
struct Launch {
  const clang::FunctionDecl* entry = nullptr;
  std::vector<Value> templateArguments;
};

/// Runs functions with the dtypes of one configuration, and turns what the interpreter tells
/// into entries, definitions and field accesses.
class Tracer : private eval::Hooks {
 public:
  Tracer(SourceView& source, Harvest& harvest, graph::Configuration configuration,
         eval::Budget budget);

  eval::Interpreter& interpreter() { return interpreter_; }
  graph::Entry runEntry(const clang::FunctionDecl& entry,
                        const std::vector<Value>& templateArguments);
  /// A function that nothing calls, on an object as its class constructs it.
  graph::Entry runUnreached(const clang::FunctionDecl& function);
  /// Runs host code, and stops at each kernel that it launches. What the host reads from files
  /// and arguments is not known, so a run may take a wrong turn unless it `triesEveryArm`.
  std::vector<Launch> findLaunches(const clang::FunctionDecl& host, bool triesEveryArm);

  /// The inputs and outputs whose dtype was asked for, by their upper-case names.
  const std::set<std::string>& dtypesUsed() const { return dtypesUsed_; }
  std::int64_t stepsTaken() const { return steps_ + interpreter_.stepsTaken(); }
  /// The keys that the last entry tested.
  const std::set<std::uint64_t>& testedKeys() const { return testedKeys_; }

 private:
  struct OpenBranch {
    graph::Branch branch;
    SourceRange range;
    bool standsAlone = false;
  };
  struct OpenCall {
    const clang::FunctionDecl* function = nullptr;
    bool isThreaded = false;
    std::size_t outerLocals = 0;
  };
  /// A statement that is running, and the temporaries that die when it ends.
  struct OpenStatement {
    const clang::Stmt* code = nullptr;
    std::size_t calls = 0;
    std::size_t branches = 0;
    std::vector<eval::Object*> temporaries;
  };

  void begin(const clang::FunctionDecl& function, bool isReached);
  const eval::Type* tilingTypeOfKey();

  // tracer.cpp
  bool isLibrary(const clang::Decl& declaration) override;
  bool isInvented(const clang::Decl& declaration) override;
  const eval::Type* overrideAlias(llvm::StringRef name) override;
  std::optional<Value> overrideGlobal(const clang::NamedDecl& variable) override;
  bool isOpaque(const eval::Type& type) override;
  Value construct(eval::Object& target, const std::vector<Value>& arguments,
                  const clang::Expr* site) override;
  std::optional<Value> placeArray(const eval::Object& array) override;
  std::optional<Value> call(const Call& call) override;
  Value unknownCall(const Call& call) override;
  std::optional<Value> castPointer(const Value& pointer, const eval::Type* type,
                                   const clang::Expr& site) override;
  Value readMemory(const Value& pointer, const clang::Expr* site) override;
  void writeMemory(const Value& pointer, const Value& value, const clang::Stmt* site) override;
  std::string nameOfMemory(const Value& pointer) override;

  // tracer_steps.cpp
  bool hostStatement(const clang::Stmt& statement);
  bool statement(const clang::Stmt& statement) override;
  void skipped(const clang::Stmt& code) override;
  void unread(const clang::Stmt* site, const std::string& what) override;
  void enterBranch(const Term& condition, const clang::Expr* test,
                   const clang::Stmt& site) override;
  void enterOtherwise() override;
  void leaveBranch() override;
  void enterLoop() override;
  void leaveLoop(const eval::LoopFacts& loop) override;
  void enterFunction(const clang::FunctionDecl& function, const eval::Scope* scope,
                     const clang::Expr* site) override;
  void leaveFunction() override;
  void jumped(eval::Jump jump, const clang::Stmt* site) override;
  std::int64_t unrollLimit(const clang::Stmt& loop) override;
  std::size_t mark() override;
  void rewind(std::size_t mark) override;

  // tracer_lifetimes.cpp
  void runBlock(const clang::CompoundStmt& block);
  bool runWithTemporaries(const clang::Stmt& statement);
  void madeTemporary(eval::Object& object) override;
  void leaveBlocks(const clang::Stmt& jump);
  void destroyLocals(std::size_t kept);
  void destroy(eval::Object& object, const eval::Type* type, int depth);

  // tracer_names.cpp
  void assigned(const eval::Assignment& assignment) override;
  void memberUsed(const eval::Object& member, const clang::Expr& site) override;
  void aliased(const clang::NamedDecl& alias, const eval::Type* type) override;
  void nameHeld(const eval::Object& target, const Value& value);
  void defineParameters(const Call& call);
  void defineTemplateArguments(const eval::Scope* scope);
  bool isTilingField(const eval::Object& member) const;

  SourceView& source_;
  Harvest& harvest_;
  graph::Configuration configuration_;
  eval::Interpreter interpreter_;
  std::unique_ptr<Trace> trace_;
  std::int64_t steps_ = 0;  ///< Taken before the interpreter last restarted.
  std::vector<OpenBranch> branches_;
  std::vector<OpenCall> calls_;
  std::vector<eval::Object*> locals_;  ///< Those in scope, if the unit has destructors.
  /// The open blocks, and how many locals there were as each began.
  std::vector<std::pair<const clang::Stmt*, std::size_t>> blocks_;
  std::vector<OpenStatement> statements_;
  std::set<std::string> dtypesUsed_;
  std::set<std::uint64_t> testedKeys_;
  llvm::DenseSet<const eval::Scope*> scopesSeen_;
  llvm::DenseSet<const clang::Expr*> fieldUsesSeen_;
  std::optional<std::vector<Launch>> launches_;  ///< Only while host code runs.
  bool triesEveryArm_ = false;
};

}  // namespace ascdrift::extract::kernel
