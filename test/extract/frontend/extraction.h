#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/extract/extract.h"

namespace ascdrift::extract::test {

using Files = std::map<std::string, std::string>;

/// The operator is the folder `ops/scale`; other files are the rest of its repository.
graph::KernelGraph extractFiles(const Files& files, const Options& options = {});

/// An entry `scale(x, y, workspace, tiling)` with this body, which may use the tensors `a` and `b`.
std::string entryWith(std::string_view body, std::string_view declarations = {});
/// An operator that has only that entry.
graph::KernelGraph extractBody(std::string_view body, std::string_view declarations = {},
                               const Options& options = {});
/// An OpDef with the input `x` and the output `y`.
std::string opDefWith(std::string_view dtypes, const std::vector<std::string>& chips);

/// The APIs that compute or copy, in order and parted by spaces.
std::string workOf(const graph::Entry& entry);
/// The same for each entry, each after its chips, dtypes and key: "ascend950 x=float16 #3: Add".
std::vector<std::string> workByConfiguration(const graph::KernelGraph& graph);
/// Those that touch the kernel's side.
std::vector<std::string> gapKinds(const graph::KernelGraph& graph);

}  // namespace ascdrift::extract::test
