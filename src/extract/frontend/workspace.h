#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "ascdrift/extract/extract.h"
#include "extract/frontend/unit.h"

namespace ascdrift::extract::frontend {

/// Each is a list of the files in `assets/`: see `prelude.cpp`.
enum class Prelude : std::uint8_t {
  Kernel,
  Host,
  Mixed,  ///< For files that hold both sides.
};

struct ParseRequest {
  /// Included in this order. Launches (`<<<...>>>`) are blanked, and so read as calls.
  std::vector<std::string> files;
  Prelude prelude = Prelude::Kernel;
  std::map<std::string, std::string> definitions;
  std::string before;  ///< C++ text that stands before the files.
  std::string after;
  /// Given a function whose body comes next; true to leave the body out.
  std::function<bool(const clang::FunctionDecl&)> skipBody;
  /// Called before the first token is read.
  std::function<void(clang::Preprocessor&)> beforeTokens;
  /// Called after each of `files`, with the top-level declarations that it brought.
  std::function<void(clang::Sema&, std::span<clang::Decl* const>)> afterFile;
};

/// The files of one operator as Clang sees them. It must outlive its units.
class Workspace {
 public:
  struct State;

  Workspace(const project::Operator& op, const project::FileSource& files, const Options& options,
            const std::vector<std::string>& includeFolders = {});
  ~Workspace();

  /// Never null: what cannot be read is among the unit's errors and missing includes.
  std::unique_ptr<Unit> parse(const ParseRequest& request);
  /// The first half of `parse`, which is far cheaper: the unit has tokens, but no declarations.
  std::unique_ptr<Unit> preprocess(const ParseRequest& request);

  /// The text of a file as it is parsed; null if it cannot be read or is past the size limit.
  const std::string* text(const std::string& path);
  Text whyUnreadable(const std::string& path);
  /// Every file whose text was asked for and could be read, sorted.
  std::vector<std::string> filesRead() const;
  /// The offset of each launch's `<<<` in the file, and the text between the brackets.
  const std::map<std::uint32_t, std::string>& launches(const std::string& path);

 private:
  std::unique_ptr<State> state_;
};

/// The second half of `Workspace::parse`.
void parseTokens(Unit& unit, const ParseRequest& request);

}  // namespace ascdrift::extract::frontend
