#include "extract/kernel/sampling.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

namespace ascdrift::extract::kernel {
namespace {

using Choice = std::pair<std::string, expr::Term>;

std::set<Choice> choicesIn(const graph::Configuration& configuration) {
  std::set<Choice> choices(configuration.templateArguments.begin(),
                           configuration.templateArguments.end());
  for (const auto& [parameter, dtype] : configuration.dtypes) {
    choices.emplace(parameter, expr::word(dtype));
  }
  return choices;
}

}  // namespace

std::size_t putSampleFirst(std::vector<graph::Configuration>& configurations) {
  std::vector<std::set<Choice>> unseen(configurations.size());
  std::ranges::transform(configurations, unseen.begin(), choicesIn);
  std::size_t taken = 0;
  for (; taken < configurations.size(); ++taken) {
    const auto first = static_cast<std::ptrdiff_t>(taken);
    const auto best =
        std::ranges::max_element(unseen.begin() + first, unseen.end(), {}, &std::set<Choice>::size);
    if (best->empty() && taken > 0) {
      break;
    }
    const auto chosen = configurations.begin() + (best - unseen.begin());
    std::rotate(configurations.begin() + first, chosen, chosen + 1);
    std::rotate(unseen.begin() + first, best, best + 1);
    for (std::size_t other = taken + 1; other < unseen.size(); ++other) {
      for (const Choice& choice : unseen[taken]) {
        unseen[other].erase(choice);
      }
    }
  }
  return taken;
}

}  // namespace ascdrift::extract::kernel
