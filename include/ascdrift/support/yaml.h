#pragma once

#include <yaml-cpp/yaml.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/support/result.h"

namespace ascdrift {

/// Parses a user's YAML, and refuses aliases that expand past any real file.
/// `firstLine` is the line of `file` on which the text starts.
Result<YAML::Node> parseYaml(std::string_view utf8, const std::string& file,
                             std::uint32_t firstLine = 1);

/// Parses a built-in resource.
YAML::Node loadResourceYaml(std::string_view path);

/// A scalar as a list of one, a sequence as its scalars, anything else as none.
std::vector<std::string> yamlStrings(const YAML::Node& node);

/// Counts from 1.
std::uint32_t yamlLine(const YAML::Node& node);

}  // namespace ascdrift
