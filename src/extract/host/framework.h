#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ascdrift/graph/host.h"
#include "extract/host/library.h"

namespace ascdrift::extract::host {

/// What a tiling is run for.
struct Target {
  const graph::Interface* interface = nullptr;  ///< Null if there is no OpDef.
  std::vector<std::string> chips;               ///< Empty if they are not known.
};

/// Answers what host code asks of its context, its tensors and the platform, with symbols.
class Framework {
 public:
  Framework(Library& library, Target target) : library_(library), target_(std::move(target)) {}

  /// None if the call is not such a question.
  std::optional<Value> answer(const Call& call);

 private:
  std::optional<Value> askConstantInput(const Call& call);
  std::optional<Value> askContext(const Call& call);
  std::optional<Value> askTensor(const Call& call);
  std::optional<Value> askAttributes(const Call& call);
  std::optional<Value> askPlatform(const Call& call);
  std::optional<Value> askDtype(const Call& call);
  Value tensor(const Call& call);
  const graph::Parameter* parameterAt(graph::Direction direction, const Term& index) const;
  std::string parameterName(graph::Direction direction, const Term& index) const;
  /// Chooses by the chip among the values that each of the target's chips has.
  Term byChip(llvm::function_ref<Term(const std::string& chip)> value) const;

  Library& library_;
  Target target_;
};

}  // namespace ascdrift::extract::host
