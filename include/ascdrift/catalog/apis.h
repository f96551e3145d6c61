#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/catalog/hardware.h"

namespace ascdrift::catalog {

/// What a call means to the rules.
enum class Effect : std::uint8_t {
  Unknown,
  Compute,
  Cast,
  Copy,
  Matmul,
  ScalarRead,
  ScalarWrite,  ///< GetValue and SetValue; an access through a tiered pointer.
  InitBuffer,
  Alloc,
  EnQue,
  DeQue,
  Free,
  View,  ///< Get, ReinterpretCast, SetGlobalBuffer: names memory, and moves nothing.
  FetchEvent,
  AllocEvent,
  ReleaseEvent,
  SetFlag,
  WaitFlag,
  Barrier,
  SyncAll,
  CrossCoreSet,
  CrossCoreWait,
  Launch,     ///< VF_CALL and the like, which run a function given as an argument.
  Configure,  ///< Sets a mode or a mask.
  Query,      ///< Returns a value, and changes nothing.
  Debug,
};

enum class ArgumentRole : std::uint8_t { Other, Read, Write, ReadWrite, Scratch, Count, RoundMode };

/// How the work is written.
enum class Dialect : std::uint8_t { Tensor, Register, Simt, Dag, MatmulApi, Catlass, CApi };

struct Api {
  std::string name;
  std::string owner;  ///< The class of a method; empty for a function.
  std::string scope;  ///< A function's namespace, "AscendC::Reg"; empty for the global one.
  Dialect dialect = Dialect::Tensor;
  Effect effect = Effect::Unknown;
  Unit unit = Unit::Unknown;
  std::string pipe;  ///< "V", "M", "MTE2"; empty where the operands decide.
  std::vector<ArgumentRole> arguments;
  std::vector<std::string> substitutes;  ///< APIs that can do this one's work.
};

const std::vector<Api>& allApis();
/// Every API of that exact name, whatever its owner and dialect.
std::vector<const Api*> apisNamed(std::string_view name);

}  // namespace ascdrift::catalog
