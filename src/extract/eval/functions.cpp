// Functions as values: chosen at run time, bound to arguments, or handed to a library.
#include <utility>

#include "ascdrift/support/strings.h"
#include "extract/eval/machine.h"

namespace ascdrift::extract::eval {
namespace {

/// 0 for `_1`, and so on.
std::optional<std::size_t> placeholderIn(const clang::Expr* argument) {
  const std::optional<NameParts> parts =
      argument != nullptr ? namePartsOf(unwrapped(*argument)) : std::nullopt;
  llvm::StringRef name = parts ? spellingOf(parts->name) : "";
  const std::int64_t number = name.consume_front("_") ? parseInteger(name).value_or(0) : 0;
  return number > 0 ? std::optional<std::size_t>(number - 1) : std::nullopt;
}

bool isPlainName(const Closure& closure) {
  return !closure.isLambda && closure.templateArguments.empty() && closure.bound.empty() &&
         closure.choices.first == nullptr && closure.self == nullptr;
}

bool areSameFunction(const Closure& left, const Closure& right) {
  return &left == &right ||
         (isPlainName(left) && isPlainName(right) &&
          left.candidates.front().declaration == right.candidates.front().declaration);
}

}  // namespace

/// One of the two is a function. A call through the result must not hide the other.
Value Machine::chooseFunction(const Term& condition, const Value& first, const Value& second) {
  Value result = first.kind == ValueKind::Function ? first : second;
  const Value& other = first.kind == ValueKind::Function ? second : first;
  result.place = nullptr;
  if (other.kind != ValueKind::Function) {
    return other.term.isFalse() ? result : scalar(expr::unknown(kUnknownFunction));
  }
  if (!areSameFunction(*first.closure, *second.closure)) {
    result.closure = &closures_.emplace_back(Closure{.name = first.closure->name,
                                                     .candidates = first.closure->candidates,
                                                     .variables = Variables(),
                                                     .choices = {first.closure, second.closure},
                                                     .condition = condition});
    result.term = expr::ite(condition, first.term, second.term);
  }
  return result;
}

Value Machine::bindFunction(const Call& call) {
  Closure& closure = closures_.emplace_back(*call.arguments.front().closure);
  decltype(closure.bound) given;
  for (std::size_t index = 1; index < call.arguments.size(); ++index) {
    given.emplace_back(call.arguments[index], placeholderIn(call.argumentSites[index]));
  }
  // Of a function that is bound already, these fill the placeholders.
  for (auto& argument : closure.bound) {
    if (argument.second && *argument.second < given.size()) {
      argument = given[*argument.second];
    }
  }
  if (closure.bound.empty()) {
    closure.bound = std::move(given);
  }
  return {.kind = ValueKind::Function, .closure = &closure};
}

Value Machine::callClosure(const Closure& closure, Values arguments, const clang::Expr* site) {
  Call call{.name = closure.name, .site = site, .templateArguments = closure.templateArguments};
  for (const auto& [value, placeholder] : closure.bound) {
    const bool isGiven = placeholder && *placeholder < arguments.size();
    call.arguments.push_back(isGiven ? arguments[*placeholder] : value);
  }
  if (closure.bound.empty()) {
    call.arguments = std::move(arguments);
  }
  if (const auto [then, otherwise] = closure.choices; then != nullptr) {
    const Nested nested(*this);
    const Term condition = decide(closure.condition);
    if (site == nullptr || nested.tooDeep(site)) {
      listener().unread(site, "a call of one of several functions");
      return {};
    }
    if (condition.asInteger()) {
      return callClosure(condition.isTrue() ? *then : *otherwise, call.arguments, site);
    }
    std::pair<Value, Value> results;
    const auto arm = [&](const Closure* function, Value& result) {
      return [&, function] { result = load(callClosure(*function, call.arguments, site)); };
    };
    branch(condition, nullptr, *site, arm(then, results.first), arm(otherwise, results.second));
    return choose(condition, results.first, results.second);
  }
  const auto* method = clang::dyn_cast_or_null<clang::CXXMethodDecl>(
      closure.candidates.front().declaration->getAsFunction());
  if (!closure.bound.empty() && !closure.isLambda && method != nullptr && !method->isStatic()) {
    const Value& object = call.arguments.front();
    call.receiver = object.kind == ValueKind::Pointer ? read(dereference(object)) : object;
    call.arguments.erase(call.arguments.begin());
  }
  call.argumentSites.resize(call.arguments.size());
  return dispatch(call, closure.candidates, &closure);
}

/// A function with no body calls the lambdas that it is given: one with no parameters surely, as
/// a task; any other perhaps, and on values that are not known.
void Machine::runCallbacks(const Call& call) {
  for (const Value& argument : spread(call.arguments)) {
    if (argument.kind != ValueKind::Function || !argument.closure->isLambda ||
        call.site == nullptr) {
      continue;
    }
    const unsigned count =
        argument.closure->candidates.front().declaration->getAsFunction()->getNumParams();
    const auto runIt = [&] {
      callClosure(*argument.closure, Values(count, scalar(expr::unknown("given by a library"))),
                  call.site);
    };
    if (count == 0) {
      runIt();
    } else {
      branch(truthOf(fresh("called")), nullptr, *call.site, runIt, [] {});
    }
  }
}

}  // namespace ascdrift::extract::eval
