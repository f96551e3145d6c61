#include "diff/steps/wiring.h"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "ascdrift/support/strings.h"
#include "diff/work/vocabulary.h"

namespace ascdrift::diff::steps {
namespace {

using Operands = std::vector<const graph::Operand*>;

std::vector<std::string> namesOf(const Operands& operands) {
  std::vector<std::string> names;
  names.reserve(operands.size());
  for (const graph::Operand* operand : operands) {
    names.push_back(operand->name);
  }
  return names;
}

/// The documented line that last wrote the name, if it runs whenever line `index` does.
std::optional<std::size_t> documentedSource(const Listing& pseudocode, std::size_t index,
                                            const std::string& name) {
  const graph::Surroundings& around = *pseudocode.lines[index].around;
  for (std::size_t before = index; !name.empty() && before-- > 0;) {
    const Line& line = pseudocode.lines[before];
    if (line.operation() == nullptr) {
      break;  // A helper may write anything.
    }
    if (line.isWork() && contains(namesOf(graph::writes(*line.operation())), name)) {
      const bool isSure = line.around->guards.empty() || inSameArm(line, pseudocode.lines[index]);
      return isSure && line.around->loops == around.loops ? std::optional(before) : std::nullopt;
    }
  }
  return std::nullopt;
}

/// The line of code that last wrote just this operand.
std::optional<std::size_t> codedSource(const Listing& code, std::size_t index,
                                       const graph::Operand& operand) {
  const std::vector<graph::BufferId> buffers = graph::buffersOf(*code.entry, operand);
  const auto isIt = [&](const graph::Operand* written) {
    return written->value == operand.value && graph::buffersOf(*code.entry, *written) == buffers;
  };
  for (std::size_t before = index; !buffers.empty() && before-- > 0;) {
    const graph::Operation* operation = code.lines[before].operation();
    const Operands written = operation == nullptr ? Operands() : graph::writes(*operation);
    if (std::any_of(written.begin(), written.end(), isIt)) {
      return before;
    }
  }
  return std::nullopt;
}

/// Whether what line `from` writes may reach line `to`, through any steps between them.
bool mayReach(const Listing& code, std::size_t from, std::size_t to) {
  std::set<graph::BufferId> reached;
  bool isLost = false;
  const auto buffersIn = [&](const Operands& operands) {
    std::vector<graph::BufferId> all;
    for (const graph::Operand* operand : operands) {
      const std::vector<graph::BufferId> own = graph::buffersOf(*code.entry, *operand);
      isLost = isLost || (own.empty() &&
                          (!operand->tensors.empty() || operand->tier != graph::Tier::Unknown));
      all.insert(all.end(), own.begin(), own.end());
    }
    return all;
  };
  for (std::size_t at = from; at <= to && !isLost; ++at) {
    const graph::Operation* operation = code.lines[at].operation();
    if (operation == nullptr) {
      continue;
    }
    const std::vector<graph::BufferId> read = buffersIn(graph::reads(*operation));
    const bool takesIt = std::any_of(read.begin(), read.end(),
                                     [&](graph::BufferId id) { return reached.contains(id); });
    if (at == to || (takesIt && !code.lines[at].isWork())) {
      return takesIt || isLost;
    }
    if (at == from || takesIt) {
      const std::vector<graph::BufferId> written = buffersIn(graph::writes(*operation));
      // A register of the C API is no buffer, so what passes through it is not followed.
      isLost =
          isLost || (at == from && written.empty() && operation->dialect == catalog::Dialect::CApi);
      reached.insert(written.begin(), written.end());
    }
  }
  return true;
}

}  // namespace

Feed feedOf(const Listing& pseudocode, const Listing& code, const Alignment& alignment,
            std::size_t index) {
  const std::size_t place = *alignment.places[index];
  const Line& documented = pseudocode.lines[index];
  const Line& coded = code.lines[place];
  if (!documented.isWork() || !coded.isWork() || documented.name() != coded.name()) {
    return {};
  }
  const Operands meant = graph::reads(*documented.operation());
  const Operands taken = graph::reads(*coded.operation());
  if (meant.size() != taken.size()) {
    return {};
  }
  const bool commutes = contains(work::vocabulary().commutingApis, coded.name());
  const std::vector<std::string> names = namesOf(meant);
  if (!commutes && names.size() == 2 && names[0] != names[1] && !contains(names, "") &&
      namesOf(taken) == std::vector{names[1], names[0]}) {
    return {Wiring::Swapped};
  }
  for (std::size_t position = 0; position < meant.size(); ++position) {
    const auto source = documentedSource(pseudocode, index, names[position]);
    const auto sourcePlace = source ? alignment.places[*source] : std::nullopt;
    if (!sourcePlace || !code.lines[*sourcePlace].isWork() ||
        code.hasUnreadWithin(*sourcePlace, place) ||
        !canRunTogether(code.lines[*sourcePlace], coded)) {
      continue;
    }
    if (!mayReach(code, *sourcePlace, place)) {
      return {Wiring::Cut, &pseudocode.lines[*source]};
    }
    if (!commutes && meant.size() == 2 && names[0] != names[1] &&
        codedSource(code, place, *taken[position]) != sourcePlace &&
        codedSource(code, place, *taken[1 - position]) == sourcePlace) {
      return {Wiring::Swapped, &pseudocode.lines[*source]};
    }
  }
  return {};
}

}  // namespace ascdrift::diff::steps
