#include "history/store.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <filesystem>
#include <random>

#include "ascdrift/report/markup.h"
#include "ascdrift/support/files.h"
#include "ascdrift/support/hash.h"

namespace ascdrift::history {
namespace {

/// Each run carries the ages of its findings, so older ones add only to the trend.
constexpr std::size_t kRunsRead = 200;

std::string folderNameOf(const std::string& branch) {
  constexpr std::size_t kLongestName = 120;
  const std::string name = report::urlPart(branch);
  const bool usable = !name.empty() && !name.starts_with('.') && name.size() <= kLongestName;
  return usable ? name : contentHash(branch);
}

}  // namespace

Store::Store(const std::string& folder, const std::string& branch)
    : folder_(folder + "/" + folderNameOf(branch)) {}

Result<std::vector<std::string>> Store::fileNames() const {
  std::vector<std::string> names;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder_, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry->path().extension() == ".json") {
      names.push_back(entry->path().filename());
    }
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    return fail(bilingual("cannot be used as a store: {}", "无法用作存储目录：{}", error.message()),
                folder_);
  }
  std::ranges::sort(names);
  return names;
}

Result<std::vector<Record>> Store::load(const std::function<void(const Error&)>& skipped) const {
  return fileNames().map([&](const std::vector<std::string>& names) {
    std::vector<Record> records;
    for (std::size_t i = names.size() - std::min(names.size(), kRunsRead); i < names.size(); ++i) {
      const std::string path = folder_ + "/" + names[i];
      Result<Record> record =
          readFile(path).and_then([&](const std::string& text) { return readRecord(text, path); });
      if (record) {
        records.push_back(std::move(*record));
      } else {
        skipped(record.error());
      }
    }
    return records;
  });
}

Result<> Store::add(const Record& record) const {
  return fileNames().and_then([&](const std::vector<std::string>& names) {
    // Names sort by time; the count orders the runs of one second.
    return writeFileAtomically(
        fmt::format("{}/{:%Y-%m-%dT%H%M%SZ}-{:05}-{:08x}.json", folder_, fmt::gmtime(record.time),
                    names.size(), std::random_device()()),
        writeRecord(record));
  });
}

}  // namespace ascdrift::history
