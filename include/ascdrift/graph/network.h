#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ascdrift/graph/spec_graph.h"

/// A design and a kernel as the same kinds of nodes and edges. A network points into the graph that
/// it was made from, which must outlive it.
namespace ascdrift::graph {

enum class NodeKind : std::uint8_t {
  Operator,
  Parameter,
  Entry,
  Branch,
  Loop,
  Exit,
  Call,
  Tensor,
  Buffer,
  Operation,
  SyncEvent,
  TilingField,
  Constant,
};

enum class EdgeKind : std::uint8_t {
  Contains,     ///< From the whole to a part; from a buffer to a tensor in it.
  Reads,        ///< From an operation to a tensor.
  Writes,       ///< From an operation to a tensor.
  Precedes,     ///< From a step to the next of its block.
  DerivesFrom,  ///< From a value or a size to a name that it is computed from.
};

using NodeId = std::uint32_t;

struct Node {
  NodeKind kind = NodeKind::Operator;
  std::string name;
  SourceRange range;
  Tier tier = Tier::Unknown;             ///< Of a tensor or a buffer.
  const Operation* operation = nullptr;  ///< Null for a hop of a design's data path.
};

struct Edge {
  NodeId from = 0;
  NodeId to = 0;
  EdgeKind kind = EdgeKind::Contains;
};

/// The first node contains the others.
struct Network {
  std::vector<Node> nodes;
  std::vector<Edge> edges;
};

Network networkOf(const KernelGraph& graph);
Network networkOf(const Entry& entry);
Network networkOf(const SpecGraph& spec);
/// One data path of a design, whose data is called `tensor`.
Network networkOf(const std::vector<Hop>& path, const std::string& tensor);

/// An operation takes data from one tensor to another.
struct Move {
  Tier from = Tier::Unknown;
  Tier to = Tier::Unknown;
  std::string api;
  SourceRange range;
  const Operation* operation = nullptr;
  /// The tensors in GM that the data may come from, and go on to, without passing GM in between.
  std::vector<std::string> origins;
  std::vector<std::string> destinations;
};

/// Traces every tensor from GM to GM. Tensors of one buffer count as one, whenever they are used.
/// The moves come in program order.
std::vector<Move> traceMoves(const Network& network);

}  // namespace ascdrift::graph
