#include "ascdrift/support/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "ascdrift/support/descriptor.h"
#include "ascdrift/support/paths.h"

namespace ascdrift {
namespace {

tl::unexpected<Error> cannotRead(const std::string& path) {
  return fail(bilingual("cannot be read: {}", "无法读取：{}", std::strerror(errno)), path);
}

tl::unexpected<Error> cannotWrite(const std::string& path) {
  return fail(bilingual("cannot be written: {}", "无法写入：{}", std::strerror(errno)), path);
}

mode_t defaultMode() {
  const mode_t mask = ::umask(0);
  ::umask(mask);
  return 0666 & ~mask;
}

Result<> replaceFile(const std::string& path, std::string_view bytes, bool durable) {
  struct stat before{};
  const bool exists = ::stat(path.c_str(), &before) == 0;
  if (exists && !S_ISREG(before.st_mode)) {
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    const Descriptor device(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    return device.isOpen() && device.writeAll(bytes) ? Result<>() : cannotWrite(path);
  }
  std::error_code ignored;  // A folder that cannot be made fails the next step, with its cause.
  std::filesystem::create_directories(paths::parent(path), ignored);
  std::string scratch = paths::parent(path) + "/.ascdrift-XXXXXX";
  Descriptor file(::mkostemp(scratch.data(), O_CLOEXEC));
  if (!file.isOpen()) {
    return cannotWrite(path);
  }
  if (::fchmod(file.number(), exists ? before.st_mode & 07777 : defaultMode()) == 0 &&
      file.writeAll(bytes) && (!durable || ::fsync(file.number()) == 0) && file.close() &&
      ::rename(scratch.c_str(), path.c_str()) == 0) {
    return {};
  }
  const auto failure = cannotWrite(path);
  ::unlink(scratch.c_str());
  return failure;
}

}  // namespace

Error tooLarge(const std::string& path, std::size_t size, std::size_t limit) {
  return {
      bilingual("has {} bytes, over the limit of {}", "大小为 {} 字节，超过上限 {}", size, limit),
      path};
}

Result<std::string> readFile(const std::string& path, std::size_t limit) {
  // Without O_NONBLOCK, opening a FIFO waits for a writer.
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!file.isOpen() || ::fstat(file.number(), &status) != 0) {
    return cannotRead(path);
  }
  if (!S_ISREG(status.st_mode)) {
    return fail({"is not a regular file", "不是普通文件"}, path);
  }
  if (static_cast<std::size_t>(status.st_size) > limit) {
    return fail(tooLarge(path, static_cast<std::size_t>(status.st_size), limit));
  }
  std::string bytes;
  bytes.reserve(static_cast<std::size_t>(status.st_size));
  while (file.readSome(bytes)) {
  }
  return errno == 0 ? Result<std::string>(std::move(bytes)) : cannotRead(path);
}

Result<> writeFileAtomically(const std::string& path, std::string_view bytes) {
  return replaceFile(path, bytes, true);
}

Result<> writeCacheFile(const std::string& path, std::string_view bytes) {
  return replaceFile(path, bytes, false);
}

std::string environment(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string cacheFolder() {
  if (std::string chosen = environment("ASCDRIFT_CACHE"); !chosen.empty()) {
    return chosen;
  }
  if (const std::string cache = environment("XDG_CACHE_HOME"); !cache.empty()) {
    return cache + "/ascdrift";
  }
  const std::string home = environment("HOME");
  return home.empty() ? "" : home + "/.cache/ascdrift";
}

}  // namespace ascdrift
