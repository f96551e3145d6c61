#pragma once

#include "design/scope/reading.h"

namespace ascdrift::design {

enum class Caption : std::uint8_t {
  Title,    ///< Names the operator, whatever words it holds.
  Heading,  ///< Also a bold line, a label before a colon, or the first cell of a row.
  LeadIn,   ///< A whole sentence before a list or a fence: it gives topics, and no more.
};

/// The frame of the text under a caption.
Frame frameUnder(Reading& reading, const Frame& parent, Tokens caption, Caption kind);

/// Restricts the scope to the version whose label opens the tokens, if a heading had that label.
bool narrowToVersion(const Reading& reading, graph::Scope& scope, Tokens tokens);
/// Whether text that stands under one version speaks of another too.
bool namesAnotherVersion(const Reading& reading, const graph::Scope& scope, Tokens tokens);

/// Whether the tokens are only dtypes or chips and what joins them, as in "fp16/bf16 path".
bool isBareScope(Tokens tokens);
/// Restricts the scope to the dtypes and chips among the tokens, if there are any.
void narrowScope(graph::Scope& scope, Tokens tokens);

/// The first `{name}`, `[value]` or `___` that a template left to be filled in; else empty.
Span placeholderIn(const Reading& reading, Tokens tokens);
/// Sets the passage aside and notes the fault, if it holds a placeholder.
bool setAsideIfUnfilled(Reading& reading, Tokens tokens);

}  // namespace ascdrift::design
