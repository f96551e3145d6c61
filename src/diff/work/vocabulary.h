#pragma once

#include <string>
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
  Names stageWords;
  Names loadingWords;
  Names storingWords;
  Names unalignedWords;
  Names partWords;
  Names banWords;
  Names needWords;
  Names everydayApis;
  Names kernelWideApis;
  Names stageCountWords;
  Names alternatingWords;
  Names plumbingParameters;
  Names plainFormats;
};

const Vocabulary& vocabulary();

}  // namespace ascdrift::diff::work
