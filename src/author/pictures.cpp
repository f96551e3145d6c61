#include "ascdrift/author/pictures.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "ascdrift/graph/queries.h"
#include "ascdrift/report/markup.h"
#include "ascdrift/support/process.h"
#include "ascdrift/support/strings.h"
#include "author/branches.h"

namespace ascdrift::author {
namespace {

using graph::Tier;

constexpr std::size_t kMostApisOnAnArrow = 4;
/// Past this, the buffers of a tier are drawn as one.
constexpr std::size_t kMostArrows = 40;

void addArrow(Picture& picture, const Picture::Place& from, const Picture::Place& to,
              const std::string& api) {
  const auto indexOf = [&](const Picture::Place& place) {
    addOnce(picture.places, place);
    return static_cast<std::size_t>(std::ranges::find(picture.places, place) -
                                    picture.places.begin());
  };
  const std::size_t start = indexOf(from);
  const std::size_t end = indexOf(to);
  auto arrow = std::ranges::find_if(
      picture.arrows, [&](const auto& known) { return known.from == start && known.to == end; });
  if (arrow == picture.arrows.end()) {
    arrow = picture.arrows.insert(arrow, {.from = start, .to = end});
  }
  if (!api.empty()) {
    addOnce(arrow->apis, api);
  }
}

/// Several where the kernel takes turns between buffers.
std::vector<Picture::Place> placesOf(const graph::Entry& entry, const graph::Operand& operand,
                                     bool byTier) {
  const Tier tier = graph::tierOf(entry, operand);
  if (tier == Tier::Unknown) {
    return {};
  }
  const std::string tierName(catalog::nameOf(tier));
  if (tier == Tier::Register || (byTier && tier != Tier::GM)) {
    return {{tierName, tier}};
  }
  std::vector<Picture::Place> places;
  for (const graph::BufferId id : graph::buffersOf(entry, operand)) {
    const graph::Buffer& buffer = entry.buffers[id];
    addOnce(places, {buffer.parameter.empty() ? buffer.name : buffer.parameter, tier});
  }
  if (places.empty()) {
    places.push_back({operand.name.empty() ? tierName : operand.name, tier});
  }
  return places;
}

/// Ping goes to ping and pong to pong; otherwise each goes to each.
void addArrows(Picture& picture, const std::vector<Picture::Place>& from,
               const std::vector<Picture::Place>& to, const std::string& api) {
  for (std::size_t i = 0; i < from.size(); ++i) {
    for (std::size_t j = 0; j < to.size(); ++j) {
      if (i == j || from.size() != to.size()) {
        addArrow(picture, from[i], to[j], api);
      }
    }
  }
}

/// Without these, a kernel that works on single elements would fall into pieces.
void drawAccess(Picture& picture, const graph::Entry& entry, const graph::Operation& operation,
                bool byTier) {
  if ((operation.api != "GetValue" && operation.api != "SetValue") || operation.operands.empty()) {
    return;
  }
  const std::vector<Picture::Place> scalar = {{"scalar", Tier::Register}};
  const std::vector<Picture::Place> memory = placesOf(entry, operation.operands.front(), byTier);
  const bool loads = operation.api == "GetValue";
  addArrows(picture, loads ? memory : scalar, loads ? scalar : memory, operation.api);
}

Picture drawEntry(const graph::Entry& entry, bool byTier) {
  Picture picture{.title = entry.name};
  graph::forEachDistinctOperation(
      entry.body, [&](const auto&, const graph::Operation& operation, const auto&) {
        if (!byTier && picture.arrows.size() > kMostArrows) {
          return;
        }
        if (!isWork(operation)) {
          return drawAccess(picture, entry, operation, byTier);
        }
        for (const graph::Operand* source : graph::reads(operation)) {
          for (const graph::Operand* target : graph::writes(operation)) {
            addArrows(picture, placesOf(entry, *source, byTier), placesOf(entry, *target, byTier),
                      operation.api);
          }
        }
      });
  return picture;
}

/// Neither language has an escape that every renderer knows, so what could end a label goes.
std::string plainLabel(std::string_view text) {
  std::string label = report::oneLine(text);
  std::erase_if(label, [](char character) {
    return std::string_view("\"\\<>`&#|").find(character) != std::string_view::npos;
  });
  return label;
}

std::string quotedLabel(std::string_view text) { return '"' + plainLabel(text) + '"'; }

std::string callsOf(const Picture::Arrow& arrow) {
  std::vector<std::string> apis = arrow.apis;
  if (apis.size() > kMostApisOnAnArrow) {
    apis.resize(kMostApisOnAnArrow);
    apis.emplace_back("…");
  }
  return plainLabel(join(apis, ", "));
}

/// Work in place stands under the name, where a loop would cross other arrows.
std::string dotNode(const Picture& picture, std::size_t place) {
  std::string label = plainLabel(picture.places[place].name);
  for (const Picture::Arrow& arrow : picture.arrows) {
    if (arrow.from == place && arrow.to == place && !arrow.apis.empty()) {
      label += "\\n(" + callsOf(arrow) + ")";
    }
  }
  return fmt::format("    n{} [label=\"{}\"]\n", place, label);
}

std::map<Tier, std::vector<std::size_t>> placesByTier(const Picture& picture) {
  std::map<Tier, std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < picture.places.size(); ++i) {
    groups[picture.places[i].tier].push_back(i);
  }
  return groups;
}

}  // namespace

Picture pictureOf(const graph::Entry& entry) {
  Picture picture = drawEntry(entry, false);
  return picture.arrows.size() > kMostArrows ? drawEntry(entry, true) : picture;
}

std::vector<Picture> picturesOf(const graph::KernelGraph& code) {
  std::vector<Picture> pictures;
  std::set<std::string> drawn;
  for (const graph::Entry& entry : code.entries) {
    Picture picture = pictureOf(entry);
    if (!picture.arrows.empty() && drawn.insert(toMermaid(picture)).second) {
      picture.title = trim(picture.title + " " + describeScope(exampleScope(code, entry)));
      pictures.push_back(std::move(picture));
    }
  }
  return pictures;
}

std::vector<Picture> picturesOf(const graph::SpecGraph& spec) {
  std::map<std::string, Picture> byScope;
  const auto placeAt = [](const graph::Hop& hop) {
    return Picture::Place{hop.name.empty() ? std::string(catalog::nameOf(hop.tier)) : hop.name,
                          hop.tier};
  };
  for (const graph::Claim& claim : spec.claims) {
    const auto* hops = std::get_if<std::vector<graph::Hop>>(&claim.detail);
    for (std::size_t i = 1; hops != nullptr && !claim.negated && i < hops->size(); ++i) {
      addArrow(byScope[describeScope(claim.scope)], placeAt((*hops)[i - 1]), placeAt((*hops)[i]),
               (*hops)[i].api);
    }
  }
  std::vector<Picture> pictures;
  for (auto& [scope, picture] : byScope) {
    picture.title = scope.empty() ? spec.documents.front().path : scope;
    pictures.push_back(std::move(picture));
  }
  return pictures;
}

std::string toDot(const Picture& picture) {
  std::string dot = fmt::format(
      "digraph {{\n  graph [label={} labelloc=t rankdir=LR newrank=true fontname=sans]\n"
      "  node [shape=box style=\"rounded,filled\" fillcolor=white fontname=sans]\n"
      "  edge [fontname=sans fontsize=11]\n",
      quotedLabel(picture.title));
  // What is written to GM is a group of its own, so that data runs from left to right.
  std::map<std::pair<Tier, bool>, std::string> groups;
  for (std::size_t place = 0; place < picture.places.size(); ++place) {
    const Tier tier = picture.places[place].tier;
    const bool result =
        tier == Tier::GM && std::ranges::count(picture.arrows, place, &Picture::Arrow::to) > 0;
    groups[{tier, result}] += dotNode(picture, place);
  }
  for (const auto& [group, nodes] : groups) {
    dot += fmt::format(
        "  subgraph cluster_{0}{1} {{\n    graph [label={0} style=filled color=\"#e8edf4\"]\n{2}  "
        "}}\n",
        catalog::nameOf(group.first), group.second ? "_written" : "", nodes);
  }
  for (const Picture::Arrow& arrow : picture.arrows) {
    if (arrow.from != arrow.to) {
      dot += fmt::format("  n{} -> n{} [label=\"{}\"]\n", arrow.from, arrow.to, callsOf(arrow));
    }
  }
  return dot + "}\n";
}

std::string toMermaid(const Picture& picture) {
  std::string chart = "flowchart LR\n";
  for (const auto& [tier, places] : placesByTier(picture)) {
    chart += fmt::format("  subgraph {}\n", catalog::nameOf(tier));
    for (const std::size_t place : places) {
      chart += fmt::format("    n{}[{}]\n", place, quotedLabel(picture.places[place].name));
    }
    chart += "  end\n";
  }
  for (const Picture::Arrow& arrow : picture.arrows) {
    chart += fmt::format("  n{} -->{} n{}\n", arrow.from,
                         arrow.apis.empty() ? "" : "|\"" + callsOf(arrow) + "\"|", arrow.to);
  }
  return chart;
}

Result<std::string> toSvg(const Picture& picture) {
  const Result<ProcessOutput> laidOut = runProcess({"dot", "-Tsvg"}, toDot(picture));
  if (!laidOut) {
    return fail(
        Text{"an SVG needs Graphviz's `dot` on the PATH; the formats dot and mermaid do not",
             "生成 SVG 需要 PATH 中有 Graphviz 的 `dot`；dot 和 mermaid 格式则不需要"});
  }
  if (laidOut->exitCode != 0) {
    return fail(bilingual("dot failed: {}", "dot 运行失败：{}", trim(laidOut->err)));
  }
  return laidOut->out;
}

}  // namespace ascdrift::author
