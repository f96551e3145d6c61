#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ascdrift/graph/analysis.h"
#include "extract/frontend/unit.h"

namespace ascdrift::extract::frontend {

/// A name that device code may use and nothing declares, if there is one.
std::optional<std::string> undeclaredDeviceName(const Unit& unit);

/// Counts calls in the tokens, and compares them with what the parser and the kernel reader made
/// of them, so that code which was not read never passes for code that is not there.
class Census {
 public:
  explicit Census(std::string operatorFolder) : operatorFolder_(std::move(operatorFolder)) {}

  /// `covered` are the names of the calls that the reader took in, and `folded` the code that it
  /// found no configuration to run.
  void add(const Unit& unit, std::span<const SourceRange> covered,
           std::span<const SourceRange> folded);
  /// Adds the counts, and a gap for each function that lost a call.
  void report(graph::Analysis& analysis) const;

 private:
  /// Where parses differ about a site, the later of these stands.
  enum class Fate : std::uint8_t { NotRun, Unvisited, Read, Dropped };

  struct Site {
    std::string name;
    std::string function;
    std::string error;  ///< The parse error that explains a drop.
    Fate fate = Fate::NotRun;
    bool isApi = false;

    bool isLost() const { return fate == Fate::Unvisited || fate == Fate::Dropped; }
  };

  std::string operatorFolder_;
  std::map<SourceRange, Site> sites_;
};

}  // namespace ascdrift::extract::frontend
