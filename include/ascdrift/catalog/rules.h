#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/support/text.h"

namespace ascdrift::catalog {

enum class Layer : std::uint8_t { Skeleton, Flow, Detail };
enum class Severity : std::uint8_t { Note, Warning, Error };
/// The five rows that sum an operator up.
enum class Aspect : std::uint8_t { KernelType, Branches, Apis, DataFlow, Parameters };

/// One way in which a rule fires. `{name}` in a text stands for an argument.
struct RuleMessage {
  Text message;
  Text advice;
  std::optional<Severity> severity;  ///< In place of the rule's.
  std::string rootCause;             ///< In place of the rule's.
};

/// From `rules/<id>.yaml`; the rule's page is `rules/<id>.md`.
struct Rule {
  std::string id;
  Layer layer = Layer::Detail;
  Aspect aspect = Aspect::Parameters;
  Severity severity = Severity::Error;
  std::string rootCause;
  /// Orders findings: 1 for wrong results, 9 for stale names.
  int rank = 0;
  Text summary;
  std::map<std::string, RuleMessage, std::less<>> messages;
};

/// Sorted by id.
const std::vector<Rule>& allRules();
/// Null if there is none.
const Rule* findRule(std::string_view id);

std::string_view nameOf(Layer layer);
std::string_view nameOf(Severity severity);
std::string_view nameOf(Aspect aspect);
std::optional<Severity> parseSeverity(std::string_view name);

}  // namespace ascdrift::catalog
