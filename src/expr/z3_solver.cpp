// The one file that knows Z3. Values are unbounded integers: with bit vectors, a ceiling division
// takes longer than any limit.
#include <z3.h>

#include <array>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "expr/node.h"
#include "expr/search.h"

namespace ascdrift::expr {
namespace {

constexpr unsigned kResourceLimit = 150000;
/// A backstop only, for the few procedures of Z3 that do not count their work.
constexpr unsigned kTimeoutMilliseconds = 3000;
/// Words are numbered from here, far from any number that they could be confused with.
constexpr std::int64_t kFirstWordCode = std::int64_t{1} << 60;

class Z3Problem {
 public:
  Z3Problem() : context_(newContext()), solver_(Z3_mk_simple_solver(context_)) {
    Z3_solver_inc_ref(context_, solver_);
    Z3_params params = Z3_mk_params(context_);
    Z3_params_inc_ref(context_, params);
    Z3_params_set_uint(context_, params, named("rlimit"), kResourceLimit);
    Z3_params_set_uint(context_, params, named("timeout"), kTimeoutMilliseconds);
    // The older arithmetic solver keeps to the resource limit on products.
    Z3_params_set_uint(context_, params, named("arith.solver"), 2);
    Z3_solver_set_params(context_, solver_, params);
    Z3_params_dec_ref(context_, params);
  }
  Z3Problem(const Z3Problem&) = delete;
  Z3Problem& operator=(const Z3Problem&) = delete;
  ~Z3Problem() {
    Z3_solver_dec_ref(context_, solver_);
    Z3_del_context(context_);
  }

  Solution solve(const Term& condition) {
    Z3_solver_assert(context_, solver_, truth(condition));
    const Z3_lbool outcome = Z3_solver_check(context_, solver_);
    if (outcome == Z3_L_UNDEF || Z3_get_error_code(context_) != Z3_OK) {
      return {};
    }
    if (outcome == Z3_L_FALSE) {
      return {.answer = Answer::No};
    }
    Solution solution{.answer = Answer::Yes};
    Z3_model model = Z3_solver_get_model(context_, solver_);
    Z3_model_inc_ref(context_, model);
    for (const Term& symbol : symbolsOf(condition)) {
      Z3_ast value = nullptr;
      std::int64_t code = 0;
      if (Z3_model_eval(context_, model, number(symbol), true, &value) &&
          Z3_get_numeral_int64(context_, value, &code)) {
        const bool isWord = code >= kFirstWordCode && code - kFirstWordCode < std::ssize(words_);
        solution.witness[symbol] = isWord ? words_[code - kFirstWordCode] : integer(code);
      }
    }
    Z3_model_dec_ref(context_, model);
    return solution;
  }

 private:
  static Z3_context newContext() {
    Z3_config config = Z3_mk_config();
    Z3_context context = Z3_mk_context(config);
    Z3_del_config(config);
    Z3_set_error_handler(context, nullptr);
    return context;
  }

  Z3_symbol named(const std::string& name) { return Z3_mk_string_symbol(context_, name.c_str()); }
  Z3_sort sort() { return Z3_mk_int_sort(context_); }
  Z3_ast constant(std::int64_t value) { return Z3_mk_int64(context_, value, sort()); }
  Z3_ast fresh() { return Z3_mk_fresh_const(context_, "v", sort()); }

  template <class Maker>
  Z3_ast join(Maker make, Z3_ast left, Z3_ast right) {
    const std::array operands{left, right};
    return make(context_, 2, operands.data());
  }

  Z3_ast truth(const Term& term) {
    const auto parts = term.operands();
    if (term.op() == Op::Not) {
      return Z3_mk_not(context_, truth(parts[0]));
    }
    if (term.op() == Op::And || term.op() == Op::Or) {
      Z3_ast left = truth(parts[0]);
      return join(term.op() == Op::And ? Z3_mk_and : Z3_mk_or, left, truth(parts[1]));
    }
    if (!isTruthValue(term)) {
      return Z3_mk_not(context_, Z3_mk_eq(context_, number(term), constant(0)));
    }
    Z3_ast left = number(parts[0]);
    Z3_ast right = number(parts[1]);
    if (term.op() == Op::Lt) {
      return Z3_mk_lt(context_, left, right);
    }
    if (term.op() == Op::Le) {
      return Z3_mk_le(context_, left, right);
    }
    Z3_ast equal = Z3_mk_eq(context_, left, right);
    return term.op() == Op::Eq ? equal : Z3_mk_not(context_, equal);
  }

  Z3_ast number(const Term& term) {
    if (term.hasUnknown()) {
      return translated(term);
    }
    if (const auto known = numbers_.find(term); known != numbers_.end()) {
      return known->second;
    }
    return numbers_.emplace(term, translated(term)).first->second;
  }

  Z3_ast translated(const Term& term) {
    if (isTruthValue(term)) {
      return Z3_mk_ite(context_, truth(term), constant(1), constant(0));
    }
    const auto parts = term.operands();
    switch (term.op()) {
      case Op::Integer:
        return constant(*term.asInteger());
      case Op::Word:
        words_.push_back(term);
        return constant(kFirstWordCode + words_.size() - 1);
      case Op::Symbol:
        return boundedVariable(lowestValueOf(term.symbolKind()));
      case Op::Ite: {
        Z3_ast condition = truth(parts[0]);
        Z3_ast then = number(parts[1]);
        return Z3_mk_ite(context_, condition, then, number(parts[2]));
      }
      case Op::Call:
        return term.name() == "sizeof" ? boundedVariable(1) : fresh();
      default:
        break;
    }
    if (term.op() < Op::Add || term.op() > Op::Max) {
      return fresh();
    }
    Z3_ast left = number(parts[0]);
    return arithmetic(term.op(), left, number(parts[1]));
  }

  Z3_ast boundedVariable(std::optional<std::int64_t> lowest) {
    Z3_ast variable = fresh();
    if (lowest) {
      Z3_solver_assert(context_, solver_, Z3_mk_ge(context_, variable, constant(*lowest)));
    }
    return variable;
  }

  Z3_ast arithmetic(Op op, Z3_ast left, Z3_ast right) {
    switch (op) {
      case Op::Add:
        return join(Z3_mk_add, left, right);
      case Op::Sub:
        return join(Z3_mk_sub, left, right);
      case Op::Mul:
        return join(Z3_mk_mul, left, right);
      case Op::Min:
        return Z3_mk_ite(context_, Z3_mk_le(context_, left, right), left, right);
      case Op::Max:
        return Z3_mk_ite(context_, Z3_mk_le(context_, left, right), right, left);
      case Op::Mod:
        return join(Z3_mk_sub, left, join(Z3_mk_mul, arithmetic(Op::Div, left, right), right));
      default:
        break;
    }
    // Z3 rounds down where C++ truncates, which for a negative dividend is rounding up.
    Z3_ast roundedUp =
        Z3_mk_unary_minus(context_, Z3_mk_div(context_, Z3_mk_unary_minus(context_, left), right));
    if (op == Op::CeilDiv) {
      return roundedUp;
    }
    Z3_ast roundedDown = Z3_mk_div(context_, left, right);
    return Z3_mk_ite(context_, Z3_mk_ge(context_, left, constant(0)), roundedDown, roundedUp);
  }

  Z3_context context_;
  Z3_solver solver_;
  std::unordered_map<Term, Z3_ast> numbers_;
  std::vector<Term> words_;
};

}  // namespace

Solution solveOverIntegers(const Term& condition) { return Z3Problem().solve(condition); }

}  // namespace ascdrift::expr
