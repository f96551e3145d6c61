#pragma once

#include <string>
#include <vector>

#include "ascdrift/graph/steps.h"

namespace ascdrift::diff::protocol {

/// One pipe reads what another has just been told to write, with no sync of any kind between.
struct Race {
  const graph::Step* write = nullptr;
  const graph::Step* read = nullptr;
  std::string event;  ///< The one that would order them: "MTE2_V".
  graph::TensorId tensor = 0;
};

/// Among loads, vector work and stores on UB. The compiler orders the scalar unit itself.
std::vector<Race> racesOf(const graph::Entry& entry);

}  // namespace ascdrift::diff::protocol
