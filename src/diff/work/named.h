#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "diff/work/uses.h"

/// The memory that a document's name for a tensor or a buffer stands for.
namespace ascdrift::diff::work {

struct NamedMemory {
  const graph::Entry* entry = nullptr;
  std::vector<graph::BufferId> buffers;
  std::vector<graph::TensorId> tensors;  ///< Those of the buffers too.
};

/// Whether it could be a name in code, and is not a description in words.
bool isIdentifier(std::string_view text);

/// What `inQueueX`, `xInQue` and `x_in_buf` have in common.
std::string stemOf(const std::string& name);

/// What has that name in each entry; a loose match counts only where nothing is spelled the same.
std::vector<NamedMemory> memoryNamed(const Entries& entries, std::string_view name);

/// Whether the operand is one of its tensors.
bool holds(const NamedMemory& memory, const graph::Operand& operand);

}  // namespace ascdrift::diff::work
