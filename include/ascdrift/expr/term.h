#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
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
/// compares them by meaning. They share their parts with no lock, so only one thread may use them.
class Term {
 public:
  /// One allocation, in which the operands follow.
  struct Node {
    mutable std::uint32_t references = 1;
    Op op = Op::Unknown;
    SymbolKind kind = SymbolKind::Runtime;
    std::uint16_t mentioned = 0;  ///< A bit for each `SymbolKind`.
    bool hasUnknown = false;
    /// How many constants this is a choice among: 1 for a constant, 0 if it is no such choice.
    std::uint32_t choices = 0;
    std::span<Term> operands;
    std::size_t treeSize = 1;
    std::uint64_t hash = 0;
    std::int64_t bits = 0;              ///< An Integer's value, or a Real's representation.
    mutable std::uint64_t visit = 0;    ///< The latest search for symbols that came by.
    const std::string* name = nullptr;  ///< Kept for as long as the program runs.
  };

  /// Unknown, with no reason: nothing was said.
  Term() = default;
  Term(const Term& other) noexcept : node_(other.node_) {
    if (node_ != nullptr) {
      ++node_->references;
    }
  }
  Term(Term&& other) noexcept : node_(std::exchange(other.node_, nullptr)) {}
  Term& operator=(Term other) noexcept {
    std::swap(node_, other.node_);
    return *this;
  }
  ~Term() {
    if (node_ != nullptr && --node_->references == 0) {
      release(node_);
    }
  }

  Op op() const { return node_ != nullptr ? node_->op : Op::Unknown; }
  std::span<const Term> operands() const {
    return node_ != nullptr ? node_->operands : std::span<Term>();
  }
  /// Of a Word, a Symbol, a Call or an Unknown.
  const std::string& name() const {
    return node_ != nullptr && node_->name != nullptr ? *node_->name : kNoName;
  }
  SymbolKind symbolKind() const { return node_ != nullptr ? node_->kind : SymbolKind::Runtime; }
  std::optional<std::int64_t> asInteger() const {
    return op() == Op::Integer ? std::optional(node_->bits) : std::nullopt;
  }
  /// Of an Integer too.
  std::optional<double> asReal() const;

  bool isUnknown() const { return op() == Op::Unknown; }
  bool isWord() const { return op() == Op::Word; }
  bool isSymbol(SymbolKind kind) const { return op() == Op::Symbol && symbolKind() == kind; }
  bool isTrue() const { return asInteger().value_or(0) != 0; }
  bool isFalse() const { return asInteger() == 0; }

  /// These take constant time.
  bool hasUnknown() const { return node_ == nullptr || node_->hasUnknown; }
  bool mentions(SymbolKind kind) const {
    return node_ != nullptr && (node_->mentioned >> static_cast<unsigned>(kind) & 1U) != 0;
  }
  std::size_t treeSize() const { return node_ != nullptr ? node_->treeSize : 1; }
  std::size_t hash() const { return node_ != nullptr ? node_->hash : 0; }

  bool operator==(const Term& other) const {
    return node_ == other.node_ || (hash() == other.hash() && std::is_eq(*this <=> other));
  }
  /// The same order in every run.
  std::strong_ordering operator<=>(const Term& other) const;

 private:
  friend struct TermAccess;
  static void release(Node* node) noexcept;

  static inline const std::string kNoName;
  Node* node_ = nullptr;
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
