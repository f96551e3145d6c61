#include "extract/frontend/file_system.h"

#include <llvm/Support/MemoryBuffer.h>

#include <utility>

#include "ascdrift/support/paths.h"

namespace ascdrift::extract::frontend {
namespace {

class OpenText final : public llvm::vfs::File {
 public:
  OpenText(llvm::vfs::Status status, std::string_view text)
      : status_(std::move(status)), text_(text) {}

  llvm::ErrorOr<llvm::vfs::Status> status() override { return status_; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine& /*name*/,
                                                               std::int64_t /*size*/,
                                                               bool /*terminated*/,
                                                               bool /*isVolatile*/) override {
    return llvm::MemoryBuffer::getMemBuffer(text_, status_.getName());
  }
  std::error_code close() override { return {}; }

 private:
  llvm::vfs::Status status_;
  std::string_view text_;
};

}  // namespace

std::optional<std::string> projectPath(std::string_view clangName) {
  if (!clangName.starts_with(kProjectFolder)) {
    return std::nullopt;
  }
  std::string path = paths::normalize(clangName.substr(kProjectFolder.size()));
  if (path == ".." || path.starts_with("../") || path.starts_with('/')) {
    return std::nullopt;
  }
  return path;
}

std::optional<std::string_view> FileSystem::contents(const std::string& name) {
  if (const auto fixed = fixed_.find(name); fixed != fixed_.end()) {
    return fixed->second;
  }
  if (sources_ == nullptr) {
    return std::nullopt;
  }
  if (const std::optional<std::string> path = projectPath(name)) {
    if (sources_->files().kind(*path) != project::FileKind::File) {
      return std::nullopt;
    }
    const Result<SourceText>& source = sources_->read(*path);
    return source ? std::optional<std::string_view>(source->text) : std::nullopt;
  }
  if (!name.starts_with(kSearchFolder)) {
    return std::nullopt;
  }
  const std::optional<std::string>& found =
      search_->find(name.substr(kSearchFolder.size()), includer_);
  if (!found) {
    return std::nullopt;
  }
  return forwarders_.try_emplace(name, fmt::format("#include \"{}{}\"\n", kProjectFolder, *found))
      .first->second;
}

llvm::vfs::Status FileSystem::statusOf(const std::string& name,
                                       std::optional<std::string_view> text) {
  // Two spellings of one path are one file, or `#pragma once` would not hold.
  const std::uint64_t identity =
      identities_.try_emplace(projectPath(name).value_or(name), identities_.size()).first->second;
  using llvm::sys::fs::file_type;
  return {name,
          llvm::sys::fs::UniqueID(1, identity),
          {},
          0,
          0,
          text ? text->size() : 0,
          text ? file_type::regular_file : file_type::directory_file,
          llvm::sys::fs::all_read};
}

llvm::ErrorOr<llvm::vfs::Status> FileSystem::status(const llvm::Twine& path) {
  // Clang opens the files that it wants, and asks for the status of their folders first. Calling
  // anything else a folder spares the cache key those questions.
  const std::string name = path.str();
  const auto fixed = fixed_.find(name);
  return statusOf(name, fixed == fixed_.end() ? std::nullopt : std::optional(fixed->second));
}

llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> FileSystem::openFileForRead(
    const llvm::Twine& path) {
  const std::string name = path.str();
  const std::optional<std::string_view> text = contents(name);
  if (!text) {
    return std::make_error_code(std::errc::no_such_file_or_directory);
  }
  return std::make_unique<OpenText>(statusOf(name, text), *text);
}

llvm::vfs::directory_iterator FileSystem::dir_begin(const llvm::Twine& /*folder*/,
                                                    std::error_code& error) {
  error = std::make_error_code(std::errc::no_such_file_or_directory);
  return {};
}

}  // namespace ascdrift::extract::frontend
