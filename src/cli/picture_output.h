#pragma once

#include <vector>

#include "ascdrift/author/pictures.h"
#include "cli/command.h"

namespace ascdrift::cli {

/// --format, with every format of a graph.
Option graphFormatOption();
Option branchOption();

bool wantsPicture(const Arguments& arguments);
/// Writes the one that --branch names, and lists the others on standard error.
Result<> writePicture(const Arguments& arguments, const std::vector<author::Picture>& pictures);

}  // namespace ascdrift::cli
