#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "audit/recorder.h"

namespace ascdrift::audit {

/// Values by key, each good for as long as the tree gives the answers that it was made from.
/// A damaged or unwritable cache only costs time.
class Cache {
 public:
  /// With an empty folder, nothing is kept.
  explicit Cache(std::string folder) : folder_(std::move(folder)) {}

  struct Entry {
    Reads reads;
    std::string value;
  };

  std::optional<Entry> load(const std::string& key, const Recorder& tree) const;
  void store(const std::string& key, const Reads& reads, std::string_view value) const;
  /// Once a day, removes what was not used for two weeks.
  void prune() const;

 private:
  std::string pathOf(const std::string& key) const;

  std::string folder_;
};

/// Hashes of the sources that the extractor, and the whole program, were built from.
extern const char* const kExtractorBuild;
extern const char* const kProgramBuild;

}  // namespace ascdrift::audit
