#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "diff/context.h"

namespace ascdrift::diff::references {

/// The words of some files, each with the first file that has it.
class WordIndex {
 public:
  void add(const std::string& file, std::string_view text);
  /// Empty if no file has it, in any case and with any underscores.
  std::string fileWith(std::string_view word) const;
  /// So that a huge folder costs no more than a large one.
  bool isFull() const;

 private:
  std::vector<std::string> files_;
  std::unordered_map<std::string, std::size_t> fileByKey_;
  std::size_t bytes_ = 0;
};

/// Text that was not read as the operator's code. It can excuse a name that the code lacks, but
/// confirms nothing. Files are read only when a name is asked for.
class OtherTexts {
 public:
  explicit OtherTexts(const Context& context);

  /// Every file of the operator.
  const std::vector<std::string>& files() const { return files_; }
  /// A script, build file, test or string literal of the operator, a file or folder that its
  /// documents point to, or an operator beside it that they name; empty if none has the word.
  std::string fileWith(std::string_view word) const;
  /// Whether the code's text has the word; for one that is no identifier, a comment then does.
  bool isInComment(std::string_view word) const;

 private:
  struct Indexes {
    WordIndex others;
    WordIndex code;
  };

  const Indexes& indexes() const;
  void addFile(WordIndex& index, const std::string& file) const;
  std::vector<std::string> filesPointedTo() const;
  std::vector<std::string> namedNeighbours() const;
  bool isAnotherOperator(const std::string& path) const;

  const Context& context_;
  std::vector<std::string> files_;
  mutable std::optional<Indexes> indexes_;
};

/// Whether the toolkit has the name, or makes it from the operator's.
bool isToolkitName(const std::string& name);

}  // namespace ascdrift::diff::references
