#pragma once

#include <map>
#include <string>

#include "diff/context.h"
#include "diff/values/host_fields.h"

/// The ways in which a kernel fails to split its work among cores, or into tiles.
namespace ascdrift::diff::splits {

struct Fake {
  std::string message;  ///< A key of `messages` in rules/fake-tiling.yaml.
  std::string subject;  ///< Empty where it is the claim's.
  SourceRange code;
  std::map<std::string, std::string> arguments;
};

/// A fault of the field, placed where the host writes it.
Fake fakeField(std::string message, const values::HostFields& host,
               const values::HostFields::Results& field);
/// A hazard, if there is no claim.
void reportFake(Context& context, const Fake& fake, const graph::Claim* claim);

}  // namespace ascdrift::diff::splits
