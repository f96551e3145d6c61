#include "extract/kernel/cores.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>

#include "ascdrift/support/strings.h"
#include "extract/eval/value.h"

namespace ascdrift::extract::kernel {
namespace {

using expr::Term;

Term onVectorCore() { return eval::truthOf(expr::symbol(expr::SymbolKind::Core, "isAiv")); }

bool areAlike(const graph::Buffer& left, const graph::Buffer& right) {
  const auto traits = [](const graph::Buffer& buffer) {
    return std::tie(buffer.name, buffer.range, buffer.kind, buffer.tier, buffer.count, buffer.bytes,
                    buffer.allocation, buffer.condition, buffer.phase);
  };
  return left.kind == graph::BufferKind::Global ? right.kind == left.kind && right.name == left.name
                                                : traits(left) == traits(right);
}

/// Moves the cube half's buffers, tensors and events into the whole, and renumbers its steps.
class CubeHalf {
 public:
  CubeHalf(graph::Entry& cube, graph::Entry& whole, BodyPool& bodies)
      : bodies_(bodies),
        firstTensor_(static_cast<graph::TensorId>(whole.tensors.size())),
        firstEvent_(std::ssize(whole.events)) {
    moveBuffers(cube.buffers, whole.buffers);
    for (graph::Tensor& tensor : cube.tensors) {
      renumberBuffers(tensor.buffers);
      whole.tensors.push_back(std::move(tensor));
    }
    whole.events.insert(whole.events.end(), cube.events.begin(), cube.events.end());
  }

  void renumber(graph::Block& block) {
    for (graph::Step& step : block) {
      std::visit([this](auto& node) { this->renumber(node); }, step.node);
    }
  }

 private:
  void moveBuffers(std::vector<graph::Buffer>& own, std::vector<graph::Buffer>& all) {
    std::vector<bool> isShared(all.size());
    const auto restrict = [](graph::Buffer& buffer, const Term& core) {
      if (buffer.kind != graph::BufferKind::Global) {
        buffer.condition = expr::both(core, buffer.condition);
      }
    };
    for (graph::Buffer& buffer : own) {
      std::size_t id = 0;
      while (id < isShared.size() && (isShared[id] || !areAlike(all[id], buffer))) {
        ++id;
      }
      if (id < isShared.size()) {
        isShared[id] = true;
      } else {
        id = all.size();
        restrict(all.emplace_back(std::move(buffer)), expr::negation(onVectorCore()));
      }
      bufferIds_.push_back(static_cast<graph::BufferId>(id));
    }
    for (std::size_t id = 0; id < isShared.size(); ++id) {
      if (!isShared[id]) {
        restrict(all[id], onVectorCore());
      }
    }
  }

  void renumberBuffers(std::vector<graph::BufferId>& ids) const {
    for (graph::BufferId& id : ids) {
      id = bufferIds_[id];
    }
  }

  void renumberTensors(std::vector<graph::TensorId>& ids) const {
    for (graph::TensorId& id : ids) {
      id += firstTensor_;
    }
  }

  void renumberEvents(Term& term) const {
    if (firstEvent_ == 0 || !term.mentions(expr::SymbolKind::Event)) {
      return;
    }
    term = expr::substitute(term, [&](const Term& symbol) -> std::optional<Term> {
      if (!symbol.isSymbol(expr::SymbolKind::Event)) {
        return std::nullopt;
      }
      return expr::symbol(expr::SymbolKind::Event,
                          std::to_string(firstEvent_ + parseInteger(symbol.name()).value_or(0)));
    });
  }

  void renumber(graph::Operation& operation) const {
    for (graph::Operand& operand : operation.operands) {
      renumberTensors(operand.tensors);
      renumberEvents(operand.value);
    }
    renumberBuffers(operation.queues);
    renumberTensors(operation.results);
  }

  void renumber(graph::Branch& branch) {
    renumberEvents(branch.condition);
    renumber(branch.then);
    renumber(branch.otherwise);
  }

  void renumber(graph::Loop& loop) {
    for (graph::Carried& variable : loop.carried) {
      renumberEvents(variable.first);
      renumberEvents(variable.next);
    }
    renumber(loop.body);
  }

  void renumber(graph::Helper& helper) {
    std::shared_ptr<const graph::Block>& done = renumbered_[helper.body.get()];
    if (done == nullptr) {
      graph::Block body = *helper.body;
      renumber(body);
      done = pooled(std::move(body), bodies_);
    }
    helper.body = done;
  }

  static void renumber(graph::Exit& /*exit*/) {}
  static void renumber(graph::Unread& /*unread*/) {}

  BodyPool& bodies_;
  graph::TensorId firstTensor_;
  std::int64_t firstEvent_;
  std::vector<graph::BufferId> bufferIds_;
  std::map<const graph::Block*, std::shared_ptr<const graph::Block>> renumbered_;
};

/// The halves of one entry, in configurations that differ in their key alone.
struct KeyedHalves {
  using Key = std::optional<std::uint64_t>;

  const graph::Entry* halfFor(std::size_t core, const Key& key) const {
    auto found = byKey[core].find(key);
    found = found != byKey[core].end() ? found : byKey[core].find(std::nullopt);
    return found != byKey[core].end() ? found->second : nullptr;
  }

  /// There is work for "any other key" only if no half turns all other keys away.
  std::set<Key> keys() const {
    std::set<Key> all;
    for (const auto& halves : byKey) {
      for (const auto& [key, half] : halves) {
        all.insert(key);
      }
    }
    if (std::ranges::any_of(byKey, [](const auto& halves) {
          return !halves.empty() && !halves.contains(std::nullopt);
        })) {
      all.erase(std::nullopt);
    }
    return all;
  }

  graph::Configuration configuration;
  std::array<std::map<Key, const graph::Entry*>, 2> byKey;  ///< The vector core's first.
};

}  // namespace

bool runsOn(const graph::KernelType& type, bool vectorCore) {
  if (type.kind == graph::CoreKind::Mix) {
    return (vectorCore ? type.vectorCores : type.cubeCores) > 0;
  }
  return type.kind != (vectorCore ? graph::CoreKind::Cube : graph::CoreKind::Vector);
}

graph::Entry joinCores(graph::Entry vector, graph::Entry cube, BodyPool& bodies) {
  vector.configurations.clear();
  cube.configurations.clear();
  if (vector.declaredType.kind == graph::CoreKind::Undeclared) {
    vector.declaredType = cube.declaredType;
  }
  cube.declaredType = vector.declaredType;
  if (!runsOn(cube.declaredType, true)) {
    return cube;
  }
  if (!runsOn(vector.declaredType, false) || contentHash(vector) == contentHash(cube)) {
    return vector;
  }
  CubeHalf(cube, vector, bodies).renumber(cube.body);
  for (std::string& name : cube.tilingStructs) {
    if (!contains(vector.tilingStructs, name)) {
      vector.tilingStructs.push_back(std::move(name));
    }
  }
  graph::Branch halves{.condition = onVectorCore(),
                       .then = std::exchange(vector.body, {}),
                       .otherwise = std::move(cube.body)};
  vector.body.push_back({vector.range, std::move(halves)});
  vector.complete &= cube.complete;
  return vector;
}

std::vector<graph::Entry> joinCores(const std::vector<graph::Entry>& vector,
                                    const std::vector<graph::Entry>& cube, BodyPool& bodies) {
  std::map<std::tuple<SourceRange, std::vector<std::string>, std::map<std::string, std::string>,
                      std::map<std::string, Term>>,
           std::size_t>
      groupIndex;
  std::vector<KeyedHalves> groups;
  for (const std::size_t core : {0, 1}) {
    for (const graph::Entry& half : core == 0 ? vector : cube) {
      for (const graph::Configuration& one : half.configurations) {
        const auto [slot, isNew] = groupIndex.try_emplace(
            {half.range, one.chips, one.dtypes, one.templateArguments}, groups.size());
        if (isNew) {
          groups.push_back({.configuration = one});
        }
        groups[slot->second].byKey[core][one.tilingKey] = &half;
      }
    }
  }
  std::vector<graph::Entry> joined;
  std::map<std::array<const graph::Entry*, 2>, std::size_t> joinedIndex;
  for (KeyedHalves& group : groups) {
    for (const KeyedHalves::Key& key : group.keys()) {
      const std::array halves{group.halfFor(0, key), group.halfFor(1, key)};
      const auto [slot, isNew] = joinedIndex.try_emplace(halves, joined.size());
      if (isNew) {
        const graph::Entry& known = *halves[halves[0] != nullptr ? 0 : 1];
        const graph::Entry idle{
            .name = known.name, .range = known.range, .arguments = known.arguments};
        joined.push_back(joinCores(halves[0] != nullptr ? *halves[0] : idle,
                                   halves[1] != nullptr ? *halves[1] : idle, bodies));
      }
      group.configuration.tilingKey = key;
      joined[slot->second].configurations.push_back(group.configuration);
    }
  }
  return joined;
}

}  // namespace ascdrift::extract::kernel
