#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "ascdrift/support/strings.h"

namespace ascdrift::forge {

using Json = nlohmann::json;

/// The value at a path such as "head.sha"; null wherever the reply has another shape.
inline const Json& fieldAt(const Json& object, std::string_view path) {
  static const Json missing;
  const Json* value = &object;
  for (const std::string_view key : split(path, '.')) {
    const auto found = value->find(std::string(key));
    if (found == value->end()) {
      return missing;
    }
    value = &*found;
  }
  return *value;
}

/// Forges give the same id as a number in one reply and as a string in the next.
inline std::string textAt(const Json& object, std::string_view path) {
  const Json& value = fieldAt(object, path);
  if (value.is_number_integer()) {
    return value.dump();
  }
  return value.is_string() ? value.get<std::string>() : "";
}

inline const Json& listAt(const Json& object, std::string_view path) {
  static const Json empty = Json::array();
  const Json& value = fieldAt(object, path);
  return value.is_array() ? value : empty;
}

/// A discarded value for anything that is not JSON of a sane depth.
inline Json parseReply(std::string_view text) {
  constexpr int kMaxDepth = 64;
  return Json::parse(
      text, [](int depth, Json::parse_event_t, Json&) { return depth < kMaxDepth; }, false);
}

}  // namespace ascdrift::forge
