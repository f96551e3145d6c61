#include "ascdrift/support/source_range.h"

#include <mutex>
#include <set>

namespace ascdrift {
namespace {

const std::string* intern(std::string_view path) {
  static std::mutex mutex;
  static std::set<std::string, std::less<>> names;
  const std::scoped_lock lock(mutex);
  const auto found = names.find(path);
  return found != names.end() ? &*found : &*names.emplace(path).first;
}

}  // namespace

FileName::FileName(std::string_view path) : path_(path.empty() ? &kNoFile : intern(path)) {}

}  // namespace ascdrift
