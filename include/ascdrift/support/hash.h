#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace ascdrift {

/// 32 hex digits, the same on every machine and in every release.
std::string contentHash(std::string_view bytes);
/// As `contentHash`; moving a boundary between parts changes the result.
std::string hashParts(std::initializer_list<std::string_view> parts);

}  // namespace ascdrift
