#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/extract/extract.h"

/// Reads small hosts, and puts what was found in forms that a test can spell.
namespace ascdrift::extract::host::test {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Not;
using Files = std::map<std::string, std::string>;

/// The operator `ops/demo`. A path is within it, or within the root if it starts with `/`.
graph::KernelGraph readDemo(const Files& files);
/// An OpDef whose constructor has this body.
std::string opDefWith(std::string_view body, std::string_view declarations = {});
/// An OpDef for two chips with `x`, an optional `bias`, `y`, `mode` and `axes`; and a kernel.
Files demoFiles();
/// `body` is that of the tiling function; `data` points at a struct of `length` and `tile`.
graph::KernelGraph readTiling(std::string_view body, std::string_view declarations = {},
                              Files otherFiles = {});

/// What a field, "tilingKey", "blockDim" or "workspace" holds in each tiling that sets it.
std::string resultOf(const graph::KernelGraph& graph, std::string_view name);
/// What `body` leaves in the field `length`.
std::string lengthAfter(std::string_view body, std::string_view declarations = {});
/// The kinds of the gaps that are not the kernel's.
std::vector<std::string> hostGaps(const graph::KernelGraph& graph);

}  // namespace ascdrift::extract::host::test
