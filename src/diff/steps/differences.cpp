#include "diff/steps/differences.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "ascdrift/support/strings.h"
#include "diff/steps/wiring.h"

namespace ascdrift::diff::steps {
namespace {

/// How far, in lines of code, a step is looked for beside its place.
constexpr std::size_t kNearby = 16;

}  // namespace

Comparison::Comparison(const Constants& constants, const Listing& pseudocode, const Listing& code,
                       Alignment alignment)
    : pseudocode_(pseudocode),
      code_(code),
      alignment_(std::move(alignment)),
      isFirm_(findsEnough()),
      differences_(pseudocode.lines.size()) {
  for (std::size_t index = 0; isFirm_ && index < differences_.size(); ++index) {
    differences_[index] = alignment_.places[index] ? differenceInPlace(constants, index)
                                                   : differenceOutOfPlace(index);
    if (differences_[index] && alignment_.places[index] && hasBetterTwin(index)) {
      differences_[index].reset();
    }
  }
}

bool Comparison::hasDifferences() const {
  return std::any_of(differences_.begin(), differences_.end(),
                     [](const auto& difference) { return difference.has_value(); });
}

const Line* Comparison::placeOf(std::size_t index) const {
  const std::optional<std::size_t>& place = alignment_.places[index];
  return place ? &code_.lines[*place] : nullptr;
}

bool Comparison::findsEnough() const {
  std::size_t apis = 0;
  std::size_t foundApis = 0;
  std::size_t found = 0;
  for (std::size_t index = 0; index < pseudocode_.lines.size(); ++index) {
    // A set and its wait come and go together, and count as one.
    const bool isSecondHalf = index > 0 && !alignment_.places[index] &&
                              !alignment_.places[index - 1] && pseudocode_.lines[index].isSync() &&
                              pseudocode_.lines[index - 1].isSync();
    const bool isApi = pseudocode_.lines[index].operation() != nullptr && !isSecondHalf;
    const bool isFound = alignment_.places[index] || nearStrayOf(index) != nullptr;
    apis += isApi ? 1 : 0;
    foundApis += isApi && isFound ? 1 : 0;
    found += isFound ? 1 : 0;
  }
  return found >= 2 && 3 * foundApis >= 2 * apis && 2 * alignment_.placed() >= found;
}

bool Comparison::isInCode(const Line& documented) const {
  return std::any_of(code_.lines.begin(), code_.lines.end(), [&](const Line& line) {
    return likenessOf(documented, line) != Likeness::None;
  });
}

/// Informal steps, which name nothing in the code, are no gaps.
bool Comparison::isSoleGap(std::size_t index) const {
  for (std::size_t other = 0; other < pseudocode_.lines.size(); ++other) {
    const Line& line = pseudocode_.lines[other];
    if (other != index && !alignment_.places[other] &&
        (line.operation() != nullptr || isInCode(line))) {
      return false;
    }
  }
  return code_.unread.empty();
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
        (std::max(*place, stray) - std::min(*place, stray) <= kNearby ||
         (moved.operation() == nullptr && moved.around->calls == placeOf(other)->around->calls)) &&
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

/// Within the loops of its callers, depth tells nothing. The documented loop is then the one that
/// holds all its other lines, and none of those that stand before or after it.
bool Comparison::standsBesideItsLoop(std::size_t index, const Line& coded) const {
  const std::vector<const graph::Step*>& loops = pseudocode_.lines[index].around->loops;
  std::vector<const Line*> within;
  bool standsWithOutsiders = false;
  for (std::size_t other = 0; !loops.empty() && other < pseudocode_.lines.size(); ++other) {
    const Line* place = other == index ? nullptr : placeOf(other);
    if (place != nullptr && contains(pseudocode_.lines[other].around->loops, loops.back())) {
      within.push_back(place);
    } else if (place != nullptr) {
      standsWithOutsiders = standsWithOutsiders || (place->around->loops == coded.around->loops &&
                                                    place->around->calls == coded.around->calls);
    }
  }
  const std::size_t depth = coded.loopDepth();
  return standsWithOutsiders && within.size() >= 2 &&
         std::all_of(within.begin(), within.end(), [&](const Line* place) {
           return place->loopDepth() > depth &&
                  place->around->loops[depth] == within.front()->around->loops[depth];
         });
}

/// A step that stands in several arms may have been placed in the wrong one.
bool Comparison::hasBetterTwin(std::size_t index) const {
  const Line& documented = pseudocode_.lines[index];
  const Line& place = *placeOf(index);
  const int tests = sharedTests(documented, place);
  return std::any_of(code_.lines.begin(), code_.lines.end(), [&](const Line& twin) {
    if (twin.name() != place.name() || twin.step == place.step ||
        sharedNames(documented, twin) < sharedNames(documented, place)) {
      return false;
    }
    const int own = sharedTests(documented, twin);
    return own > tests || (own == tests && !documented.around->guards.empty() &&
                           twin.loopDepth() == documented.loopDepth() &&
                           place.loopDepth() != documented.loopDepth());
  });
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
  if ((coded.loopDepth() < loops.size() && fellows > 0 && fellowsAreDeeper) ||
      standsBesideItsLoop(index, coded)) {
    return Change::LeftLoop;
  }
  if (joinsInnerLoop && depthsAgree && coded.around->guards.empty()) {
    return Change::EnteredLoop;
  }
  return std::nullopt;
}

/// Pseudocode may write out the turns of a loop, for which the code then has one call.
bool Comparison::isUnrolled(std::size_t index) const {
  const Line& documented = pseudocode_.lines[index];
  std::size_t inLoops = 0;
  for (std::size_t other = 0; other < pseudocode_.lines.size(); ++other) {
    const Line* place = placeOf(other);
    if (place != nullptr && place->loopDepth() > documented.loopDepth() && !documented.isSync() &&
        pseudocode_.lines[other].name() == documented.name() &&
        pseudocode_.lines[(other + index) / 2].name() == documented.name()) {
      ++inLoops;
    }
  }
  return inLoops == 1 || (inLoops > 1 && documented.isWork());
}

/// A sync that ends a passage may be placed on any later one. But it is not where it belongs if
/// another unit takes the result of the step before it, with no sync or queue in between.
const Line* Comparison::overtakerOf(std::size_t index) const {
  const Line* step = index > 0 ? placeOf(index - 1) : nullptr;
  if (index + 1 != pseudocode_.lines.size() || !pseudocode_.lines[index].isSync() ||
      step == nullptr || !step->isWork()) {
    return nullptr;
  }
  for (const Line* line = step + 1; line < placeOf(index); ++line) {
    const graph::Operation* operation = line->operation();
    if (line->isSync() || (operation != nullptr && !operation->queues.empty())) {
      break;
    }
    if (operation != nullptr && operation->unit != step->operation()->unit &&
        dependsOn(*code_.entry, *step, *line) && canRunTogether(*step, *line)) {
      return line;
    }
  }
  return nullptr;
}

std::optional<Difference> Comparison::differenceInPlace(const Constants& constants,
                                                        std::size_t index) const {
  const Line& documented = pseudocode_.lines[index];
  const Line* place = placeOf(index);
  if (const Line* overtaker = overtakerOf(index)) {
    return Difference{Change::Missing, overtaker};
  }
  if (const Feed feed = feedOf(pseudocode_, code_, alignment_, index);
      feed.wiring != Wiring::Same) {
    return Difference{feed.wiring == Wiring::Cut ? Change::OtherSource : Change::OperandsSwapped,
                      place, feed.source};
  }
  if (documented.operation() != nullptr && place->operation() != nullptr) {
    if (const auto argument =
            otherArgument(*documented.operation(), *place->operation(), pseudocode_.isExcerpt)) {
      return Difference{.change = Change::OtherArgument, .coded = place, .detail = {*argument}};
    }
  }
  const auto change =
      documented.isWork() || documented.isSync() ? loopChange(index, *place) : std::nullopt;
  if (change) {
    return Difference{*change, place};
  }
  if (const auto test = otherCondition(constants, code_, documented, *place)) {
    return Difference{.change = Change::OtherCondition, .coded = place, .detail = *test};
  }
  // The code may peel a turn off its loop, and then has the call once more.
  if (const auto bound = otherBound(constants, documented, *place); bound && !strayOf(index)) {
    return Difference{.change = Change::OtherBound, .coded = place, .detail = *bound};
  }
  return std::nullopt;
}

std::optional<Difference> Comparison::differenceOutOfPlace(std::size_t index) const {
  if (isUnrolled(index)) {
    return std::nullopt;
  }
  const Slot slot = slotOf(index);
  const std::optional<std::size_t> stray = strayOf(index);
  if (stray) {
    const Line& moved = code_.lines[*stray];
    if (const Line* passed = passedBy(index, *stray)) {
      return Difference{Change::Reordered, &moved, passed};
    }
    if (const auto change = loopChange(index, moved)) {
      return Difference{*change, &moved};
    }
  }
  if (nearStrayOf(index) != nullptr ||
      code_.hasUnreadWithin(slot.begin - (slot.begin > 0 ? 1 : 0), slot.end)) {
    return std::nullopt;
  }
  if (const Line* replacement = replacementOf(index, slot)) {
    return Difference{Change::Replaced, replacement};
  }
  const bool isTight = slot.enclosed && slot.end - slot.begin <= kNearby;
  const bool isSole = !stray && isSoleGap(index);
  if (isTight || isSole || (code_.unread.empty() && !isInCode(pseudocode_.lines[index]))) {
    return Difference{Change::Missing, slot.neighbour, nullptr, isSole};
  }
  return std::nullopt;
}

const Line* Comparison::nearStrayOf(std::size_t index) const {
  const std::optional<std::size_t> stray = strayOf(index);
  const Slot slot = slotOf(index);
  if (!stray || slot.neighbour == nullptr) {
    return nullptr;
  }
  const Line& moved = code_.lines[*stray];
  const bool isNear =
      (*stray + kNearby >= slot.begin && *stray <= slot.end + kNearby) ||
      (moved.operation() == nullptr && moved.around->calls == slot.neighbour->around->calls);
  return isNear ? &moved : nullptr;
}

const Line* Comparison::movedHarmlessly(std::size_t index) const {
  const Line* moved = nearStrayOf(index);
  return moved != nullptr && passedBy(index, *strayOf(index)) == nullptr ? moved : nullptr;
}

bool Comparison::readsWhatItOmits(std::size_t index, const Line& added) const {
  const auto namesIn = [](const Line& line, decltype(graph::reads) side) {
    std::set<std::string> names;
    for (const graph::Operand* operand :
         line.isWork() ? side(*line.operation()) : std::vector<const graph::Operand*>()) {
      names.insert(operand->name);
    }
    return names;
  };
  std::set<std::string> unwritten = namesIn(pseudocode_.lines[index + 1], graph::reads);
  for (std::size_t before = 0; before <= index; ++before) {
    for (const std::string& name : namesIn(pseudocode_.lines[before], graph::writes)) {
      unwritten.erase(name);
    }
  }
  const std::set<std::string> written = namesIn(added, graph::writes);
  return std::any_of(written.begin(), written.end(), [&](const std::string& name) {
    return !name.empty() && unwritten.contains(name);
  });
}

std::vector<const Line*> Comparison::addedAfter(std::size_t index) const {
  const auto& places = alignment_.places;
  if (index + 1 == places.size() || !places[index] || !places[index + 1] || !isFirm()) {
    return {};
  }
  // A call that leaves no step in the kernel, such as one that gives a size, is no gap.
  for (std::size_t other = 0; other < places.size(); ++other) {
    const Line& line = pseudocode_.lines[other];
    if (!places[other] &&
        (line.operation() != nullptr || !pseudocode_.isExcerpt || isInCode(line))) {
      return {};
    }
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
