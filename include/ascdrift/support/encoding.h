#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/support/result.h"

namespace ascdrift {

enum class Encoding : std::uint8_t { Utf8, Utf16Le, Utf16Be, Gb18030 };

struct DecodedText {
  /// With no byte order mark; line ends are as saved.
  std::string utf8;
  Encoding encoding = Encoding::Utf8;
  std::uint32_t markBytes = 0;
  /// The saved offset of each byte of `utf8` and of its end; empty for UTF-8.
  std::vector<std::uint32_t> offsets;

  /// The byte of the file as saved that stands for `offset` in `utf8`.
  std::uint32_t savedOffset(std::size_t offset) const;
};

/// Reads UTF-8, UTF-16 and GB18030. `file` names the input in errors.
Result<DecodedText> decodeText(std::string_view bytes, const std::string& file);
/// Writes no byte order mark.
Result<std::string> encodeText(std::string_view utf8, Encoding encoding);
/// Replaces bytes that are not UTF-8 with U+FFFD.
std::string validUtf8(std::string_view bytes);
/// Cuts at a character boundary, and marks the cut with an ellipsis.
std::string shorten(std::string_view utf8, std::size_t maxBytes);

}  // namespace ascdrift
