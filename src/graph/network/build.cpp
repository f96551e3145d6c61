#include <map>
#include <optional>
#include <unordered_map>
#include <utility>

#include "ascdrift/graph/network.h"
#include "ascdrift/graph/queries.h"

namespace ascdrift::graph {
namespace {

using catalog::Effect;

class NetworkBuilder {
 public:
  explicit NetworkBuilder(Node root) { network_.nodes.push_back(std::move(root)); }

  /// Sizes and values are tied to names last, when all names are there.
  Network finish() {
    for (const auto& [node, term] : values_) {
      for (const Term& symbol : expr::symbolsOf(term)) {
        const auto source = named_.find(symbol.name().substr(0, symbol.name().find('.')));
        if (source != named_.end() && source->second != node) {
          link(node, source->second, EdgeKind::DerivesFrom);
        }
      }
    }
    return std::move(network_);
  }

  NodeId add(NodeId whole, Node node) {
    network_.nodes.push_back(std::move(node));
    const auto id = static_cast<NodeId>(network_.nodes.size() - 1);
    link(whole, id, EdgeKind::Contains);
    return id;
  }

  /// A parameter, field or constant of the operator; a name that comes again is the same node.
  void addNamed(NodeKind kind, const std::string& name, const SourceRange& range,
                const Term& value = {}) {
    if (!named_.contains(name)) {
      named_[name] = add(0, {kind, name, range});
    }
    values_.emplace_back(named_[name], value);
  }

  NodeId addBuffer(NodeId whole, const Buffer& buffer) {
    const std::string& name = buffer.parameter.empty() ? buffer.name : buffer.parameter;
    const NodeId node = add(whole, {NodeKind::Buffer, name, buffer.range, buffer.tier});
    values_.emplace_back(node, buffer.bytes);
    return node;
  }

  void addEntry(NodeId node, const Entry& entry) {
    std::vector<NodeId> buffers;
    buffers.reserve(entry.buffers.size());
    for (const Buffer& buffer : entry.buffers) {
      buffers.push_back(addBuffer(node, buffer));
    }
    for (const Tensor& tensor : entry.tensors) {
      tensors_.push_back(add(node, {NodeKind::Tensor, tensor.name, tensor.range, tensor.tier}));
      for (const BufferId id : tensor.buffers) {
        link(buffers[id], tensors_.back(), EdgeKind::Contains);
      }
    }
    addSteps(node, entry.body);
  }

  void addSteps(NodeId whole, const Block& block) {
    addBlock(whole, block);
    tensors_.clear();
    tensorsByName_.clear();
    calls_.clear();
  }

  void addPath(const std::vector<Hop>& path, const std::string& tensor) {
    std::optional<NodeId> station;
    std::optional<NodeId> lastMove;
    for (const Hop& hop : path) {
      const NodeId next =
          add(0, {NodeKind::Tensor, hop.name.empty() ? tensor : hop.name, hop.range, hop.tier});
      if (station) {
        const NodeId move = add(0, {NodeKind::Operation, hop.api, hop.range});
        link(move, *station, EdgeKind::Reads);
        link(move, next, EdgeKind::Writes);
        if (lastMove) {
          link(*lastMove, move, EdgeKind::Precedes);
        }
        lastMove = move;
      }
      station = next;
    }
  }

 private:
  void link(NodeId from, NodeId to, EdgeKind kind) { network_.edges.push_back({from, to, kind}); }

  void addBlock(NodeId whole, const Block& block) {
    std::optional<NodeId> previous;
    for (const Step& step : block) {
      const NodeId node = addStep(whole, step);
      if (previous) {
        link(*previous, node, EdgeKind::Precedes);
      }
      previous = node;
    }
  }

  NodeId addStep(NodeId whole, const Step& step) {
    if (const auto* operation = std::get_if<Operation>(&step.node)) {
      return addOperation(whole, step, *operation);
    }
    if (const auto* branch = std::get_if<Branch>(&step.node)) {
      const NodeId node = add(whole, {NodeKind::Branch, "if", step.range});
      values_.emplace_back(node, branch->condition);
      addBlock(node, branch->then);
      addBlock(node, branch->otherwise);
      return node;
    }
    if (const auto* loop = std::get_if<Loop>(&step.node)) {
      const NodeId node = add(whole, {NodeKind::Loop, "loop", step.range});
      values_.emplace_back(node, loop->trips);
      addBlock(node, loop->body);
      return node;
    }
    if (const auto* helper = std::get_if<Helper>(&step.node)) {
      const NodeId node = add(whole, {NodeKind::Call, helper->name, step.range});
      const auto [first, isNew] = calls_.try_emplace(helper->body.get(), node);
      if (isNew) {
        addBlock(node, *helper->body);
      } else {
        link(node, first->second, EdgeKind::Contains);
      }
      return node;
    }
    const auto* unread = std::get_if<Unread>(&step.node);
    return add(whole, unread != nullptr ? Node{NodeKind::Call, unread->what, step.range}
                                        : Node{NodeKind::Exit, "exit", step.range});
  }

  NodeId addOperation(NodeId whole, const Step& step, const Operation& operation) {
    const bool syncs =
        operation.effect >= Effect::SetFlag && operation.effect <= Effect::CrossCoreWait;
    const NodeId node = add(whole, {syncs ? NodeKind::SyncEvent : NodeKind::Operation,
                                    operation.api, step.range, Tier::Unknown, &operation});
    for (const Operand* operand : reads(operation)) {
      touch(node, *operand, EdgeKind::Reads);
    }
    for (const Operand* operand : writes(operation)) {
      touch(node, *operand, EdgeKind::Writes);
    }
    return node;
  }

  /// Pseudocode has only names for its tensors, and so has a pointer that was not followed.
  void touch(NodeId operation, const Operand& operand, EdgeKind kind) {
    for (const TensorId id : operand.tensors) {
      Tier& tier = network_.nodes[tensors_[id]].tier;
      tier = tier == Tier::Unknown ? operand.tier : tier;
      link(operation, tensors_[id], kind);
    }
    const bool isNamedData =
        tensors_.empty() ? !operand.name.empty() : operand.tier != Tier::Unknown;
    if (!operand.tensors.empty() || !isNamedData) {
      return;
    }
    const auto [tensor, isNew] = tensorsByName_.try_emplace({operand.name, operand.tier});
    if (isNew) {
      tensor->second =
          add(0, {NodeKind::Tensor, operand.name, network_.nodes[operation].range, operand.tier});
    }
    link(operation, tensor->second, kind);
  }

  Network network_;
  std::map<std::string, NodeId> named_;
  std::vector<std::pair<NodeId, Term>> values_;
  std::vector<NodeId> tensors_;
  std::map<std::pair<std::string, Tier>, NodeId> tensorsByName_;
  std::unordered_map<const Block*, NodeId> calls_;
};

}  // namespace

Network networkOf(const KernelGraph& graph) {
  NetworkBuilder builder({.name = graph.interfaces.empty() ? "" : graph.interfaces.front().name});
  for (const Interface& interface : graph.interfaces) {
    for (const Parameter& parameter : interface.parameters) {
      builder.addNamed(NodeKind::Parameter, parameter.name, parameter.range);
    }
  }
  for (const Tiling& tiling : graph.tilings) {
    for (const Definition& result : tiling.results) {
      builder.addNamed(NodeKind::TilingField, result.name, result.range, result.value);
    }
  }
  for (const Definition& definition : graph.definitions) {
    if (definition.kind == ValueKind::Constant) {
      builder.addNamed(NodeKind::Constant, definition.name, definition.range, definition.asWritten);
    }
  }
  for (const Entry& entry : graph.entries) {
    builder.addEntry(builder.add(0, {NodeKind::Entry, entry.name, entry.range}), entry);
  }
  return builder.finish();
}

Network networkOf(const Entry& entry) {
  NetworkBuilder builder({NodeKind::Entry, entry.name, entry.range});
  builder.addEntry(0, entry);
  return builder.finish();
}

Network networkOf(const SpecGraph& spec) {
  NetworkBuilder builder({});
  for (const Claim& claim : spec.claims) {
    if (claim.negated) {
      continue;
    }
    if (const auto* path = std::get_if<std::vector<Hop>>(&claim.detail)) {
      builder.addPath(*path, claim.subject);
    } else if (const auto* code = std::get_if<Pseudocode>(&claim.detail)) {
      builder.addSteps(builder.add(0, {NodeKind::Entry, code->function, claim.range}), code->steps);
    } else if (const auto* buffer = std::get_if<Buffer>(&claim.detail)) {
      builder.addBuffer(0, *buffer);
    } else if (claim.rule == "registration") {
      builder.addNamed(NodeKind::Parameter, claim.subject, claim.range);
    } else if (claim.rule == "tiling-field" || claim.rule == "tiling-formula") {
      builder.addNamed(NodeKind::TilingField, claim.subject, claim.range, claim.value);
    } else if (claim.rule == "constant-value") {
      builder.addNamed(NodeKind::Constant, claim.subject, claim.range, claim.value);
    }
  }
  return builder.finish();
}

Network networkOf(const std::vector<Hop>& path, const std::string& tensor) {
  NetworkBuilder builder({});
  builder.addPath(path, tensor);
  return builder.finish();
}

}  // namespace ascdrift::graph
