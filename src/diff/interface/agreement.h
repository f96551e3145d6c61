#pragma once

#include "diff/context.h"

/// The OpDef against the other places that state an operator's parameters. No design is needed.
namespace ascdrift::diff::interface {

/// Names, order and defaults in the prototype and the binary configurations.
void checkOtherDeclarations(Context& context, const graph::Interface& opDef);

/// The number and order of each kernel entry's arguments.
void checkEntryArguments(Context& context, const graph::Interface& opDef);

/// Whether two defaults are known to differ; 1e-5 and 0.00001f do not.
bool defaultsDiffer(const graph::Term& left, const graph::Term& right);

}  // namespace ascdrift::diff::interface
