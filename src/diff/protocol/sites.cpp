#include "diff/protocol/sites.h"

#include <algorithm>

#include "ascdrift/graph/queries.h"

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

std::string holderOf(const graph::Entry& entry, const std::vector<Site>& sites,
                     const graph::Step& step) {
  const auto site =
      std::find_if(sites.begin(), sites.end(), [&](const Site& one) { return one.step == &step; });
  if (site == sites.end() || site->call == nullptr) {
    return entry.name;
  }
  const auto& helper = std::get<graph::Helper>(site->call->node);
  return helper.owner.empty() ? helper.name : helper.owner;
}

bool mayHide(const Context& context, const graph::Entry& entry,
             const std::vector<std::string>& apis) {
  const auto isHidden = [&](const std::string& api) {
    return context.gapHiding(graph::GapArea::Kernel, api) != nullptr;
  };
  return !entry.complete && std::any_of(apis.begin(), apis.end(), isHidden);
}

}  // namespace ascdrift::diff::protocol
