#include <algorithm>
#include <set>

#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/names.h"
#include "diff/work/buffering.h"
#include "diff/work/named.h"
#include "diff/work/vocabulary.h"

namespace ascdrift::diff::pipeline_mode {
namespace {

using catalog::Effect;
using graph::Buffer;
using graph::Claim;
using result::FindingKind;
using work::Use;

/// The constant that an InitBuffer call spells its count with, or "".
std::string countName(Context& context, const graph::Entry& entry, const Buffer& queue) {
  const Use* call = work::firstUse(context, {&entry}, [&](const Use& use) {
    return use.operation->effect == Effect::InitBuffer && use.place() == queue.allocation;
  });
  if (call == nullptr || call->operation->operands.size() < 2) {
    return {};
  }
  return call->operation->operands.end()[-2].name;
}

void reportCount(Context& context, const Claim& claim, const graph::Entry& entry,
                 const std::vector<const Buffer*>& queues, bool areSingle) {
  Drift drift{.message = areSingle ? "single" : "double",
              .claim = &claim,
              .expected = areSingle ? "double-buffer" : "single-buffer",
              .actual = areSingle ? "single-buffer" : "double-buffer",
              .code = queues.front()->allocation,
              .arguments = {{"queue", queues.front()->name}},
              .cause = "buffer-count"};
  for (const Buffer* queue : queues) {
    drift.related.push_back(queue->allocation);
    drift.explains.insert(drift.explains.end(), {queue->name, countName(context, entry, *queue)});
  }
  context.report(std::move(drift));
}

/// The tiers among the words that say what is buffered, such as "L1 B".
std::vector<graph::Tier> tiersOf(const Claim& claim) {
  std::vector<graph::Tier> tiers;
  for (const std::string_view word : split(claim.owner, ' ')) {
    if (const auto tier = catalog::parseTier(word)) {
      tiers.push_back(*tier);
    }
  }
  return tiers;
}

/// False if the claim names no queue, so that the kernel as a whole must answer for it.
bool checkNamedQueue(Context& context, const Claim& claim, bool wantsDouble) {
  if (!tiersOf(claim).empty()) {
    return false;
  }
  const graph::Entry* owner = nullptr;
  std::vector<const Buffer*> differing;
  for (const work::NamedMemory& memory :
       work::memoryNamed(context.entries(claim.scope), claim.owner)) {
    for (const graph::BufferId id : memory.buffers) {
      const Buffer& buffer = memory.entry->buffers[id];
      if (buffer.kind != graph::BufferKind::Queue || !buffer.allocation.known()) {
        continue;
      }
      const work::Counts counts = work::countsOf(context, buffer);
      if (wantsDouble ? counts.several : counts.one) {
        context.confirm(claim, buffer.allocation);
        return true;
      }
      if (counts.unknown) {
        return false;
      }
      if (owner == nullptr) {
        owner = memory.entry;
      }
      if (owner == memory.entry) {
        differing.push_back(&buffer);
      }
    }
  }
  if (owner == nullptr) {
    return false;
  }
  if (work::scopeIsClear(context, claim)) {
    reportCount(context, claim, *owner, differing, wantsDouble);
  }
  return true;
}

/// A template library takes its numbers of buffers from constants such as `l1BStages`. These are
/// the ones that are named for the claim's owner; with no owner, all of them.
std::vector<const graph::Definition*> stageCountsOf(const Context& context, const Claim& claim) {
  std::vector<const graph::Definition*> counts;
  for (const graph::Definition& definition : context.code().definitions) {
    if (definition.kind != graph::ValueKind::Constant || !definition.value.asInteger()) {
      continue;
    }
    std::vector<std::string> words = wordsOf(definition.name);
    const bool isCount = std::erase_if(words, [](const std::string& word) {
                           return contains(work::vocabulary().stageCountWords, word);
                         }) > 0;
    if (isCount && join(words, "").starts_with(nameKey(claim.owner))) {
      counts.push_back(&definition);
    }
  }
  return counts;
}

/// False if no such constant answers the claim.
bool checkStageCounts(Context& context, const Claim& claim) {
  const std::vector<const graph::Definition*> counts = stageCountsOf(context, claim);
  for (const graph::Definition* count : counts) {
    if (count->value.asInteger() > 1) {
      context.confirm(claim, count->range);
      return true;
    }
  }
  if (counts.empty() || claim.owner.empty()) {
    return false;
  }
  if (work::scopeIsClearAtBuildTime(context, claim)) {
    context.report({.message = "single-stage",
                    .claim = &claim,
                    .anchor = claim.owner,
                    .expected = "double-buffer",
                    .actual = "single-buffer",
                    .code = counts.front()->range,
                    .arguments = {{"constant", counts.front()->name}},
                    .cause = "buffer-count",
                    .explains = {counts.front()->name}});
  }
  return true;
}

/// A second output buffer alone lets no load run ahead.
void checkInputQueues(Context& context, const Claim& claim, const work::Entries& entries) {
  const graph::Entry* first = nullptr;
  for (const graph::Entry* entry : entries) {
    if (work::firstUse(context, {entry}, work::isLoad) == nullptr) {
      continue;
    }
    if (!entry->complete || work::singleInputsOf(context, *entry).empty()) {
      return;
    }
    first = first == nullptr ? entry : first;
  }
  if (first != nullptr) {
    reportCount(context, claim, *first, work::singleInputsOf(context, *first), true);
  }
}

/// Second buffers that are there in name only: a count called "double" that is one.
void checkNominalQueues(Context& context, const Claim& claim, const graph::Entry& entry,
                        const work::Buffering& buffering) {
  std::vector<const Buffer*> nominal = buffering.single;
  std::erase_if(nominal, [&](const Buffer* queue) {
    return !contains(wordsOf(countName(context, entry, *queue)), "double");
  });
  if (!nominal.empty()) {
    reportCount(context, claim, entry, nominal, true);
  }
}

/// The tensors whose data any entry touches.
struct TouchedTensors {
  explicit TouchedTensors(Context& context) {
    for (const graph::Entry& entry : context.code().entries) {
      for (const Use* use : work::findUses(context, {&entry}, work::touchesData)) {
        for (const graph::Operand& operand : use->operation->operands) {
          for (const graph::TensorId id : operand.tensors) {
            names.insert(entry.tensors[id].name);
          }
        }
      }
    }
  }

  std::set<std::string> names;
};

/// A "pong" tensor that no entry touches, beside a "ping" that is used.
void checkIdlePong(Context& context, const Claim& claim, const graph::Entry& entry) {
  const std::set<std::string>& used = context.shared<TouchedTensors>().names;
  for (const graph::Tensor& tensor : entry.tensors) {
    const std::string ping = replaceAll(replaceAll(tensor.name, "pong", "ping"), "Pong", "Ping");
    if (used.contains(tensor.name) || !used.contains(ping)) {
      continue;
    }
    context.report({.message = "idle-pong",
                    .claim = &claim,
                    .anchor = "pong",
                    .expected = "double-buffer",
                    .actual = "single-buffer",
                    .code = tensor.range,
                    .arguments = {{"tensor", tensor.name}},
                    .cause = "buffer-count"});
  }
}

void reportBarriers(Context& context, const Claim& claim, const work::Serialisation& serialised) {
  Drift drift{.message = "serialised",
              .claim = &claim,
              .anchor = "barriers",
              .expected = claim.subject,
              .actual = "sync",
              .code = serialised.barriers.front()->place(),
              .explains = {"PipeBarrier", "PIPE_ALL"}};
  for (const Use* barrier : serialised.barriers) {
    drift.related.push_back(barrier->place());
  }
  context.report(std::move(drift));
}

bool admitsBarriers(const Context& context) {
  const std::vector<graph::Claim>& claims = context.spec().claims;
  return std::any_of(claims.begin(), claims.end(), [](const Claim& claim) {
    return claim.rule != "forbidden-api" && !claim.negated && hasSubstring(claim.quote, "PIPE_ALL");
  });
}

/// The barriers of the first entry, if barriers serialise every entry that works.
work::Serialisation serialisationOfAll(Context& context, const work::Entries& entries) {
  work::Serialisation first;
  for (const graph::Entry* entry : entries) {
    if (work::firstUse(context, {entry}, work::isLoad) == nullptr) {
      continue;
    }
    const work::Serialisation found = work::serialisationOf(context, *entry);
    if (found.barriers.empty()) {
      return {};
    }
    if (first.barriers.empty()) {
      first = found;
    }
  }
  return first;
}

void reportSingleKernel(Context& context, const Claim& claim, const work::Entries& entries) {
  for (const graph::Entry* entry : entries) {
    const work::Buffering buffering = work::bufferingOf(context, *entry, tiersOf(claim));
    if (!buffering.single.empty()) {
      return reportCount(context, claim, *entry, buffering.single, true);
    }
  }
  const Use* load = work::firstUse(context, entries, work::isLoad);
  context.report({.message = "no-second-buffer",
                  .claim = &claim,
                  .expected = "double-buffer",
                  .actual = "single-buffer",
                  .code = load == nullptr ? entries.front()->range : load->place(),
                  .cause = "buffer-count"});
}

void checkDouble(Context& context, const Claim& claim) {
  const work::Entries entries = context.entries(claim.scope);
  const bool isClear = context.understands(claim.scope);
  if (!claim.owner.empty() && checkStageCounts(context, claim)) {
    return;
  }
  SourceRange doubled;
  bool unsure = false;
  for (const graph::Entry* entry : entries) {
    const work::Buffering buffering = work::bufferingOf(context, *entry, tiersOf(claim));
    if (!doubled.known()) {
      doubled = buffering.doubled;
    }
    unsure = unsure || buffering.unsure;
    if (isClear) {
      checkNominalQueues(context, claim, *entry, buffering);
    }
    if (isClear && context.gapHiding(graph::GapArea::Kernel) == nullptr) {
      checkIdlePong(context, claim, *entry);
    }
  }
  if (!doubled.known() && unsure && checkStageCounts(context, claim)) {
    return;
  }
  if (doubled.known()) {
    const work::Serialisation serialised = serialisationOfAll(context, entries);
    if (isClear && serialised.separatesStages && !admitsBarriers(context)) {
      reportBarriers(context, claim, serialised);
    }
    if (claim.owner.empty() && !work::isMentioned(context, {"pipeline-mode"}, "single-buffer") &&
        isClear) {
      checkInputQueues(context, claim, entries);
    }
    context.confirm(claim, doubled);
  } else if (unsure) {
    context.cannotVerify(claim, Text{"the number of buffers is decided at run time or by a library",
                                     "缓冲块数由运行时或库决定"});
  } else if (work::firstUse(context, entries, work::isSimtWork) != nullptr &&
             work::firstUse(context, entries, work::isLoad) == nullptr) {
    context.cannotVerify(claim,
                         Text{"SIMT code indexes its buffers itself", "SIMT 代码自行索引缓冲区"});
  } else if (work::provesAbsence(context, claim, entries, "InitBuffer")) {
    reportSingleKernel(context, claim, entries);
  }
}

void checkSingle(Context& context, const Claim& claim) {
  const work::Entries entries = context.entries(claim.scope);
  const graph::Entry* doubled = nullptr;
  for (const graph::Entry* entry : entries) {
    const work::Buffering buffering = work::bufferingOf(context, *entry);
    for (const Buffer& buffer : entry->buffers) {
      const bool isQueue = buffer.kind == graph::BufferKind::Queue && buffer.allocation.known();
      if (isQueue && work::countsOf(context, buffer).one) {
        return context.confirm(claim, buffer.allocation);
      }
    }
    const Use* load = work::firstUse(context, {entry}, work::isLoad);
    if (load != nullptr && entry->complete && !buffering.doubled.known() && !buffering.unsure) {
      return context.confirm(claim, load->place());
    }
    if (buffering.alwaysDoubled && doubled == nullptr) {
      doubled = entry;
    }
  }
  std::vector<const Buffer*> queues;
  for (std::size_t id = 0; doubled != nullptr && id < doubled->buffers.size(); ++id) {
    const Buffer& buffer = doubled->buffers[id];
    if (buffer.kind == graph::BufferKind::Queue && buffer.allocation.known()) {
      queues.push_back(&buffer);
    }
  }
  // A design that also speaks of double buffering means its scratch buffers here.
  if (queues.empty() || (claim.form != graph::Form::Yaml &&
                         work::isMentioned(context, {"pipeline-mode"}, "double-buffer"))) {
    context.cannotVerify(claim,
                         Text{"it is not clear which buffers are meant", "无法确定所指的缓冲区"});
  } else if (work::provesAbsence(context, claim, entries, "InitBuffer")) {
    reportCount(context, claim, *doubled, queues, false);
  }
}

bool isMatmulStep(const Use& use) {
  return work::usesMatmulApi(use) && use.api().starts_with("Iterate");
}

bool isAsynchronousMatmul(const Use& use) {
  const std::vector<graph::Term>& flags = use.operation->templateArguments;
  return isMatmulStep(use) && !flags.empty() && flags.front().isFalse();
}

bool letsPipesRunApart(const Use& use) {
  return use.operation->effect == Effect::EnQue || use.operation->effect == Effect::SetFlag ||
         use.operation->effect == Effect::CrossCoreSet ||
         use.operation->dialect == catalog::Dialect::Dag;
}

void checkAsynchronous(Context& context, const Claim& claim) {
  const work::Entries entries = context.entries(claim.scope);
  if (const Use* call = work::firstUse(context, entries, isAsynchronousMatmul)) {
    return context.confirm(claim, call->place());
  }
  const Use* waiting = work::firstUse(context, entries, isMatmulStep);
  const work::Serialisation serialised = serialisationOfAll(context, entries);
  const Use* handOver = work::firstUse(context, entries, letsPipesRunApart);
  if (waiting != nullptr && hasSubstring(claim.quote, "Iterate")) {
    if (!work::provesAbsence(context, claim, entries, waiting->api())) {
      return;
    }
    context.report({.message = "waiting-matmul",
                    .claim = &claim,
                    .expected = "async",
                    .actual = "sync",
                    .code = waiting->place(),
                    .arguments = {{"api", waiting->api()}}});
  } else if (!serialised.barriers.empty() && !admitsBarriers(context)) {
    if (work::scopeIsClear(context, claim)) {
      reportBarriers(context, claim, serialised);
    }
  } else if (handOver != nullptr) {
    context.confirm(claim, handOver->place());
  } else {
    context.cannotVerify(claim,
                         Text{"the kernel has no queue or flag that shows how its pipes overlap",
                              "核函数中没有可体现流水重叠的队列或同步标志"});
  }
}

void checkSynchronous(Context& context, const Claim& claim) {
  const work::Entries entries = context.entries(claim.scope);
  const work::Serialisation serialised = serialisationOfAll(context, entries);
  const Use* running = work::firstUse(context, entries, isAsynchronousMatmul);
  const Use* waiting = work::firstUse(context, entries, [](const Use& use) {
    return isMatmulStep(use) && !isAsynchronousMatmul(use);
  });
  if (!serialised.barriers.empty()) {
    return context.confirm(claim, serialised.barriers.front()->place());
  }
  if (waiting != nullptr) {
    return context.confirm(claim, waiting->place());
  }
  if (running == nullptr || !hasSubstring(claim.quote, "Iterate")) {
    return checkSingle(context, claim);
  }
  if (!work::scopeIsClear(context, claim)) {
    return;
  }
  context.report({.message = "running-matmul",
                  .claim = &claim,
                  .expected = "sync",
                  .actual = "async",
                  .code = running->place(),
                  .arguments = {{"api", running->api()}}});
}

/// Cores can also wait for each other by polling a word in GM.
const Use* pollOfMemory(Context& context, const work::Entries& entries) {
  return work::firstUse(context, entries, [](const Use& use) {
    return !use.loops.empty() && contains(work::vocabulary().pollingApis, use.api());
  });
}

void checkCooperation(Context& context, const Claim& claim) {
  const work::Entries entries = context.entries(claim.scope);
  const Use* signal = work::firstUse(context, entries, [](const Use& use) {
    return use.operation->effect == Effect::CrossCoreSet ||
           use.operation->effect == Effect::CrossCoreWait;
  });
  const Use* implied = work::firstUse(context, entries, [](const Use& use) {
    return use.operation->effect == Effect::SyncAll || work::usesMatmulApi(use) ||
           use.operation->dialect == catalog::Dialect::Catlass ||
           contains(work::vocabulary().coreOrderingApis, use.api());
  });
  if (!claim.negated && (signal != nullptr || implied != nullptr)) {
    context.confirm(claim, (signal != nullptr ? signal : implied)->place());
  } else if (signal != nullptr || implied != nullptr) {
    if (signal == nullptr || work::isMentioned(context, {"pipeline-mode"}, "cross-core")) {
      return context.cannotVerify(claim,
                                  Text{"the cores cooperate, though perhaps not in this step",
                                       "核间存在协作，但未必在此步骤"});
    }
    if (!work::scopeIsClear(context, claim)) {
      return;
    }
    context.report({.message = "cooperating",
                    .claim = &claim,
                    .actual = signal->api(),
                    .code = signal->place()});
  } else if (const Use* poll = pollOfMemory(context, entries)) {
    context.cannotVerify(claim, bilingual("the cores may wait for each other by polling with {}",
                                          "各核可能通过 {} 轮询来相互等待", poll->api()));
  } else if (!work::provesAbsence(context, claim, entries, "CrossCoreSetFlag")) {
    return;
  } else if (claim.negated) {
    context.confirm(claim, entries.front()->range);
  } else {
    context.report({.message = "no-cooperation",
                    .kind = FindingKind::Missing,
                    .claim = &claim,
                    .expected = "cross-core",
                    .code = entries.front()->range,
                    .explains = {"CrossCoreSetFlag", "CrossCoreWaitFlag", "SyncAll"}});
  }
}

/// "Set it to 2 to turn double buffering on" offers a mode, which the code need not choose.
const Claim* unlessOptional(Context& context, const Claim* claim) {
  if (claim->tentative || !work::saysAnyOf(claim->quote, work::vocabulary().optionWords)) {
    return claim;
  }
  context.dismiss(*claim);
  Claim offer = *claim;
  offer.tentative = true;
  return &context.derive(std::move(offer));
}

}  // namespace

void check(Context& context) {
  for (const Claim* stated : context.claims("pipeline-mode")) {
    const Claim* claim = unlessOptional(context, stated);
    const std::string& mode = claim->subject;
    if (mode == "double-buffer" || mode == "single-buffer") {
      const bool wantsDouble = (mode == "double-buffer") != claim->negated;
      if (checkNamedQueue(context, *claim, wantsDouble)) {
        continue;
      }
      (wantsDouble ? checkDouble : checkSingle)(context, *claim);
    } else if (mode == "async" || mode == "sync") {
      ((mode == "async") != claim->negated ? checkAsynchronous : checkSynchronous)(context, *claim);
    } else if (mode == "cross-core") {
      checkCooperation(context, *claim);
    }
  }
}

}  // namespace ascdrift::diff::pipeline_mode
