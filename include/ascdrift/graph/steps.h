#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "ascdrift/catalog/apis.h"
#include "ascdrift/graph/nodes.h"

/// Control flow: the body of a kernel entry, and a design's pseudocode.
namespace ascdrift::graph {

/// Indices into the entry's `buffers` and `tensors`.
using BufferId = std::uint32_t;
using TensorId = std::uint32_t;

/// One Alloc, DeQue, Get, SetGlobalBuffer or declaration. Copies and slices are the same tensor.
struct Tensor {
  std::string name;  ///< The first variable that held it.
  SourceRange range;
  std::vector<BufferId> buffers;  ///< Several where a run-time condition chooses; none if unknown.
  Tier tier = Tier::Unknown;
  std::string dtype;
};

struct Operand {
  catalog::ArgumentRole role = catalog::ArgumentRole::Other;
  std::string name;  ///< The variable or constant that the argument is spelled with, if one.
  std::vector<TensorId> tensors;  ///< Several where a run-time condition chooses.
  Tier tier = Tier::Unknown;
  std::string dtype;                    ///< As this call sees it, after any ReinterpretCast.
  Term value;                           ///< Of a scalar; of a tensor, the offset in elements.
  std::string type;                     ///< Of a parameter struct: "Nd2NzParams".
  std::map<std::string, Term> members;  ///< Of a parameter struct: "blockLen".
};

enum class Certainty : std::uint8_t {
  Instantiated,
  Pattern,  ///< A template argument is not known, and the template's pattern stands in.
  Implied,  ///< A library does this on the kernel's behalf.
};

struct Operation {
  std::string api;  ///< Unqualified: "DataCopyPad", "EnQue".
  catalog::Effect effect = catalog::Effect::Unknown;
  catalog::Dialect dialect = catalog::Dialect::Tensor;
  Unit unit = Unit::Unknown;
  Certainty certainty = Certainty::Instantiated;
  std::vector<Operand> operands;        ///< In order; a tensor that receives a method comes first.
  std::vector<Term> templateArguments;  ///< Words for "MTE2_V", "PIPE_ALL" and dtypes.
  std::vector<BufferId> queues;         ///< The queue or TBuf of a method, and of InitBuffer.
  std::vector<TensorId> results;        ///< What Alloc, DeQue and Get return.
  std::string roundMode;                ///< Of a Cast, wherever the dialect puts it.
};

struct Step;
using Block = std::vector<Step>;

/// A run-time choice. What a configuration decides is folded away.
struct Branch {
  Term condition;
  Term asWritten;  ///< Over `Name` symbols.
  Block then;
  Block otherwise;
};

/// A variable that a loop changes. Within the loop it is the `Counter` symbol `symbol`.
struct Carried {
  Term symbol;
  Term first;  ///< Before the loop.
  Term next;   ///< After one turn.
};

struct Loop {
  Term counter;  ///< A `Counter` symbol.
  Term trips;
  Term condition;
  Block body;
  std::vector<Carried> carried;  ///< The counter too.
};

enum class ExitKind : std::uint8_t { Return, Break, Continue, Trap };

/// A Return leaves the nearest Helper; a Break or Continue, the nearest Loop.
struct Exit {
  ExitKind kind = ExitKind::Return;
};

/// An inlined call of one of the project's own functions.
struct Helper {
  std::string name;
  std::string owner;  ///< Its class.
  SourceRange definition;
  std::shared_ptr<const Block> body;  ///< Never null; calls that repeat share it.
};

/// Code that could not be read, and so may do anything.
struct Unread {
  std::string what;
};

struct Step {
  SourceRange range;
  std::variant<Operation, Branch, Loop, Exit, Helper, Unread> node;
};

/// An id from FetchEventID or AllocEventID.
struct Event {
  std::string name;
  SourceRange range;
  std::string hardEvent;  ///< "MTE2_V"
};

/// A kernel entry in one configuration, or in several that give the same steps.
struct Entry {
  std::string name;
  SourceRange range;
  std::vector<Configuration> configurations;
  KernelType declaredType;
  std::vector<Parameter> arguments;
  std::vector<std::string> tilingStructs;
  std::vector<Buffer> buffers;
  std::vector<Tensor> tensors;
  std::vector<Event> events;
  Block body;
  bool complete = true;  ///< No gap touches it.
};

}  // namespace ascdrift::graph
