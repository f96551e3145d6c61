#pragma once

#include <cstdint>
#include <string_view>

#include "ascdrift/graph/spec_graph.h"

namespace ascdrift::design {

enum class Fragment : std::uint8_t { Prose, HtmlTable, Latex, Code, Mermaid };

/// Hands any bytes straight to one reader, so that a fuzzer need not find the markup around them.
/// `readDocuments` is the entry for whole Markdown and YAML documents.
graph::SpecGraph readFragment(Fragment kind, std::string_view bytes);

}  // namespace ascdrift::design
