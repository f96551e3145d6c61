#pragma once

#include <memory>
#include <string>
#include <utility>

#include "ascdrift/graph/steps.h"

/// Short ways to write steps.
namespace ascdrift::graph::test {

inline Term field(std::string_view name) { return expr::symbol(expr::SymbolKind::Field, name); }
inline Term counter(std::string_view name) { return expr::symbol(expr::SymbolKind::Counter, name); }

inline Step op(std::string api, std::uint32_t line = 1) {
  return {atLine("op_kernel/demo.cpp", line), Operation{.api = std::move(api)}};
}

inline Step flag(std::string api, const Term& id) {
  return {
      {},
      Operation{
          .api = std::move(api), .effect = catalog::Effect::SetFlag, .operands = {{.value = id}}}};
}

inline Step move(std::string api, TensorId to, TensorId from) {
  using catalog::ArgumentRole;
  return {{},
          Operation{.api = std::move(api),
                    .effect = catalog::Effect::Copy,
                    .operands = {{.role = ArgumentRole::Write, .tensors = {to}},
                                 {.role = ArgumentRole::Read, .tensors = {from}}}}};
}

inline Step when(const Term& condition, Block then, Block otherwise = {}) {
  return {
      {},
      Branch{.condition = condition, .then = std::move(then), .otherwise = std::move(otherwise)}};
}

/// `for (index = 0; index < trips; ++index)`
inline Step repeat(const Term& index, const Term& trips, Block body) {
  const Term next = expr::binary(expr::Op::Add, index, expr::integer(1));
  return {{},
          Loop{.counter = index,
               .trips = trips,
               .condition = expr::binary(expr::Op::Lt, index, trips),
               .body = std::move(body),
               .carried = {{index, expr::integer(0), next}}}};
}

inline Step leave(ExitKind kind) { return {{}, Exit{kind}}; }

inline Step call(std::string name, std::shared_ptr<const Block> body) {
  return {{}, Helper{.name = std::move(name), .body = std::move(body)}};
}

inline Step call(std::string name, Block body) {
  return call(std::move(name), std::make_shared<const Block>(std::move(body)));
}

/// Each level calls the next twice: 2 to the power of `levels` calls of one operation.
inline Block doubling(int levels) {
  auto body = std::make_shared<const Block>(Block{op("Add")});
  for (int level = 0; level < levels; ++level) {
    body = std::make_shared<const Block>(Block{call("twice", body), call("twice", body)});
  }
  return *body;
}

}  // namespace ascdrift::graph::test
