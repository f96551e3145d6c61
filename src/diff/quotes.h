#pragma once

#include <map>
#include <string>
#include <vector>

#include "ascdrift/diff/diff.h"

namespace ascdrift::diff {

/// The lines that findings show. Each file is read once.
class Quotes {
 public:
  explicit Quotes(const Inputs& inputs);

  /// A document may lie outside the root; its words then come from a claim on that line.
  std::string designLine(const SourceRange& place);
  /// Empty if the place is unknown or cannot be read.
  std::string fileLine(const SourceRange& place);

 private:
  const project::FileSource& files_;
  std::map<std::pair<FileName, std::uint32_t>, const graph::Claim*> claimsByLine_;
  std::map<FileName, std::vector<std::string>> lines_;
};

}  // namespace ascdrift::diff
