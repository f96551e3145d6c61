#pragma once

#include <llvm/Support/VirtualFileSystem.h>

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "extract/frontend/include_search.h"
#include "extract/frontend/sources.h"

namespace ascdrift::extract::frontend {

inline constexpr std::string_view kProjectFolder = "/project/";
inline constexpr std::string_view kPreludeFolder = "/prelude/";
/// Clang's one include folder. A header there only includes the one that the search found.
inline constexpr std::string_view kSearchFolder = "/search/";
inline constexpr std::string_view kMainFile = "/main.cpp";

/// The path in the project of one of Clang's file names, if it lies inside the root.
std::optional<std::string> projectPath(std::string_view clangName);

/// All that Clang can open. It never touches the disk itself.
class FileSystem final : public llvm::vfs::FileSystem {
 public:
  FileSystem() = default;
  FileSystem(Sources& sources, IncludeSearch& search) : sources_(&sources), search_(&search) {}

  /// The text must outlive the file system, and be followed by a NUL byte.
  void add(std::string_view name, std::string_view text) { fixed_.emplace(name, text); }
  void setIncluder(std::string path) { includer_ = std::move(path); }

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override;
  llvm::vfs::directory_iterator dir_begin(const llvm::Twine& folder,
                                          std::error_code& error) override;
  std::error_code setCurrentWorkingDirectory(const llvm::Twine& /*path*/) override { return {}; }
  llvm::ErrorOr<std::string> getCurrentWorkingDirectory() const override {
    return std::string("/");
  }

 private:
  std::optional<std::string_view> contents(const std::string& name);
  llvm::vfs::Status statusOf(const std::string& name, std::optional<std::string_view> text);

  Sources* sources_ = nullptr;
  IncludeSearch* search_ = nullptr;
  std::string includer_;
  std::map<std::string, std::string_view, std::less<>> fixed_;
  std::map<std::string, std::string> forwarders_;
  std::map<std::string, std::uint64_t> identities_;
};

}  // namespace ascdrift::extract::frontend
