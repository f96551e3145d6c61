#pragma once

#include <functional>
#include <string>

#include "ascdrift/report/reconciliation.h"
#include "ascdrift/result/run.h"

namespace ascdrift::report {

struct HtmlOptions {
  Language language = Language::English;  ///< The one that the page opens in; it holds both.
  Reconciliation reconciliation;
  /// A file's text or nothing, for the lines around a finding. Without it, one line is shown.
  std::function<std::string(const std::string& path)> textOf;
};

/// One page that needs no other file and no network.
std::string renderHtml(const result::Run& run, const HtmlOptions& options);

}  // namespace ascdrift::report
