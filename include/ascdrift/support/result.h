#pragma once

#include <cstdint>
#include <string>
#include <tl/expected.hpp>
#include <utility>

#include "ascdrift/support/text.h"

namespace ascdrift {

/// Bad input, or an operation that failed. Assertions are for our own bugs.
struct Error {
  Text cause;
  std::string file;
  std::uint32_t line = 0;
};

template <class T = void>
using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> fail(Error error) { return tl::unexpected(std::move(error)); }

inline tl::unexpected<Error> fail(Text cause, std::string file = {}, std::uint32_t line = 0) {
  return fail(Error{.cause = std::move(cause), .file = std::move(file), .line = line});
}

/// "file:line: cause", without the parts that are not known.
std::string describe(const Error& error, Language language);

}  // namespace ascdrift
