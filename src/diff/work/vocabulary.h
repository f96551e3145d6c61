#pragma once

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
  std::vector<Names> apiFamilies;
  std::vector<Names> apiAliases;
  Names cubeApis;
  Names loadingWords;
 Names storingWords;
 Names alternatingWords;
  Names plumbingParameters;
  Names plainFormats;
};

const Vocabulary& vocabulary();

/// Whether the two are one API, by case or by alias.
bool sameApi(std::string_view left, std::string_view right);

}  // namespace ascdrift::diff::work
