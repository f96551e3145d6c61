#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/extract/extract.h"

/// Reads small kernels, and puts what was found in forms that a test can spell.
namespace ascdrift::extract::kernel::test {

/// `source` is a kernel file, after the usual include and `using namespace AscendC`.
graph::KernelGraph readKernel(std::string_view source,
                              std::map<std::string, std::string> otherFiles = {},
                              const Options& options = {});
/// `body` is that of an entry with the arguments `x`, `y` and `n`, a number from the host.
graph::KernelGraph readBody(std::string_view body, std::string_view declarations = {});
/// The graph's only entry.
graph::Entry entryOf(const graph::KernelGraph& graph);
/// The value that `body` leaves in its variable `result`.
std::string resultOf(std::string_view body, std::string_view declarations = {});
/// An OpDef with one input `x` and one output `y`, both of these dtypes: "ge::DT_FLOAT, ...".
std::map<std::string, std::string> definitionWith(std::string_view dtypes);

/// "Init{InitBuffer} loop{DataCopy if{return|} Add}", without calls that only ask or name.
std::string outline(const graph::Entry& entry);
std::vector<graph::Operation> operationsNamed(const graph::Entry& entry, std::string_view api);
/// "inQueue<-x": the buffers that each such operation writes, and those that it reads.
std::vector<std::string> flowsOf(const graph::Entry& entry, std::string_view api);
graph::Buffer bufferNamed(const graph::Entry& entry, std::string_view name);

}  // namespace ascdrift::extract::kernel::test
