#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "ascdrift/expr/term.h"

namespace clang {
class CXXRecordDecl;
class NamedDecl;
}  // namespace clang

/// What the interpreter computes with. Types and objects belong to the interpreter that made them.
namespace ascdrift::extract::eval {

using expr::Term;

struct Closure;
struct Object;
struct Scope;
struct Type;

enum class ValueKind : std::uint8_t {
  Scalar,     ///< `term`; also a library's own value, such as a tensor, and anything not known.
  Aggregate,  ///< The record or array `object`.
  Pointer,    ///< To `object`; or, with no object, `term` elements into the memory `handles`.
  Type,       ///< A template argument that is `type`.
  Function,   ///< `closure`
  Pack,       ///< The members of `object`, in order.
};

/// Numbers that the hooks give to things of their own. Where paths join, so do the sets.
using Handles = llvm::SmallVector<std::uint32_t, 2>;

struct Value {
  ValueKind kind = ValueKind::Scalar;
  const Type* type = nullptr;  ///< Null if not known.
  Term term;
  Object* object = nullptr;
  const Closure* closure = nullptr;
  Handles handles;
  Object* place = nullptr;  ///< The variable or member that it was read from, if any.
};

enum class TypeKind : std::uint8_t {
  Void,
  Bool,
  Integer,
  Real,
  Enum,
  Record,
  Pointer,
  Array,
  Template,  ///< A class or alias template, not yet given arguments.
};

/// A type with every template parameter replaced. Equal types have one address. References and
/// `const` are dropped.
struct Type {
  TypeKind kind = TypeKind::Void;
  /// A dtype's catalogue name ("float16", "uint32"), else the unqualified name ("LocalTensor").
  std::string name;
  int bits = 0;  ///< Of a dtype, an enum or a pointer.
  bool isSigned = false;
  bool isOpaque = false;          ///< See `Hooks::isOpaque`.
  const Type* element = nullptr;  ///< Of a pointer or an array; null if not known.
  std::int64_t length = -1;       ///< Of an array, if known.
  std::string space;              ///< Of a pointer: "gm" or "ubuf", where the hooks say so.
  /// The class template, else the class or enum.
  const clang::NamedDecl* declaration = nullptr;
  /// The definition whose members it has: a pattern, never an instantiation. May be null.
  const clang::CXXRecordDecl* record = nullptr;
  std::vector<Value> arguments;  ///< Template arguments with their defaults; packs are spread.
  const Scope* scope = nullptr;  ///< What the template parameters of `record` stand for.
  Term term;                     ///< Of a class with template arguments; see `termOf`.
};

/// A variable, a member, an element or a temporary. Members are made when first named.
struct Object {
  std::string name;  ///< An element's is its index.
  const Type* type = nullptr;
  const clang::NamedDecl* declaration = nullptr;
  Object* parent = nullptr;
  /// Change it through `Interpreter::write`. A record or array whose term is a symbol has symbols
  /// of that kind for members that were never written: "base" gives "base.tileLength", and the
  /// empty name gives "tileLength". An element of the array "dims" is `at(dims, index)`.
  Value value;
  std::vector<Object*> members;
  /// Not empty if it stands for one of several objects: the first whose condition holds.
  std::vector<std::pair<Term, Object*>> choices;
  Object* original = nullptr;  ///< Set if it is the bits of that number, seen as another type.
  bool isMemory = false;       ///< It is what the raw pointer `value` points at.
  std::uint64_t born = 0;
  std::uint64_t lastRead = 0;
};

inline Value scalar(Term term, const Type* type = nullptr) {
  return {.type = type, .term = std::move(term)};
}

inline Value typeValue(const Type* type) { return {.kind = ValueKind::Type, .type = type}; }

inline Value pointerTo(Object* object) {
  return {.kind = ValueKind::Pointer, .term = expr::integer(0), .object = object};
}

/// The reason of a value that is a function on one path, and not known on another.
inline constexpr llvm::StringLiteral kUnknownFunction = "one of two functions";

/// The term as a condition: `term != 0`, unless it is one already.
Term truthOf(const Term& term);
/// The name of a type, or of what it points at; empty if not known.
llvm::StringRef nameOf(const Type* type);
/// A dtype's Word, or a Call over the template arguments: GemmShape(128, 256, 64).
Term termOf(const Type* type);
/// The same for a type value; else the value's own term.
Term termOf(const Value& value);
/// "queues[1]", "base.tileLength": the names below the variable, or the variable's own.
std::string pathOf(const Object& object);

}  // namespace ascdrift::extract::eval
