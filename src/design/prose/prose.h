#pragma once

#include <vector>

#include "design/scope/reading.h"
#include "design/text/lexer.h"

namespace ascdrift::design {

/// Reads sentences, and returns the frame that the last one gives to a list or a fence after it.
Frame readProse(Reading& reading, const Frame& frame, Tokens tokens);

/// Claims the files that links lead to, and notes pictures.
void readLinks(Reading& reading, const Frame& frame, const std::vector<Link>& links);

/// A claim that the file or folder exists, unless it is built, installed or a pattern.
void claimPath(Reading& reading, const Frame& frame, std::string_view path, Span where);

}  // namespace ascdrift::design
