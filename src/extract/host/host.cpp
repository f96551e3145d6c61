#include "extract/host/host.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "extract/frontend/failures.h"
#include "extract/host/binary_configs.h"
#include "extract/host/gaps.h"
#include "extract/host/interfaces.h"
#include "extract/host/launches.h"
#include "extract/host/names.h"
#include "extract/host/sources.h"
#include "extract/host/tilings.h"
#include "extract/switched/switched.h"
#include "extract/variants.h"

namespace ascdrift::extract::host {
namespace {

/// Each parse adds the files that define what the one before found missing.
constexpr int kMostParses = 4;

template <class Item>
void append(std::vector<Item>& items, std::vector<Item> more) {
  std::ranges::move(more, std::back_inserter(items));
}

std::string catalogueName(const std::string& chip) {
  const catalog::Chip* known = catalog::findChip(chip);
  return known != nullptr ? known->name : chip;
}

/// `common/src` for `common/inc/tiling/base.h`, whether or not it repeats the subfolders.
std::string sourceFolderOf(const std::string& header) {
  const std::string rooted = "/" + header;
  const std::size_t at = rooted.rfind("/inc/");
  return at == std::string::npos ? paths::parent(header)
                                 : (rooted.substr(0, at) + "/src").substr(1);
}

/// What one parse of host files yields.
struct Reading {
  Reading(frontend::Workspace& workspace, frontend::ParseRequest request, const std::string& folder)
      : program(workspace, std::move(request), folder), findings(program) {}

  Program program;
  RunFindings findings;
  graph::KernelGraph graph;
  bool lacksTiling = false;
};

class HostReader {
 public:
  HostReader(const project::Operator& op, const project::FileSource& files,
             frontend::Workspace& workspace, const build::BuildFacts& build,
             graph::KernelGraph& graph)
      : op_(op),
        files_(files),
        workspace_(workspace),
        build_(build),
        graph_(graph),
        sources_(chooseSources(op, workspace)) {}

  KernelSupport read(std::map<std::string, std::string> definitions) {
    definitions.insert(build_.definitions.begin(), build_.definitions.end());
    if (!sources_.registering.empty()) {
      // Left undefined, such a macro would hide the chips that an OpDef adds under it.
      std::map<std::string, std::string> withOpen = definitions;
      for (const std::string& name : build_.openDefinitions) {
        withOpen.try_emplace(name, "VALUE_OF_" + name);
      }
      readFiles({.files = sources_.registering,
                 .prelude = frontend::Prelude::Host,
                 .definitions = withOpen});
    }
    if (!sources_.launching.empty()) {
      definitions.try_emplace("CATLASS_ARCH", std::to_string(architecture()));
      readFiles({.files = sources_.launching,
                 .prelude = frontend::Prelude::Mixed,
                 .definitions = definitions});
    }
    checkLaunched();
    noteWhatIsBuilt();
    return support_;
  }

 private:
  /// That of the kernels. CATLASS has a launch for each, which its build chooses for the host too.
  int architecture() const {
    const std::string& file = sources_.launching.front();
    std::map<std::string, std::vector<Variant>> plan = planVariants({file}, {}, build_);
    keepGuessesThatFit(plan, op_, workspace_);
    return plan[file].empty() ? 0 : plan[file].front().hardware->npuArch;
  }

  void readFiles(frontend::ParseRequest request) {
    for (int parse = 1;; ++parse) {
      Reading reading(workspace_, request, op_.path);
      run(reading);
      const std::size_t known = request.files.size();
      if (parse < kMostParses) {
        addMissingFiles(reading, request.files);
      }
      if (request.files.size() == known) {
        return keep(reading);
      }
    }
  }

  const graph::Interface* mainInterface(const graph::KernelGraph& graph) const {
    const graph::Interface* chosen = nullptr;
    for (const graph::Interface& interface : graph.interfaces) {
      const bool isNamedSo = equalsIgnoringCase(interface.name, replaceAll(op_.name, "_", ""));
      if (chosen == nullptr || (isNamedSo && interface.source == chosen->source)) {
        chosen = &interface;
      }
    }
    return chosen;
  }

  void run(Reading& reading) const {
    readInterfaces(reading.program, reading.graph);
    Target target{.interface = mainInterface(reading.graph)};
    if (target.interface != nullptr) {
      for (const graph::ChipConfig& chip : target.interface->chips) {
        target.chips.push_back(catalogueName(chip.chip));
      }
    }
    if (target.chips.empty()) {
      for (const auto& [chip, facts] : build_.chips) {
        target.chips.push_back(chip);
      }
    }
    sortUnique(target.chips);
    RegisteredTilings registered = readTilings(reading.program, target, build_, reading.findings);
    reading.graph.tilings = std::move(registered.tilings);
    if (reading.program.request().prelude == frontend::Prelude::Mixed) {
      append(reading.graph.tilings,
             readLaunches(reading.program, workspace_, target, reading.findings));
    } else if (!registered.found && target.interface != nullptr && !sources_.device.empty() &&
               sources_.firstLaunch.empty()) {
      reading.lacksTiling = true;
      reading.findings.gaps.push_back(missingTiling(*target.interface));
    }
  }

  /// A helper that another operator or a common folder defines lies beside its header.
  void addMissingFiles(const Reading& reading, std::vector<std::string>& parsed) const {
    const auto add = [&](const std::string& name, const std::string& folder) {
      for (std::string& path : sourcesMentioning(name, folder, files_)) {
        if (!contains(parsed, path) && !contains(op_.sources, path)) {
          parsed.push_back(std::move(path));
        }
      }
    };
    for (const clang::FunctionDecl* function : reading.findings.undefined) {
      const std::string header = reading.program.range(*function).file.str();
      const bool isMethod = llvm::isa<clang::CXXMethodDecl>(function);
      const std::string name =
          (isMethod ? ownerOf(*function) + "::" : " ") + nameOf(*function) + "(";
      const std::string sibling = header.substr(0, header.rfind('.')) + ".cpp";
      if (paths::isWithin(header, op_.path)) {
        for (const std::string& folder : build_.dependencies) {
          add(name, folder);
        }
      } else if (files_.kind(sibling) != project::FileKind::File) {
        add(name, sourceFolderOf(header));
      } else if (!contains(parsed, sibling)) {
        parsed.push_back(sibling);
      } else {
        add(name, paths::parent(header));
      }
    }
    if (!reading.lacksTiling) {
      return;
    }
    const std::string name = mainInterface(reading.graph)->name;
    for (const std::string& folder : build_.dependencies) {
      add(name, folder);
    }
    // Operators of one family may share a tiling without saying so in the build.
    const std::string group = paths::parent(op_.path);
    const std::string family(split(paths::baseName(op_.path), '_').front());
    for (const project::FolderItem& sibling : files_.list(group)) {
      if (sibling.name.starts_with(family)) {
        add("(" + name + ")", paths::join(group, sibling.name + "/op_host"));
      }
    }
  }

  void keep(Reading& reading) {
    if (const Text& limit = reading.program.unit().exceededLimit(); !limit.en.empty()) {
      graph_.analysis.gaps.push_back(
          frontend::limitGap(limit, atLine(reading.program.request().files.front(), 1)));
    }
    const RunFindings& findings = reading.findings;
    append(graph_.interfaces, std::move(reading.graph.interfaces));
    append(graph_.tilings, std::move(reading.graph.tilings));
    // The registering and the launching files may include one header.
    const std::vector<graph::TilingStruct> earlier = graph_.tilingStructs;
    for (graph::TilingStruct& layout : findings.structs.describe()) {
      if (std::ranges::count(earlier, layout.range, &graph::TilingStruct::range) == 0) {
        graph_.tilingStructs.push_back(std::move(layout));
      }
    }
    append(graph_.fieldAccesses, findings.structs.accesses(findings.reached));
    append(graph_.analysis.gaps, std::move(reading.graph.analysis.gaps));
    append(graph_.analysis.gaps, findings.gaps);
    addMacros(reading.program, sources_.device, graph_);
    addNames(reading.program, findings.reached, graph_);
    switched::findSwitchedWork(workspace_, reading.program.request(), reading.program.unit(),
                               graph::Side::Host, op_.path, graph_);
    if (support_.tilingStructs.empty()) {
      support_ = findings.structs.kernelSupport();
    }
  }

  /// Unless a run came to a launch, or to the core count of a registered tiling, what the kernel
  /// is given is not known.
  void checkLaunched() {
    const auto setsCores = [](const graph::Tiling& tiling) {
      return std::ranges::count(tiling.results, graph::ValueKind::BlockDim,
                                &graph::Definition::kind) > 0;
    };
    if (sources_.firstLaunch.empty() || std::ranges::any_of(graph_.tilings, setsCores) ||
        std::ranges::count(graph_.analysis.gaps, graph::GapArea::Tiling, &graph::Gap::area) > 0) {
      return;
    }
    graph_.analysis.gaps.push_back(missedLaunch(atLine(sources_.firstLaunch, 1)));
    for (graph::Tiling& tiling : graph_.tilings) {
      tiling.complete = false;
    }
  }

  void noteWhatIsBuilt() {
    for (graph::Interface& interface : graph_.interfaces) {
      for (graph::ChipConfig& chip : interface.chips) {
        chip.built = isBuilt(chip);
      }
    }
  }

  std::optional<bool> isBuilt(const graph::ChipConfig& chip) const {
    const std::string name = catalogueName(chip.chip);
    const auto facts = build_.chips.find(name);
    const bool buildNamesIt = facts != build_.chips.end() && !facts->second.kernelFile.empty();
    const std::string& kernel = buildNamesIt ? facts->second.kernelFile : chip.kernelFile;
    if (kernel.empty() || sources_.device.empty()) {
      return std::nullopt;
    }
    return std::ranges::any_of(op_.sources, [&](const std::string& path) {
      return paths::stem(path) == paths::stem(kernel);
    });
  }

  const project::Operator& op_;
  const project::FileSource& files_;
  frontend::Workspace& workspace_;
  const build::BuildFacts& build_;
  graph::KernelGraph& graph_;
  HostSources sources_;
  KernelSupport support_;
};

bool hasLayer(const project::Operator& op, const project::FileSource& files,
              std::initializer_list<const char*> folders) {
  return std::ranges::any_of(folders, [&](const char* folder) {
    return !files.list(paths::join(op.path, folder)).empty();
  });
}

}  // namespace

KernelSupport readHost(const project::Operator& op, const project::FileSource& files,
                       frontend::Workspace& workspace, const Options& options,
                       const build::BuildFacts& build, graph::KernelGraph& graph) {
  KernelSupport support = HostReader(op, files, workspace, build, graph).read(options.definitions);
  append(graph.interfaces, readBinaryConfigs(op, files));
  append(graph.definitions, build.defaults);
  for (const auto& [chip, range] : build.namedChips) {
    graph.declarations.push_back({.name = chip, .range = range, .side = graph::Side::Both});
  }
  graph.autoSync = build.autoSync;
  graph.hasAiCpuKernel = hasLayer(op, files, {"op_kernel_aicpu"});
  graph.hasApiLayer = hasLayer(op, files, {"op_api", "op_host/op_api"});
  return support;
}

}  // namespace ascdrift::extract::host
