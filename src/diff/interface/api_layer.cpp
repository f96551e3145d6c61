#include "diff/interface/api_layer.h"

#include <string_view>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::diff::interface {
namespace {

bool hasWord(std::string_view text, std::string_view word) {
  for (std::size_t at = text.find(word); at != std::string_view::npos;
       at = text.find(word, at + 1)) {
    if (at + word.size() == text.size() || !isIdentifierChar(text[at + word.size()])) {
      return true;
    }
  }
  return false;
}

}  // namespace

ApiLayer::ApiLayer(const Context& context) {
  const project::FileSource& files = context.inputs().files;
  for (const char* folder : {"op_api", "op_host/op_api"}) {
    for (const std::string& path :
         files.filesUnder(paths::join(context.inputs().op.path, folder))) {
      const Result<std::string> text = files.text(path);
      if (!text || hasSubstring(toLower(*text), "aicpu")) {
        mayServeAny_ = true;
        return;
      }
      for (const catalog::Dtype& dtype : catalog::allDtypes()) {
        if (!dtype.hostName.empty() && hasWord(*text, dtype.hostName)) {
          dtypes_.push_back(dtype.name);
        }
      }
    }
  }
  mayServeAny_ = context.code().hasApiLayer && dtypes_.empty();
}

bool ApiLayer::mayServe(const std::string& dtype) const {
  return mayServeAny_ || contains(dtypes_, dtype);
}

}  // namespace ascdrift::diff::interface
