#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "ascdrift/graph/steps.h"
#include "extract/eval/interpreter.h"
#include "extract/kernel/entry_builder.h"
#include "extract/kernel/harvest.h"
#include "extract/kernel/source_view.h"

namespace ascdrift::extract::kernel {

using eval::Call;
using eval::Value;
using expr::Term;

/// What the number in a value's handle counts.
enum class HandleKind : std::uint8_t {
  Tensor,  ///< One of the entry's tensors.
  Memory,  ///< One of its buffers, through a raw pointer.
  Holder,  ///< One of the trace's holders.
};

std::uint32_t handleOf(HandleKind kind, std::size_t index);
std::vector<std::uint32_t> indicesOf(const Value& value, HandleKind kind);

/// An object of the library that has an identity: a queue, a pool, a Matmul, a schedule.
struct Holder {
  std::string name;
  SourceRange range;
  const eval::Type* type = nullptr;
  std::optional<graph::BufferId> buffer;  ///< From its first use on.
  std::map<std::string, Value> settings;  ///< What earlier calls gave it.
};

/// One run of one function: the entry that it builds, and what the dialects build it with.
class Trace {
 public:
  Trace(eval::Interpreter& interpreter, SourceView& source, Harvest& harvest)
      : interpreter_(interpreter), source_(source), harvest_(harvest), builder_(harvest.bodies()) {}

  eval::Interpreter& interpreter() { return interpreter_; }
  SourceView& source() { return source_; }
  Harvest& harvest() { return harvest_; }
  EntryBuilder& builder() { return builder_; }
  graph::Entry& entry() { return builder_.entry(); }

  Value addHolder(const eval::Object& object);
  std::vector<Holder*> holdersOf(const Value& value);
  graph::BufferId addBuffer(graph::Buffer buffer);
  /// A value that refers to the start of a new tensor.
  Value addTensor(graph::Tensor tensor, const eval::Type* type);
  /// The buffer in global memory of that name, made if there is none.
  graph::BufferId globalBuffer(const std::string& name, const SourceRange& range);
  /// Those behind a tensor or a pointer.
  std::vector<graph::BufferId> buffersOf(const Value& value);
  /// A raw pointer is one tensor for each dtype that it is used as.
  std::vector<graph::TensorId> tensorsOf(const Value& value);
  catalog::Tier tierOf(const std::vector<graph::BufferId>& buffers);
  /// All that holds where the run now stands.
  Term condition() const { return interpreter_.pathCondition(); }
  /// Forgets what was added since the builder's mark.
  void rewind(std::size_t mark);

  graph::Operand operandOf(const Value& value, const clang::Expr* site = nullptr);
  /// With the catalogue's effect, unit and roles; of unknown effect if it has no such API.
  graph::Operation operationOf(const Call& call);
  /// Does nothing for a call within a constant.
  void emit(const Call& call, graph::Operation operation);
  void emit(const SourceRange& range, graph::Operation operation);
  /// Where the project's code stands at this site; the library's own code has no place.
  SourceRange rangeOf(const clang::Stmt* site);
  void addUnread(const clang::Stmt* site, const std::string& kind, const Text& reason);

  std::string chip;
  std::optional<std::uint64_t> key;
  std::set<std::uint64_t> testedKeys;
  bool isReached = true;  ///< The run began at an entry.
  int threadDepth = 0;    ///< How many SIMT functions are running.
  std::uint32_t phase = 0;
  /// A type or a constant asked for the kind of core, so that each kind needs a run of its own.
  bool typesDependOnCore = false;
  std::optional<bool> onVectorCore;  ///< In such a run.
  std::vector<graph::Gap> gaps;
  std::optional<graph::BufferId> tilingBuffer;
  bool hasKeyedType = false;  ///< KERNEL_TASK_TYPE named this run's key.
  std::map<std::string, std::size_t> fetchedEvents;
  std::map<std::pair<catalog::Tier, Term>, graph::BufferId> staticBuffers;  ///< By address.
  std::vector<SourceRange> callSites;
  std::set<const clang::Decl*> loopCounters;
  /// The alias that last named each class.
  std::map<const eval::Type*, const clang::NamedDecl*> aliases;

 private:
  eval::Interpreter& interpreter_;
  SourceView& source_;
  Harvest& harvest_;
  EntryBuilder builder_;
  std::deque<Holder> holders_;
  std::map<std::pair<graph::BufferId, std::string>, graph::TensorId> rawTensors_;
};

/// The dtype of a scalar, of a tensor's or a register's elements, or of what a pointer points at.
const eval::Type* dtypeOf(const eval::Type* type);
/// Its catalogue name; empty if it is not known.
std::string dtypeNameOf(const eval::Type* type);
/// What the type alone says: a GlobalTensor, a register, or a pointer with a qualifier.
catalog::Tier tierOfType(const eval::Type* type);
/// The first of the arguments that is a Word; empty if there is none.
std::string firstWord(const std::vector<Value>& arguments);
/// An unknown term past the end.
Term termAt(const std::vector<Value>& values, std::size_t index);

}  // namespace ascdrift::extract::kernel
