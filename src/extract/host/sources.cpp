#include "extract/host/sources.h"

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <set>
#include <string_view>

#include "ascdrift/project/kernel_folders.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::extract::host {
namespace {

bool mentionsAny(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](auto word) { return hasSubstring(text, word); });
}

bool isCompiled(std::string_view path) {
  const std::string extension = paths::extension(path);
  return extension == ".cpp" || extension == ".cc" || extension == ".cxx" || extension == ".asc";
}

/// The layers around an operator that neither declare nor tile it.
bool isOtherLayer(std::string_view path) {
  const std::initializer_list<std::string_view> layers{"op_api",   "framework", "op_kernel_aicpu",
                                                       "op_graph", "tests",     "examples"};
  return std::ranges::any_of(layers, [&](auto layer) { return paths::hasPart(path, layer); }) ||
         paths::baseName(path).starts_with("aclnn_");
}

bool onlyInfersShapes(std::string_view text) {
  return mentionsAny(text, {"InferShapeContext", "InferDataTypeContext", "IMPL_OP_INFERSHAPE"}) &&
         !mentionsAny(text, {"TilingContext", "OpDef"});
}

bool callsLauncher(std::string_view text) {
  return mentionsAny(text, {"ACLRT_LAUNCH_KERNEL(", "EXEC_KERNEL_CMD(", "aclrtLaunchKernel",
                            "rtKernelLaunch", "LaunchAscendKernel(", " aclrtlaunch_"});
}

enum class Role : std::uint8_t { Other, Registers, Tiles, Launches, Extends };

Role roleOf(std::string_view path, std::string_view text, bool isDevice, bool hasLaunch) {
  if (hasLaunch || mentionsAny(text, {"aclrtlaunch_", " main("})) {
    return Role::Launches;
  }
  if (isDevice) {
    return Role::Other;
  }
  if (mentionsAny(text, {"OpDef", "IMPL_OP"})) {
    return Role::Registers;
  }
  if (mentionsAny(text, {"at::Tensor", "torch::"})) {
    return Role::Extends;
  }
  const bool tiles = hasSubstring(text, "gert::") || paths::hasPart(path, "op_host") ||
                     hasSubstring(path, "tiling");
  return tiles ? Role::Tiles : Role::Other;
}

void addIncludedNames(std::string_view text, std::set<std::string, std::less<>>& names) {
  constexpr std::string_view kDirective = "#include \"";
  for (const std::string_view line : splitLines(text)) {
    if (!line.starts_with(kDirective)) {
      continue;
    }
    const std::string_view rest = line.substr(kDirective.size());
    names.emplace(paths::baseName(rest.substr(0, rest.find('"'))));
  }
}

}  // namespace

HostSources chooseSources(const project::Operator& op, frontend::Workspace& workspace) {
  HostSources sources;
  std::vector<std::pair<std::string, Role>> compiled;
  std::set<std::string, std::less<>> included;
  bool launches = false;
  bool registers = false;
  for (const std::string& path : op.sources) {
    const std::string inside = paths::relativeTo(path, op.path);
    const bool isPrototype = path.ends_with("_proto.h") && paths::hasPart(inside, "op_graph");
    const std::string* text = isPrototype || !isOtherLayer(inside) ? workspace.text(path) : nullptr;
    if (text == nullptr) {
      continue;
    }
    addIncludedNames(*text, included);
    const bool isDevice =
        mentionsAny(*text, {"__aicore__", "__global__"}) || project::isInKernelFolder(inside);
    if (isDevice) {
      sources.device.push_back(path);
    }
    const bool hasLaunch = !workspace.launches(path).empty() || callsLauncher(*text);
    if (hasLaunch && sources.firstLaunch.empty()) {
      sources.firstLaunch = path;
    }
    const Role role = isPrototype ? Role::Registers : roleOf(inside, *text, isDevice, hasLaunch);
    launches = launches || role == Role::Launches;
    registers = registers || role == Role::Registers;
    if (isPrototype || (isCompiled(path) && !onlyInfersShapes(*text))) {
      compiled.emplace_back(path, role);
    }
  }
  // Beside an OpDef, an extension calls the operator through the framework.
  launches = launches || (!registers && std::ranges::any_of(compiled, [](const auto& file) {
               return file.second == Role::Extends || file.second == Role::Tiles;
             }));
  for (const auto& [path, role] : compiled) {
    if (included.contains(paths::baseName(path)) && role != Role::Registers) {
      continue;
    }
    if (role == Role::Registers || (role == Role::Tiles && registers)) {
      sources.registering.push_back(path);
    } else if (launches && (role != Role::Extends || !registers)) {
      sources.launching.push_back(path);
    }
  }
  return sources;
}

std::vector<std::string> sourcesMentioning(const std::string& name, const std::string& folder,
                                           const project::FileSource& files) {
  std::vector<std::string> found;
  for (const std::string& path : files.filesUnder(folder)) {
    const std::string inside = paths::relativeTo(path, folder);
    if (!isCompiled(path) || isOtherLayer(inside) || project::isInKernelFolder(inside)) {
      continue;
    }
    const std::string text = files.text(path).value_or("");
    if (hasSubstring(text, name) && !onlyInfersShapes(text)) {
      found.push_back(path);
    }
  }
  return found;
}

}  // namespace ascdrift::extract::host
