#pragma once

#include <functional>
#include <string>
#include <vector>

#include "history/record.h"

namespace ascdrift::history {

/// The runs of one branch: a folder with a file for each. Files are only ever added, whole and
/// under a name of their own, so runs need no lock and clones of the store merge cleanly.
class Store {
 public:
  Store(const std::string& folder, const std::string& branch);

  /// The latest runs, oldest first. `skipped` is told of each file that cannot be used.
  Result<std::vector<Record>> load(const std::function<void(const Error&)>& skipped) const;
  Result<> add(const Record& record) const;

 private:
  Result<std::vector<std::string>> fileNames() const;

  std::string folder_;
};

}  // namespace ascdrift::history
