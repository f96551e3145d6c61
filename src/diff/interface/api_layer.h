#pragma once

#include <string>
#include <vector>

#include "diff/context.h"

namespace ascdrift::diff::interface {

/// What the operator's aclnn layer could add to its kernel. That layer is not parsed, so any
/// mention counts, even one in a comment.
class ApiLayer {
 public:
  explicit ApiLayer(const Context& context);

  /// False only if it checks dtypes itself, never names this one and calls no AI CPU kernel.
  bool mayServe(const std::string& dtype) const;

 private:
  std::vector<std::string> dtypes_;
  bool mayServeAny_ = false;
};

}  // namespace ascdrift::diff::interface
