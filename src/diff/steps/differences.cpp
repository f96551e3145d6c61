#include "diff/steps/differences.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "ascdrift/support/strings.h"

namespace ascdrift::diff::steps {
namespace {

/// How far, in lines of code, a step is looked for beside its place.
constexpr std::size_t kNearby = 16;
constexpr std::array<std::string_view, 6> kSymmetric = {"Add", "Mul", "Max", "Min", "And", "Or"};

bool inSameArm(const Line& left, const Line& right) {
  const std::vector<graph::Guard>& first = left.around->guards;
  const std::vector<graph::Guard>& second = right.around->guards;
  if (first.empty() || second.empty()) {
    return first.empty() && second.empty();
  }
  return first.back().step == second.back().step && first.back().holds == second.back().holds;
}

/// The names of the tensors that a call writes and reads, in order.
std::vector<std::string> tensorNamesOf(const graph::Operation& operation) {
  std::vector<std::string> names;
  for (const graph::Operand& operand : operation.operands) {
    if (operand.role >= catalog::ArgumentRole::Read &&
        operand.role <= catalog::ArgumentRole::ReadWrite) {
      names.push_back(operand.name);
    }
  }
  return names;
}

/// The same tensors in another order; names that differ may only have been renamed.
bool swapsOperands(const Line& documented, const Line& coded) {
  if (!documented.isWork() || !coded.isWork() ||
      documented.operation()->effect != catalog::Effect::Compute ||
      contains(kSymmetric, std::string_view(coded.name()))) {
    return false;
  }
  const std::vector<std::string> expected = tensorNamesOf(*documented.operation());
  const std::vector<std::string> actual = tensorNamesOf(*coded.operation());
  return expected != actual && !contains(expected, "") && !actual.empty() && !expected.empty() &&
         expected.front() == actual.front() &&
         std::is_permutation(expected.begin(), expected.end(), actual.begin(), actual.end());
}

}  // namespace

Comparison::Comparison(const Listing& pseudocode, const Listing& code, Alignment alignment)
    : pseudocode_(pseudocode), code_(code), alignment_(std::move(alignment)) {}

const Line* Comparison::placeOf(std::size_t index) const {
  const std::optional<std::size_t>& place = alignment_.places[index];
  return place ? &code_.lines[*place] : nullptr;
}

bool Comparison::isFirm() const {
  std::size_t apis = 0;
  std::size_t placedApis = 0;
  for (std::size_t index = 0; index < pseudocode_.lines.size(); ++index) {
    // A set and its wait come and go together, and count as one.
    const bool isSecondHalf = index > 0 && !alignment_.places[index] &&
                              !alignment_.places[index - 1] && pseudocode_.lines[index].isSync() &&
                              pseudocode_.lines[index - 1].isSync();
    const bool isApi = pseudocode_.lines[index].operation() != nullptr && !isSecondHalf;
    apis += isApi ? 1 : 0;
    placedApis += isApi && alignment_.places[index] ? 1 : 0;
  }
  return code_.whole && alignment_.placed() >= 2 && 3 * placedApis >= 2 * apis;
}

bool Comparison::isFree(std::size_t coded) const { return !contains(alignment_.places, coded); }

Comparison::Slot Comparison::slotOf(std::size_t index) const {
  const auto& places = alignment_.places;
  std::size_t before = index;
  while (before > 0 && !places[before - 1]) {
    --before;
  }
  std::size_t after = index + 1;
  while (after < places.size() && !places[after]) {
    ++after;
  }
  const bool hasBefore = before > 0;
  const bool hasAfter = after < places.size();

  Slot slot;
  if (hasBefore) {
    slot.begin = *places[before - 1] + 1;
  }
  slot.end = hasAfter ? *places[after] : std::min(code_.lines.size(), slot.begin + kNearby);
  if (!hasBefore) {
    slot.begin = slot.end - std::min(slot.end, kNearby);
  }
  slot.neighbour = hasAfter ? placeOf(after) : hasBefore ? placeOf(before - 1) : nullptr;
  const Line& line = pseudocode_.lines[index];
  slot.enclosed = hasBefore && hasAfter &&
                  (line.around->guards.empty() || inSameArm(line, pseudocode_.lines[before - 1]) ||
                   inSameArm(line, pseudocode_.lines[after]));
  return slot;
}

/// The nearest line of code that is like the documented one and stands for no other.
std::optional<std::size_t> Comparison::strayOf(std::size_t index) const {
  const Slot slot = slotOf(index);
  std::optional<std::size_t> nearest;
  std::size_t least = 0;
  for (std::size_t coded = 0; coded < code_.lines.size(); ++coded) {
    const std::size_t distance =
        coded < slot.begin ? slot.begin - coded : coded - std::min(coded, slot.end);
    if ((!nearest || distance < least) &&
        likenessOf(pseudocode_.lines[index], code_.lines[coded]) != Likeness::None &&
        isFree(coded)) {
      nearest = coded;
      least = distance;
    }
  }
  return nearest;
}

/// A placed line that the stray one has changed places with, to some effect.
const Line* Comparison::passedBy(std::size_t index, std::size_t stray) const {
  const Line& moved = code_.lines[stray];
  for (std::size_t other = 0; other < pseudocode_.lines.size(); ++other) {
    const std::optional<std::size_t>& place = alignment_.places[other];
    if (place && (other < index) != (*place < stray) &&
        inSameArm(pseudocode_.lines[index], pseudocode_.lines[other]) &&
        std::max(*place, stray) - std::min(*place, stray) <= kNearby &&
        moved.around->loops == placeOf(other)->around->loops &&
        dependsOn(*code_.entry, moved, *placeOf(other)) && canRunTogether(moved, *placeOf(other))) {
      return placeOf(other);
    }
  }
  return nullptr;
}

const Line* Comparison::replacementOf(std::size_t index, const Slot& slot) const {
  const Line& documented = pseudocode_.lines[index];
  std::vector<const Line*> candidates;
  for (std::size_t coded = slot.begin; coded < slot.end && documented.operation() != nullptr;
       ++coded) {
    const Line& line = code_.lines[coded];
    if (line.operation() == nullptr || line.operation()->effect != documented.operation()->effect) {
      continue;
    }
    if (sharedNames(documented, line) >= 2) {
      return &line;
    }
    candidates.push_back(&line);
  }
  return slot.enclosed && candidates.size() == 1 ? candidates.front() : nullptr;
}

/// Pseudocode may leave out the code's loops, and short loops are unrolled. So only the other lines
/// of a documented loop can show that one line has crossed it.
std::optional<Change> Comparison::loopChange(std::size_t index, const Line& coded) const {
  const Line& documented = pseudocode_.lines[index];
  const std::vector<const graph::Step*>& loops = documented.around->loops;
  std::size_t fellows = 0;
  bool fellowsAreDeeper = true;
  bool joinsInnerLoop = false;
  bool depthsAgree = true;
  for (std::size_t other = 0; other < pseudocode_.lines.size(); ++other) {
    const Line* place = placeOf(other);
    const Line& line = pseudocode_.lines[other];
    if (other == index || place == nullptr || place->operation() == nullptr) {
      continue;
    }
    depthsAgree = depthsAgree && place->loopDepth() == line.loopDepth();
    if (line.around->loops == loops) {
      ++fellows;
      fellowsAreDeeper = fellowsAreDeeper && place->loopDepth() >= loops.size();
    }
    joinsInnerLoop = joinsInnerLoop || (line.loopDepth() > loops.size() &&
                                        place->around->loops == coded.around->loops);
  }
  if (coded.loopDepth() < loops.size() && fellows > 0 && fellowsAreDeeper) {
    return Change::LeftLoop;
  }
  if (joinsInnerLoop && depthsAgree && coded.around->guards.empty()) {
    return Change::EnteredLoop;
  }
  return std::nullopt;
}

/// Pseudocode may write out the turns of a loop.
bool Comparison::isUnrolled(std::size_t index) const {
  const Line& documented = pseudocode_.lines[index];
  for (std::size_t other = 0; other < pseudocode_.lines.size(); ++other) {
    const Line* place = placeOf(other);
    if (place != nullptr && place->loopDepth() > documented.loopDepth() && documented.isWork() &&
        pseudocode_.lines[other].name() == documented.name() &&
        pseudocode_.lines[(other + index) / 2].name() == documented.name()) {
      return true;
    }
  }
  return false;
}

std::optional<Difference> Comparison::differenceAt(std::size_t index) const {
  const Line& documented = pseudocode_.lines[index];
  if (!isFirm()) {
    return std::nullopt;
  }
  if (const Line* place = placeOf(index)) {
    if (swapsOperands(documented, *place)) {
      return Difference{Change::OperandsSwapped, place};
    }
    const auto change =
        documented.isWork() || documented.isSync() ? loopChange(index, *place) : std::nullopt;
    return change ? std::optional(Difference{*change, place}) : std::nullopt;
  }
  const Slot slot = slotOf(index);
  const std::optional<std::size_t> stray = strayOf(index);
  if (isUnrolled(index)) {
    return std::nullopt;
  }
  if (stray) {
    const Line& moved = code_.lines[*stray];
    if (const Line* passed =
            documented.operation() != nullptr ? passedBy(index, *stray) : nullptr) {
      return Difference{Change::Reordered, &moved, passed};
    }
    if (const auto change = loopChange(index, moved)) {
      return Difference{*change, &moved};
    }
  }
  if (movedHarmlessly(index) != nullptr) {
    return std::nullopt;
  }
  if (const Line* replacement = replacementOf(index, slot)) {
    return Difference{Change::Replaced, replacement};
  }
  const auto isLike = [&](const Line& line) {
    return likenessOf(documented, line) != Likeness::None;
  };
  const bool isTight = slot.enclosed && slot.end - slot.begin <= kNearby;
  const bool isSole = !stray && alignment_.placed() + 1 == alignment_.places.size();
  if (isTight || isSole || std::none_of(code_.lines.begin(), code_.lines.end(), isLike)) {
    return Difference{Change::Missing, slot.neighbour, nullptr, isSole};
  }
  return std::nullopt;
}

const Line* Comparison::movedHarmlessly(std::size_t index) const {
  const std::optional<std::size_t> stray = strayOf(index);
  const Slot slot = slotOf(index);
  const bool isNear = stray && *stray + kNearby >= slot.begin && *stray <= slot.end + kNearby;
  return isNear && passedBy(index, *stray) == nullptr ? &code_.lines[*stray] : nullptr;
}

std::vector<const Line*> Comparison::addedAfter(std::size_t index) const {
  const auto& places = alignment_.places;
  if (alignment_.placed() < places.size() || index + 1 == places.size() || !isFirm()) {
    return {};
  }
  const Line& before = *placeOf(index);
  const Line& after = *placeOf(index + 1);
  // A documented helper stands for all that is in it.
  if (before.operation() == nullptr) {
    return {};
  }
  std::vector<const Line*> added;
  for (std::size_t coded = *places[index] + 1; coded < *places[index + 1]; ++coded) {
    const Line& line = code_.lines[coded];
    if (line.isWork() && (inSameArm(line, before) || inSameArm(line, after))) {
      added.push_back(&line);
    }
  }
  return added;
}

}  // namespace ascdrift::diff::steps
