#include "extract/kernel/reader.h"

#include <clang/AST/DeclTemplate.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <span>
#include <utility>

#include "ascdrift/support/strings.h"
#include "extract/kernel/cores.h"
#include "extract/kernel/sampling.h"
#include "extract/kernel/signature.h"
#include "extract/kernel/survey.h"
#include "extract/kernel/tracer.h"

namespace ascdrift::extract::kernel {
namespace {

/// Code that confirms nothing gets this share of the steps.
constexpr std::int64_t kUnreachedShare = 16;
/// One run gets this share, so that it cannot use up the memory or the other runs' steps.
constexpr std::int64_t kRunShare = 4;
/// How far an estimate must lie beyond the steps that are left, for no attempt to be made.
constexpr std::int64_t kHopeless = 2;

/// A run, as far as it tells what another would give.
struct PastRun {
  graph::Configuration configuration;
  std::set<std::string> dtypesUsed;
  std::set<std::uint64_t> testedKeys;
  graph::Entry entry;                ///< Until it is put on the shelf,
  std::optional<std::size_t> index;  ///< and then its place there.
};

bool givesSameRun(const PastRun& past, const graph::Configuration& configuration) {
  const graph::Configuration& before = past.configuration;
  const auto agrees = [&](const std::pair<const std::string, std::string>& dtype) {
    const auto other = before.dtypes.find(dtype.first);
    return !past.dtypesUsed.contains(toUpper(dtype.first)) ||
           (other != before.dtypes.end() && other->second == dtype.second);
  };
  return before.templateArguments == configuration.templateArguments &&
         before.chips == configuration.chips && llvm::all_of(configuration.dtypes, agrees);
}

/// Chips that were guessed have no name, so two readings may give one configuration.
void addConfiguration(graph::Entry& entry, graph::Configuration configuration) {
  const auto isSame = [&](const graph::Configuration& other) {
    return other.tilingKey == configuration.tilingKey && other.chips.empty() &&
           other.dtypes == configuration.dtypes && other.definitions == configuration.definitions &&
           other.templateArguments == configuration.templateArguments;
  };
  if (!configuration.chips.empty() || llvm::none_of(entry.configurations, isSame)) {
    entry.configurations.push_back(std::move(configuration));
  }
}

/// Entries, of which no two have the same steps.
class Shelf {
 public:
  explicit Shelf(std::vector<graph::Entry>& entries) : entries_(entries) {}

  graph::Entry& operator[](std::size_t index) { return entries_[index]; }

  /// Returns its place. Its configurations go to an equal entry, if there is one.
  std::size_t add(graph::Entry entry) {
    std::vector<graph::Configuration> configurations = std::exchange(entry.configurations, {});
    const auto [slot, isNew] = byHash_.try_emplace(contentHash(entry), entries_.size());
    if (isNew) {
      entries_.push_back(std::move(entry));
    }
    for (graph::Configuration& configuration : configurations) {
      addConfiguration(entries_[slot->second], std::move(configuration));
    }
    return slot->second;
  }

 private:
  std::vector<graph::Entry>& entries_;
  std::unordered_map<std::size_t, std::size_t> byHash_;
};

/// Configurations that differ in dtypes alone may share a run.
std::int64_t countKeyed(std::span<const graph::Configuration> configurations) {
  std::set<std::map<std::string, Term>> arguments;
  for (const graph::Configuration& configuration : configurations) {
    arguments.insert(configuration.templateArguments);
  }
  return std::ssize(arguments);
}

void addWork(const graph::Block& block, std::set<SourceRange>& places) {
  for (const graph::Step& step : block) {
    if (const auto* branch = std::get_if<graph::Branch>(&step.node)) {
      addWork(branch->then, places);
      addWork(branch->otherwise, places);
    } else if (!std::holds_alternative<graph::Exit>(step.node)) {
      places.insert(step.range);
    }
  }
}

/// Some projects give `__global__` to the templates that their one true entry calls.
bool callsEntries(const Survey& survey) {
  std::set<llvm::StringRef> called;
  for (const clang::FunctionDecl* entry : survey.entries) {
    if (!entry->isTemplated()) {
      addNamesUsed(entry->getBody(), called);
    }
  }
  return llvm::any_of(survey.entries, [&](const clang::FunctionDecl* entry) {
    return entry->isTemplated() && entry->getIdentifier() != nullptr &&
           called.contains(entry->getName());
  });
}

}  // namespace

struct Reader::State {
  State(const project::Operator& op, const Options& options, graph::KernelGraph& target)
      : graph(target),
        harvest(target),
        finished(target.entries),
        ownFiles(op.sources.begin(), op.sources.end()),
        limits(options.limits),
        stepsLeft(options.limits.steps),
        unreachedStepsLeft(options.limits.steps / kUnreachedShare) {}

  using Runs = std::map<std::optional<std::uint64_t>, std::deque<PastRun>>;

  eval::Budget budget(std::int64_t left) const {
    return {.steps = std::min(left, limits.steps / kRunShare), .depth = limits.nesting};
  }

  void keep(PastRun& run, graph::Configuration configuration) {
    if (!run.index) {
      run.index = shelf->add(std::move(run.entry));
    }
    addConfiguration((*shelf)[*run.index], std::move(configuration));
  }

  void giveUp(SourceView& source, const clang::FunctionDecl& entry) {
    gaveUp = true;
    harvest.addGap(
        {.area = graph::GapArea::Kernel,
         .kind = "step-limit",
         .reason = bilingual("{} has more configurations than the limit on steps allows.",
                             "{} 的配置过多，超出了步数上限。", entry.getNameAsString()),
         .remedy =
             bilingual("Raise `limits.steps` in the settings.", "请在设置中调高 `limits.steps`。"),
         .range = source.range(&entry)});
  }

  /// Null once the steps are used up.
  PastRun* run(SourceView& source, const clang::FunctionDecl& entry,
               const graph::Configuration& configuration, Runs& runs) {
    std::deque<PastRun>& ofKey = runs[configuration.tilingKey];
    for (PastRun& past : ofKey) {
      if (givesSameRun(past, configuration)) {
        return &past;
      }
    }
    if (stepsLeft <= 0) {
      giveUp(source, entry);
      return nullptr;
    }
    Tracer tracer(source, harvest, configuration, budget(limits.steps));
    graph::Entry result = tracer.runEntry(
        entry, templateArgumentsOf(entry, configuration, graph, tracer.interpreter()));
    stepsLeft -= tracer.stepsTaken();
    return &ofKey.emplace_back(
        PastRun{configuration, tracer.dtypesUsed(), tracer.testedKeys(), std::move(result), {}});
  }

  /// A run with no key meets every test of it; each key then gets a run of its own.
  void readEntry(SourceView& source, const clang::FunctionDecl& entry,
                 const graph::Configuration& configuration, Runs& runs) {
    PastRun* open = run(source, entry, configuration, runs);
    if (open == nullptr) {
      return;
    }
    if (configuration.tilingKey || open->testedKeys.empty()) {
      keep(*open, configuration);
      return;
    }
    std::set<SourceRange> keyedWork;
    std::vector<std::uint64_t> keys(open->testedKeys.begin(), open->testedKeys.end());
    for (std::size_t index = 0; index < keys.size(); ++index) {
      graph::Configuration keyed = configuration;
      keyed.tilingKey = keys[index];
      if (PastRun* past = run(source, entry, keyed, runs)) {
        llvm::copy_if(past->testedKeys, std::back_inserter(keys), [&](std::uint64_t key) {
          return !open->testedKeys.contains(key) && !contains(keys, key);
        });
        keep(*past, std::move(keyed));
        addWork((*shelf)[*past->index].body, keyedWork);
      }
    }
    // What only an `else` does is done for all the other keys.
    std::set<SourceRange> otherWork;
    addWork(open->entry.body, otherWork);
    if (open->index ||
        !std::includes(keyedWork.begin(), keyedWork.end(), otherWork.begin(), otherWork.end())) {
      keep(*open, configuration);
    }
  }

  /// Where the steps cannot last for all configurations, a sample tells nearly as much as they
  /// would.
  void readConfigurations(SourceView& source, const clang::FunctionDecl& entry,
                          std::vector<graph::Configuration> configurations) {
    const std::size_t sample = putSampleFirst(configurations);
    const std::int64_t before = stepsLeft;
    Runs runs;
    for (std::size_t index = 0; index < configurations.size(); ++index) {
      if (index == sample) {
        const std::int64_t done = countKeyed(std::span(configurations).first(sample));
        const std::int64_t toDo = countKeyed(configurations) - done;
        if (toDo > 0 && (gaveUp || (before - stepsLeft) / done * toDo > kHopeless * stepsLeft)) {
          giveUp(source, entry);
          return;
        }
      }
      readEntry(source, entry, configurations[index], runs);
    }
  }

  /// Returns the entries for which host code gives the template arguments.
  std::set<const clang::FunctionDecl*> readLaunched(SourceView& source, const Survey& survey,
                                                    const graph::Configuration& configuration) {
    Tracer tracer(source, harvest, configuration, budget(stepsLeft));
    std::vector<Launch> launches;
    const auto isLeftOut = [&](const clang::FunctionDecl* entry) {
      return entry->isTemplated() && (launches.empty() || source.isOwn(source.range(entry))) &&
             llvm::none_of(launches, [&](const Launch& launch) { return launch.entry == entry; });
    };
    for (const bool triesEveryArm : {false, true}) {
      if (llvm::none_of(survey.entries, isLeftOut)) {
        break;
      }
      for (const clang::FunctionDecl* host : survey.hostFunctions) {
        if (!host->isTemplated()) {
          llvm::append_range(launches, tracer.findLaunches(*host, triesEveryArm));
        }
      }
    }
    std::set<const clang::FunctionDecl*> launched;
    std::set<std::pair<const clang::FunctionDecl*, std::map<std::string, Term>>> seen;
    for (const Launch& launch : launches) {
      const clang::FunctionTemplateDecl* pattern = launch.entry->getDescribedFunctionTemplate();
      graph::Configuration own = configuration;
      for (std::size_t index = 0; pattern != nullptr && index < launch.templateArguments.size();
           ++index) {
        own.templateArguments
            [pattern->getTemplateParameters()->getParam(index)->getNameAsString()] =
            eval::termOf(launch.templateArguments[index]);
      }
      if (pattern != nullptr && seen.emplace(launch.entry, own.templateArguments).second) {
        launched.insert(launch.entry);

        const std::size_t index =
            shelf->add(tracer.runEntry(*launch.entry, launch.templateArguments));
        addConfiguration((*shelf)[index], std::move(own));
      }
    }
    stepsLeft -= tracer.stepsTaken();
    return launched;
  }

  void readEntries(SourceView& source, const Survey& survey,
                   const std::vector<graph::Configuration>& configurations, Shelf& target) {
    shelf = &target;
    const bool hasNoKeys = configurations.front().templateArguments.empty();
    std::set<const clang::FunctionDecl*> launched;
    if (hasNoKeys && llvm::any_of(survey.entries, std::mem_fn(&clang::Decl::isTemplated))) {
      launched = readLaunched(source, survey, configurations.front());
    }
    const bool templatesAreHelpers = callsEntries(survey);
    for (const clang::FunctionDecl* entry : survey.entries) {
      const bool isNoEntry = hasNoKeys && entry->isTemplated() &&
                             (templatesAreHelpers || !source.isOwn(source.range(entry)));
      if (!launched.contains(entry) && !isNoEntry) {
        readConfigurations(source, *entry, configurations);
      }
    }
    shelf = nullptr;
  }

  void keepAll(std::vector<graph::Entry> entries) {
    for (graph::Entry& entry : entries) {
      finished.add(std::move(entry));
    }
  }

  void readHalves(SourceView& source, const Survey& survey,
                  const std::vector<graph::Configuration>& configurations) {
    std::vector<graph::Entry> halves;
    Shelf target(halves);
    readEntries(source, survey, configurations, target);
    if (source.onVectorCore == true) {
      vectorHalves = std::move(halves);
    } else {
      keepAll(joinCores(std::exchange(vectorHalves, {}), halves, harvest.bodies()));
    }
  }

  void giveUpWaiting() { keepAll(std::exchange(vectorHalves, {})); }

  void defineConstants(SourceView& source, const Survey& survey,
                       const graph::Configuration& configuration) {
    Tracer tracer(source, harvest, configuration, budget(limits.steps));
    for (const clang::NamedDecl* declaration : survey.constants) {
      const SourceRange range = source.range(declaration);
      if (!harvest.wantsDefinition(range, Term())) {
        continue;
      }
      const Value value = tracer.interpreter().valueOf(*declaration);
      const auto* enumerator = clang::dyn_cast<clang::EnumConstantDecl>(declaration);
      if (enumerator != nullptr && !value.term.hasUnknown()) {
        harvest.define({.name = enumerator->getNameAsString(),
                        .range = range,
                        .kind = graph::ValueKind::Constant,
                        .value = value.term,
                        .asWritten = value.term,
                        .scope = scopeNameOf(*enumerator)});
      }
    }
  }

  /// Runs those that no other such function calls; the rest are within them.
  void readUnreached(SourceView& source, const Survey& survey,
                     const graph::Configuration& configuration, Harvest& target) {
    std::vector<const clang::FunctionDecl*> functions;
    std::set<llvm::StringRef> called;
    for (const clang::FunctionDecl* function : survey.deviceFunctions) {
      if (!harvest.isReached(source.range(function)) && function->getIdentifier() != nullptr) {
        functions.push_back(function);
        addNamesUsed(function->getBody(), called);
      }
    }
    for (const clang::FunctionDecl* function : functions) {
      if (called.contains(function->getName()) || unreachedStepsLeft <= 0 ||
          unreached.contains(source.range(function))) {
        continue;
      }
      Tracer tracer(source, target, configuration, budget(unreachedStepsLeft));
      unreached[source.range(function)] = tracer.runUnreached(*function);
      unreachedStepsLeft -= tracer.stepsTaken();
    }
  }

  graph::KernelGraph& graph;
  Harvest harvest;
  Shelf finished;
  Shelf* shelf = nullptr;                  ///< Where the runs of the unit at hand go.
  std::vector<graph::Entry> vectorHalves;  ///< They wait for the cube core's.
  std::set<std::string> ownFiles;
  project::Limits limits;
  std::int64_t stepsLeft;
  std::int64_t unreachedStepsLeft;
  bool gaveUp = false;
  std::map<SourceRange, graph::Entry> unreached;
};

Reader::Reader(const project::Operator& op, const Options& options, graph::KernelGraph& graph)
    : state_(std::make_unique<State>(op, options, graph)) {}

Reader::~Reader() = default;

Coverage Reader::read(const frontend::Unit& unit, const std::vector<graph::Configuration>& given,
                      std::optional<bool> onVectorCore) {
  const std::vector<graph::Configuration> one(1);
  const std::vector<graph::Configuration>& configurations = given.empty() ? one : given;
  if (onVectorCore != false) {
    state_->giveUpWaiting();
  }
  SourceView source(unit, state_->ownFiles);
  source.onVectorCore = onVectorCore;
  const Survey survey = surveyUnit(source, state_->harvest);
  if (onVectorCore) {
    state_->readHalves(source, survey, configurations);
  } else {
    state_->readEntries(source, survey, configurations, state_->finished);
  }
  spdlog::debug("{} steps are left", state_->stepsLeft);
  state_->defineConstants(source, survey, configurations.front());
  state_->readUnreached(source, survey, configurations.front(), state_->harvest);
  return source.coverage();
}

bool Reader::awaitsCubeCore() const {
  return llvm::any_of(state_->vectorHalves,
                      [](const graph::Entry& half) { return runsOn(half.declaredType, false); });
}

void Reader::readUnused(const frontend::Unit& unit, const std::set<std::string>& headers) {
  // Their constants and fields are none of the kernel's.
  graph::KernelGraph aside;
  Harvest harvest(aside);
  SourceView source(unit, headers);
  state_->readUnreached(source, surveyUnit(source, harvest), {}, harvest);
}

void Reader::finish() {
  state_->giveUpWaiting();
  for (auto& [range, entry] : state_->unreached) {
    if (!state_->harvest.isReached(range) && !entry.body.empty()) {
      state_->graph.unreached.push_back(std::move(entry));
    }
  }
  state_->harvest.finish();
}

}  // namespace ascdrift::extract::kernel
