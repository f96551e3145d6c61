#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "diff/context.h"
#include "diff/values/terms.h"

/// How a kernel cuts its data into shares and tiles.
namespace ascdrift::diff::values {

/// Whether it depends on which core runs.
bool followsCore(const Term& term);
bool isCoreIndex(const Term& term);
/// Whether it depends on the loop's counter, or on a variable that the loop changes.
bool followsLoop(const Term& term, const graph::Loop& loop);
/// One block of such a kernel is a cube core and its vector cores.
bool hasMixedEntry(const graph::KernelGraph& code);
/// Whether the address holds `stride` times the core's index.
bool isStrideOfCores(const Term& address, const Term& stride);

/// A copy between GM and the chip.
struct Transfer {
  const graph::Entry* entry = nullptr;
  SourceRange range;
  std::vector<Term> lengths;  ///< Its scalar arguments, and the members of its parameters.
  std::vector<Term> trips;    ///< Of the loops around it.
  Term condition;
  std::string parameter;  ///< Empty unless it is known to be one argument of the entry.
  bool writes = false;
  Term offset;  ///< In GM.
  std::vector<const graph::Loop*> loops;

  /// The symbols of all its lengths, which tensors that go in step have in common.
  std::set<Term> lengthSymbols() const;
};

/// The size of an on-chip buffer that depends on the tiling.
struct Allocation {
  const graph::Entry* entry = nullptr;
  Term bytes;
  Term condition;
  std::set<std::string> fields;
};

/// Fields go by their `variableKey`.
class Splitting {
 public:
  explicit Splitting(const Context& context);

  /// Whether a call, a test, a loop or a buffer depends on the field.
  bool bearsOnWork(std::string_view field) const;

  std::vector<Transfer> transfers;
  std::vector<Allocation> allocations;
  std::map<std::string, SourceRange> used;  ///< In a loop, a test, an offset, a length or a count.
  std::map<std::string, SourceRange> sizing;  ///< In the size of a buffer.
  std::set<std::string> stepping;             ///< A loop over transfers counts in these.
  std::set<std::string> cutting;  ///< In the offset, a length or the turns of a transfer.
  std::set<std::string> sharing;  ///< A core's offset in GM is a multiple of these.
  std::optional<SourceRange> asksForCore;
  /// Each offset in GM, of a copy or of anything else.
  std::set<std::pair<const graph::Entry*, Term>> addresses;
  std::optional<SourceRange> firstAccess;  ///< The first step that reads or writes GM.
  /// The variables that loops change, by their symbols.
  std::multimap<std::pair<const graph::Entry*, Term>, const graph::Carried*> carried;
  /// Where each core skips the turns of a loop that are the others'.
  std::set<const graph::Entry*> takingTurns;
  std::set<const graph::Entry*> atomic;  ///< Where a write may add to what GM holds.
  /// Nothing but the kernel's own code chooses where in GM a core works.
  bool stepsRead = true;
  bool addressesRead = true;  ///< So were the offsets of all copies.
  bool asksForBlock = false;  ///< Anywhere; the index within a mixed block does not count.
  bool onlyCopies = true;     ///< No element of GM is read or written on its own.
  /// No library, register code or unread code moves data or reads the tiling.
  bool allRead = true;

 private:
  void note(const Term& term, const SourceRange& place, std::map<std::string, SourceRange>& into);
  void readBuffers(const graph::Entry& entry);
  void readLoop(const graph::Entry& entry, const graph::Step& step, const graph::Loop& loop);
  void readOffset(const graph::Entry& entry, const Term& offset);
  void readShares(const Term& offset);
  void readCall(const graph::Entry& entry, const graph::Step& step, const graph::Operation& call,
                const std::vector<const graph::Step*>& loops, const Term& condition);

  SourceRange lastMatmul_;
};

}  // namespace ascdrift::diff::values
