#pragma once

#include <map>
#include <string>
#include <vector>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/graph/host.h"
#include "extract/build/build_facts.h"
#include "extract/frontend/workspace.h"

namespace ascdrift::extract {

/// One tensor of one column of an OpDef.
struct TensorChoice {
  std::string parameter;
  graph::Direction direction = graph::Direction::Input;
  std::string dtype;
  std::string format;
};

/// One way in which the toolkit would compile a kernel file.
struct Variant {
  /// As the OpDef or the build names it; empty if `hardware` is only a guess.
  std::string chip;
  const catalog::Chip* hardware = nullptr;
  std::vector<TensorChoice> tensors;
  std::map<std::string, std::string> definitions;
  std::string scenarioOption;  ///< That one of them, if any, in which the scenarios differ.
};

/// Whether the chip has register and SIMT code.
bool hasRegisters(const catalog::Chip& hardware);

/// The operator's files that may hold a kernel entry. Headers are not among them.
std::vector<std::string> kernelFilesOf(const project::Operator& op, frontend::Workspace& workspace);

/// Each of `files`, with the chips and the dtypes that it is compiled for.
std::map<std::string, std::vector<Variant>> planVariants(
    const std::vector<std::string>& files, const std::vector<graph::Interface>& interfaces,
    const build::BuildFacts& build);

/// The variants of a file that no chip is known to compile.
std::vector<Variant> guessVariants(const std::string& file,
                                   const std::vector<graph::Interface>& interfaces,
                                   const build::BuildFacts& build);

/// Each of the variants in each scenario, those of the default first.
std::vector<Variant> inEachScenario(const std::vector<Variant>& variants,
                                    const build::Scenarios& scenarios);

/// The name that the DTYPE_ macro of a tensor stands for, which the kernel reader binds anew for
/// each column.
std::string dtypeAliasOf(const TensorChoice& tensor);

/// CATLASS has other templates for each chip, and its users name theirs in an `ArchTag`.
void keepGuessesThatFit(std::map<std::string, std::vector<Variant>>& plan,
                        const project::Operator& op, frontend::Workspace& workspace);

}  // namespace ascdrift::extract
