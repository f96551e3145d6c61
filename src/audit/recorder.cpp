#include "audit/recorder.h"

#include <algorithm>

#include "ascdrift/support/hash.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::audit {

using project::FileKind;
using project::FolderItem;

FileKind Recorder::kind(const std::string& path) const {
  const FileKind found = files_.kind(path);
  reads_.try_emplace({Question::Kind, path}, std::to_string(static_cast<int>(found)));
  return found;
}

Result<std::string> Recorder::bytes(const std::string& path) const {
  const auto kept = kept_.find(path);
  return kept != kept_.end() ? kept->second : kept_.emplace(path, readAndNote(path)).first->second;
}

Result<std::string> Recorder::readAndNote(const std::string& path) const {
  Result<std::string> found = files_.bytes(path);
  reads_.try_emplace({Question::Bytes, path}, found ? contentHash(*found) : found.error().cause.en);
  return found;
}

std::vector<FolderItem> Recorder::list(const std::string& folder) const {
  std::vector<FolderItem> items = files_.list(folder);
  std::string names;
  for (const FolderItem& item : items) {
    names.append(item.name).append(item.kind == FileKind::Folder ? "/\n" : "\n");
  }
  reads_.try_emplace({Question::List, folder}, contentHash(names));
  return items;
}

std::vector<std::string> Recorder::findBySuffix(const std::string& suffix) const {
  std::vector<std::string> found = files_.findBySuffix(suffix);
  reads_.try_emplace({Question::Suffix, suffix}, contentHash(join(found, "\n")));
  return found;
}

const std::string& Recorder::answer(Question question, const std::string& path) const {
  const std::pair key(question, path);
  if (!reads_.contains(key)) {
    switch (question) {
      case Question::Kind:
        kind(path);
        break;
      case Question::Bytes:
        readAndNote(path);
        break;
      case Question::List:
        list(path);
        break;
      case Question::Suffix:
        findBySuffix(path);
        break;
    }
  }
  return reads_.at(key);
}

bool Recorder::answersAlike(const Reads& reads) const {
  return std::all_of(reads.begin(), reads.end(), [this](const auto& read) {
    return answer(read.first.first, read.first.second) == read.second;
  });
}

}  // namespace ascdrift::audit
