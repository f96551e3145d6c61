#include "ascdrift/catalog/dtypes.h"

#include <unordered_map>

#include "ascdrift/support/strings.h"
#include "ascdrift/support/yaml.h"

namespace ascdrift::catalog {
namespace {

Dtype readDtype(const YAML::Node& node) {
  return {.name = node["name"].Scalar(),
          .kernelType = node["kernel"].Scalar(),
          .hostName = node["host"].Scalar(),
          .hostValue = node["value"].as<int>(),
          .bits = node["bits"].as<int>(),
          .floating = node["floating"].as<bool>(false),
          .aliases = yamlStrings(node["aliases"])};
}

std::vector<std::string> spellingsOf(const Dtype& dtype) {
  const std::string bare = dtype.hostName.substr(std::string_view("DT_").size());
  std::vector<std::string> spellings = {dtype.name, dtype.kernelType, dtype.hostName,
                                        bare,       "ACL_" + bare,    "torch." + dtype.name};
  spellings.insert(spellings.end(), dtype.aliases.begin(), dtype.aliases.end());
  return spellings;
}

}  // namespace

const std::vector<Dtype>& allDtypes() {
  static const std::vector<Dtype> dtypes = [] {
    std::vector<Dtype> read;
    for (const auto& node : loadResourceYaml("specs/dtypes.yaml")) {
      read.push_back(readDtype(node));
    }
    return read;
  }();
  return dtypes;
}

const Dtype* findDtype(std::string_view spelling) {
  static const std::unordered_map<std::string, const Dtype*> bySpelling = [] {
    std::unordered_map<std::string, const Dtype*> index;
    for (const Dtype& dtype : allDtypes()) {
      for (const std::string& name : spellingsOf(dtype)) {
        index.emplace(toLower(name), &dtype);
      }
    }
    return index;
  }();
  const auto found = bySpelling.find(toLower(spelling));
  return found == bySpelling.end() ? nullptr : found->second;
}

}  // namespace ascdrift::catalog
