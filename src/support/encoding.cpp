#include "ascdrift/support/encoding.h"

#include <iconv.h>

#include <algorithm>
#include <optional>

namespace ascdrift {
namespace {

const char* iconvName(Encoding encoding) {
  switch (encoding) {
    case Encoding::Utf16Le:
      return "UTF-16LE";
    case Encoding::Utf16Be:
      return "UTF-16BE";
    case Encoding::Gb18030:
      return "GB18030";
    case Encoding::Utf8:
      break;
  }
  return "UTF-8";
}

std::optional<std::string> convertText(std::string_view bytes, Encoding from, Encoding to) {
  iconv_t converter = ::iconv_open(iconvName(to), iconvName(from));
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    return std::nullopt;
  }
  std::string converted(bytes.size() * 2 + 4, '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = converted.data();
  std::size_t inLeft = bytes.size();
  std::size_t outLeft = converted.size();
  ::iconv(converter, &in, &inLeft, &out, &outLeft);
  ::iconv_close(converter);
  converted.resize(converted.size() - outLeft);
  return inLeft == 0 ? std::optional(std::move(converted)) : std::nullopt;
}

unsigned byteAt(std::string_view bytes, std::size_t index) {
  return index < bytes.size() ? static_cast<unsigned char>(bytes[index]) : 0;
}

/// The length of the well-formed UTF-8 character at `at`, or 0.
std::size_t characterLength(std::string_view bytes, std::size_t at) {
  const unsigned lead = byteAt(bytes, at);
  if (lead < 0x80) {
    return 1;
  }
  const unsigned second = byteAt(bytes, at + 1);
  if (lead < 0xC2 || lead > 0xF4 || (lead == 0xE0 && second < 0xA0) ||
      (lead == 0xED && second > 0x9F) || (lead == 0xF0 && second < 0x90) ||
      (lead == 0xF4 && second > 0x8F)) {
    return 0;
  }
  const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  for (std::size_t i = 1; i < length; ++i) {
    if ((byteAt(bytes, at + i) & 0xC0) != 0x80) {
      return 0;
    }
  }
  return length;
}

std::size_t validPrefix(std::string_view bytes) {
  std::size_t at = 0;
  while (at < bytes.size()) {
    const std::size_t length = characterLength(bytes, at);
    if (length == 0) {
      break;
    }
    at += length;
  }
  return at;
}

void mapOffsets(DecodedText& text, std::string_view saved) {
  std::size_t offset = text.markBytes;
  text.offsets.reserve(text.utf8.size() + 1);
  for (std::size_t at = 0; at < text.utf8.size();) {
    const std::size_t length = std::max<std::size_t>(characterLength(text.utf8, at), 1);
    text.offsets.insert(text.offsets.end(), length, static_cast<std::uint32_t>(offset));
    at += length;
    if (text.encoding != Encoding::Gb18030) {
      offset += length == 4 ? 4 : 2;
    } else if (byteAt(saved, offset) < 0x81) {
      offset += 1;
    } else {
      offset += byteAt(saved, offset + 1) < 0x40 ? 4 : 2;
    }
  }
  text.offsets.push_back(static_cast<std::uint32_t>(saved.size()));
}

}  // namespace

std::uint32_t DecodedText::savedOffset(std::size_t offset) const {
  offset = std::min(offset, utf8.size());
  return offsets.empty() ? static_cast<std::uint32_t>(offset) + markBytes : offsets[offset];
}

Result<DecodedText> decodeText(std::string_view bytes, const std::string& file) {
  DecodedText text;
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    text = {.encoding = bytes[0] == '\xFF' ? Encoding::Utf16Le : Encoding::Utf16Be, .markBytes = 2};
  } else if (bytes.find('\0') != std::string_view::npos) {
    return fail({"is a binary file, or UTF-16 with no byte order mark",
                 "是二进制文件，或是没有字节序标记的 UTF-16"},
                file);
  } else if (validPrefix(bytes) == bytes.size()) {
    text.markBytes = bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    text.utf8 = bytes.substr(text.markBytes);
    return text;
  } else {
    text = {.encoding = Encoding::Gb18030,
            .markBytes = bytes.starts_with("\x84\x31\x95\x33") ? 4U : 0U};
  }
  auto converted = convertText(bytes.substr(text.markBytes), text.encoding, Encoding::Utf8);
  if (!converted) {
    const std::string_view good = bytes.substr(0, validPrefix(bytes));
    return fail({"is not valid UTF-8, UTF-16 or GB18030; save it as UTF-8",
                 "不是有效的 UTF-8、UTF-16 或 GB18030 文本，请另存为 UTF-8"},
                file, static_cast<std::uint32_t>(std::count(good.begin(), good.end(), '\n')) + 1);
  }
  text.utf8 = std::move(*converted);
  mapOffsets(text, bytes);
  return text;
}

Result<std::string> encodeText(std::string_view utf8, Encoding encoding) {
  if (auto bytes = convertText(utf8, Encoding::Utf8, encoding)) {
    return std::move(*bytes);
  }
  return fail(
      bilingual("the text cannot be saved as {}", "文本无法保存为 {}", iconvName(encoding)));
}

std::string validUtf8(std::string_view bytes) {
  std::string valid;
  for (std::size_t good = validPrefix(bytes); good < bytes.size(); good = validPrefix(bytes)) {
    valid.append(bytes.substr(0, good)).append("\uFFFD");
    bytes.remove_prefix(good + 1);
  }
  return valid.append(bytes);
}

std::string shorten(std::string_view utf8, std::size_t maxBytes) {
  if (utf8.size() <= maxBytes) {
    return std::string(utf8);
  }
  while (maxBytes > 0 && (byteAt(utf8, maxBytes) & 0xC0) == 0x80) {
    --maxBytes;
  }
  return std::string(utf8.substr(0, maxBytes)).append("…");
}

}  // namespace ascdrift
