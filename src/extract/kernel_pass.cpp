#include "extract/kernel_pass.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <set>
#include <utility>

#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "extract/frontend/census.h"
#include "extract/frontend/failures.h"
#include "extract/frontend/identifiers.h"
#include "extract/frontend/key_tests.h"
#include "extract/frontend/raw_tokens.h"
#include "extract/frontend/unit_state.h"
#include "extract/kernel/reader.h"
#include "extract/readings.h"
#include "extract/switched/switched.h"

namespace ascdrift::extract {
namespace {

class KernelPass {
 public:
  KernelPass(const project::Operator& op, const Options& options, const build::Scenarios& scenarios,
             const host::KernelSupport& support, frontend::Workspace& workspace,
             graph::KernelGraph& graph)
      : folder_(op.path),
        sources_(op.sources),
        options_(options),
        scenarios_(scenarios),
        support_(support),
        workspace_(workspace),
        graph_(graph),
        reader_(op, options, graph),
        census_(op.path) {}

  const std::set<std::string>& included() const { return included_; }
  bool wasIncluded(const std::string& file) const { return included_.contains(file); }

  bool wasIncludedFor(const std::string& file, const Variant& variant) const {
    return includedFor_.contains({file, variant.hardware});
  }

  void readFile(const std::string& file, const std::vector<Variant>& planned) {
    if (workspace_.text(file) == nullptr) {
      return;
    }
    const std::vector<Variant> variants = inEachScenario(planned, scenarios_);
    const std::int64_t most = options_.limits.configurations;
    std::vector<Reading> readings = groupReadings(file, variants, support_, workspace_, most);
    if (std::ssize(readings) > most) {
      noteTooManyConfigurations(file);
    }
    for (Reading& reading : readings) {
      read(reading);
    }
  }

  /// No build has these, so they confirm nothing and leave no gap; but they may hold hazards.
  void readUnused(const std::vector<std::string>& headers, const Variant& variant) {
    const std::unique_ptr<frontend::Unit> unit =
        workspace_.parse(requestFor(headers, variant, support_));
    reader_.readUnused(*unit, {headers.begin(), headers.end()});
  }

  void finish() {
    reader_.finish();
    const std::size_t gapsBefore = graph_.analysis.gaps.size();
    census_.report(graph_.analysis);
    // These gaps do not say which entries reach them.
    if (!noted_.empty() || graph_.analysis.gaps.size() > gapsBefore) {
      for (graph::Entry& entry : graph_.entries) {
        entry.complete = false;
      }
    }
  }

 private:
  void read(Reading& reading) {
    read(reading, reading.main, reading.cube ? std::optional(true) : std::nullopt);
    if (reading.cube && (reading.cubeHasOwnEntry || reader_.awaitsCubeCore())) {
      read(reading, *reading.cube, false);
    }
  }

  void read(const Reading& reading, Compilation& compilation, std::optional<bool> onVectorCore) {
    const frontend::ParseRequest& request = compilation.request;
    const std::string& file = request.files.front();
    const std::unique_ptr<frontend::Unit> unit =
        compilation.unit ? std::move(compilation.unit) : workspace_.preprocess(request);
    for (const std::string& path : unit->files()) {
      included_.insert(path);
      for (const KeyedVariant& keyed : reading.variants) {
        includedFor_.emplace(path, keyed.variant->hardware);
      }
    }
    if (!unit->exceededLimit().empty()) {
      const SourceRange place = unit->range(unit->state().limitLocation);
      addGap(frontend::limitGap(unit->exceededLimit(), place.known() ? place : atLine(file, 1)));
      return;
    }
    frontend::parseTokens(*unit, request);
    frontend::logErrors(*unit);

    frontend::TemplateKeys keys = frontend::readTemplateKeys(*unit, options_.limits.configurations);
    for (graph::Gap& gap : keys.gaps) {
      addGap(std::move(gap));
    }
    // The selection may allow no key at all for these dtypes.
    if (!keys.parameters.empty() && keys.rows.empty()) {
      return;
    }
    // The reader binds template arguments by the parameters of the unit at hand.
    if (!keys.parameters.empty()) {
      graph_.keyParameters = std::move(keys.parameters);
    }
    std::vector<graph::Configuration> configurations = configurationsOf(reading, keys.rows);
    if (std::ssize(configurations) > options_.limits.configurations) {
      configurations.resize(options_.limits.configurations);
      noteTooManyConfigurations(file);
    }
    spdlog::debug("{}: {} tokens, {} errors, {} configurations", file, unit->state().tokens.size(),
                  unit->errors().size(), configurations.size());

    const kernel::Coverage coverage = reader_.read(*unit, configurations, onVectorCore);
    census_.add(*unit, coverage.sites, coverage.folded);
    host::addKernelStructs(*unit, graph_);
    addKeyTests(*unit, reading);
    noteMissingIncludes(*unit);
    noteUndecidedConditions(*unit, reading);
    switched::findSwitchedWork(workspace_, request, *unit, graph::Side::Kernel, folder_, graph_);
  }

  void addKeyTests(const frontend::Unit& unit, const Reading& reading) {
    std::set<std::string> chips;
    for (const KeyedVariant& keyed : reading.variants) {
      if (!keyed.variant->chip.empty()) {
        chips.insert(keyed.variant->chip);
      }
    }
    for (graph::KeyTest& test : frontend::keyTestsOf(unit)) {
      const auto [entry, isNew] =
          keyTests_.try_emplace({test.range, test.key}, graph_.keyTests.size());
      if (isNew) {
        graph_.keyTests.push_back(std::move(test));
      }
      std::vector<std::string>& known = graph_.keyTests[entry->second].chips;
      known.insert(known.end(), chips.begin(), chips.end());
      sortUnique(known);
    }
  }

  /// A missing header costs nothing if every name is declared without it.
  void noteMissingIncludes(const frontend::Unit& unit) {
    if (std::ranges::all_of(unit.missingIncludes(), &frontend::MissingInclude::fromToolkit)) {
      return;
    }
    const std::optional<std::string> needed = frontend::undeclaredDeviceName(unit);
    if (!needed) {
      return;
    }
    for (const frontend::MissingInclude& include : unit.missingIncludes()) {
      if (include.fromToolkit) {
        continue;
      }
      // A source that is there, but cannot be read, has a gap that says why.
      if (contains(sources_, include.name)) {
        noted_.emplace("unreadable-file", include.range);
        continue;
      }
      addGap({.kind = "missing-include",
              .reason = bilingual("`{}` was not found, and names such as `{}` are not declared.",
                                  "未找到 `{}`，`{}` 等名称没有声明。", include.name, *needed),
              .remedy = {"Add the header's folder to `include_paths` in the settings.",
                         "请把该头文件所在目录加入设置中的 `include_paths`。"},
              .range = include.range});
    }
  }

  void noteUndecidedConditions(const frontend::Unit& unit, const Reading& reading) {
    const frontend::Unit::State& state = unit.state();
    if (!state.keyConditions.empty() && !reading.variants.front().key) {
      addGap({.kind = "undecided-condition",
              .reason = {"`#if` tests TILING_KEY_VAR, and no key to try was found.",
                         "`#if` 判断了 TILING_KEY_VAR，但未找到可供尝试的 key。"},
              .range = unit.range(state.keyConditions.front().getBegin())});
    }
  }

  void noteTooManyConfigurations(const std::string& file) {
    addGap(frontend::limitGap(bilingual("It has more than {} configurations.",
                                        "配置组合超过 {} 个。", options_.limits.configurations),
                              atLine(file, 1)));
  }

  void addGap(graph::Gap gap) {
    gap.area = graph::GapArea::Kernel;
    if (noted_.emplace(gap.kind, gap.range).second) {
      graph_.analysis.gaps.push_back(std::move(gap));
    }
  }

  std::string folder_;
  const std::vector<std::string>& sources_;
  const Options& options_;
  const build::Scenarios& scenarios_;
  const host::KernelSupport& support_;
  frontend::Workspace& workspace_;
  graph::KernelGraph& graph_;
  kernel::Reader reader_;
  frontend::Census census_;
  std::set<std::string> included_;
  std::set<std::pair<std::string, const catalog::Chip*>> includedFor_;
  std::set<std::pair<std::string, SourceRange>> noted_;
  std::map<std::pair<SourceRange, std::optional<std::uint64_t>>, std::size_t> keyTests_;
};

/// The base names of the files that the planned ones name in quotes.
std::set<std::string> namesIncludedBy(const std::map<std::string, std::vector<Variant>>& plan,
                                      frontend::Workspace& workspace) {
  std::set<std::string> names;
  for (const auto& [file, variants] : plan) {
    const std::string* text = plan.size() > 1 ? workspace.text(file) : nullptr;
    if (text == nullptr) {
      continue;
    }
    frontend::forEachRawToken(*text, [&](const frontend::RawToken& token) {
      if (token.kind == clang::tok::string_literal) {
        names.emplace(paths::baseName(token.spelling.substr(1, token.spelling.size() - 2)));
      }
    });
  }
  return names;
}

}  // namespace

void readKernels(const project::Operator& op, const Options& options,
                 const build::BuildFacts& build, const host::KernelSupport& support,
                 frontend::Workspace& workspace, graph::KernelGraph& graph) {
  KernelPass pass(op, options, build.scenarios, support, workspace, graph);
  auto plan = planVariants(kernelFilesOf(op, workspace), graph.interfaces, build);
  keepGuessesThatFit(plan, op, workspace);
  const auto holdsEntry = [&](const std::string& file) {
    const std::string* text = workspace.text(file);
    return text != nullptr && frontend::mentions(*text, "__global__");
  };
  // A template entry has its arguments only in a file that includes and launches it.
  for (const auto& [file, variants] : plan) {
    if (!workspace.launches(file).empty()) {
      pass.readFile(file, variants);
      graph.analysis.dialects.emplace_back("launch");
    }
  }
  // A file that another includes is read there, for the chips of that other.
  const std::set<std::string> launched = pass.included();
  const std::set<std::string> includedNames = namesIncludedBy(plan, workspace);
  for (const bool isIncluded : {false, true}) {
    for (auto [file, variants] : plan) {
      if (!holdsEntry(file) || launched.contains(file) ||
          includedNames.contains(std::string(paths::baseName(file))) != isIncluded) {
        continue;
      }
      std::erase_if(variants, [&, &path = file](const Variant& variant) {
        return pass.wasIncludedFor(path, variant);
      });
      pass.readFile(file, variants);
    }
  }
  for (const auto& [file, variants] : plan) {
    if (!pass.wasIncluded(file)) {
      pass.readFile(file, variants);
    }
  }
  for (const std::string& header : op.sources) {
    if (!pass.wasIncluded(header) && holdsEntry(header)) {
      pass.readFile(header, guessVariants(header, graph.interfaces, build));
    }
  }
  std::map<const catalog::Chip*, std::pair<Variant, std::vector<std::string>>> unused;
  for (const std::string& header : op.sources) {
    const std::string* text = pass.wasIncluded(header) ? nullptr : workspace.text(header);
    if (text == nullptr || !frontend::mentions(*text, "__aicore__")) {
      continue;
    }
    const std::vector<Variant> guesses = guessVariants(header, graph.interfaces, build);
    if (!guesses.empty()) {
      auto& [variant, headers] = unused[guesses.front().hardware];
      variant = guesses.front();
      headers.push_back(header);
    }
  }
  for (const auto& [chip, group] : unused) {
    pass.readUnused(group.second, group.first);
  }
  pass.finish();
}

}  // namespace ascdrift::extract
