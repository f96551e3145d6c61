#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ascdrift/graph/nodes.h"

/// What the host code and the build files say of an operator.
namespace ascdrift::graph {

/// One `AddConfig`.
struct ChipConfig {
  std::string chip;  ///< As written, even if no such chip exists.
  SourceRange range;
  std::vector<Parameter> overrides;  ///< Tensors declared on the config.
  std::string kernelFile;            ///< "opFile.value"
  std::string entryName;             ///< "opInterface.value"
  std::optional<bool> built;         ///< Whether the build compiles a kernel for it, if known.
};

enum class InterfaceSource : std::uint8_t { OpDef, Proto, BinaryConfig };

/// One statement of the operator's parameters.
struct Interface {
  InterfaceSource source = InterfaceSource::OpDef;
  std::string name;  ///< "MseLoss"
  SourceRange range;
  std::vector<Parameter> parameters;
  std::vector<ChipConfig> chips;
  bool complete = true;
};

struct TilingStruct {
  std::string name;
  SourceRange range;
  Side side = Side::Both;
  std::vector<TilingField> fields;
};

struct FieldAccess {
  std::string structName;
  std::string field;
  SourceRange range;
  Side side = Side::Kernel;
  bool write = false;
  bool reached = true;
};

/// A test that the host makes.
struct HostBranch {
  SourceRange range;
  Term condition;
  Term asWritten;
  bool rejects = false;  ///< Tiling fails when the condition holds.
};

/// One tiling function or registered tiling class, or a host function that launches a kernel.
struct Tiling {
  std::string name;
  SourceRange range;
  std::vector<std::string> chips;       ///< Empty for all.
  std::vector<Definition> assignments;  ///< In the order in which they run.
  /// What each field, the key, the core count and the workspace hold on success.
  std::vector<Definition> results;
  std::vector<HostBranch> branches;
  bool complete = true;
};

enum class SwitchedKind : std::uint8_t {
  Effect,     ///< A call or a write that the switch removes.
  State,      ///< A variable set only under the switch, and read outside it.
  OnlyCheck,  ///< A failure that only the switched code checks.
};

/// Needed work in an assert, a debug log or another facility that a build switch empties.
struct SwitchedWork {
  SwitchedKind kind = SwitchedKind::Effect;
  std::string subject;     ///< The callee or the variable.
  std::string facility;    ///< "assert"
  std::string switchName;  ///< "NDEBUG"
  std::string function;
  Side side = Side::Host;
  SourceRange range;
  SourceRange use;  ///< Where other code relies on it.
};

}  // namespace ascdrift::graph
