#include "ascdrift/catalog/rounding.h"

#include <algorithm>

#include "ascdrift/support/strings.h"
#include "ascdrift/support/yaml.h"

namespace ascdrift::catalog {
namespace {

struct CastPair {
  std::string from;
  std::string to;
  std::vector<std::string> chips;
  std::vector<std::string> legal;
  bool exact = false;
};

struct RoundingTable {
  std::vector<std::string> modes;
  std::vector<CastPair> pairs;
};

const RoundingTable& roundingTable() {
  static const RoundingTable table = [] {
    const YAML::Node root = loadResourceYaml("specs/round_modes.yaml");
    RoundingTable read{.modes = yamlStrings(root["modes"])};
    for (const auto& row : root["pairs"]) {
      for (const auto& cast : row["casts"]) {
        read.pairs.push_back({.from = cast[0].Scalar(),
                              .to = cast[1].Scalar(),
                              .chips = yamlStrings(row["chips"]),
                              .legal = yamlStrings(row["legal"]),
                              .exact = row["exact"].as<bool>(false)});
      }
    }
    return read;
  }();
  return table;
}

template <class Predicate>
const CastPair* findCastPair(std::string_view from, std::string_view to, Predicate accepts) {
  const std::vector<CastPair>& pairs = roundingTable().pairs;
  const auto found = std::find_if(pairs.begin(), pairs.end(), [&](const CastPair& pair) {
    return pair.from == from && pair.to == to && accepts(pair);
  });
  return found == pairs.end() ? nullptr : &*found;
}

}  // namespace

bool isRoundMode(std::string_view name) { return contains(roundingTable().modes, name); }

std::vector<std::string> legalRoundModes(std::string_view from, std::string_view to,
                                         std::string_view chip) {
  const CastPair* pair =
      findCastPair(from, to, [&](const CastPair& row) { return contains(row.chips, chip); });
  return pair == nullptr ? std::vector<std::string>() : pair->legal;
}

bool isExactCast(std::string_view from, std::string_view to) {
  return findCastPair(from, to, [](const CastPair& row) { return row.exact; }) != nullptr;
}

bool roundAlike(std::string_view left, std::string_view right, std::string_view from,
                std::string_view to) {
  if (left == right) {
    return true;
  }
  const bool noneAndRint = (left == "CAST_NONE" && right == "CAST_RINT") ||
                           (left == "CAST_RINT" && right == "CAST_NONE");
  const auto allowsNone = [](const CastPair& row) { return contains(row.legal, "CAST_NONE"); };
  return noneAndRint && findCastPair(from, to, allowsNone) != nullptr;
}

}  // namespace ascdrift::catalog
