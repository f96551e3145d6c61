#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ascdrift/support/source_range.h"
#include "ascdrift/support/text.h"

namespace ascdrift::graph {

enum class GapArea : std::uint8_t { Kernel, Tiling, Interface, Everything };

/// Something that was not read. Only the claims that it touches become unverifiable.
struct Gap {
  GapArea area = GapArea::Everything;
  std::string kind;  ///< Stable, and the same in each language: "lost-site", "missing-include".
  Text reason;
  Text remedy;
  SourceRange range;
  std::string function;
  std::string configuration;
  /// All the names that it could hide; empty if it could hide anything in its area.
  std::vector<std::string> hides;
};

/// API call sites, counted in the token stream.
struct SiteCounts {
  std::uint32_t seen = 0;
  std::uint32_t resolved = 0;
  std::uint32_t lost = 0;
};

enum class AnalysisStatus : std::uint8_t { Complete, Partial, Failed };

struct Analysis {
  AnalysisStatus status = AnalysisStatus::Failed;
  std::vector<Gap> gaps;
  SiteCounts sites;
  std::vector<std::string> dialects;
};

}  // namespace ascdrift::graph
