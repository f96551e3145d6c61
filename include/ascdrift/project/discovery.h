#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/project/file_source.h"
#include "ascdrift/project/operator.h"
#include "ascdrift/project/settings.h"

namespace ascdrift::project {

/// The operators under a folder, or the one that holds a file or folder; sorted by path.
std::vector<Operator> findOperators(const FileSource& files, const std::string& path,
                                    const Settings& settings);

/// Takes a folder as one operator, whatever it holds; a file stands for the operator around it.
Operator singleOperator(const FileSource& files, const std::string& path, const Settings& settings);

/// By its extension: C++ or `.asc`, headers too.
bool isSourceFile(std::string_view path);

}  // namespace ascdrift::project
