#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/depth_first_search.hpp>
#include <boost/graph/reverse_graph.hpp>
#include <map>

#include "ascdrift/graph/network.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::graph {
namespace {

/// Edges run the way the data does, between operations and the memory that they use.
using DataGraph = boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS>;
using NamesByNode = std::vector<std::vector<std::string>>;

/// For each tensor, its buffers; the tensor itself if it has none.
std::map<NodeId, std::vector<NodeId>> storageOf(const Network& network) {
  std::map<NodeId, std::vector<NodeId>> storage;
  for (const Edge& edge : network.edges) {
    if (edge.kind == EdgeKind::Contains && network.nodes[edge.from].kind == NodeKind::Buffer) {
      storage[edge.to].push_back(edge.from);
    }
  }
  for (NodeId id = 0; id < network.nodes.size(); ++id) {
    if (network.nodes[id].kind == NodeKind::Tensor) {
      storage.try_emplace(id, 1, id);
    }
  }
  return storage;
}

/// For each node, the names of the places in GM from which it is reached before any other.
template <class Graph>
NamesByNode reachedFromGm(const Graph& data, const Network& network) {
  NamesByNode names(network.nodes.size());
  for (NodeId start = 0; start < network.nodes.size(); ++start) {
    if (network.nodes[start].tier != Tier::GM || out_degree(start, data) == 0) {
      continue;
    }
    std::vector<boost::default_color_type> colours(network.nodes.size(), boost::white_color);
    boost::depth_first_visit(data, start, boost::default_dfs_visitor(), colours.data(),
                             [&](std::size_t node, const Graph&) {
                               names[node].push_back(network.nodes[start].name);
                               return node != start && network.nodes[node].tier == Tier::GM;
                             });
  }
  for (std::vector<std::string>& some : names) {
    sortUnique(some);
  }
  return names;
}

struct Traffic {
  std::vector<Tier> from;
  std::vector<Tier> to;
};

}  // namespace

std::vector<Move> traceMoves(const Network& network) {
  const std::map<NodeId, std::vector<NodeId>> storage = storageOf(network);
  DataGraph data(network.nodes.size());
  std::map<NodeId, Traffic> operations;
  for (const Edge& edge : network.edges) {
    if (edge.kind != EdgeKind::Reads && edge.kind != EdgeKind::Writes) {
      continue;
    }
    const bool isRead = edge.kind == EdgeKind::Reads;
    Traffic& traffic = operations[edge.from];
    (isRead ? traffic.from : traffic.to).push_back(network.nodes[edge.to].tier);
    for (const NodeId memory : storage.at(edge.to)) {
      boost::add_edge(isRead ? memory : edge.from, isRead ? edge.from : memory, data);
    }
  }
  const NamesByNode origins = reachedFromGm(data, network);
  const NamesByNode destinations = reachedFromGm(boost::make_reverse_graph(data), network);

  std::vector<Move> moves;
  for (auto& [id, traffic] : operations) {
    const Node& node = network.nodes[id];
    sortUnique(traffic.from);
    sortUnique(traffic.to);
    for (const Tier from : traffic.from) {
      for (const Tier to : traffic.to) {
        moves.push_back(
            {from, to, node.name, node.range, node.operation, origins[id], destinations[id]});
      }
    }
  }
  return moves;
}

}  // namespace ascdrift::graph
