#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ascdrift::expr {

enum class Op : std::uint8_t {
  // Leaves.
  Unknown,  ///< `name()` is the reason. Equal to nothing, so `u - u` does not fold.
  Integer,  ///< Truth values too, as 0 and 1.
  Real,
  Word,  ///< An enumerator without its scope ("CAST_RINT"), a dtype ("float16") or a string.
  Symbol,
  // Arithmetic; Div and Mod truncate as in C++.
  Add,
  Sub,
  Mul,
  Div,
  Mod,
  CeilDiv,
  Min,
  Max,
  Shl,
  Shr,
  BitAnd,
  BitOr,
  BitXor,
  BitNot,
  // Conditions; `a > b` is `b < a`.
  Eq,
  Ne,
  Lt,
  Le,
  And,
  Or,
  Not,
  Ite,   ///< Condition, then, else.
  Call,  ///< The function `name()` of the operands. "sizeof" folds over a dtype's Word.
};

enum class SymbolKind : std::uint8_t {
  Shape,        ///< "x.size", "x.rank", "x.dim0": of a parameter.
  Dtype,        ///< A parameter's name.
  Attribute,    ///< An attribute's name, or an argument of a host function with no OpDef.
  Platform,     ///< "coreNum", "aivNum", "aicNum", "ubSize", "l1Size", "l0aSize", "libWorkspace"...
  Chip,         ///< "chip"
  TilingKey,    ///< "key"
  BuildSwitch,  ///< A macro's name.
  Field,        ///< A tiling field, "tileLength" or "base.tileLength": one symbol on both sides.
  Core,         ///< "blockIdx", "blockNum", "subBlockIdx", "isAic", "isAiv"
  Counter,      ///< A loop's counter, or a variable that a loop changes: "i#3".
  Event,        ///< An event id: its index in `Entry::events`, in decimal.
  Runtime,      ///< Any other run-time value, with a serial where names could clash: "flag#7".
  Name,         ///< A name as a document or a statement spells it, not yet resolved.
};

/// An immutable value or condition, cheap to copy. Terms compare by structure; `solver.h`
/// compares them by meaning.
class Term {
 public:
  /// Unknown, with no reason: nothing was said.
  Term() = default;

  Op op() const;
  std::span<const Term> operands() const;
  /// Of a Word, a Symbol, a Call or an Unknown.
  const std::string& name() const;
  SymbolKind symbolKind() const;
  std::optional<std::int64_t> asInteger() const;
  /// Of an Integer too.
  std::optional<double> asReal() const;

  bool isUnknown() const { return op() == Op::Unknown; }
  bool isWord() const { return op() == Op::Word; }
  bool isSymbol(SymbolKind kind) const { return op() == Op::Symbol && symbolKind() == kind; }
  bool isTrue() const { return asInteger().value_or(0) != 0; }
  bool isFalse() const { return asInteger() == 0; }

  /// These take constant time.
  bool hasUnknown() const;
  bool mentions(SymbolKind kind) const;
  std::size_t treeSize() const;
  std::size_t hash() const;

  bool operator==(const Term& other) const;
  /// The same order in every run.
  std::strong_ordering operator<=>(const Term& other) const;

  struct Node;

 private:
  friend struct TermAccess;
  std::shared_ptr<const Node> node_;
};

Term integer(std::int64_t value);
Term boolean(bool value);
Term real(double value);
Term word(std::string_view text);
Term symbol(SymbolKind kind, std::string_view name);
Term unknown(std::string_view reason);
Term call(std::string_view function, std::vector<Term> operands);

/// Folds constants and identities. A term too large to use becomes a `Call` of "opaque" over its
/// symbols, which keeps what it depends on, and for which `hasUnknown()` holds.
Term apply(Op op, std::vector<Term> operands);
Term binary(Op op, const Term& left, const Term& right);
Term ite(const Term& condition, const Term& then, const Term& otherwise);
Term both(const Term& left, const Term& right);
Term either(const Term& left, const Term& right);
Term negation(const Term& condition);

/// Replaces each symbol for which `replacement` has a term, and folds again.
Term substitute(const Term& term,
                const std::function<std::optional<Term>(const Term& symbol)>& replacement);
/// Each symbol once, sorted.
std::vector<Term> symbolsOf(const Term& term);
/// C-like text for people: `ceil(x.size / coreNum)`.
std::string toString(const Term& term);

}  // namespace ascdrift::expr

template <>
struct std::hash<ascdrift::expr::Term> {
  std::size_t operator()(const ascdrift::expr::Term& term) const { return term.hash(); }
};
