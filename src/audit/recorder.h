#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "ascdrift/project/file_source.h"

namespace ascdrift::audit {

enum class Question : std::uint8_t { Kind, Bytes, List, Suffix };

/// What was asked of a tree, with a hash of each answer. Misses are answers too.
using Reads = std::map<std::pair<Question, std::string>, std::string>;

/// Passes each question on, and notes the answer.
class Recorder final : public project::FileSource {
 public:
  explicit Recorder(const project::FileSource& files) : files_(files) {}

  project::FileKind kind(const std::string& path) const override;
  /// Keeps the bytes, so that extraction, the rules and the search for waivers read a file once.
  Result<std::string> bytes(const std::string& path) const override;
  std::vector<project::FolderItem> list(const std::string& folder) const override;
  std::vector<std::string> findBySuffix(const std::string& suffix) const override;

  const Reads& reads() const { return reads_; }
  /// For the answers that a cached value was made from.
  void add(const Reads& reads) { reads_.insert(reads.begin(), reads.end()); }

  /// The hash of an answer; each question is put to the tree once.
  const std::string& answer(Question question, const std::string& path) const;
  bool answersAlike(const Reads& reads) const;

 private:
  Result<std::string> readAndNote(const std::string& path) const;

  const project::FileSource& files_;
  mutable Reads reads_;
  mutable std::map<std::string, Result<std::string>> kept_;
};

}  // namespace ascdrift::audit
