#pragma once

#include <vector>

#include "ascdrift/graph/host.h"
#include "ascdrift/project/file_source.h"
#include "ascdrift/project/operator.h"

namespace ascdrift::extract::host {

/// One interface for each `op_host/config/<chip>/*_binary.json`, with a column for each binary.
std::vector<graph::Interface> readBinaryConfigs(const project::Operator& op,
                                                const project::FileSource& files);

}  // namespace ascdrift::extract::host
