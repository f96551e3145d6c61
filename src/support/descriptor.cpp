#include "ascdrift/support/descriptor.h"

#include <unistd.h>

#include <array>
#include <cerrno>

namespace ascdrift {

bool Descriptor::close() { return !isOpen() || ::close(std::exchange(number_, -1)) == 0; }

bool Descriptor::writeAll(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(number_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) {
      return false;
    }
    bytes.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
  }
  return true;
}

bool Descriptor::readSome(std::string& into) const {
  std::array<char, 65536> block;
  ssize_t count = 0;
  do {
    errno = 0;
    count = ::read(number_, block.data(), block.size());
  } while (count < 0 && errno == EINTR);
  if (count <= 0) {
    return false;
  }
  into.append(block.data(), static_cast<std::size_t>(count));
  return true;
}

}  // namespace ascdrift
