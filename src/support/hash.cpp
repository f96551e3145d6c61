#include "ascdrift/support/hash.h"

#include <fmt/core.h>
#include <xxhash.h>

namespace ascdrift {

std::string contentHash(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string hashParts(std::initializer_list<std::string_view> parts) {
  std::string joined;
  for (const std::string_view part : parts) {
    joined.append(std::to_string(part.size())).append(":").append(part);
  }
  return contentHash(joined);
}

}  // namespace ascdrift
