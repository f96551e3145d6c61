#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/catalog/apis.h"
#include "design/scope/reading.h"

namespace ascdrift::design {

/// A name with what is written around it: `queue.template DeQue<half>()`.
struct Mention {
  const Token* name = nullptr;
  std::string qualifier;  ///< The outermost namespace or class.
  std::string receiver;
  std::vector<Tokens> templateArguments;
  std::vector<Tokens> arguments;
  bool called = false;
  std::size_t end = 0;  ///< The index after it.
  /// Null for a name of the project's own.
  const catalog::Api* api = nullptr;
};

Mention mentionAt(Tokens tokens, std::size_t index);
/// The value of an argument; unknown if it is no formula.
expr::Term termOf(const Reading& reading, Tokens argument);

/// The API's claim, under the rule that its effect belongs to.
graph::Claim& claimApi(Reading& reading, const Frame& frame, const Mention& mention);
/// `result` is the variable that the call is assigned to, if any.
graph::Operation operationOf(const Reading& reading, const Mention& mention,
                             std::string_view result);

}  // namespace ascdrift::design
