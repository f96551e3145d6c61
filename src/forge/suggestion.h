#pragma once

#include <optional>
#include <string>

#include "ascdrift/forge/address.h"
#include "ascdrift/project/file_source.h"
#include "ascdrift/result/finding.h"

namespace ascdrift::forge {

/// A document's line, brought up to the code.
struct Suggestion {
  SourceRange place;
  std::string line;
};

/// Only where all the finding's edits lie on one line of a UTF-8 file.
std::optional<Suggestion> suggestionFor(const result::Finding& finding,
                                        const project::FileSource& files);

/// The block that the forge offers to apply. Empty if it has none, or if the line, which must
/// stand unquoted there, could be taken for a command.
std::string suggestionBlock(Kind kind, const Suggestion& suggestion);

}  // namespace ascdrift::forge
