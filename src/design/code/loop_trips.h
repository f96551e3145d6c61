#pragma once

#include "ascdrift/expr/term.h"
#include "design/text/vocabulary.h"

namespace ascdrift::design {

/// How often a loop with this header runs; unknown unless the header leaves no doubt.
expr::Term tripsOf(Tokens header, const Vocabulary& vocabulary);

}  // namespace ascdrift::design
