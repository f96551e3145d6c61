#include "project/git_tree.h"

#include <sys/socket.h>
#include <unistd.h>

#include <csignal>

#include "ascdrift/support/files.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "project/path_map.h"

namespace ascdrift::project {
namespace {

/// Where a loop of links leads; no path is empty.
constexpr const char* kLoop = "";

}  // namespace

GitTree::GitTree(std::string_view listing, std::vector<std::string> batchCommand,
                 std::size_t fileLimit)
    : batchCommand_(std::move(batchCommand)), fileLimit_(fileLimit) {
  for (const std::string_view record : split(listing, '\0')) {
    const std::size_t tab = record.find('\t');
    const std::vector<std::string_view> fields = split(record.substr(0, tab), ' ');
    if (tab == std::string_view::npos || fields.size() != 3 || fields[1] != "blob") {
      continue;
    }
    const std::string path(record.substr(tab + 1));
    const std::string& id = blobs_[path] = fields[2];
    if (fields[0] == "120000") {
      linkTargets_[path] = paths::join(paths::parent(path), readBlob(id, path).value_or("/"));
    }
  }
}

GitTree::~GitTree() { stopReader(); }

void GitTree::stopReader() const {
  if (readerOwner_ == ::getpid()) {
    ::kill(reader_.pid, SIGKILL);
    waitForProcess(reader_.pid);
  }
  readerOwner_ = 0;
}

std::string GitTree::followLinks(const std::string& path) const {
  constexpr int kMostLinks = 40;
  std::string current = paths::normalize(path);
  for (int followed = 0; followed < kMostLinks; ++followed) {
    std::string link = current;
    while (link != paths::parent(link) && !linkTargets_.contains(link)) {
      link = paths::parent(link);
    }
    if (!linkTargets_.contains(link)) {
      return current;
    }
    current = paths::join(linkTargets_.at(link), paths::relativeTo(current, link));
  }
  return kLoop;
}

Result<std::string> GitTree::readBlob(const std::string& id, const std::string& path) const {
  if (readerOwner_ != ::getpid()) {
    auto started = startProcess(batchCommand_);
    if (!started) {
      return fail(started.error());
    }
    reader_ = std::move(*started);
    readerOwner_ = ::getpid();
  }
  const std::string question = id + "\n";
  ::send(reader_.streams[0].number(), question.data(), question.size(), MSG_NOSIGNAL);

  // The answer is "ID blob SIZE\n", the bytes and a line feed.
  std::string answer;
  while (!hasSubstring(answer, "\n") && reader_.streams[1].readSome(answer)) {
  }
  const std::size_t start = answer.find('\n') + 1;
  const auto announced =
      parseInteger(split(trim(std::string_view(answer).substr(0, start)), ' ').back());
  const auto size = static_cast<std::size_t>(announced.value_or(0));
  if (size > fileLimit_) {
    stopReader();
    return fail(tooLarge(path, size, fileLimit_));
  }
  while (announced && answer.size() <= start + size && reader_.streams[1].readSome(answer)) {
  }
  if (!announced || answer.size() <= start + size) {
    stopReader();
    return fail({"is missing from this clone's objects", "在当前克隆的对象库中缺失"}, path);
  }
  return answer.substr(start, size);
}

FileKind GitTree::kind(const std::string& path) const {
  const std::string real = followLinks(path);
  if (real == kLoop) {
    return linkTargets_.contains(paths::normalize(path)) ? FileKind::File : FileKind::Missing;
  }
  return kindIn(blobs_, real);
}

Result<std::string> GitTree::bytes(const std::string& path) const {
  const std::string real = followLinks(path);
  if (real == kLoop) {
    return fail({"is a loop of symbolic links", "是循环的符号链接"}, path);
  }
  const auto found = blobs_.find(real);
  return found != blobs_.end() ? readBlob(found->second, path) : noSuchFile(path);
}

std::vector<FolderItem> GitTree::list(const std::string& folder) const {
  const std::string real = followLinks(folder);
  std::vector<FolderItem> items = listIn(blobs_, real);
  std::erase_if(items, [&](const FolderItem& item) {
    const std::string path = folderPrefix(real) + item.name;
    return linkTargets_.contains(path) && kind(path) != FileKind::File;
  });
  return items;
}

}  // namespace ascdrift::project
