#pragma once

#include <span>

#include "design/scope/reading.h"

namespace ascdrift::design {

/// Whether the lines hold the top-level key `design`, which marks a YAML design.
bool isYamlDesign(const Source& source, std::span<const Span> lines);

/// Reads a design in the form of `specs/design.schema.json`.
void readYamlDesign(Reading& reading, const Frame& frame, std::span<const Span> lines);

/// Reads some of a design's keys, with no version: the text of a `claim` comment.
void readYamlClaims(Reading& reading, const Frame& frame, std::span<const Span> lines);

}  // namespace ascdrift::design
