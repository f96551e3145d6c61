#pragma once

#include <string>
#include <vector>

#include "ascdrift/catalog/rules.h"
#include "diff/context.h"

/// The words of a finding, from its rule's YAML.
namespace ascdrift::diff {

/// Throws if the rule's YAML has no such message, which is a fault of ours.
const catalog::RuleMessage& requireMessage(const Drift& drift);

/// A finding with its words, severity and root cause, and as yet no fingerprint.
result::Finding wordFinding(const Drift& drift);

/// Names the other members of a joined finding at the end of its message.
void mentionMembers(result::Finding& finding, const std::vector<std::string>& subjects);

/// "a, b, c" and "a、b、c".
Text listed(const std::vector<std::string>& items);

}  // namespace ascdrift::diff
