#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace ascdrift {

/// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  int number() const { return number_; }
  bool isOpen() const { return number_ >= 0; }
  /// These return false, with `errno` set, on failure.
  bool close();
  bool writeAll(std::string_view bytes) const;
  /// Appends what one read gives; false at the end too, with `errno` 0.
  bool readSome(std::string& into) const;

 private:
  int number_ = -1;
};

}  // namespace ascdrift
