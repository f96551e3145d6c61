#include "ascdrift/expr/term.h"

#include <algorithm>
#include <array>
#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <memory>
#include <new>
#include <utility>

#include "ascdrift/catalog/dtypes.h"
#include "expr/node.h"

namespace ascdrift::expr {
namespace {

/// Bounds the time and the stack that any walk over a term can take.
constexpr std::size_t kLargestTree = 1200;
constexpr std::size_t kMostOpaqueSymbols = 200;

std::uint64_t mixHash(std::uint64_t seed, std::uint64_t value) {
  const std::uint64_t mixed = (seed ^ value) * 0x9e3779b97f4a7c15ULL;
  return mixed ^ (mixed >> 29);
}

unsigned tagOf(Op op, SymbolKind kind) {
  return static_cast<unsigned>(op) * 256U + static_cast<unsigned>(kind);
}

std::uint16_t bitOf(SymbolKind kind) { return 1U << static_cast<unsigned>(kind); }

void gatherSymbols(const Term& term, std::uint64_t visit, std::vector<const Term*>& symbols) {
  const Term::Node& node = TermAccess::node(term);
  if (node.mentioned == 0 || std::exchange(node.visit, visit) == visit) {
    return;
  }
  if (node.op == Op::Symbol) {
    symbols.push_back(&term);
  }
  for (const Term& operand : node.operands) {
    gatherSymbols(operand, visit, symbols);
  }
}

/// The order of `operator<=>`, without its cases for other terms.
bool isEarlierSymbol(const Term* left, const Term* right) {
  const Term::Node& first = TermAccess::node(*left);
  const Term::Node& second = TermAccess::node(*right);
  return first.kind != second.kind ? first.kind < second.kind : *first.name < *second.name;
}

class Substitution {
 public:
  explicit Substitution(const std::function<std::optional<Term>(const Term&)>& replacement)
      : replacement_(replacement) {}

  Term of(const Term& term) {
    const Term::Node& node = TermAccess::node(term);
    if (node.mentioned == 0) {
      return term;
    }
    if (node.op == Op::Symbol) {
      return replacement_(term).value_or(term);
    }
    // Remembering a small term costs more than redoing it.
    if (node.treeSize < 16) {
      return rebuilt(term);
    }
    if (const auto known = done_.find(&node); known != done_.end()) {
      return known->second;
    }
    Term result = rebuilt(term);
    done_.emplace(&node, result);
    return result;
  }

 private:
  Term rebuilt(const Term& term) {
    std::vector<Term> operands;
    operands.reserve(term.operands().size());
    bool changed = false;
    for (const Term& operand : term.operands()) {
      operands.push_back(of(operand));
      changed = changed || &TermAccess::node(operands.back()) != &TermAccess::node(operand);
      if (term.op() == Op::Ite && operands.size() == 1 && operands[0].asInteger()) {
        return of(term.operands()[operands[0].isTrue() ? 1 : 2]);
      }
    }
    if (!changed) {
      return term;
    }
    return term.op() == Op::Call ? call(term.name(), std::move(operands))
                                 : expr::apply(term.op(), std::move(operands));
  }

  const std::function<std::optional<Term>(const Term&)>& replacement_;
  boost::unordered_flat_map<const Term::Node*, Term> done_;
};

/// Distributes `sizeof` over a choice of dtypes.
std::optional<Term> sizeOfDtype(const Term& type) {
  if (type.op() == Op::Ite) {
    const auto then = sizeOfDtype(type.operands()[1]);
    const auto otherwise = then ? sizeOfDtype(type.operands()[2]) : std::nullopt;
    if (!otherwise) {
      return std::nullopt;
    }
    return ite(type.operands()[0], *then, *otherwise);
  }
  const catalog::Dtype* dtype = type.isWord() ? catalog::findDtype(type.name()) : nullptr;
  if (dtype == nullptr || dtype->bits <= 0) {
    return std::nullopt;
  }
  return integer((dtype->bits + 7) / 8);
}

/// Words, symbols and reasons are few and are asked for again and again, so each is made once.
const Term& namedLeaf(Op op, SymbolKind kind, std::string_view name) {
  struct Leaf {
    std::string name;
    Term term;
  };
  using Key = std::pair<unsigned, std::string_view>;
  struct KeyHash {
    std::size_t operator()(const Key& key) const {
      return mixHash(std::hash<std::string_view>()(key.second), key.first);
    }
  };
  // Never destroyed, as other static terms may outlive them.
  static auto* const leaves = new std::deque<Leaf>;
  static auto* const known = new boost::unordered_flat_map<Key, const Term*, KeyHash>;
  const unsigned tag = tagOf(op, kind);
  if (const auto found = known->find({tag, name}); found != known->end()) {
    return *found->second;
  }
  Leaf& leaf = leaves->emplace_back(Leaf{std::string(name)});
  leaf.term = TermAccess::seal({.op = op, .kind = kind, .name = &leaf.name});
  known->emplace(Key(tag, leaf.name), &leaf.term);
  return leaf.term;
}

}  // namespace

Term TermAccess::seal(const Term::Node& head, std::span<const Term> operands) {
  auto* memory = static_cast<std::byte*>(::operator new(sizeof(head) + operands.size_bytes()));
  Term term;
  term.node_ = new (memory) Term::Node(head);
  Term::Node& node = *term.node_;
  node.operands = {reinterpret_cast<Term*>(memory + sizeof(head)), operands.size()};
  std::ranges::uninitialized_copy(operands, node.operands);

  node.hash = mixHash(mixHash(tagOf(node.op, node.kind), 1), node.bits);
  for (const char character : term.name()) {
    node.hash = mixHash(node.hash, static_cast<unsigned char>(character));
  }
  node.hasUnknown = node.op == Op::Unknown || (node.op == Op::Call && term.name() == kOpaque);
  if (node.op == Op::Symbol) {
    node.mentioned = bitOf(node.kind);
  }
  for (const Term& operand : operands) {
    const Term::Node& part = TermAccess::node(operand);
    node.hash = mixHash(node.hash, part.hash);
    node.hasUnknown = node.hasUnknown || part.hasUnknown;
    node.mentioned |= part.mentioned;
    node.treeSize += part.treeSize;
  }
  if (node.op == Op::Integer || node.op == Op::Real || node.op == Op::Word) {
    node.choices = 1;
  }
  if (node.op == Op::Ite && choicesOf(operands[1]) > 0 && choicesOf(operands[2]) > 0) {
    node.choices = choicesOf(operands[1]) + choicesOf(operands[2]);
  }
  return term;
}

void Term::release(Node* node) noexcept {
  std::ranges::destroy(node->operands);
  ::operator delete(node);
}

Term unfolded(Op op, std::span<const Term> operands, std::string_view function) {
  Term term = TermAccess::seal(
      {.op = op, .name = function.empty() ? nullptr : &word(function).name()}, operands);
  if (term.treeSize() <= kLargestTree) {
    return term;
  }
  std::vector<Term> symbols = symbolsOf(term);
  if (symbols.size() > kMostOpaqueSymbols) {
    symbols.resize(kMostOpaqueSymbols);
  }
  return unfolded(Op::Call, symbols, kOpaque);
}

std::optional<double> Term::asReal() const {
  if (op() == Op::Integer) {
    return static_cast<double>(node_->bits);
  }
  if (op() == Op::Real) {
    return std::bit_cast<double>(node_->bits);
  }
  return std::nullopt;
}

std::strong_ordering Term::operator<=>(const Term& other) const {
  if (node_ == other.node_) {
    return std::strong_ordering::equal;
  }
  const Node& left = TermAccess::node(*this);
  const Node& right = TermAccess::node(other);
  if (left.op != right.op) {
    return left.op <=> right.op;
  }
  if (left.kind != right.kind) {
    return left.kind <=> right.kind;
  }
  if (left.bits != right.bits) {
    return left.bits <=> right.bits;
  }
  if (const int order = left.name == right.name ? 0 : name().compare(other.name()); order != 0) {
    return order <=> 0;
  }
  return std::lexicographical_compare_three_way(left.operands.begin(), left.operands.end(),
                                                right.operands.begin(), right.operands.end());
}

Term integer(std::int64_t value) {
  static const auto small = [] {
    std::array<Term, 257> terms;
    for (std::int64_t index = 0; index < std::ssize(terms); ++index) {
      terms[index] = TermAccess::seal({.op = Op::Integer, .bits = index});
    }
    return terms;
  }();
  if (value >= 0 && value < std::ssize(small)) {
    return small[value];
  }
  return TermAccess::seal({.op = Op::Integer, .bits = value});
}

Term boolean(bool value) { return integer(value ? 1 : 0); }

Term real(double value) {
  return TermAccess::seal({.op = Op::Real, .bits = std::bit_cast<std::int64_t>(value)});
}

Term word(std::string_view text) { return namedLeaf(Op::Word, SymbolKind::Runtime, text); }

Term symbol(SymbolKind kind, std::string_view name) { return namedLeaf(Op::Symbol, kind, name); }

Term unknown(std::string_view reason) {
  if (reason.empty()) {
    return {};
  }
  return namedLeaf(Op::Unknown, SymbolKind::Runtime, reason);
}

Term call(std::string_view function, std::vector<Term> operands) {
  if (function == "sizeof" && operands.size() == 1) {
    if (auto size = sizeOfDtype(operands[0])) {
      return *size;
    }
  }
  return unfolded(Op::Call, operands, function);
}

Term substitute(const Term& term,
                const std::function<std::optional<Term>(const Term& symbol)>& replacement) {
  return Substitution(replacement).of(term);
}

std::vector<Term> symbolsOf(const Term& term) {
  static std::uint64_t visits = 0;
  std::vector<const Term*> found;
  gatherSymbols(term, ++visits, found);
  // Large terms hold long runs that are sorted already, which a merge sort is quick on.
  std::stable_sort(found.begin(), found.end(), isEarlierSymbol);
  std::vector<Term> symbols;
  symbols.reserve(found.size());
  for (const Term* symbol : found) {
    symbols.push_back(*symbol);
  }
  return symbols;
}

}  // namespace ascdrift::expr
