#pragma once

#include <string>
#include <vector>

namespace ascdrift::project {

struct Operator {
  std::string name;
  std::string path;  ///< Its folder, relative to the root.
  /// Its C++ and .asc files, headers too, without tests, examples and nested operators.
  std::vector<std::string> sources;
  std::vector<std::string> documents;
};

}  // namespace ascdrift::project
