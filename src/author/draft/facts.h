#pragma once

#include <map>
#include <string>
#include <vector>

#include "ascdrift/graph/spec_graph.h"
#include "ascdrift/project/operator.h"

/// What a draft says, in no language or format yet. An empty string is "the code does not tell".
namespace ascdrift::author {

struct FieldFact {
  std::string name;
  std::string type;
  std::string formula;
};

struct StructFact {
  std::string name;
  std::vector<FieldFact> fields;
};

struct KeyFact {
  std::string key;
  std::string condition;
};

struct BufferFact {
  std::string name;
  std::string position;
  std::string count;
  std::string bytes;
  bool operator==(const BufferFact&) const = default;
};

struct BufferPlan {
  std::vector<BufferFact> buffers;
  std::map<std::string, std::string> totals;  ///< In bytes, by tier.
  bool operator==(const BufferPlan&) const = default;
};

struct CastFact {
  std::string from;
  std::string to;
  std::string mode;
  bool operator==(const CastFact&) const = default;
};

struct StepFact {
  std::string function;
  std::vector<std::string> apis;
};

struct HostFacts {
  std::vector<graph::Parameter> parameters;
  std::vector<std::string> chips;
  std::vector<StructFact> structs;
  std::map<std::string, std::string> constants;
  std::vector<KeyFact> keys;
};

/// What holds for the kernel as a whole.
struct KernelFacts {
  graph::KernelType type;  ///< Undeclared where the entries disagree.
  bool usesCube = false;
  bool usesVector = false;
  int queueBuffers = 0;  ///< Of every queue, if they agree.
  std::string precision;
  std::vector<StepFact> steps;
  std::vector<CastFact> casts;
};

HostFacts hostFactsOf(const project::Operator& op, const graph::KernelGraph& code);
KernelFacts kernelFactsOf(const graph::KernelGraph& code);
/// For an operator with no OpDef: the arguments that its kernel reads or writes as tensors.
std::vector<graph::Parameter> tensorArgumentsOf(const graph::KernelGraph& code);
BufferPlan bufferPlanOf(const graph::Entry& entry);
/// Indented lines.
std::vector<std::string> pseudocodeOf(const graph::Entry& entry);

/// The kernel's own work and its accesses to single elements, not what the Matmul API does for it.
bool isWorthTelling(const graph::Operation& operation);

/// Empty for a term that is not known, or too long for a reader.
std::string formulaText(const graph::Term& term);

}  // namespace ascdrift::author
