#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "diff/context.h"

/// What the OpDef, the prototype and the binary configurations declare.
namespace ascdrift::diff::interface {

/// Null if there is none, or if there are several and none is named like the operator.
const graph::Interface* declaredBy(const Context& context, graph::InterfaceSource source);
const graph::Interface* opDefOf(const Context& context);

/// The catalogue's name of a chip, else the name as written.
std::string chipName(std::string_view written);

/// The parameters as one chip sees them: its config's own tensors replace the defaults.
std::vector<const graph::Parameter*> parametersOn(const graph::Interface& opDef,
                                                  const graph::ChipConfig& chip);
/// Every declaration that holds on one of the chips, or on any if there are none.
std::vector<const graph::Parameter*> parametersOn(const graph::Interface& opDef,
                                                  const std::vector<std::string>& chips);

bool isTensor(const graph::Parameter& parameter);
/// The workspace, the tiling and the like.
bool isPlumbing(std::string_view name);

/// An AI CPU kernel or an API layer may serve a chip, dtype or format that the OpDef lacks.
bool mayBeServedElsewhere(const Context& context);
Text servedElsewhereReason(const Context& context);

/// Whether what the interface lacks may be called absent; if not, the claim is answered.
bool provesUndeclared(Context& context, const graph::Claim& claim,
                      const graph::Interface& declared);

/// "OpDef", "the prototype", "the binary configuration".
Text nameOf(graph::InterfaceSource source);

}  // namespace ascdrift::diff::interface
