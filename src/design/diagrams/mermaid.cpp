#include "design/diagrams/mermaid.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "design/diagrams/chains.h"
#include "design/prose/prose.h"

namespace ascdrift::design {
namespace {

/// A path is cut at this many edges, as each of its claims carries all its hops.
constexpr std::size_t kLongestWalk = 64;

struct ChartEdge {
  std::size_t to = 0;
  Tokens label;
  const Token* arrow = nullptr;
};

struct ChartNode {
  Tokens label;
  Tokens place;  ///< The title of the subgraph that holds it, which may name its tier.
  bool decision = false;
  std::size_t incoming = 0;
  std::vector<ChartEdge> edges;
};

Tokens withoutWrapping(Tokens label) {
  while (label.size() >= 2 &&
         ((label.front().is("\"") && label.back().is("\"")) ||
          (label.front().isAny({"(", "[", "{"}) && closingBracket(label, 0) == label.size() - 1))) {
    label = label.subspan(1, label.size() - 2);
  }
  return label;
}

class Flowchart {
 public:
  void addLine(Tokens line) {
    if (line[0].isAny({"%", "style", "classDef", "class", "linkStyle", "click", "direction"})) {
      return;
    }
    if (line[0].isAny({"subgraph", "end"})) {
      place_ = line.subspan(1);
      return;
    }
    std::size_t at = 0;
    std::size_t from = node(line, at);
    while (at < line.size()) {
      ChartEdge edge;
      const std::size_t start = at;
      while (at < line.size() && !line[at].is("→")) {
        ++at;
      }
      if (at + 1 >= line.size()) {
        return;
      }
      edge.label = line.subspan(start, at - start);
      edge.arrow = &line[at++];
      if (line[at].is("|")) {
        const auto close = std::find_if(line.begin() + at + 1, line.end(),
                                        [](const Token& t) { return t.is("|"); });
        const auto end = static_cast<std::size_t>(close - line.begin());
        edge.label = withoutWrapping(line.subspan(at + 1, end - at - 1));
        at = end + 1;
      }
      if (at >= line.size()) {
        return;
      }
      edge.to = node(line, at);
      ++nodes_[edge.to].incoming;
      nodes_[from].edges.push_back(edge);
      from = edge.to;
    }
  }

  void read(Reading& reading, const Frame& frame) const {
    for (const ChartNode& each : nodes_) {
      Frame own = frame;
      own.tentative = own.tentative || each.decision;
      readProse(reading, own, each.label);
      for (const ChartEdge& edge : each.edges) {
        readProse(reading, frame, edge.label);
        // Each edge lies on one walk: those that leave a fork, a join or a start begin one.
        if (each.incoming != 1 || each.edges.size() != 1) {
          const std::vector<Token> path = walk(each, edge);
          claimDataPaths(reading, frame, path);
          claimStepChain(reading, frame, path);
        }
      }
    }
  }

 private:
  std::size_t node(Tokens line, std::size_t& at) {
    const auto [entry, added] = ids_.emplace(line[at].text, nodes_.size());
    if (added) {
      nodes_.push_back({.label = line.subspan(at, 1), .place = place_});
    }
    ++at;
    if (tokenAt(line, at).isAny({"[", "(", "{"})) {
      const std::size_t close = closingBracket(line, at);
      nodes_[entry->second].decision = line[at].is("{");
      nodes_[entry->second].label = withoutWrapping(line.subspan(at, close - at + 1));
      at = close + 1;
    }
    return entry->second;
  }

  /// The labels along a walk, as one arrow chain.
  std::vector<Token> walk(const ChartNode& start, const ChartEdge& first) const {
    std::vector<Token> path;
    const auto append = [&](Tokens tokens) {
      for (const Token& token : tokens.first(std::min(tokens.size(), kLongestWalk))) {
        path.emplace_back(token).startsLine = false;
      }
    };
    const auto appendNode = [&](const ChartNode& each) {
      append(each.label);
      if (!hasCue(each.label, Cue::Tier) && hasCue(each.place, Cue::Tier)) {
        append(each.place);
      }
    };
    appendNode(start);
    const ChartEdge* edge = &first;
    for (std::size_t steps = 0; edge != nullptr && steps < kLongestWalk; ++steps) {
      const ChartNode& next = nodes_[edge->to];
      append(Tokens(edge->arrow, 1));
      append(edge->label);
      appendNode(next);
      edge = next.incoming == 1 && next.edges.size() == 1 ? next.edges.data() : nullptr;
    }
    return path;
  }

  std::map<std::string, std::size_t> ids_;
  std::vector<ChartNode> nodes_;
  Tokens place_;
};

}  // namespace

bool readMermaid(Reading& reading, const Frame& frame, std::span<const Span> lines) {
  // Each line is lexed alone, so that a <br> in a label starts no new statement.
  std::vector<std::vector<Token>> statements;
  for (const Span line : lines) {
    std::vector<Token> tokens =
        reading.vocabulary().classify(lex(reading.source(), line, Syntax::Markdown).tokens);
    if (!tokens.empty() && !tokens[0].is("%")) {
      statements.push_back(std::move(tokens));
    }
  }
  if (statements.empty() || !statements[0][0].isAny({"flowchart", "graph"})) {
    const bool other = !statements.empty() &&
                       (statements[0][0].text.ends_with("Diagram") || statements[0][0].is("gantt"));
    if (other) {
      reading.setAside("picture", {lines.front().begin, lines.back().end});
    }
    return other;
  }
  Flowchart chart;
  for (std::size_t index = 1; index < statements.size(); ++index) {
    chart.addLine(statements[index]);
  }
  Frame drawn = frame;
  drawn.form = graph::Form::Diagram;
  chart.read(reading, drawn);
  return true;
}

}  // namespace ascdrift::design
