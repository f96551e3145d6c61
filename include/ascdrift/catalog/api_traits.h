#pragma once

#include <vector>

#include "ascdrift/catalog/apis.h"

namespace ascdrift::catalog {

/// What only a reader of calls needs to know of an API.
struct ApiTraits {
  /// The roles of overloads that take another number of tensors than `Api::arguments`.
  std::vector<std::vector<ArgumentRole>> overloads;
  /// It reads the state of the machine, so two calls may give two values.
  bool varies = false;
};

/// `api` is one of `allApis()`.
const ApiTraits& traitsOf(const Api& api);

}  // namespace ascdrift::catalog
