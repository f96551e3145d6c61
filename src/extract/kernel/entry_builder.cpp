#include "extract/kernel/entry_builder.h"

#include <llvm/ADT/Hashing.h>

#include <utility>

namespace ascdrift::extract::kernel {
namespace {

class Hasher {
 public:
  std::size_t result() const { return hash_; }

  template <class... Parts>
  void add(const Parts&... parts) {
    (addOne(parts), ...);
  }

 private:
  template <class Plain>
  void addOne(const Plain& value) {
    hash_ = llvm::hash_combine(hash_, value);
  }
  template <class Element>
  void addOne(const std::vector<Element>& values) {
    addOne(values.size());
    for (const Element& value : values) {
      addOne(value);
    }
  }
  void addOne(const expr::Term& term) { addOne(term.hash()); }
  void addOne(const SourceRange& range) { add(&range.file.str(), range.line, range.column); }
  void addOne(const graph::Operand& operand) {
    add(operand.role, operand.tensors, operand.tier, operand.dtype, operand.value, operand.type);
    for (const auto& [name, value] : operand.members) {
      add(name, value);
    }
  }
  void addOne(const graph::Operation& operation) {
    add(operation.api, operation.certainty, operation.operands, operation.templateArguments,
        operation.queues, operation.results, operation.roundMode);
  }
  void addOne(const graph::Branch& branch) { add(branch.condition, branch.then, branch.otherwise); }
  void addOne(const graph::Carried& carried) { add(carried.first, carried.next); }
  void addOne(const graph::Loop& loop) { add(loop.condition, loop.carried, loop.body); }
  void addOne(const graph::Exit& exit) { addOne(exit.kind); }
  void addOne(const graph::Helper& helper) { add(helper.definition, helper.body.get()); }
  void addOne(const graph::Unread& unread) { addOne(unread.what); }
  void addOne(const graph::Step& step) {
    add(step.range, step.node.index());
    std::visit([this](const auto& node) { addOne(node); }, step.node);
  }
  void addOne(const graph::Buffer& buffer) {
    add(buffer.name, buffer.range, buffer.position, buffer.tier, buffer.depth, buffer.count,
        buffer.bytes, buffer.condition, buffer.parameter);
  }
  void addOne(const graph::Tensor& tensor) { add(tensor.range, tensor.buffers, tensor.dtype); }
  void addOne(const graph::Parameter& argument) { add(argument.name, argument.dtypes); }

  llvm::hash_code hash_ = 0;
};

void dropLast(graph::Block& block, graph::ExitKind kind) {
  const auto* exit = block.empty() ? nullptr : std::get_if<graph::Exit>(&block.back().node);
  if (exit != nullptr && exit->kind == kind) {
    block.pop_back();
  }
}

}  // namespace

std::shared_ptr<const graph::Block> pooled(graph::Block body, BodyPool& bodies) {
  Hasher hasher;
  hasher.add(body);
  std::shared_ptr<const graph::Block>& shared = bodies[hasher.result()];
  if (shared == nullptr) {
    shared = std::make_shared<const graph::Block>(std::move(body));
  }
  return shared;
}

std::size_t contentHash(const graph::Entry& entry) {
  Hasher hasher;
  hasher.add(entry.name, entry.range, entry.declaredType.spelling, entry.arguments,
             entry.tilingStructs, entry.buffers, entry.tensors, entry.body);
  return hasher.result();
}

graph::Entry EntryBuilder::finish() {
  entry_.body = std::move(open_.front().steps);
  dropLast(entry_.body, graph::ExitKind::Return);
  return std::move(entry_);
}

void EntryBuilder::add(SourceRange range, graph::Operation operation) {
  open_.back().steps.push_back({range, std::move(operation)});
  ++open_.back().work;
}

void EntryBuilder::add(SourceRange range, graph::Unread unread) {
  open_.back().steps.push_back({range, std::move(unread)});
  ++open_.back().work;
}

void EntryBuilder::add(SourceRange range, graph::Exit exit) {
  open_.back().steps.push_back({range, exit});
  open_.back().work += exit.kind == graph::ExitKind::Trap ? 1 : 0;
}

EntryBuilder::OpenBlock EntryBuilder::close() {
  OpenBlock block = std::move(open_.back());
  open_.pop_back();
  return block;
}

void EntryBuilder::closeBranch(SourceRange range, graph::Branch branch, bool standsAlone) {
  OpenBlock otherwise = close();
  OpenBlock then = close();
  if (standsAlone || !then.steps.empty() || !otherwise.steps.empty()) {
    branch.then = std::move(then.steps);
    branch.otherwise = std::move(otherwise.steps);
    open_.back().steps.push_back({range, std::move(branch)});
    open_.back().work += then.work + otherwise.work;
  }
}

void EntryBuilder::closeLoop(SourceRange range, graph::Loop loop) {
  OpenBlock body = close();
  dropLast(body.steps, graph::ExitKind::Continue);
  if (!body.steps.empty()) {
    loop.body = std::move(body.steps);
    open_.back().steps.push_back({range, std::move(loop)});
    open_.back().work += body.work;
  }
}

void EntryBuilder::closeHelper(SourceRange range, graph::Helper helper, bool testsMatter) {
  OpenBlock body = close();
  dropLast(body.steps, graph::ExitKind::Return);
  if (body.steps.empty() || (body.work == 0 && !testsMatter)) {
    return;
  }
  helper.body = pooled(std::move(body.steps), bodies_);
  open_.back().steps.push_back({range, std::move(helper)});
  open_.back().work += body.work;
}

std::size_t EntryBuilder::mark() {
  marks_.push_back({open_.back().steps.size(), open_.back().work, entry_.buffers.size(),
                    entry_.tensors.size(), entry_.events.size()});
  return marks_.size() - 1;
}

void EntryBuilder::rewind(std::size_t mark) {
  const Mark& sizes = marks_[mark];
  open_.back().steps.resize(sizes.steps);
  open_.back().work = sizes.work;
  entry_.buffers.resize(sizes.buffers);
  entry_.tensors.resize(sizes.tensors);
  entry_.events.resize(sizes.events);
  marks_.resize(mark);
}

}  // namespace ascdrift::extract::kernel
