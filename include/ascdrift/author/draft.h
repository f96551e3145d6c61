#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ascdrift/graph/kernel_graph.h"
#include "ascdrift/project/operator.h"
#include "ascdrift/result/run.h"

namespace ascdrift::author {

struct DraftOptions {
  Language language = Language::English;
  bool yaml = false;
  std::string outline = "ascdrift";  ///< One of `outlineNames()`.
};

struct Draft {
  std::string text;
  /// Lines that a check did not bear out. The draft lists them, and claims nothing with them.
  std::size_t withdrawn = 0;
};

/// Audits the operator with this text as its only document.
using CheckDraft = std::function<result::OperatorResult(const std::string& text)>;

std::vector<std::string> outlineNames();

/// A design that says what the code does, and leaves purpose and reasons to its author.
Draft draftDesign(const project::Operator& op, const graph::KernelGraph& code,
                  const DraftOptions& options, const CheckDraft& check);

}  // namespace ascdrift::author
