#include "diff/interface/api_layer.h"

#include <algorithm>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "diff/names.h"
#include "diff/values/words.h"

namespace ascdrift::diff::interface {
namespace {

/// The toolkit generates `aclnnDemo` for the operator `Demo`; any other is written by hand.
bool isHandWrittenApi(const std::string& function, const std::string& op) {
  constexpr std::string_view kPrefix = "aclnn";
  const std::vector<std::string> words = wordsOf(function);
  if (!function.starts_with(kPrefix) || words.size() < 2 || words.front() != kPrefix ||
      hasSubstring(function, "_") || words[1] == "status") {
    return false;
  }
  const std::string stem = nameKey(function).substr(kPrefix.size());
  return !stem.starts_with(nameKey(op)) && !nameKey(op).starts_with(stem);
}

}  // namespace

ApiLayer::ApiLayer(const Context& context) : exists_(context.code().hasApiLayer) {
  const Inputs& inputs = context.inputs();
  for (const char* folder : {"op_api", "op_host/op_api"}) {
    for (const std::string& path : inputs.files.filesUnder(paths::join(inputs.op.path, folder))) {
      const Result<std::string> text = inputs.files.text(path);
      callsAiCpu_ = callsAiCpu_ || !text;
      // A header of helpers may be named like the public one.
      const bool isPublic = matchesGlob("aclnn*.h", paths::baseName(path)) && text &&
                            hasSubstring(*text, "GetWorkspaceSize");
      readWords(text ? *text : "", isPublic);
      readCasts(text ? *text : "");
    }
  }
  for (const graph::Document& document : context.spec().documents) {
    for (const std::string& name : document.names) {
      if (document.role == graph::DocumentRole::ApiPage) {
        nameKeys_.insert(nameKey(name));
      } else if (document.role == graph::DocumentRole::Readme) {
        exists_ = exists_ || isHandWrittenApi(name, inputs.op.name);
      }
    }
    if (document.role != graph::DocumentRole::ApiPage) {
      const Result<std::string> text = inputs.files.text(document.path);
      isOffered_ = isOffered_ || (text && hasSubstring(*text, "aclnn"));
      isGraphOffered_ = isGraphOffered_ || !text || values::quotesListedWord(*text, "call.graph");
    }
  }
}

void ApiLayer::readCasts(std::string_view text) {
  for (const std::string_view statement : split(text, ';')) {
    const std::size_t call = statement.find("::Cast(");
    if (call == std::string_view::npos) {
      continue;
    }
    const std::vector<std::string_view> arguments = split(statement.substr(call), ',');
    for (const catalog::Dtype& dtype : catalog::allDtypes()) {
      if (arguments.size() > 1 && values::lastPart(trim(arguments[1])) == dtype.hostName) {
        castTargets_.insert(dtype.name);
      }
    }
  }
}

void ApiLayer::readWords(std::string_view text, bool isPublic) {
  std::set<std::string_view> words;
  for (const char* at = text.data(); at != text.data() + text.size();) {
    const char* begin = std::find_if(at, text.data() + text.size(), isIdentifierChar);
    at = std::find_if_not(begin, text.data() + text.size(), isIdentifierChar);
    words.emplace(begin, at);
  }
  for (const std::string_view word : words) {
    std::string key = nameKey(word);
    callsAiCpu_ = callsAiCpu_ || hasSubstring(key, "aicpu");
    if (isPublic) {
      nameKeys_.insert(std::move(key));
    }
  }
  for (const catalog::Dtype& dtype : catalog::allDtypes()) {
    if (words.contains(dtype.hostName)) {
      dtypes_.insert(dtype.name);
    }
  }
}

bool ApiLayer::mayServe(const std::string& dtype) const {
  return exists_ && (callsAiCpu_ || dtypes_.empty() || dtypes_.contains(dtype));
}

bool ApiLayer::mayTake(std::string_view parameter) const {
  const std::string key = nameKey(parameter);
  return (exists_ && nameKeys_.empty()) || nameKeys_.contains(key) ||
         nameKeys_.contains(key + "optional") || nameKeys_.contains(key + "out");
}

}  // namespace ascdrift::diff::interface
