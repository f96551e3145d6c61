#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ascdrift/graph/steps.h"
#include "diff/context.h"

namespace ascdrift::diff::protocol {

/// An operation, where it first runs in an entry.
struct Site {
  const graph::Step* step = nullptr;
  const graph::Operation* operation = nullptr;
  const graph::Step* call = nullptr;  ///< Of the helper that holds it; null in the entry itself.
};

/// The operations of the kernel's own making that pass the filter, in program order.
std::vector<Site> sitesOf(const graph::Entry& entry,
                          const std::function<bool(const graph::Operation&)>& filter);

/// The class, else the file, that holds a step: the part of a fingerprint that tells apart the
/// like-named queues and flags of an operator's several kernels.
std::string holderOf(const std::vector<Site>& sites, const graph::Step& step);

/// Whether the entry could hold a call of one of these APIs that was not read.
bool mayHide(const Context& context, const graph::Entry& entry,
             const std::vector<std::string>& apis);

}  // namespace ascdrift::diff::protocol
