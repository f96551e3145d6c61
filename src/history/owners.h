#pragma once

#include <string>
#include <vector>

#include "ascdrift/project/file_source.h"
#include "ascdrift/project/settings.h"

namespace ascdrift::history {

/// Who owns an operator's folder, by the settings or else by CODEOWNERS.
class Owners {
 public:
  Owners(const project::FileSource& files, const project::Settings& settings);

  /// Empty if nobody does.
  std::string of(const std::string& operatorPath) const;

 private:
  std::vector<project::Owner> rules_;  ///< The last that matches wins.
};

}  // namespace ascdrift::history
