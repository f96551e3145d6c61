#include "diff/work/vocabulary.h"

#include <algorithm>

#include "ascdrift/support/strings.h"
#include "ascdrift/support/yaml.h"

namespace ascdrift::diff::work {
namespace {

std::vector<Vocabulary::Names> readRows(const YAML::Node& node) {
  std::vector<Vocabulary::Names> rows;
  for (const auto& row : node) {
    rows.push_back(yamlStrings(row));
  }
  return rows;
}

}  // namespace

const Vocabulary& vocabulary() {
  static const Vocabulary read = [] {
    const YAML::Node root = loadResourceYaml("specs/work.yaml");
    return Vocabulary{.exactApis = yamlStrings(root["exact_apis"]),
                      .summingApis = yamlStrings(root["summing_apis"]),
                      .addingApis = yamlStrings(root["adding_apis"]),
                      .commutingApis = yamlStrings(root["commuting_apis"]),
                      .enumerations = readRows(root["enumerations"]),
                      .apiFamilies = readRows(root["api_families"]),
                      .apiAliases = readRows(root["api_aliases"]),
                      .cubeApis = yamlStrings(root["cube_apis"]),
                      .coreOrderingApis = yamlStrings(root["core_ordering_apis"]),
                      .pollingApis = yamlStrings(root["polling_apis"]),
                      .stageWords = yamlStrings(root["stage_words"]),
                      .loadingWords = yamlStrings(root["loading_words"]),
                      .storingWords = yamlStrings(root["storing_words"]),
                      .unalignedWords = yamlStrings(root["unaligned_words"]),
                      .integerWords = yamlStrings(root["integer_words"]),
                      .optionWords = yamlStrings(root["option_words"]),
                      .repeatWords = yamlStrings(root["repeat_words"]),
                      .opposedApis = readRows(root["opposed_apis"]),
                      .invertingApis = yamlStrings(root["inverting_apis"]),
                      .partWords = yamlStrings(root["part_words"]),
                      .caseWords = yamlStrings(root["case_words"]),
                      .banWords = yamlStrings(root["ban_words"]),
                      .needWords = yamlStrings(root["need_words"]),
                      .everydayApis = yamlStrings(root["everyday_apis"]),
                      .kernelWideApis = yamlStrings(root["kernel_wide_apis"]),
                      .stageCountWords = yamlStrings(root["stage_count_words"]),
                      .packedWords = yamlStrings(root["packed_words"]),
                      .alternatingWords = yamlStrings(root["alternating_words"]),
                      .plumbingParameters = yamlStrings(root["plumbing_parameters"]),
                      .plainFormats = yamlStrings(root["plain_formats"]),
                      .simtNames = yamlStrings(root["simt_names"]),
                      .registerNames = yamlStrings(root["register_names"])};
  }();
  return read;
}

bool saysAnyOf(std::string_view text, const Vocabulary::Names& words, Match match) {
  const bool isWhole = match == Match::WholeWord;
  std::string said = toLower(text);
  if (isWhole) {
    std::ranges::replace_if(
        said, [](char byte) { return (byte & 0x80) == 0 && !isIdentifierChar(byte); }, ' ');
    said = " " + said + " ";
  }
  return std::ranges::any_of(words, [&](const std::string& word) {
    return hasSubstring(said, isWhole && isIdentifierChar(word.front()) ? " " + word + " " : word);
  });
}

}  // namespace ascdrift::diff::work
