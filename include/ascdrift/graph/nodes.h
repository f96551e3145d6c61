#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ascdrift/catalog/hardware.h"
#include "ascdrift/expr/term.h"
#include "ascdrift/support/source_range.h"

/// The nodes that a design and a kernel share. An empty string or an unknown term is "not known",
/// never "absent". Dtypes and chips are always the catalogue's names.
namespace ascdrift::graph {

using catalog::Tier;
using catalog::Unit;
using expr::Term;

enum class Direction : std::uint8_t { Unknown, Input, Output, Attribute };
enum class Presence : std::uint8_t { Unknown, Required, Optional, Dynamic };

struct Parameter {
  std::string name;
  SourceRange range;
  Direction direction = Direction::Unknown;
  Presence presence = Presence::Unknown;
  /// In an OpDef these are columns: entry i of every tensor forms one signature.
  std::vector<std::string> dtypes;
  std::vector<std::string> formats;  ///< "ND", "FRACTAL_NZ"
  SourceRange dtypesRange;
  SourceRange formatsRange;
  bool dtypesRead = true;     ///< False if the list could not be read in full.
  std::string attributeType;  ///< "Int", "ListFloat"
  Term defaultValue;
};

enum class CoreKind : std::uint8_t { Undeclared, Vector, Cube, Mix };

struct KernelType {
  CoreKind kind = CoreKind::Undeclared;
  int cubeCores = 0;  ///< The AIC:AIV ratio; both 0 where none is given.
  int vectorCores = 0;
  std::string spelling;  ///< "__vector__", "KERNEL_TYPE_MIX_AIC_1_2"; empty for prose.
  SourceRange range;
};

enum class BufferKind : std::uint8_t {
  Unknown,
  Queue,    ///< TQue, TQueBind, TSCM
  Scratch,  ///< TBuf
  Static,   ///< A tensor or pointer at an address of the kernel's choosing.
  Global,   ///< An argument of the entry.
  Register,
  Implied,  ///< Held by a library: the Matmul API, a DAG schedule.
};

struct Buffer {
  std::string name;
  SourceRange range;
  BufferKind kind = BufferKind::Unknown;
  std::string position;  ///< "VECIN"
  Tier tier = Tier::Unknown;
  Term depth;  ///< A TQue's template argument, which is not its number of buffers.
  Term count;  ///< `num` of InitBuffer: 2 is double buffering.
  Term bytes;  ///< Of one buffer.
  Term condition = expr::boolean(true);  ///< Under which it is allocated.
  SourceRange allocation;                ///< The InitBuffer call; not known if there is none.
  std::string pool;                      ///< The TBufPool that it is carved from.
  /// How often `TPipe::Reset` ran before it: buffers of different phases share memory.
  std::uint32_t phase = 0;
  std::string parameter;  ///< Of a Global buffer: the OpDef's name, else the argument's.
};

struct TilingField {
  std::string name;
  SourceRange range;
  std::string type;  ///< "uint32_t", or a nested struct's name.
  Term arrayLength;
};

enum class Side : std::uint8_t { Host, Kernel, Both };

enum class ValueKind : std::uint8_t {
  Constant,          ///< constexpr, const, an enumerator, or a static member.
  Macro,             ///< A #define, or a CMake definition.
  TemplateArgument,  ///< Named after the parameter.
  Alias,             ///< A type alias: a dtype's Word, or a Call such as GemmShape(128, 256, 64).
  Variable,          ///< A local or a member.
  Field,             ///< A write of a tiling field.
  TilingKey,         ///< For a template key, the value is a Call of "key" over its arguments.
  BlockDim,
  Workspace,
};

/// A name is given a value. A name that is assigned again has one of these for each assignment.
struct Definition {
  std::string name;
  SourceRange range;
  ValueKind kind = ValueKind::Variable;
  Side side = Side::Host;
  /// Over shapes, dtypes, attributes and platform on the host; over fields and cores in a kernel.
  Term value;
  /// The right-hand side alone, with variables and constants left as `Name` symbols.
  Term asWritten;
  Term condition = expr::boolean(true);
  std::string scope;  ///< The function, class or namespace.
};

/// One way of building a kernel. An empty member restricts nothing.
struct Configuration {
  std::vector<std::string> chips;
  std::map<std::string, std::string> dtypes;  ///< By parameter.
  std::optional<std::uint64_t> tilingKey;
  std::map<std::string, Term> templateArguments;
  std::map<std::string, std::string> definitions;  ///< Build switches.
};

}  // namespace ascdrift::graph
