#pragma once

#include <set>
#include <string>

#include "diff/protocol/trials.h"

namespace ascdrift::diff::protocol {

/// The family of all cross-core flags.
inline constexpr const char* kCrossCore = "cross-core";

/// A set or a wait, within a core.
bool isFlagStep(const graph::Operation& operation);
bool isCrossCoreStep(const graph::Operation& operation);
bool isSet(const graph::Operation& operation);

/// "MTE2_V" of a flag within a core, however the API spells it; empty if it is not known.
std::string eventOf(const graph::Operation& operation);
/// "PIPE_V" of a barrier or a cross-core flag; empty if it names none.
std::string pipeOf(const graph::Operation& operation);

/// Counts sets against waits along a path, for each event and id. A fault's resource is the event.
/// The entry must outlive the result.
Protocol flagProtocol(const graph::Entry& entry, std::set<std::string> ignoredEvents);

/// Counts the sets of each kind of core against the waits that they release. A fault's resource is
/// the flag's number in decimal.
Protocol crossCoreProtocol();

}  // namespace ascdrift::diff::protocol
