#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "ascdrift/graph/spec_graph.h"
#include "ascdrift/support/result.h"

namespace ascdrift::author {

/// Where the data of one branch lies, and the calls that move or change it.
struct Picture {
  struct Place {
    std::string name;
    graph::Tier tier = graph::Tier::Unknown;
    bool operator==(const Place&) const = default;
  };
  struct Arrow {
    std::size_t from = 0;
    std::size_t to = 0;
    std::vector<std::string> apis;
  };

  std::string title;
  std::vector<Place> places;
  std::vector<Arrow> arrows;
};

Picture pictureOf(const graph::Entry& entry);
/// One for each branch that moves data in its own way.
std::vector<Picture> picturesOf(const graph::KernelGraph& code);
std::vector<Picture> picturesOf(const graph::SpecGraph& spec);

/// Places are grouped by tier.
std::string toDot(const Picture& picture);
std::string toMermaid(const Picture& picture);
/// Runs Graphviz's `dot`.
Result<std::string> toSvg(const Picture& picture);

}  // namespace ascdrift::author
