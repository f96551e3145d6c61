#pragma once

#include <cstddef>
#include <vector>

#include "ascdrift/graph/kernel_graph.h"

namespace ascdrift::extract::kernel {

/// Moves to the front a few configurations that between them have every dtype of each tensor and
/// every value of each template parameter, and returns how many they are.
std::size_t putSampleFirst(std::vector<graph::Configuration>& configurations);

}  // namespace ascdrift::extract::kernel
