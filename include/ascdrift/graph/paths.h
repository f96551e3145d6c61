#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "ascdrift/graph/steps.h"

/// The path walker. It runs an entry on small concrete inputs, chosen to reach each arm and to turn
/// each loop a few times. So conditions that depend on each other agree, as they do on the device:
/// first and last turns, ping and pong, a test that is made twice.
namespace ascdrift::graph {

/// The value of the id `Entry::events[i]` is this plus i.
inline constexpr std::int64_t kFirstEventValue = 1 << 20;

struct Visit {
  const Step* step = nullptr;
  const Operation* operation = nullptr;
  /// The last operand of a flag operation, if the inputs decide it.
  std::optional<std::int64_t> flag;
};

/// An arm that was taken.
struct Decision {
  const Step* step = nullptr;
  bool holds = true;

  auto operator<=>(const Decision&) const = default;
};

/// Code that a real run may treat otherwise: a loop that did not turn, or what a condition decides
/// that could only be guessed.
struct Doubt {
  std::span<const Operation* const> operations;
  /// The visits, from `begin` to before `end`, that agree with each other whatever the truth is.
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// One run of an entry on one core. It points into its walker.
struct Path {
  std::vector<Visit> visits;
  std::set<Decision> decisions;
  std::vector<Doubt> doubts;
  bool complete = true;  ///< False if it met unread code, a trap or the step limit.
};

class PathWalker {
 public:
  using Filter = std::function<bool(const Operation&)>;

  /// Only operations that pass `matters` are visited, and only the control flow around them is run.
  PathWalker(const Entry& entry, const Filter& matters);
  PathWalker(const PathWalker&) = delete;
  PathWalker& operator=(const PathWalker&) = delete;
  ~PathWalker();

  /// The paths for the inputs numbered `round`, which are the same in every run of the program:
  /// one, or the cube core's and then the vector core's where the code tells them apart.
  std::vector<Path> walk(std::uint32_t round);

  /// Whether the last round needed an input; if not, every round is like it.
  bool dependsOnInputs() const;
  /// Steps taken in all rounds so far.
  std::size_t work() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ascdrift::graph
