#include "ascdrift/catalog/dtypes.h"

#include "catalog/named_table.h"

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

const NamedTable<Dtype>& dtypeTable() {
  static const NamedTable<Dtype> table("specs/dtypes.yaml", readDtype, spellingsOf);
  return table;
}

}  // namespace

const std::vector<Dtype>& allDtypes() { return dtypeTable().all(); }

const Dtype* findDtype(std::string_view spelling) { return dtypeTable().find(spelling); }

}  // namespace ascdrift::catalog
