#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/support/encoding.h"
#include "ascdrift/support/source_range.h"

namespace ascdrift::design {

/// Bytes of `Source::text()`.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  bool empty() const { return begin >= end; }
  bool operator==(const Span&) const = default;
};

/// A document in one spelling, with the way back to the bytes as saved.
class Source {
 public:
  Source(std::string_view path, DecodedText decoded);

  const std::string& path() const { return file_.str(); }
  /// UTF-8 with LF line ends; full-width letters, punctuation and spaces are ASCII.
  const std::string& text() const { return text_; }
  std::string_view text(Span span) const;

  std::uint32_t lineCount() const { return static_cast<std::uint32_t>(lineStarts_.size()); }
  /// Lines count from 1; the span leaves out the line end.
  Span line(std::uint32_t number) const;
  std::vector<Span> lines() const;
  std::uint32_t lineOf(std::size_t offset) const;

  SourceRange range(Span span) const;
  /// The author's own characters.
  std::string original(Span span) const;
  /// As `original`, on one line and shortened.
  std::string quote(Span span) const;

 private:
  FileName file_;
  DecodedText decoded_;
  std::string text_;
  std::vector<std::uint32_t> origins_;  ///< For each byte of `text_` and its end, one of `utf8`.
  std::vector<std::size_t> lineStarts_;
};

/// The length of the UTF-8 character at `offset`, within the text.
std::size_t characterLength(std::string_view text, std::size_t offset);
bool isHan(std::string_view character);

}  // namespace ascdrift::design
