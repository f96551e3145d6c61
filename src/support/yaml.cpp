#include "ascdrift/support/yaml.h"

#include <yaml-cpp/depthguard.h>

#include "ascdrift/support/resources.h"

namespace ascdrift {
namespace {

constexpr int kMaxYamlDepth = 200;

/// Visits what aliases expand to, cycles too, until the budget is spent.
bool expandsWithin(const YAML::Node& node, std::int64_t& budget, int depth) {
  if (--budget < 0 || depth > kMaxYamlDepth) {
    return false;
  }
  for (const auto& child : node) {
    const bool fits = node.IsMap() ? expandsWithin(child.first, budget, depth + 1) &&
                                         expandsWithin(child.second, budget, depth + 1)
                                   : expandsWithin(child, budget, depth + 1);
    if (!fits) {
      return false;
    }
  }
  return true;
}

}  // namespace

Result<YAML::Node> parseYaml(std::string_view utf8, const std::string& file,
                             std::uint32_t firstLine) {
  const Text boundless = {"its YAML aliases or nesting expand without bound",
                          "YAML 别名或嵌套展开过大"};
  try {
    // The blank lines make each node's mark a line of the file.
    const YAML::Node root = YAML::Load(std::string(firstLine - 1, '\n').append(utf8));
    std::int64_t budget = 100'000 + static_cast<std::int64_t>(utf8.size());
    if (!expandsWithin(root, budget, 0)) {
      return fail(boundless, file, firstLine);
    }
    return root;
  } catch (const YAML::Exception& error) {
    const bool deep = dynamic_cast<const YAML::DeepRecursion*>(&error) != nullptr;
    return fail(
        deep ? boundless : bilingual("is not valid YAML: {}", "不是有效的 YAML：{}", error.msg),
        file, error.mark.is_null() ? firstLine : static_cast<std::uint32_t>(error.mark.line) + 1);
  }
}

YAML::Node loadResourceYaml(std::string_view path) {
  return YAML::Load(std::string(resource(path)));
}

std::vector<std::string> yamlStrings(const YAML::Node& node) {
  std::vector<std::string> strings;
  if (node && node.IsScalar()) {
    strings.push_back(node.Scalar());
  } else if (node && node.IsSequence()) {
    for (const auto& item : node) {
      if (item.IsScalar()) {
        strings.push_back(item.Scalar());
      }
    }
  }
  return strings;
}

std::uint32_t yamlLine(const YAML::Node& node) {
  return node && !node.Mark().is_null() ? static_cast<std::uint32_t>(node.Mark().line) + 1 : 0;
}

}  // namespace ascdrift
