#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "diff/context.h"

namespace ascdrift::diff::references {

/// Answers a claim that a file or a folder exists.
void checkFileReference(Context& context, const graph::Claim& claim, const std::string& written);

/// The words of the operator's scripts, build files and tests, and of sources that were not parsed.
/// They can excuse a name that the parsed code lacks, but confirm nothing.
class OtherTexts {
 public:
  explicit OtherTexts(const Context& context);
  /// The file that has the word; empty if none has.
  std::string fileWith(std::string_view word) const;
  /// Every file of the operator.
  const std::vector<std::string>& files() const { return files_; }

 private:
  std::vector<std::string> files_;
  std::vector<NamedText> texts_;
};

}  // namespace ascdrift::diff::references
