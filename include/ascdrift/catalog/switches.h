#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ascdrift::catalog {

/// A macro of the toolkit whose arguments a release build does not evaluate.
struct Facility {
  std::string name;
  std::string switchName;
  bool asserts = false;
  bool deviceOnly = false;  ///< Host code always evaluates it.
};

/// Null if there is none.
const Facility* findFacility(std::string_view name);

/// Whether the name of a macro or a variable says that it turns debugging on or off.
bool isDebugSwitch(std::string_view name);
bool selectsSimulation(std::string_view macro);
/// Whether the name of a build option says that it chooses one of several programs.
bool choosesScenario(std::string_view name);

/// What a function of a host library does.
enum class HostEffect : std::uint8_t {
  None,
  Fallible,  ///< Acts on the device or the system, and can fail there.
  WritesArgument,
  ChangesObject,
};

HostEffect hostEffectOf(std::string_view function);

}  // namespace ascdrift::catalog
