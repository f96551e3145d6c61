#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace ascdrift {

/// An interned path: a graph holds many thousand ranges over a few files.
class FileName {
 public:
  FileName() = default;
  explicit FileName(std::string_view path);

  const std::string& str() const { return *path_; }
  bool operator==(const FileName& other) const { return path_ == other.path_; }
  std::strong_ordering operator<=>(const FileName& other) const {
    return path_ == other.path_ ? std::strong_ordering::equal : *path_ <=> *other.path_;
  }

 private:
  static inline const std::string kNoFile;
  const std::string* path_ = &kNoFile;
};

/// A place in a file, whose path is relative to the root. Lines and columns count from 1.
struct SourceRange {
  FileName file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::uint32_t endLine = 0;
  /// In a document, bytes of the file as saved, so that it can be mended.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool known() const { return line != 0; }
  auto operator<=>(const SourceRange&) const = default;
};

inline SourceRange atLine(std::string_view file, std::uint32_t line) {
  return {.file = FileName(file), .line = line, .endLine = line};
}

}  // namespace ascdrift
