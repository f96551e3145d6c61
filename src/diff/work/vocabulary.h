#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ascdrift::diff::work {

/// The lists of `specs/work.yaml`, which explains each.
struct Vocabulary {
  using Names = std::vector<std::string>;

  Names exactApis;
  Names summingApis;
  Names addingApis;
  Names commutingApis;
  std::vector<Names> enumerations;
  std::vector<Names> apiFamilies;
  std::vector<Names> apiAliases;
  Names cubeApis;
  Names coreOrderingApis;
  Names pollingApis;
  Names stageWords;
  Names loadingWords;
  Names storingWords;
  Names unalignedWords;
  Names integerWords;
  Names optionWords;
  Names repeatWords;
  std::vector<Names> opposedApis;
  Names invertingApis;
  Names partWords;
  Names caseWords;
  Names banWords;
  Names needWords;
  Names everydayApis;
  Names kernelWideApis;
  Names stageCountWords;
  Names packedWords;
  Names alternatingWords;
  Names plumbingParameters;
  Names plainFormats;
  Names simtNames;
  Names registerNames;
};

const Vocabulary& vocabulary();

enum class Match : std::uint8_t {
  WholeWord,  ///< An English word counts only whole.
  Stem,       ///< "load" is found in "loading" too.
};

/// In any case.
bool saysAnyOf(std::string_view text, const Vocabulary::Names& words,
               Match match = Match::WholeWord);

}  // namespace ascdrift::diff::work
