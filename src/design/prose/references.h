#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "design/code/calls.h"
#include "design/scope/sentence.h"
#include "design/text/lexer.h"

/// Claims that a name or a file exists.
namespace ascdrift::design {

/// How surely a name is meant as one of this operator's.
enum class Surety : std::uint8_t {
  Passing,  ///< The code can only confirm it.
  Written,  ///< Written as code; the code may show by the names of its group that it was meant.
  Meant,
};

/// What a name's spelling makes it; unknown for a single word in one case.
graph::NameKind kindOfName(const Vocabulary& vocabulary, std::string_view name, bool called);

/// The claim's group is the frame's section, unless the name is given in passing.
graph::Claim& claimReference(Reading& reading, const Frame& frame, const Mention& mention,
                             Surety surety);
/// As surely as the sentence gives the name at `index`. Its owner is the file it is said to be in.
void claimReference(const Sentence& sentence, std::size_t index, const Mention& mention);

/// A name that confirms only as a parameter or a field of the operator.
void claimParameterName(Reading& reading, const Frame& frame, const Token& name);

/// Claims the files that links lead to, and notes pictures.
void readLinks(Reading& reading, const Frame& frame, const std::vector<Link>& links);

/// A claim that the file or folder exists, unless it is built, installed or a pattern. It is
/// `closed` in a listing of the operator's files. Only a link's path starts with `./`.
void claimPath(Reading& reading, const Frame& frame, std::string_view path, Span where);

}  // namespace ascdrift::design
