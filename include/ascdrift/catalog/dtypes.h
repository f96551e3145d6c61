#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ascdrift::catalog {

struct Dtype {
  std::string name;        ///< "float16"
  std::string kernelType;  ///< "half"
  std::string hostName;    ///< "DT_FLOAT16"
  int hostValue = 0;       ///< The value of that `ge::DataType` enumerator.
  int bits = 0;
  bool floating = false;
  std::vector<std::string> aliases;  ///< "fp16", "float16_t"
};

const std::vector<Dtype>& allDtypes();
/// By any of its spellings, in any case; null if there is none.
const Dtype* findDtype(std::string_view spelling);

}  // namespace ascdrift::catalog
