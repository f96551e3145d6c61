#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <deque>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "extract/eval/hooks.h"
#include "extract/eval/interpreter.h"
#include "extract/eval/store.h"
#include "extract/eval/syntax.h"
#include "extract/eval/type_table.h"
#include "extract/eval/unit_memory.h"

namespace ascdrift::extract::eval {

using Values = std::vector<Value>;
using Variables = llvm::SmallDenseMap<const clang::Decl*, Object*, 16>;
using Action = llvm::function_ref<void()>;

/// A declaration as it is written, and the class in which it was found.
struct Found {
  const clang::NamedDecl* declaration = nullptr;
  const Type* owner = nullptr;
};

using Lookup = llvm::SmallVector<Found, 2>;

/// A function as a value.
struct Closure {
  llvm::StringRef name;
  Lookup candidates;
  Values templateArguments;
  /// Of a lambda: what it was made in.
  Variables variables;
  const Scope* scope = nullptr;
  Object* self = nullptr;
  bool isLambda = false;
  /// Of `std::bind`: the arguments, each a value or a placeholder for one of the call's.
  std::vector<std::pair<Value, std::optional<std::size_t>>> bound;
  /// Set if it is one of two functions: the first where `condition` holds.
  std::pair<const Closure*, const Closure*> choices;
  Term condition;
};

/// A function that a call may run, with its template parameters bound.
struct Callee {
  const clang::FunctionDecl* function = nullptr;
  const Scope* scope = nullptr;
  const Type* owner = nullptr;
  bool fits = true;  ///< False if it is only the least bad of the candidates.
};

/// A path that jumped, and waits to be joined where the jump lands.
struct Outcome {
  Term condition;
  Changes changes;
  Value value;
};

struct JumpTarget {
  std::size_t level = 0;  ///< Of its mark in the store.
  std::size_t pathSize = 0;
  std::vector<Outcome> outcomes;
  bool isReported = false;  ///< The hooks know the loop or function that it leaves.
  /// A jump that nothing made conditional leaves its writes in place.
  bool isTaken = false;
  Value value;
};

struct Frame {
  const clang::FunctionDecl* function = nullptr;
  const Scope* scope = nullptr;
  Object* self = nullptr;
  Frame* caller = nullptr;
  Variables variables;
  JumpTarget* returns = nullptr;
  JumpTarget* breaks = nullptr;
  JumpTarget* continues = nullptr;
  int packIndex = -1;  ///< Which element of each pack the expansion being evaluated is at.
  int packSize = -1;
};

struct LoopParts {
  const clang::Stmt* site = nullptr;
  const clang::Expr* condition = nullptr;
  const clang::Expr* increment = nullptr;
  const clang::Stmt* body = nullptr;
  bool testsLast = false;
  bool isRange = false;
};

/// How well an argument suits a parameter.
enum class Fit : std::uint8_t { None, Converts, Undecided, Generic, Exact };

/// The interpreter's state. Its functions are defined in the files that the comments name.
class Machine {
 public:
  Machine(clang::ASTContext& context, Hooks& hooks, Budget budget, UnitMemory* memory);

  // types.cpp
  const Type* resolve(clang::QualType type);
  const Type* declaredType(const clang::ValueDecl& declaration);
  const Type* typeOfRecord(const clang::CXXRecordDecl& record);
  /// The class that it is a member of, as the running code sees that class; null if none.
  const Type* ownerOf(const clang::Decl& declaration);
  TypeTable& types() { return types_; }

  // templates.cpp
  const Type* instantiate(const Type* pattern, const Values& written);

  // members.cpp
  const std::vector<const Type*>& basesOf(const Type& type);
  Lookup findMember(const Type& type, clang::DeclarationName name);
  clang::DeclarationName nameFor(llvm::StringRef name) const;

  // names.cpp
  Value valueOf(const Lookup& found, const Values& templateArguments);
  Object* variable(const clang::VarDecl& declaration);

  // objects.cpp
  Object& allocate(const Type* type, std::string name);
  /// `view` is the class through which the code sees the object; its bases may repeat a name.
  Object& member(Object& object, llvm::StringRef name, const Type* view = nullptr);
  Object& element(Object& array, const Term& index);
  Value read(Object& object);
  Value load(Value value) { return value.place != nullptr ? read(*value.place) : std::move(value); }
  void write(Object& object, const Value& value, const clang::Stmt* site = nullptr);
  Value choose(const Term& condition, const Value& first, const Value& second);

  // construction.cpp
  Object& create(const Type* type, std::string name, const Values& arguments);
  Value convert(Value value, const Type* type);

  // expressions.cpp
  Value evaluate(const clang::Expr& expression);

  // calls.cpp
  Value run(const clang::FunctionDecl& function, Values arguments, Object* self,
            const Values& templateArguments);
  std::vector<const Type*> parameterTypes(const clang::FunctionDecl& function,
                                          const Values& templateArguments);
  Value callMethod(const Value& receiver, clang::DeclarationName name, Values arguments,
                   const clang::Expr* site);
  Value callValue(const Value& function, Values arguments, const clang::Expr* site);

  // statements.cpp
  void execute(const clang::Stmt& statement);

  // paths.cpp
  Term pathCondition() const;
  void restart();
  void trap(const clang::Stmt* site);
  void branch(const Term& condition, const clang::Expr* test, const clang::Stmt& site, Action then,
              Action otherwise);
  /// Lets another function run after one whose every path trapped.
  void revive() { alive_ |= frame_ == &fileFrame_; }
  Term fresh(llvm::StringRef name, expr::SymbolKind kind = expr::SymbolKind::Runtime);
  const Frame& frame() const { return *frame_; }
  const clang::FunctionDecl* currentFunction() const;
  std::int64_t stepsTaken() const { return steps_; }
  bool exhausted() const { return steps_ > budget_.steps; }

 private:
  /// Makes a frame the current one for as long as it lives.
  class Entered {
   public:
    Entered(Machine& machine, const Scope* scope, Object* self = nullptr);
    ~Entered() { machine_.frame_ = frame_.caller; }
    Entered(const Entered&) = delete;
    Entered& operator=(const Entered&) = delete;

   private:
    Machine& machine_;
    Frame frame_;
  };

  /// Counts how deep the interpreter is in its own recursion.
  class Nested {
   public:
    explicit Nested(Machine& machine) : machine_(machine) { ++machine_.depth_; }
    ~Nested() { --machine_.depth_; }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    bool tooDeep(const clang::Stmt* site) const {
      return machine_.depth_ > kLevelsPerNesting * machine_.budget_.depth && giveUp(site);
    }

   private:
    /// One level of the source takes several of the interpreter's own.
    static constexpr std::int64_t kLevelsPerNesting = 3;

    bool giveUp(const clang::Stmt* site) const;

    Machine& machine_;
  };

  struct Assumption {
    Term condition;
    Term opposite;
    bool afterReturn = false;  ///< It only says that an earlier return was not taken.
    /// This and all before it, once asked for.
    mutable std::optional<Term> whole;
  };

  struct CachedType {
    const Type* type = nullptr;
    bool failed = false;
  };

  struct Deduction {
    unsigned depth = 0;
    std::vector<std::optional<Value>> arguments;
    std::size_t given = 0;  ///< How many were written, and so are not deduced.
  };

  /// Where a loop began, so that it can be run again in another way.
  struct Attempt {
    std::size_t hooks = 0;
    std::size_t level = 0;
    std::size_t pathSize = 0;
    std::size_t returns = 0;
  };

  // types.cpp
  const Type* resolveUncached(const clang::Type& type);
  const Type* resolveBuiltin(const clang::BuiltinType& type);
  const Type* resolveTransform(const clang::UnaryTransformType& type);
  const Type* resolveArray(const clang::ArrayType& type);
  const Type* resolveSpecialization(const clang::TemplateSpecializationType& type);
  const Type* resolveMember(const clang::NestedNameSpecifier* qualifier,
                            clang::DeclarationName name);
  const Type* resolveQualifier(const clang::NestedNameSpecifier* qualifier);
  const Type* typeOfDeclaration(const Found& found);
  const Type* libraryDtype(const clang::NamedDecl& declaration);
  const Type* plainRecord(const clang::CXXRecordDecl& record, const Scope* parent);
  const Scope* scopeOf(const Found& found);
  Term sizeOf(const Type* type);

  // templates.cpp
  Value templateParameter(unsigned depth, unsigned index, bool isPack);
  Value packElement(const Value& pack);
  void expandPack(Action each);
  /// Calls `each` once, or for each element if what it evaluates is expanded.
  void expandIf(bool isExpanded, Action each);
  void addTemplateArgument(const clang::TemplateArgument& argument, Values& values);
  Values templateArguments(llvm::ArrayRef<clang::TemplateArgumentLoc> arguments);
  Values templateArguments(llvm::ArrayRef<clang::TemplateArgument> arguments);
  const Type* templateNamed(clang::TemplateName name);
  bool giveArguments(const clang::TemplateParameterList& parameters, const Values& written,
                     Deduction& deduction);
  const Scope* bind(const clang::TemplateDecl& pattern, const Scope* parent, const Values& written);
  const Scope* complete(const clang::TemplateParameterList& parameters, const Scope* parent,
                        const Deduction& deduction);
  const Type* builtinTemplate(const clang::BuiltinTemplateDecl& pattern, const Values& written);
  void chooseDefinition(Type& type, const clang::ClassTemplateDecl& pattern, const Scope& primary);
  Sameness matchPartial(const clang::TemplateParameterList& parameters,
                        llvm::ArrayRef<clang::TemplateArgumentLoc> pattern, const Scope& primary,
                        const Scope*& bound);
  Sameness matchExplicit(llvm::ArrayRef<clang::TemplateArgument> pattern, const Scope& scope);
  Value variableTemplate(const clang::VarTemplateDecl& pattern, const Scope* parent,
                         const Values& written);

  // overloads.cpp
  Fit deduce(clang::QualType parameter, const Type* argument, Deduction& deduction);
  Fit deduceSpecialization(const clang::TemplateSpecializationType& parameter, const Type& argument,
                           Deduction& deduction);
  Fit deduceList(llvm::ArrayRef<clang::TemplateArgument> parameters, const Values& arguments,
                 Deduction& deduction);
  Fit fitOfTypes(const Type* parameter, const Type* argument);
  std::optional<int> tryCandidate(const Found& candidate, const Call& call, bool hasRivals,
                                  Callee& callee);
  Callee chooseCallee(const Lookup& candidates, const Call& call);
  void findExplicitSpecialization(const clang::FunctionTemplateDecl& pattern, Callee& callee);
  void findSpecializedMember(Callee& callee);

  // members.cpp
  const Type* findBase(const Type& type, llvm::function_ref<bool(const Type&)> wanted);
  bool isFullyKnown(const Type& type);
  Lookup findInNamespaces(clang::DeclarationName name, const Values& arguments);
  Lookup lookUp(const NameParts& parts);
  const Type* currentClass() const;
  bool isLibrary(const clang::Decl& declaration);

  // names.cpp
  Value locateName(const clang::Expr& site, const NameParts& parts);
  Value locateMember(const clang::Expr& site, const NameParts& parts);
  const Type* viewOf(const NameParts& parts);
  Value receiverOf(const NameParts& parts);
  Value enumerator(const clang::EnumConstantDecl& declaration, const Type* owner);
  Value functionValue(const Lookup& found, const Values& templateArguments);
  Object& constant(const clang::VarDecl& declaration, const Scope* scope);
  void quietly(Action action);

  // objects.cpp
  Value heldBy(const Object& object);
  Object& choiceOf(std::vector<std::pair<Term, Object*>> choices);
  Object& elementAtRunTime(Object& array, const Term& index);
  Object& dereference(const Value& pointer);
  Object& seenAs(Object& object, const Type* type);
  Value addressOf(const Value& located);
  Value packOf(Values values);
  void copyObject(Object& target, Object& source);
  void forgetMembers(Object& object);
  void assign(Object& target, const Value& value, const clang::Stmt* site,
              const clang::Expr* source);

  // tuples.cpp
  Object& part(Object& whole, std::size_t index);
  /// `tie(targets...) = value`
  void assignParts(const Value& targets, const Value& value, const clang::Expr& site);

  // functions.cpp
  Value chooseFunction(const Term& condition, const Value& first, const Value& second);
  Value bindFunction(const Call& call);
  Value callClosure(const Closure& closure, Values arguments, const clang::Expr* site);
  void runCallbacks(const Call& call);

  // construction.cpp
  void initialise(Object& object, const Value& value, const clang::Expr* site);
  void initialiseArray(Object& array, const Value& list, const clang::Expr* site);
  void construct(Object& object, const Type& type, const Value& list, const clang::Expr* site);
  void copyFields(Object& target, Object& source, const Type& type);
  void initialiseFields(Object& object, const Type& type, const Value& list,
                        const clang::Expr* site);
  void initialiseField(Object& object, const clang::FieldDecl& field, const Value* value,
                       const clang::Expr* source);
  void runInitialisers(const clang::CXXConstructorDecl& constructor, const Type& type);
  Value convertNumber(Value value, const Type& type);
  Value convertPointer(Value value, const Type& type);
  Term numberOf(const Value& value);

  // expressions.cpp
  Value locate(const clang::Expr& expression);
  Object* localNamed(const clang::Expr& expression) const;
  Value locateOther(const clang::Expr& expression);
  Value sizeOfPack(const clang::NamedDecl& declaration);
  Value literal(const clang::Expr& expression);
  Value cast(const clang::ExplicitCastExpr& expression);
  Value temporary(clang::QualType type, const Value& list, const clang::Expr& site);
  Value list(llvm::ArrayRef<const clang::Expr*> elements);
  void addArguments(llvm::ArrayRef<const clang::Expr*> sites, Values& values,
                    std::vector<const clang::Expr*>* spreadSites = nullptr);
  /// As `evaluate`, but a write to the place of `test ? a : b` reaches one of the two.
  Value evaluateReferable(const clang::Expr& expression);
  Value conditional(const clang::AbstractConditionalOperator& expression, bool isReferable = false);
  Value lambda(const clang::LambdaExpr& expression);
  Variables capturedBy(const clang::LambdaExpr& expression);
  Value recover(const clang::RecoveryExpr& expression);
  Value typeTrait(const clang::TypeTraitExpr& expression);
  Value fold(const clang::CXXFoldExpr& expression);

  // operators.cpp
  Term truth(const Value& value);
  Value unary(clang::UnaryOperatorKind kind, const clang::Expr& operand, const clang::Expr& site);
  Value binary(clang::BinaryOperatorKind kind, const clang::Expr& left, const clang::Expr& right,
               const clang::Expr& site);
  Value logical(bool isAnd, const clang::Expr& left, const clang::Expr& right,
                const clang::Expr& site);
  Value assignment(clang::BinaryOperatorKind kind, const clang::Expr& left,
                   const clang::Expr& right, const clang::Expr& site);
  Value assignTo(clang::BinaryOperatorKind kind, const clang::Expr& left, Value value,
                 const clang::Expr& right, const clang::Expr& site);
  bool runOwnAssignment(Object& target, const Value& value, const clang::Expr& site);
  Value arithmetic(clang::BinaryOperatorKind kind, Value left, Value right);
  Value pointerArithmetic(clang::BinaryOperatorKind kind, Value left, Value right);
  Value subscript(const clang::Expr& base, const clang::Expr& index, const clang::Expr& site);
  Value operatorCall(const clang::CXXOperatorCallExpr& expression);
  Value overloaded(clang::OverloadedOperatorKind kind, Values operands, const clang::Expr& site);

  // calls.cpp
  Value callExpression(const clang::Expr& site, const clang::Expr& callee,
                       llvm::ArrayRef<const clang::Expr*> arguments);
  Lookup methodCandidates(const NameParts& parts, const Value& receiver);
  Value dispatch(Call& call, const Lookup& candidates, const Closure* closure = nullptr);
  std::optional<Value> builtin(const Call& call);
  Value callUnknown(const Call& call, const Callee& callee);
  bool recursesAtRunTime(const Callee& callee) const;
  Value invoke(const Callee& callee, const Values& arguments, Object* self, const clang::Expr* site,
               const Closure* closure = nullptr);
  void bindParameters(const clang::FunctionDecl& function, const Values& arguments);
  Object& bindVariable(const clang::ValueDecl& declaration, const Value& value,
                       const clang::Expr* site);

  // statements.cpp
  void executeBlock(const clang::CompoundStmt& block);
  void executeIf(const clang::IfStmt& first);
  void executeSwitch(const clang::SwitchStmt& statement);
  void executeReturn(const clang::ReturnStmt& statement);
  void declare(const clang::VarDecl& declaration);
  Value initialValue(const clang::VarDecl& declaration);
  void skip(const clang::Stmt* code);

  // loops.cpp
  void executeLoop(const LoopParts& loop);
  void executeRangeFor(const clang::CXXForRangeStmt& loop);
  Term loopTest(const LoopParts& loop);
  Object* plainVariable(const clang::Expr& expression);
  void addAssigned(const clang::Stmt* code, std::vector<Object*>& objects);
  bool unroll(const LoopParts& loop, std::int64_t limit);
  Attempt beginAttempt();
  void takeBack(const Attempt& attempt);
  void runTurn(const clang::Stmt& body, bool isReported);
  std::vector<Object*> surelyCarried(const LoopParts& loop);
  void summarise(const LoopParts& loop);
  Changes runTypicalTurn(const LoopParts& loop, const std::vector<Object*>& carried,
                         std::size_t level, LoopFacts& facts);
  void leaveTurn(const LoopFacts& facts, const Changes& changes);
  Term valueAfterLoop(const LoopFacts& facts, const CarriedValue& value);

  // paths.cpp
  Term decide(const Term& condition) const;
  void assume(const Term& condition, bool afterReturn);
  Term conditionSince(std::size_t pathSize, bool skipReturns) const;
  void join(const std::vector<Outcome>& outcomes);
  Value withTarget(JumpTarget* Frame::* slot, bool isReported, Action action);
  void jump(JumpTarget* target, Jump kind, const clang::Stmt& site, Value value = {});
  bool spend(const clang::Stmt* site);
  /// The hooks, or ones that hear nothing while a constant is evaluated.
  Hooks& listener();

  clang::ASTContext& context_;
  Hooks& hooks_;
  Budget budget_;
  Store store_;
  TypeTable types_;
  Frame fileFrame_;
  Frame* frame_ = &fileFrame_;

  std::vector<Assumption> path_;
  bool alive_ = true;
  std::size_t waitingReturns_ = 0;
  std::size_t waitingJumps_ = 0;
  int quiet_ = 0;
  bool probing_ = false;  ///< Only looking for the size of a pack: calls are not made.
  bool substitutionFailed_ = false;
  bool reportedExhaustion_ = false;
  std::int64_t steps_ = 0;
  std::int64_t depth_ = 0;
  std::uint32_t serial_ = 0;

  std::deque<Closure> closures_;
  llvm::DenseMap<std::pair<const void*, const Scope*>, CachedType> resolved_;
  llvm::DenseMap<std::pair<const Type*, void*>, Lookup> members_;
  std::unordered_map<const Type*, std::vector<const Type*>> bases_;
  llvm::DenseMap<std::pair<const clang::Decl*, const Scope*>, Object*> constants_;
  llvm::DenseSet<const Type*> incomplete_;  ///< Instances that truly have no definition.
  /// What each loop was found to change, for as long as a loop around it may run it again.
  llvm::DenseMap<const clang::Stmt*, std::vector<Object*>> carried_;
  UnitMemory ownMemory_;
  UnitMemory& memory_;
  int loopDepth_ = 0;
  const clang::Expr* memorySite_ = nullptr;  ///< The latest expression that followed a pointer.
};

/// Never written. Where such a value joins another, the other stands.
inline bool isUnset(const Value& value) {
  return value.kind == ValueKind::Scalar && value.type == nullptr && value.handles.empty() &&
         value.term.isUnknown() && value.term.name().empty();
}

inline bool isKind(const Type* type, TypeKind kind) {
  return type != nullptr && type->kind == kind;
}

inline bool hasMembers(const Type* type) {
  return isKind(type, TypeKind::Array) || (isKind(type, TypeKind::Record) && !type->isOpaque);
}

inline Value placeValue(Object& object) { return {.place = &object}; }

/// A static variable is first named within some branch or loop, but is older than they are.
inline void makeLasting(Object& object) {
  object.born = 0;
  for (Object* member : object.members) {
    makeLasting(*member);
  }
}
/// The elements of a pack, or the value itself.
Values spread(const Value& value);
Values spread(const Values& values);
/// How an enumerator of a library is spelled in terms.
Term wordOf(const clang::EnumConstantDecl& enumerator);

}  // namespace ascdrift::extract::eval
