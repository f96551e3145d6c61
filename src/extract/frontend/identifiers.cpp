#include "extract/frontend/identifiers.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "ascdrift/support/strings.h"
#include "extract/frontend/raw_tokens.h"

namespace ascdrift::extract::frontend {

void indexIdentifiers(const project::Operator& op, Workspace& workspace,
                      graph::KernelGraph& graph) {
  llvm::DenseSet<llvm::StringRef> seen;
  const auto index = [&](const std::string& path) {
    const std::string* text = workspace.text(path);
    if (text == nullptr) {
      return;
    }
    graph.files.push_back(path);
    SourceRange place{.file = FileName(path), .line = 1};
    forEachRawToken(*text, [&](const RawToken& token) {
      if (token.kind != clang::tok::raw_identifier || !seen.insert(token.spelling).second) {
        return;
      }
      const std::string_view passed =
          std::string_view(*text).substr(place.begin, token.offset - place.begin);
      const std::size_t lastBreak = passed.rfind('\n');
      place.line += std::ranges::count(passed, '\n');
      place.column = lastBreak == std::string_view::npos
                         ? std::max(place.column, 1U) + passed.size()
                         : passed.size() - lastBreak;
      place.endLine = place.line;
      place.begin = token.offset;
      place.end = token.offset + token.spelling.size();
      graph.identifiers.emplace(token.spelling, place);
    });
  };
  std::ranges::for_each(op.sources, index);
  const llvm::DenseSet<llvm::StringRef> own(op.sources.begin(), op.sources.end());
  for (const std::string& path : workspace.filesRead()) {
    if (!own.contains(path)) {
      index(path);
    }
  }
  sortUnique(graph.files);
}

bool mentions(const std::string& text, std::string_view identifier) {
  if (!hasSubstring(text, identifier)) {
    return false;
  }
  bool found = false;
  forEachRawToken(text, [&](const RawToken& token) { found |= token.spelling == identifier; });
  return found;
}

}  // namespace ascdrift::extract::frontend
