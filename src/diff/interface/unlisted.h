#pragma once

#include "diff/context.h"
#include "diff/interface/api_layer.h"
#include "diff/interface/pairing.h"

namespace ascdrift::diff::interface {

/// Reports the registered parameters that a document's list lacks.
void checkUnlistedParameters(Context& context, const Pairing& pairing);

/// Whether the document lists several parameters that the API layer takes and the OpDef lacks.
bool hasRowsOfApi(const ApiLayer& api, const DocumentedParameters& document);

}  // namespace ascdrift::diff::interface
