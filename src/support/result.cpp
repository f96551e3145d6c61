#include "ascdrift/support/result.h"

namespace ascdrift {

std::string describe(const Error& error, Language language) {
  const std::string& cause = error.cause.in(language);
  if (error.file.empty()) {
    return cause;
  }
  return error.line == 0 ? fmt::format("{}: {}", error.file, cause)
                         : fmt::format("{}:{}: {}", error.file, error.line, cause);
}

}  // namespace ascdrift
