#include "extract/host/binary_configs.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::extract::host {
namespace {

using Json = nlohmann::json;

std::string textAt(const Json& object, const char* key) {
  const auto found = object.find(key);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

graph::Presence presenceNamed(std::string_view name) {
  if (name == "required") {
    return graph::Presence::Required;
  }
  if (name == "optional") {
    return graph::Presence::Optional;
  }
  return name == "dynamic" ? graph::Presence::Dynamic : graph::Presence::Unknown;
}

class BinaryConfigReader {
 public:
  BinaryConfigReader(std::string path, std::string text)
      : path_(std::move(path)), text_(std::move(text)) {}

  graph::Interface read(const std::string& chip) {
    const Json config = Json::parse(text_, nullptr, false);
    interface_ = {.source = graph::InterfaceSource::BinaryConfig,
                  .name = textAt(config, "op_type"),
                  .range = placeAt(text_.find("\"op_type\""))};
    interface_.chips.push_back({.chip = chip, .range = interface_.range});
    interface_.complete = config.contains("op_list") && config["op_list"].is_array();
    if (!interface_.complete) {
      return interface_;
    }
    for (const Json& binary : config["op_list"]) {
      readGroup(binary, "inputs", graph::Direction::Input);
      readGroup(binary, "outputs", graph::Direction::Output);
      readGroup(binary, "attrs", graph::Direction::Attribute);
    }
    for (graph::Parameter& parameter : interface_.parameters) {
      parameter.dtypesRead =
          parameter.dtypesRead &&
          (parameter.dtypes.empty() || parameter.dtypes.size() == config["op_list"].size());
    }
    return interface_;
  }

 private:
  SourceRange placeAt(std::size_t offset) const {
    const auto end = text_.begin() + (offset == std::string::npos ? 0 : offset);
    return atLine(path_, std::count(text_.begin(), end, '\n') + 1);
  }

  /// An attribute may be called `dtype` or `format`, as the keys of every tensor are.
  SourceRange placeOfName(const std::string& name, const std::string& group) const {
    const std::string quoted = '"' + name + '"';
    std::size_t offset = text_.find(quoted, text_.find('"' + group + '"'));
    for (; offset != std::string::npos; offset = text_.find(quoted, offset + 1)) {
      const std::size_t keyEnd = text_.find_last_not_of(": \t\r\n", offset - 1);
      if (std::string_view(text_).substr(0, keyEnd + 1).ends_with("\"name\"")) {
        break;
      }
    }
    return placeAt(offset);
  }

  void readGroup(const Json& binary, const char* key, graph::Direction direction) {
    if (!binary.contains(key)) {
      return;
    }
    for (const Json& item : binary[key]) {
      // A dynamic parameter is a list of tensors.
      const Json& first = item.is_array() && !item.empty() ? item.front() : item;
      const std::string name = textAt(first, "name");
      if (name.empty()) {
        continue;
      }
      graph::Parameter& parameter = parameterNamed(name, key, direction);
      parameter.presence = presenceNamed(textAt(first, "paramType"));
      if (direction == graph::Direction::Attribute) {
        continue;
      }
      const catalog::Dtype* dtype = catalog::findDtype(textAt(first, "dtype"));
      parameter.dtypesRead = parameter.dtypesRead && dtype != nullptr;
      parameter.dtypes.push_back(dtype != nullptr ? dtype->name : "");
      parameter.formats.push_back(textAt(first, "format"));
    }
  }

  graph::Parameter& parameterNamed(const std::string& name, const char* group,
                                   graph::Direction direction) {
    for (graph::Parameter& parameter : interface_.parameters) {
      if (parameter.name == name && parameter.direction == direction) {
        return parameter;
      }
    }
    const SourceRange place = placeOfName(name, group);
    return interface_.parameters.emplace_back(graph::Parameter{.name = name,
                                                               .range = place,
                                                               .direction = direction,
                                                               .dtypesRange = place,
                                                               .formatsRange = place});
  }

  std::string path_;
  std::string text_;
  graph::Interface interface_;
};

}  // namespace

std::vector<graph::Interface> readBinaryConfigs(const project::Operator& op,
                                                const project::FileSource& files) {
  std::vector<graph::Interface> interfaces;
  for (const std::string& path : files.filesUnder(paths::join(op.path, "op_host/config"))) {
    if (!path.ends_with("_binary.json")) {
      continue;
    }
    const std::string folder = paths::parent(path);
    interfaces.push_back(BinaryConfigReader(path, files.text(path).value_or(""))
                             .read(std::string(paths::baseName(folder))));
  }
  return interfaces;
}

}  // namespace ascdrift::extract::host
