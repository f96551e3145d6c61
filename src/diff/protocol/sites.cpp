#include "diff/protocol/sites.h"

#include <algorithm>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/paths.h"

namespace ascdrift::diff::protocol {

std::vector<Site> sitesOf(const graph::Entry& entry,
                          const std::function<bool(const graph::Operation&)>& filter) {
  std::vector<Site> sites;
  graph::forEachDistinctOperation(entry.body, [&](const graph::Step& step,
                                                  const graph::Operation& operation,
                                                  const graph::Surroundings& around) {
    if (operation.certainty != graph::Certainty::Implied && filter(operation)) {
      sites.push_back({&step, &operation, around.calls.empty() ? nullptr : around.calls.back()});
    }
  });
  return sites;
}

std::string holderOf(const std::vector<Site>& sites, const graph::Step& step) {
  for (const Site& site : sites) {
    const auto* helper = site.call != nullptr ? &std::get<graph::Helper>(site.call->node) : nullptr;
    if (site.step == &step && helper != nullptr && !helper->owner.empty()) {
      return helper->owner;
    }
  }
  return std::string(paths::stem(step.range.file.str()));
}

bool mayHide(const Context& context, const graph::Entry& entry,
             const std::vector<std::string>& apis) {
  const auto isHidden = [&](const std::string& api) {
    return context.gapHiding(graph::GapArea::Kernel, api) != nullptr;
  };
  return !entry.complete && std::any_of(apis.begin(), apis.end(), isHidden);
}

}  // namespace ascdrift::diff::protocol
