#include <algorithm>
#include <map>
#include <set>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/names.h"
#include "diff/scopes.h"
#include "diff/tiling/keys.h"
#include "diff/values/conditions.h"
#include "diff/values/mentions.h"

namespace ascdrift::diff::tiling_key {
namespace {

using expr::Op;
using expr::Term;
using result::FindingKind;
using tiling::HostKey;
using tiling::KernelBuild;

const Text kKeysUnknown{"which keys the host sets could not be worked out",
                        "无法确定 host 会设置哪些 key"};

/// A template key of one argument goes by that argument's value too.
bool isNumbered(const HostKey& key, std::uint64_t number) {
  return key.number == number ||
         (key.arguments.size() == 1 && key.arguments[0] == expr::integer(number));
}

/// Whether the host can choose the key when some tensor has that dtype.
bool isChosenFor(const HostKey& key, const std::string& dtype) {
  bool asksDtype = false;
  for (const Term& symbol : expr::symbolsOf(key.condition)) {
    if (!symbol.isSymbol(expr::SymbolKind::Dtype)) {
      continue;
    }
    asksDtype = true;
    if (expr::mayHold(expr::evaluate(key.condition, {{symbol, expr::word(dtype)}}))) {
      return true;
    }
  }
  return !asksDtype;
}

class KeyCheck {
 public:
  explicit KeyCheck(Context& context) : context_(context), keys_(context.shared<tiling::Keys>()) {}

  void run() {
    std::map<std::uint32_t, const graph::Claim*> closedGroups;
    const bool countsOff = countsKeysOff();
    for (const graph::Claim* claim : context_.claims("tiling-key")) {
      const auto number = numberOf(*claim);
      if (const graph::KeyParameter* parameter = parameterNamed(claim->subject)) {
        checkParameter(*claim, *parameter);
      } else if (number && countsOff && hasFewerKeysThanRows(*claim)) {
        context_.report({.message = "fewer-keys",
                         .kind = FindingKind::Missing,
                         .claim = claim,
                         .anchor = "fewer keys",
                         .expected = claim->scope.dtypes.front(),
                         .code = anyKeyPlace(),
                         .cause = "unset-keys"});
      } else if (number && countsOff) {
        context_.cannotVerify(*claim, {"the design numbers the template keys in its own way",
                                       "设计文档对模板 key 使用了自己的编号"});
      } else if (number) {
        documented_.insert(*number);
        if (claim->closed) {
          closedGroups.emplace(claim->group, claim);
        }
        keys_.inField().empty() ? checkKey(*claim, *number) : checkKeyInField(*claim, *number);
      } else {
        context_.cannotVerify(*claim,
                              {"the code has no key of that name", "代码中没有该名称的 key"});
      }
    }
    for (const auto& [group, claim] : closedGroups) {
      if (!listsOneParameter()) {
        reportUnlisted(*claim);
      }
    }
  }

 private:
  std::optional<std::uint64_t> numberOf(const graph::Claim& claim) const {
    if (const auto number = parseInteger(claim.subject)) {
      return *number;
    }
    const auto constant = context_.shared<values::Definitions>().constantNamed(claim.subject);
    if (constant && constant->asInteger()) {
      return *constant->asInteger();
    }
    return std::nullopt;
  }

  /// The toolkit packs a key of several parameters, and a design may just number the combinations.
  bool countsKeysOff() const {
    std::set<std::uint64_t> numbers;
    for (const graph::Claim* claim : context_.claims("tiling-key")) {
      if (const auto number = parseInteger(claim->subject)) {
        numbers.insert(*number);
      }
    }
    const auto isBuilt = [&](std::uint64_t number) {
      return std::ranges::any_of(keys_.builds(), [&](const KernelBuild& build) {
        return build.configuration->tilingKey == number;
      });
    };
    return context_.code().keyParameters.size() > 1 && numbers.size() > 1 &&
           *numbers.rbegin() <= numbers.size() && !std::ranges::all_of(numbers, isBuilt);
  }

  /// A design may call one parameter of a template key "the key", and list all its values.
  bool listsOneParameter() const {
    const auto isListed = [&](const graph::KeyParameter& parameter) {
      return parameter.values.size() == documented_.size() &&
             std::ranges::all_of(documented_, [&](std::uint64_t number) {
               return contains(parameter.values, expr::integer(number));
             });
    };
    const auto& parameters = context_.code().keyParameters;
    return parameters.size() > 1 && documented_.size() > 1 &&
           std::ranges::any_of(parameters, isListed);
  }

  /// However they are numbered, several rows for one dtype are several keys of the host.
  bool hasFewerKeysThanRows(const graph::Claim& claim) const {
    if (claim.scope.dtypes.size() != 1 || !claim.closed || !keys_.hostIsKnown()) {
      return false;
    }
    std::set<std::string> rows;
    for (const graph::Claim* other : context_.claims("tiling-key")) {
      if (other->group == claim.group && other->scope.dtypes == claim.scope.dtypes) {
        rows.insert(other->subject);
      }
    }
    std::set<std::string> chosen;
    for (const HostKey& key : keys_.ofHost()) {
      if (isChosenFor(key, claim.scope.dtypes.front())) {
        chosen.insert(keys_.nameOf(key));
      }
    }
    return !chosen.empty() && chosen.size() < rows.size();
  }

  /// Neither side has keys, and the kernel is built for each dtype through the `DTYPE_` macros.
  bool onlyNumbersDtypes(const graph::Claim& claim) const {
    const graph::KernelGraph& code = context_.code();
    const auto macro = code.identifiers.lower_bound("DTYPE_");
    const auto isDtype = [](std::string_view cell) {
      return catalog::findDtype(trim(cell)) != nullptr;
    };
    const bool namesDtype =
        !claim.scope.dtypes.empty() || std::ranges::any_of(split(claim.quote, '|'), isDtype);
    return namesDtype && keys_.ofHost().empty() && code.keyTests.empty() &&
           macro != code.identifiers.end() && macro->first.starts_with("DTYPE_");
  }

  const graph::KeyParameter* parameterNamed(const std::string& name) const {
    for (const graph::KeyParameter& parameter : context_.code().keyParameters) {
      if (sameName(parameter.name, name)) {
        return &parameter;
      }
    }
    return nullptr;
  }

  void checkParameter(const graph::Claim& claim, const graph::KeyParameter& parameter) {
    if (claim.value.op() != Op::Eq || !values::isConstant(claim.value.operands()[1])) {
      return context_.confirm(claim, parameter.range);
    }
    const Term& wanted = claim.value.operands()[1];
    // The one parameter of a key is the key.
    if (context_.code().keyParameters.size() == 1 && wanted.asInteger() &&
        claim.scope.dtypes.size() == 1) {
      const std::vector<const HostKey*> setters = settersOf(*wanted.asInteger(), claim.scope);
      const auto fits = [&](const HostKey* key) {
        return isChosenFor(*key, claim.scope.dtypes[0]);
      };
      if (!setters.empty() && std::ranges::none_of(setters, fits) &&
          !isChosenAsStated(*values::firm(context_, &claim), setters)) {
        return;
      }
    }
    const auto isBuilt = [&](const KernelBuild& build) {
      const auto& arguments = build.configuration->templateArguments;
      const auto found = arguments.find(parameter.name);
      std::vector<std::string> dtypes;
      for (const auto& [name, value] : arguments) {
        if (value.isWord() && catalog::findDtype(value.name())) {
          dtypes.push_back(value.name());
        }
      }
      return found != arguments.end() && tiling::mayBeSameArgument(found->second, wanted) &&
             overlap(dtypes, claim.scope.dtypes);
    };
    if (std::any_of(keys_.builds().begin(), keys_.builds().end(), isBuilt)) {
      context_.confirm(claim, parameter.range);
    } else if (const graph::Gap* gap = context_.gapHiding(graph::GapArea::Kernel, parameter.name)) {
      context_.cannotVerify(claim, *gap);
    } else {
      std::vector<std::string> parts = claim.scope.dtypes;
      parts.push_back(parameter.name + "=" + values::shown(wanted));
      context_.report({.message = "not-built",
                       .kind = FindingKind::Missing,
                       .claim = &claim,
                       .anchor = join(parts, ", "),
                       .expected = join(parts, ", "),
                       .code = parameter.range});
    }
  }

  std::vector<const HostKey*> settersOf(std::uint64_t number, const graph::Scope& scope) const {
    std::vector<const HostKey*> setters;
    for (const HostKey& key : keys_.ofHost()) {
      if (isNumbered(key, number) && overlap(key.tiling->chips, scope.chips)) {
        setters.push_back(&key);
      }
    }
    return setters;
  }

  /// Where the kernel takes the key up; an entry that tests no key takes up every one.
  std::optional<SourceRange> handlerOf(const HostKey& key) const {
    if (const graph::KeyTest* test = keys_.testOf(*key.number); test && !test->declaresOnly) {
      return test->range;
    }
    for (const KernelBuild& build : keys_.builds()) {
      if (build.works && keys_.selects(key, build)) {
        return build.entry->range;
      }
    }
    return std::nullopt;
  }

  void checkKey(const graph::Claim& claim, std::uint64_t number) {
    const std::vector<const HostKey*> setters = settersOf(number, claim.scope);
    HostKey key = setters.empty() ? HostKey{} : *setters.front();
    key.number = key.number.value_or(number);
    const auto handler = handlerOf(key);
    const auto& builds = keys_.builds();
    const bool takesAnyKey =
        std::any_of(builds.begin(), builds.end(),
                    [](const KernelBuild& build) { return build.works && !build.isKeyed(); });
    // A host that sets no key leaves it at 0.
    const bool isDefault = number == 0 && keys_.ofHost().empty() && keys_.hostIsKnown();
    if (setters.empty() && !isDefault && keys_.hostIsKnown()) {
      const char* message = handler ? "not-set" : "absent";
      reportLost(claim, number, onlyNumbersDtypes(claim) ? "only-label" : message,
                 handler.value_or(anyKeyPlace()));
    } else if (!handler && !takesAnyKey) {
      if (const graph::Gap* gap = keys_.gapInDispatch()) {
        return context_.cannotVerify(claim, *gap);
      }
      reportLost(claim, number, "not-handled", setters.empty() ? anyKeyPlace() : key.range);
    } else if (setters.empty() && !isDefault && !handler) {
      context_.cannotVerify(claim, kKeysUnknown);
    } else if (isChosenAsStated(claim, setters)) {
      context_.confirm(claim, handler.value_or(anyKeyPlace()));
    }
  }

  /// The kernel tests such a key as it does any other field, so only the host's side is compared.
  void checkKeyInField(const graph::Claim& claim, std::uint64_t number) {
    const std::vector<HostKey>& keys = keys_.inField();
    const auto isSettled = [](const HostKey& key) {
      return key.number && !key.condition.hasUnknown();
    };
    const auto set =
        std::ranges::find_if(keys, [&](const auto& key) { return key.number == number; });
    const auto isSetFor = [&](const std::string& dtype) {
      return std::ranges::any_of(keys, [&](const HostKey& key) {
        return key.number == number && isChosenFor(key, dtype);
      });
    };
    if (set != keys.end() && !std::ranges::all_of(claim.scope.dtypes, isSetFor)) {
      context_.cannotVerify(claim, {"the host seems to set this key for another dtype",
                                    "Host 侧似乎是为其他数据类型设置该 key 的"});
    } else if (set != keys.end()) {
      context_.confirm(claim, set->range);
    } else if (!settersOf(number, claim.scope).empty()) {
      checkKey(claim, number);
    } else if (keys_.hostIsKnown() && std::ranges::all_of(keys, isSettled)) {
      reportLost(claim, number, "not-in-field", keys.front().range);
    } else {
      context_.cannotVerify(claim, kKeysUnknown);
    }
  }

  SourceRange anyKeyPlace() const {
    if (!keys_.ofHost().empty()) {
      return keys_.ofHost().front().range;
    }
    return context_.code().entries.empty() ? SourceRange{} : context_.code().entries.front().range;
  }

  void reportLost(const graph::Claim& claim, std::uint64_t number, std::string message,
                  const SourceRange& code) {
    // The finding that a key is unhandled, whatever the design says, has that key's cause too.
    const std::string cause =
        message == "not-handled" ? "key:" + std::to_string(number) : "unset-keys";
    context_.report({.message = std::move(message),
                     .kind = FindingKind::Missing,
                     .claim = &claim,
                     .anchor = std::to_string(number),
                     .code = code,
                     .cause = cause});
  }

  bool isChosenAsStated(const graph::Claim& claim, const std::vector<const HostKey*>& setters) {
    for (const std::string& dtype : claim.scope.dtypes) {
      const auto fits = [&](const HostKey* key) { return isChosenFor(*key, dtype); };
      if (setters.empty() || std::any_of(setters.begin(), setters.end(), fits)) {
        continue;
      }
      std::vector<std::string> chosen;
      for (const HostKey& key : keys_.ofHost()) {
        if (isChosenFor(key, dtype)) {
          chosen.push_back(keys_.nameOf(key));
        }
      }
      sortUnique(chosen);
      // A sentence may name the dtype of an intermediate, for which no key is chosen.
      if (chosen.empty() || !keys_.hostIsKnown()) {
        continue;
      }
      context_.report({.message = "other-dtype",
                       .claim = &claim,
                       .expected = dtype,
                       .actual = join(chosen, ", "),
                       .code = setters.front()->range,
                       .cause = "key-dtypes"});
      return false;
    }
    if (claim.value.hasUnknown()) {
      return true;
    }
    const auto match = context_.shared<values::Conditions>().match(claim.value);
    if (match.outcome != values::ConditionMatch::Outcome::Different) {
      return true;
    }
    context_.report({.message = "other-condition",
                     .claim = &claim,
                     .expected = values::shown(match.stated),
                     .actual = values::shown(match.test->written),
                     .code = match.test->range});
    return false;
  }

  void reportUnlisted(const graph::Claim& list) {
    for (const HostKey& key : keys_.ofHost()) {
      const auto isKey = [&](std::uint64_t number) { return isNumbered(key, number); };
      if (!key.number || !overlap(key.tiling->chips, list.scope.chips) ||
          std::any_of(documented_.begin(), documented_.end(), isKey) || !handlerOf(key) ||
          !context_.understands(list.scope)) {
        continue;
      }
      context_.report({.message = "undocumented",
                       .kind = FindingKind::Undocumented,
                       .subject = std::to_string(*key.number),
                       .anchor = "unlisted " + std::to_string(*key.number),
                       .expected = list.subject,
                       .design = list.range,
                       .code = key.range,
                       .cause = "unlisted-keys"});
    }
  }

  Context& context_;
  const tiling::Keys& keys_;
  std::set<std::uint64_t> documented_;
};

}  // namespace

void check(Context& context) {
  KeyCheck(context).run();
  tiling::checkKeyAgreement(context);
}

}  // namespace ascdrift::diff::tiling_key
