#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "ascdrift/graph/nodes.h"
#include "ascdrift/project/file_source.h"
#include "ascdrift/project/operator.h"

namespace ascdrift::extract::build {

/// What the build files say of one chip.
struct ChipBuild {
  std::string folder;      ///< Of its tiling and kernel code: "arch35".
  std::string kernelFile;  ///< Where the build names one; in the root.
};

/// A macro whose number chooses one of several programs in the same sources.
struct Scenarios {
  std::string option;  ///< Empty if there is none.
  std::vector<std::int64_t> numbers;

  /// Keeps them sorted, and leaves out what is no scenario's number.
  void add(std::int64_t number);
};

/// What the CMake files of an operator and the repository's `ascendc_config.json` say of it.
struct BuildFacts {
  /// The macros of a default build, by name, as `-D` gives them.
  std::map<std::string, std::string> definitions;
  /// Those whose values come from variables that the files do not set.
  std::vector<std::string> openDefinitions;
  Scenarios scenarios;
  /// Further macros, by chip.
  std::map<std::string, std::map<std::string, std::string>> chipDefinitions;
  /// The same macros, and the options of the CMake files, each at the place of its default.
  std::vector<graph::Definition> defaults;
  /// The chips of a default build; empty if the files name none.
  std::map<std::string, ChipBuild> chips;
  /// Every chip that the files name, as the default or as a choice.
  std::map<std::string, SourceRange> namedChips;
  /// Those that exist inside the root.
  std::vector<std::string> includeFolders;
  /// The folders of the operators that this one is built with.
  std::vector<std::string> dependencies;
  bool autoSync = true;  ///< False if it is off for any chip.
};

BuildFacts readBuildFacts(const project::Operator& op, const project::FileSource& files);

}  // namespace ascdrift::extract::build
