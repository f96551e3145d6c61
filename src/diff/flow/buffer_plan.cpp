#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/memory/sizes.h"
#include "diff/names.h"
#include "diff/values/definitions.h"
#include "diff/values/mentions.h"
#include "diff/values/words.h"
#include "diff/work/named.h"

namespace ascdrift::diff::buffer_plan {
namespace {

using expr::Answer;
using expr::Term;
using graph::Buffer;
using graph::BufferKind;
using result::FindingKind;

/// A name with more buffers than this is checked against the first of them.
constexpr std::size_t kMostSizedBuffers = 24;

struct Found {
  const graph::Entry* entry = nullptr;
  const Buffer* buffer = nullptr;

  const SourceRange& place() const {
    return buffer->allocation.known() ? buffer->allocation : buffer->range;
  }
};

bool isOnChip(const Buffer& buffer) {
  return buffer.kind != BufferKind::Global && buffer.kind != BufferKind::Register;
}

std::string_view plainName(std::string_view name) {
  return values::lastPart(name.substr(0, name.find('[')));
}

/// It gives the name alone.
bool isBare(const graph::Claim& claim) {
  const auto* stated = std::get_if<Buffer>(&claim.detail);
  return stated == nullptr || (claim.value.isUnknown() && stated->bytes.isUnknown() &&
                               stated->count.isUnknown() && stated->depth.isUnknown() &&
                               stated->position.empty() && stated->kind == BufferKind::Unknown);
}

/// A plan may give the bytes that each element of a tile takes; no buffer is that small.
bool isSizeOfElement(const Term& bytes) {
  constexpr std::int64_t kWidestElement = 8;
  return bytes.asInteger().value_or(kWidestElement + 1) <= kWidestElement;
}

class PlanCheck {
 public:
  explicit PlanCheck(Context& context) : context_(context) {}

  void run() {
    const std::vector<const graph::Claim*> claims = fullestClaims();
    std::vector<const graph::Claim*> unmatched;
    for (const graph::Claim* claim : claims) {
      const std::vector<Found> found = buffersNamed(*claim);
      for (const Found& one : found) {
        documented_.insert(one.buffer->name);
      }
      if (found.empty()) {
        unmatched.push_back(claim);
      } else {
        groupsInCode_.insert(claim->group);
        linesInCode_.emplace(claim->range.file, claim->range.line);
        checkBuffer(*claim, found);
      }
    }
    for (const graph::Claim* claim : unmatched) {
      judgeAbsent(*claim, unmatched);
    }
    std::set<std::uint32_t> groups;
    for (const graph::Claim* claim : claims) {
      if (claim->closed && groupsInCode_.contains(claim->group) &&
          groups.insert(claim->group).second) {
        reportUnlisted(*claim);
      }
    }
  }

 private:
  /// A name that stands is not confirmed apart from the size that its words give it.
  std::vector<const graph::Claim*> fullestClaims() {
    std::vector<const graph::Claim*> claims = context_.claims("buffer-plan");
    const auto keyOf = [](const graph::Claim* claim) {
      return std::tuple(claim->range.file, claim->range.line, claim->subject);
    };
    std::set<decltype(keyOf(nullptr))> described;
    for (const graph::Claim* claim : claims) {
      if (!isBare(*claim) && !claim->tentative) {
        described.insert(keyOf(claim));
      }
    }
    std::erase_if(claims, [&](const graph::Claim* claim) {
      const bool repeats = isBare(*claim) && !claim->closed && described.contains(keyOf(claim));
      if (repeats) {
        context_.dismiss(*claim);
      }
      return repeats;
    });
    return claims;
  }

  /// By the buffer's own name, else by that of a tensor in it.
  std::vector<Found> buffersNamed(const graph::Claim& claim) const {
    std::map<std::string, std::vector<Found>> buffers;
    std::map<std::string, std::vector<Found>> tensors;
    for (const graph::Entry* entry : context_.entries(claim.scope)) {
      for (const Buffer& buffer : entry->buffers) {
        if (isOnChip(buffer)) {
          buffers[std::string(plainName(buffer.name))].push_back({entry, &buffer});
        }
      }
      for (const graph::Tensor& tensor : entry->tensors) {
        if (tensor.buffers.size() == 1 && isOnChip(entry->buffers[tensor.buffers[0]]) &&
            sameName(tensor.name, claim.subject)) {
          tensors[tensor.name].push_back({entry, &entry->buffers[tensor.buffers[0]]});
        }
      }
    }
    std::vector<std::string> names;
    std::vector<Found> found;
    for (const auto& [name, some] : buffers) {
      names.push_back(name);
      if (sameName(name, plainName(claim.subject))) {
        found.insert(found.end(), some.begin(), some.end());
      }
    }
    if (!found.empty()) {
      return found;
    }
    if (!tensors.empty()) {
      return tensors.begin()->second;
    }
    auto loose = findName(plainName(claim.subject), names);
    if (!loose) {
      std::vector<std::string> stems(names.size());
      std::transform(names.begin(), names.end(), stems.begin(), work::stemOf);
      const std::string stem = work::stemOf(std::string(plainName(claim.subject)));
      if (!stem.empty() && std::count(stems.begin(), stems.end(), stem) == 1) {
        loose = std::find(stems.begin(), stems.end(), stem) - stems.begin();
      }
    }
    return loose ? buffers.at(names[*loose]) : found;
  }

  /// A queue that nothing is put in, and whose tensors no call is given.
  bool isIdle(const Found& one) const {
    const graph::Entry& entry = *one.entry;
    const auto id = static_cast<graph::BufferId>(one.buffer - entry.buffers.data());
    const auto mayUseIt = [&](const work::Use& use) {
      const graph::Operation& call = *use.operation;
      if (call.effect == catalog::Effect::InitBuffer || call.effect == catalog::Effect::Alloc ||
          call.effect == catalog::Effect::Free) {
        return false;
      }
      return contains(call.queues, id) ||
             std::ranges::any_of(call.operands, [&](const graph::Operand& operand) {
               return contains(graph::buffersOf(entry, operand), id);
             });
    };
    const auto isUnplaced = [](const graph::Tensor& tensor) { return tensor.buffers.empty(); };
    const auto bypassesTensors = [](const work::Use& use) {
      return work::touchesData(use) && use.operation->dialect != catalog::Dialect::Tensor;
    };
    return one.buffer->kind == BufferKind::Queue && one.buffer->allocation.known() &&
           entry.complete && std::ranges::none_of(entry.tensors, isUnplaced) &&
           work::firstUse(context_, {&entry}, work::touchesData) != nullptr &&
           work::firstUse(context_, {&entry}, bypassesTensors) == nullptr &&
           work::firstUse(context_, {&entry}, mayUseIt) == nullptr;
  }

  void checkBuffer(const graph::Claim& claim, const std::vector<Found>& found) {
    if (!claim.tentative && claim.form != graph::Form::Code && !isBare(claim) &&
        context_.gapHiding(graph::GapArea::Kernel) == nullptr &&
        std::ranges::all_of(found, [&](const Found& one) { return isIdle(one); })) {
      context_.report({.message = "idle",
                       .claim = &claim,
                       .anchor = claim.subject + " idle",
                       .code = found.front().place(),
                       .cause = "idle-buffers"});
    }
    const auto* stated = std::get_if<Buffer>(&claim.detail);
    if (stated == nullptr) {
      return context_.confirm(claim, found.front().place());
    }
    if (differsInKind(claim, *stated, found) || differsInPosition(claim, *stated, found) ||
        differsInCount(claim, *stated, found)) {
      return;
    }
    // A tensor may be a part of its buffer.
    const std::string own(plainName(found[0].buffer->name));
    const bool isTensor = matchNames(own, claim.subject) == NameMatch::None &&
                          work::stemOf(own) != work::stemOf(claim.subject);
    if (stated->bytes.isUnknown() && claim.value.isUnknown()) {
      return claim.value.name().empty()
                 ? context_.confirm(claim, found.front().place())
                 : context_.cannotVerify(claim,
                                         {"the buffer exists, but its size could not be read",
                                          "该 buffer 存在，但无法解析其大小"});
    }
    bool differs = !isTensor && !claim.alternative && !isSizeOfElement(stated->bytes) &&
                   found.size() <= kMostSizedBuffers;
    std::string size;
    for (std::size_t index = std::min(found.size(), kMostSizedBuffers); index-- > 0;) {
      const Found& one = found[index];
      const Answer same = memory::hasStatedSize(context_, claim, *one.entry, *one.buffer, size);
      if (same == Answer::Yes) {
        return context_.confirm(claim, one.place());
      }
      differs = differs && same == Answer::No;
    }
    if (!differs || !context_.understands(claim.scope)) {
      return context_.cannotVerify(claim, {"the buffer exists, but its size could not be compared",
                                           "该 buffer 存在，但其大小无法比较"});
    }
    const Term& given = stated->bytes.isUnknown() ? claim.value : stated->bytes;
    const bool inBytes = stated->bytes.asInteger().has_value();
    context_.report(
        {.message = stated->bytes.isUnknown() ? "length" : "size",
         .claim = &claim,
         .anchor = claim.subject + " size",
         .expected = inBytes ? values::shownBytes(*given.asInteger()) : values::shown(given),
         .actual = size,
         .code = found.front().place(),
         .cause = "buffer-sizes"});
  }

  bool differsInKind(const graph::Claim& claim, const Buffer& stated,
                     const std::vector<Found>& found) {
    const bool isQueue = stated.kind == BufferKind::Queue;
    const auto isOfOtherKind = [&](const Found& one) {
      return one.buffer->kind == (isQueue ? BufferKind::Scratch : BufferKind::Queue) &&
             sameName(plainName(one.buffer->name), claim.subject);
    };
    if ((!isQueue && stated.kind != BufferKind::Scratch) ||
        !std::ranges::all_of(found, isOfOtherKind) || !context_.understands(claim.scope)) {
      return false;
    }
    context_.report({.message = "kind",
                     .claim = &claim,
                     .anchor = claim.subject + " kind",
                     .expected = isQueue ? "TQue" : "TBuf",
                     .actual = isQueue ? "TBuf" : "TQue",
                     .code = found.front().buffer->range,
                     .cause = "buffer-kinds"});
    return true;
  }

  bool differsInPosition(const graph::Claim& claim, const Buffer& stated,
                         const std::vector<Found>& found) {
    const auto fits = [&](const Found& one) {
      const std::string& position = one.buffer->position;
      return position.empty() || position == stated.position ||
             (one.buffer->kind != BufferKind::Queue &&
              one.buffer->tier == catalog::tierOfPosition(stated.position));
    };
    if (stated.position.empty() || std::any_of(found.begin(), found.end(), fits)) {
      return false;
    }
    context_.report({.message = "position",
                     .claim = &claim,
                     .expected = stated.position,
                     .actual = found.front().buffer->position,
                     .code = found.front().buffer->range});
    return true;
  }

  /// A document's "depth" is nearly always the number of buffers, but may be the queue's own.
  bool differsInCount(const graph::Claim& claim, const Buffer& stated,
                      const std::vector<Found>& found) {
    const auto& definitions = context_.shared<values::Definitions>();
    const Term wanted =
        expr::substitute(stated.count.isUnknown() ? stated.depth : stated.count,
                         [&](const Term& name) { return definitions.constantNamed(name.name()); });
    if (!wanted.asInteger()) {
      return false;
    }
    std::vector<Term> counts;
    for (const Found& one : found) {
      const std::vector<Term> some = values::constantsOf(one.buffer->count);
      if (one.buffer->kind != BufferKind::Queue || some.empty() || contains(some, wanted) ||
          (stated.count.isUnknown() && one.buffer->depth == wanted)) {
        return false;
      }
      counts.insert(counts.end(), some.begin(), some.end());
    }
    sortUnique(counts);
    context_.report({.message = "count",
                     .claim = &claim,
                     .anchor = claim.subject + " count",
                     .expected = values::shown(wanted),
                     .actual = values::shown(counts),
                     .code = found.front().place(),
                     .cause = "buffer-count"});
    return true;
  }

  std::map<std::string, SourceRange> unmentionedBuffers(const graph::Scope& scope) const {
    std::map<std::string, SourceRange> buffers;
    for (const graph::Entry* entry : context_.entries(scope)) {
      for (const Buffer& buffer : entry->buffers) {
        const std::string name(plainName(buffer.name));
        if (buffer.allocation.known() && !documented_.contains(buffer.name) &&
            !context_.shared<values::Mentions>().has(name)) {
          buffers.emplace(name, buffer.allocation);
        }
      }
    }
    return buffers;
  }

  /// A plan whose names are all its own describes the buffers, and does not name them. But a table
  /// that lists more of them than the kernel has describes another kernel.
  bool isAmongNames(const graph::Claim& claim,
                    const std::vector<const graph::Claim*>& unmatched) const {
    if (claim.group == 0) {
      return linesInCode_.contains({claim.range.file, claim.range.line});
    }
    if (groupsInCode_.contains(claim.group) || !claim.closed) {
      return groupsInCode_.contains(claim.group);
    }
    std::set<std::string_view> listed;
    for (const graph::Claim* other : unmatched) {
      if (other->group == claim.group && values::hasListedWord(other->subject, "buffer")) {
        listed.insert(other->subject);
      }
    }
    const std::size_t allocated = unmentionedBuffers(claim.scope).size();
    return allocated > 1 && listed.size() > allocated + documented_.size();
  }

  void judgeAbsent(const graph::Claim& claim, const std::vector<const graph::Claim*>& unmatched) {
    const std::string_view name = plainName(claim.subject);
    const bool isIdentifier =
        std::all_of(name.begin(), name.end(), isIdentifierChar) && wordsOf(name).size() > 1;
    const bool namesCode =
        claim.form == graph::Form::Yaml || (isIdentifier && isAmongNames(claim, unmatched));
    const std::vector<const graph::Entry*> entries = context_.entries(claim.scope);
    if (!namesCode || entries.empty() || context_.shared<values::Identifiers>().find(name)) {
      return context_.cannotVerify(claim, bilingual("no buffer could be matched with `{}`",
                                                    "没有能与 `{}` 对应的 buffer", claim.subject));
    }
    const std::map<std::string, SourceRange> others = unmentionedBuffers(claim.scope);
    std::vector<std::string> candidates;
    candidates.reserve(others.size());
    for (const auto& other : others) {
      candidates.push_back(other.first);
    }
    const std::string likely = likelyNewName(name, candidates);
    const graph::Gap* gap = context_.gapHiding(graph::GapArea::Kernel, name);
    if (gap != nullptr && likely.empty()) {
      return context_.cannotVerify(claim, *gap);
    }
    context_.report({.message = "missing",
                     .kind = FindingKind::Missing,
                     .claim = &claim,
                     .code = likely.empty() ? entries.front()->range : others.at(likely),
                     .likelyName = likely,
                     .cause = "missing-buffers"});
  }

  void reportUnlisted(const graph::Claim& list) {
    if (!context_.understands(list.scope)) {
      return;
    }
    for (const auto& [name, place] : unmentionedBuffers(list.scope)) {
      context_.report({.message = "undocumented",
                       .kind = FindingKind::Undocumented,
                       .subject = name,
                       .design = list.range,
                       .code = place,
                       .cause = "unlisted-buffers"});
    }
  }

  Context& context_;
  std::set<std::string> documented_;
  std::set<std::uint32_t> groupsInCode_;
  std::set<std::pair<FileName, std::uint32_t>> linesInCode_;
};

}  // namespace

void check(Context& context) { PlanCheck(context).run(); }

}  // namespace ascdrift::diff::buffer_plan
