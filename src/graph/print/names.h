#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "ascdrift/graph/kernel_graph.h"

/// How enumerators are spelled in listings and in JSON.
namespace ascdrift::graph::print {

template <class Enum, class... Names>
std::string_view pick(Enum value, Names... names) {
  const std::array<std::string_view, sizeof...(Names)> all{names...};
  const auto index = static_cast<std::size_t>(value);
  return index < all.size() ? all[index] : "unknown";
}

inline std::string_view spell(Direction value) {
  return pick(value, "unknown", "input", "output", "attribute");
}
inline std::string_view spell(Presence value) {
  return pick(value, "unknown", "required", "optional", "dynamic");
}
inline std::string_view spell(CoreKind value) {
  return pick(value, "undeclared", "vector", "cube", "mix");
}
inline std::string_view spell(BufferKind value) {
  return pick(value, "unknown", "queue", "scratch", "static", "global", "register", "implied");
}
inline std::string_view spell(Side value) { return pick(value, "host", "kernel", "both"); }
inline std::string_view spell(ValueKind value) {
  return pick(value, "constant", "macro", "template-argument", "alias", "variable", "field",
              "tiling-key", "block-dim", "workspace");
}
inline std::string_view spell(Certainty value) {
  return pick(value, "instantiated", "pattern", "implied");
}
inline std::string_view spell(ExitKind value) {
  return pick(value, "return", "break", "continue", "trap");
}
inline std::string_view spell(InterfaceSource value) {
  return pick(value, "op-def", "proto", "binary-config");
}
inline std::string_view spell(SwitchedKind value) {
  return pick(value, "effect", "state", "only-check");
}
inline std::string_view spell(GapArea value) {
  return pick(value, "kernel", "tiling", "interface", "everything");
}
inline std::string_view spell(AnalysisStatus value) {
  return pick(value, "complete", "partial", "failed");
}
inline std::string_view spell(catalog::ArgumentRole value) {
  return pick(value, "other", "read", "write", "read-write", "scratch", "count", "round-mode");
}

/// A term of which nothing was said, not even why it is unknown.
inline bool isBlank(const Term& term) { return term.isUnknown() && term.name().empty(); }

}  // namespace ascdrift::graph::print
