#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ascdrift/graph/analysis.h"
#include "ascdrift/graph/host.h"
#include "ascdrift/graph/steps.h"

namespace ascdrift::graph {

enum class NameKind : std::uint8_t { Unknown, File, Function, Class, Variable, Field, Macro };

struct Declaration {
  std::string name;
  SourceRange range;
  NameKind kind = NameKind::Unknown;
  std::string owner;
  Side side = Side::Kernel;
  bool reached = false;
};

/// A kernel's test of the key: TILING_KEY_IS, or a comparison with TILING_KEY_VAR.
struct KeyTest {
  std::string spelling;
  SourceRange range;
  std::optional<std::uint64_t> key;  ///< None if nothing defines the spelling.
  std::vector<std::string> chips;
  std::string entry;
  bool declaresOnly = false;  ///< `TILING_KEY_IS(k);` has the key built, and chooses nothing.
};

/// One parameter of ASCENDC_TPL_ARGS_DECL.
struct KeyParameter {
  std::string name;
  SourceRange range;
  std::uint32_t bits = 0;
  std::vector<Term> values;
};

/// All that was read of an operator's code.
struct KernelGraph {
  std::vector<Entry> entries;
  /// Device functions that no entry calls. They confirm nothing, but may hold hazards.
  std::vector<Entry> unreached;
  std::vector<KeyTest> keyTests;
  std::vector<KeyParameter> keyParameters;

  std::vector<Interface> interfaces;
  std::vector<Tiling> tilings;
  std::vector<TilingStruct> tilingStructs;
  std::vector<FieldAccess> fieldAccesses;
  std::vector<SwitchedWork> switchedWork;

  /// Constants, macros and aliases of both sides, and the variables of reached kernel code.
  std::vector<Definition> definitions;
  std::vector<Declaration> declarations;
  /// Where each identifier of the files that were read first stands. Comments are left out.
  std::map<std::string, SourceRange, std::less<>> identifiers;
  std::vector<std::string> files;

  bool autoSync = true;  ///< The compiler inserts syncs itself.
  bool hasAiCpuKernel = false;
  bool hasApiLayer = false;
  Analysis analysis;
};

}  // namespace ascdrift::graph
