#pragma once

#include <map>
#include <optional>
#include <vector>

#include "extract/eval/interpreter.h"
#include "extract/host/program.h"

namespace ascdrift::extract::host {

using eval::Call;
using eval::Object;
using eval::Term;
using eval::Value;

/// The term of an argument; unknown if the call has too few.
Term argumentOf(const Call& call, std::size_t index);
/// The data members of a class and of its bases, in order.
std::vector<const clang::FieldDecl*> fieldsOf(const clang::CXXRecordDecl& record);

/// Runs host code, and gives a meaning to the standard library's strings, containers and smart
/// pointers. The readers of an OpDef and of a tiling build on it.
class Library : public eval::Hooks {
 public:
  Library(const Program& program, eval::Budget budget);

  const Program& program() const { return program_; }
  eval::Interpreter& interpreter() { return interpreter_; }

  /// A record or an array is the list of its members.
  Term flatten(const Value& value);
  /// The characters of a string or of a pointer to them.
  Term textOf(const Value& value);
  /// The term, with the type that the callee declares.
  Value resultOf(const Call& call, const Term& term);
  /// A pointer to a new object that holds the term.
  Value pointerToTerm(const Term& term, const eval::Type* type = nullptr);
  /// A pointer into a list.
  Value iteratorInto(const Term& list, const Term& index, const eval::Type* item = nullptr,
                     Object* owner = nullptr);
  /// Writes a result through a reference or a pointer argument.
  void store(const Call& call, std::size_t index, const Term& term);

  bool isLibrary(const clang::Decl& declaration) override;
  bool isInvented(const clang::Decl& declaration) override;
  bool isOpaque(const eval::Type& type) override;
  Value construct(Object& target, const std::vector<Value>& arguments,
                  const clang::Expr* site) override;
  std::optional<Value> call(const Call& call) override;
  Value unknownCall(const Call& call) override;
  Value readMemory(const Value& pointer, const clang::Expr* site) override;
  void writeMemory(const Value& pointer, const Value& value, const clang::Stmt* site) override;
  std::string nameOfMemory(const Value& pointer) override;
  void assigned(const eval::Assignment& assignment) override;
  std::vector<Value> itemsIn(const Value& range) override;
  void enterLoop() override { ++openLoops_; }
  void leaveLoop(const eval::LoopFacts& /*loop*/) override { --openLoops_; }

 protected:
  /// Whether nothing in the project gives the call a body.
  bool callsLibrary(const Call& call) const;

 private:
  struct Sequence {
    Term list;
    const eval::Type* item = nullptr;
    Object* owner = nullptr;  ///< The variable that last gave out an iterator into it.
    bool isWritten = false;   ///< Through an iterator, so that `list` is out of date.
  };

  Term hold(const Value& value);
  Value heldIn(const Term& term, eval::ValueKind kind);
  Value unflatten(const Term& term, const eval::Type* type);
  Term flattenItem(const eval::Type& container, const Value& item);
  Term constructList(const eval::Type& type, const std::vector<Value>& arguments,
                     const clang::Expr* site);
  std::optional<Value> callString(const Call& call, const Value& text);
  std::optional<Value> readMap(const Call& call, const Value& map);
  std::optional<Value> callFunction(const Call& call);
  std::optional<Value> callAlgorithm(const Call& call);
  std::optional<Value> callOwner(const Call& call, const Value& owner);
  void replaceList(const Value& list, const Term& term);
  void writeBack(Object& changed);
  std::optional<Value> readList(const Call& call, const Value& list);
  std::optional<Value> changeList(const Call& call, const Value& list);
  std::optional<Value> applyToItems(const Call& call);
  std::optional<Value> fillItems(const Call& call);
  Value callFromTable(const Call& call, const Value& stored);
  void forgetIfRearranged(const Call& call, std::size_t index);
  Value entryOf(const Value& map, const Term& pair);
  Value itemPlace(const Value& list, const Term& index, const eval::Type* type);
  const Sequence* sequenceOf(const Value& pointer) const;

  const Program& program_;
  eval::Interpreter interpreter_;
  int openLoops_ = 0;  ///< Those that run for one turn that stands for all.
  std::vector<Sequence> sequences_;
  std::vector<Value> held_;  ///< The functions and pointers that containers hold.
  /// What `list[index]` returned, so that a write to it reaches the list.
  std::map<const Object*, std::pair<Object*, Term>> itemPlaces_;
};

}  // namespace ascdrift::extract::host
