#include "audit/cache.h"

#include <chrono>
#include <filesystem>

#include "ascdrift/support/files.h"
#include "ascdrift/support/hash.h"
#include "ascdrift/support/strings.h"
#include "audit/packing.h"

namespace ascdrift::audit {
namespace {

using FileClock = std::filesystem::file_time_type::clock;

constexpr std::chrono::days kKeptUnused(14);

}  // namespace

std::string Cache::pathOf(const std::string& key) const {
  return fmt::format("{}/operators/{}/{}", folder_, key.substr(0, 2), key.substr(2));
}

// A file is a line with the checksum of the rest, a line with the size of the reads, the reads and
// the value.
std::optional<Cache::Entry> Cache::load(const std::string& key, const Recorder& tree) const {
  if (folder_.empty()) {
    return std::nullopt;
  }
  const std::string file = readFile(pathOf(key)).value_or("");
  std::string_view rest = std::string_view(file).substr(file.find('\n') + 1);
  if (!file.starts_with(contentHash(rest))) {
    return std::nullopt;
  }
  const std::size_t lineEnd = rest.find('\n');
  const auto size = static_cast<std::size_t>(parseInteger(rest.substr(0, lineEnd)).value_or(0));
  rest.remove_prefix(lineEnd + 1);
  Reads reads = unpackReads(rest.substr(0, size));
  if (!tree.answersAlike(reads)) {
    return std::nullopt;
  }
  std::error_code ignored;
  std::filesystem::last_write_time(pathOf(key), FileClock::now(), ignored);
  return Entry{std::move(reads), std::string(rest.substr(size))};
}

void Cache::store(const std::string& key, const Reads& reads, std::string_view value) const {
  if (folder_.empty()) {
    return;
  }
  const std::string packed = pack(reads);
  const std::string body = fmt::format("{}\n{}{}", packed.size(), packed, value);
  writeCacheFile(pathOf(key), contentHash(body) + "\n" + body);
}

void Cache::prune() const {
  std::error_code error;
  const std::string marker = folder_ + "/pruned";
  const auto last = std::filesystem::last_write_time(marker, error);
  if (folder_.empty() || (!error && FileClock::now() - last < std::chrono::days(1)) ||
      !writeCacheFile(marker, "")) {
    return;
  }
  std::filesystem::recursive_directory_iterator file(folder_ + "/operators", error);
  for (; !error && file != std::filesystem::end(file); file.increment(error)) {
    std::error_code gone;
    const auto used = file->last_write_time(gone);
    if (!gone && FileClock::now() - used > kKeptUnused && file->is_regular_file(gone)) {
      std::filesystem::remove(file->path(), gone);
    }
  }
}

}  // namespace ascdrift::audit
