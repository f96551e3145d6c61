#pragma once

#include <string>

#include "ascdrift/result/run.h"

namespace ascdrift::report {

struct TextOptions {
  Language language = Language::English;
  bool colour = false;
  bool allLayers = false;
};

/// For a person at a terminal: both lines quoted, what differs, what to do, and the counts.
std::string renderText(const result::Run& run, const TextOptions& options);

/// One line a finding, with the next step: for editors and coding agents.
std::string renderConcise(const result::Run& run, const TextOptions& options);

}  // namespace ascdrift::report
