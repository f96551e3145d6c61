#include "diff/references/files.h"

#include <algorithm>

#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "diff/names.h"
#include "diff/references/texts.h"
#include "diff/values/mentions.h"
#include "diff/values/words.h"

namespace ascdrift::diff::references {
namespace {

using project::FileKind;

/// One letter more, less or other, in a name long enough for that to be no chance.
bool isSlipOf(std::string_view stem, std::string_view written) {
  constexpr std::size_t kLeastLetters = 12;
  return written.size() >= kLeastLetters && stem.size() != written.size() &&
         editDistance(stem, written) == 1;
}

bool isOutsideRoot(std::string_view path) {
  return path.starts_with("/") || path.starts_with("..");
}

/// The path without the `./` and `../` that it starts with.
std::string withoutClimbing(const std::string& path) {
  std::string rest = paths::normalize(path);
  while (rest.starts_with("../")) {
    rest.erase(0, 3);
  }
  return rest;
}

std::string relativePath(const std::string& folder, const std::string& target) {
  std::string climb;
  std::string above = folder;
  for (; above != "." && !paths::isWithin(target, above); above = paths::parent(above)) {
    climb += "../";
  }
  return climb + paths::relativeTo(target, above);
}

class FileReference {
 public:
  FileReference(Context& context, const graph::Claim& claim, const std::string& written)
      : context_(context),
        claim_(claim),
        files_(context.inputs().files),
        written_(written),
        path_(withoutClimbing(written)),
        folder_(paths::parent(claim.range.file.str())),
        isRelative_(written.starts_with("./") || written.starts_with("../")) {}

  void check() {
    if (const std::string found = asWritten(); !found.empty()) {
      return context_.confirm(claim_, atLine(found, 1));
    }
    if (isProduct() || written_.starts_with("/") ||
        written_.find_first_of("*$<{~") != std::string::npos) {
      return context_.dismiss(claim_);
    }
    const bool canResolve =
        !isOutsideRoot(folder_) && !isOutsideRoot(paths::join(folder_, written_));
    const std::string moved = namesakeInOperator();
    if (isRelative_ && canResolve) {
      return reportBrokenLink(moved);
    }
    if (const std::string found = inOperatorBySuffix(); !found.empty()) {
      return context_.confirm(claim_, atLine(found, 1));
    }
    if (!moved.empty() && !isRelative_) {
      return judgeMoved(moved);
    }
    if (const std::string other = readWithOtherExtension(); !other.empty()) {
      return reportMissing(other);
    }
    if (const std::string found = inRepository(); !found.empty()) {
      // Another operator's file is no statement about this one.
      const bool isUsed = contains(context_.code().files, found);
      return isUsed ? context_.confirm(claim_, atLine(found, 1)) : context_.dismiss(claim_);
    }
    const std::string similar = lookalike();
    if (similar.empty() && claim_.form != graph::Form::Yaml &&
        values::quotesListedWord(claim_.quote, "quote.optional-file")) {
      return context_.cannotVerify(claim_, {"the file is said to be optional, or generated",
                                            "文档称该文件可选，或由工具生成"});
    }
    if (isRelative_ || (similar.empty() && (!isOfThisOperator() || isIncludedUnread()))) {
      return context_.cannotVerify(claim_, kMayLieOutside);
    }
    reportMissing(similar);
  }

 private:
  bool exists(const std::string& path) const {
    return !isOutsideRoot(path) && files_.kind(path) != FileKind::Missing;
  }

  const std::vector<std::string>& ownFiles() const { return context_.shared<OtherTexts>().files(); }

  /// In a listing of the operator's own files, which a namesake elsewhere does not meet.
  bool isListed() const { return claim_.closed || claim_.form == graph::Form::Yaml; }

  std::string firstFolder() const { return path_.substr(0, path_.find('/')); }
  bool startsInOperator() const {
    return exists(paths::join(context_.inputs().op.path, firstFolder()));
  }

  /// From the document, the operator, the folder above it or the root.
  std::string asWritten() const {
    const std::string& own = context_.inputs().op.path;
    for (const std::string& base : {folder_, own, paths::parent(own), std::string(".")}) {
      // A listing of the operator's folder is not met by the repository's own script of that name.
      if (isListed() && !hasSubstring(path_, "/") && base != folder_ && base != own) {
        continue;
      }
      std::string path = paths::join(base, written_);
      if (exists(path)) {
        return path;
      }
      if (written_.starts_with("../") && !isOutsideRoot(folder_)) {
        break;
      }
    }
    return "";
  }

  bool isProduct() const {
    const std::vector<std::string>& folders = values::wordList("product.folder");
    const bool apiHeader =
        paths::baseName(path_).starts_with("aclnn_") && !isListed() && !isRelative_;
    return apiHeader || contains(values::wordList("product.extension"), paths::extension(path_)) ||
           std::any_of(folders.begin(), folders.end(),
                       [&](const std::string& folder) { return paths::hasPart(path_, folder); });
  }

  /// The path's first parts may be a name that the repository or the operator once had.
  std::string inOperatorBySuffix() const {
    const std::string shorter = path_.substr(path_.find('/') + 1);
    for (const std::string& file : ownFiles()) {
      const std::string whole = "/" + file + "/";
      if (hasSubstring(whole, "/" + path_ + "/") || path_.ends_with("/" + file) ||
          hasSubstring(whole, paths::join("/" + context_.inputs().op.path, shorter) + "/")) {
        return file;
      }
    }
    return "";
  }

  std::string namesakeInOperator() const {
    for (const std::string& file : ownFiles()) {
      if (paths::baseName(file) == paths::baseName(path_)) {
        return file;
      }
    }
    return "";
  }

  std::string inRepository() const {
    for (const std::string& file : context_.code().files) {
      if (paths::baseName(file) == paths::baseName(path_)) {
        return file;
      }
    }
    std::string suffix = path_;
    // A table of files may give a library's header as it is included.
    const bool included = hasSubstring(path_, "/") && !startsInOperator() &&
                          contains(values::wordList("header.extension"), paths::extension(path_));
    if (isListed() && !included) {
      return "";
    }
    for (int dropped = 0; dropped < (isListed() ? 1 : 2); ++dropped) {
      const std::vector<std::string> found = files_.findBySuffix(suffix);
      if (!found.empty()) {
        return found.front();
      }
      suffix.erase(0, suffix.find('/') + 1);
      if (!hasSubstring(suffix, "/")) {
        break;
      }
    }
    return "";
  }

  /// Whether the path starts in a folder of the operator, or has a name that only a project's own
  /// file would have.
  bool isOfThisOperator() const {
    const project::Operator& op = context_.inputs().op;
    const std::string first = firstFolder();
    const std::vector<std::string> words = wordsOf(paths::stem(path_));
    const bool script = contains(values::wordList("run.extension"), paths::extension(path_)) &&
                        words.size() > 1 && contains(values::wordList("run.prefix"), words.front());
    if (isListed() || (script && !isOutsideRoot(folder_))) {
      return true;
    }
    if (first != path_) {
      return startsInOperator() || exists(first) || first == "docs" ||
             paths::hasPart(path_, paths::baseName(op.path));
    }
    const std::vector<std::string> own = wordsOf(paths::baseName(op.path));
    const auto isOwn = [&](const std::string& word) { return contains(own, word); };
    // The Python implementation that an operator replaces bears its name too.
    return !isOutsideRoot(folder_) && paths::extension(path_) != ".py" &&
           std::any_of(words.begin(), words.end(), isOwn);
  }

  /// A header that the code includes, and that no gap is about, is the toolkit's or another
  /// build's.
  bool isIncludedUnread() const {
    const auto includes = [&](const std::string& file) {
      return hasSubstring(files_.text(file).value_or(""), "#include \"" + path_ + "\"");
    };
    const auto isAboutIt = [&](const graph::Gap& gap) {
      return hasSubstring(gap.reason.en, path_);
    };
    return !isListed() && std::ranges::none_of(context_.code().analysis.gaps, isAboutIt) &&
           std::ranges::any_of(context_.code().files, includes);
  }

  void reportBrokenLink(std::string target) {
    if (target.empty()) {
      const std::vector<std::string> found = files_.findBySuffix(path_);
      if (found.size() == 1) {
        target = found.front();
      }
    }
    // A partial checkout lacks whole top folders.
    const bool leavesOperator =
        !paths::isWithin(paths::join(folder_, written_), context_.inputs().op.path);
    const bool fromRoot = paths::join(folder_, written_) == path_;
    if (target.empty() && leavesOperator && fromRoot && hasSubstring(path_, "/") &&
        !exists(firstFolder())) {
      return context_.cannotVerify(claim_,
                                   {"its top folder is not checked out", "其顶层目录未检出"});
    }
    Drift drift = missing("broken-link");
    if (!target.empty()) {
      drift.likelyName = relativePath(folder_, target);
    }
    if (!target.empty() && claim_.valueRange.known()) {
      drift.edits.push_back({claim_.valueRange, drift.likelyName});
    }
    context_.report(std::move(drift));
  }

  void judgeMoved(const std::string& file) {
    // A long path that starts nowhere here is that of the project which the file came from.
    if (!isListed() && std::ranges::count(path_, '/') > 1 && !exists(firstFolder()) &&
        !startsInOperator()) {
      return context_.cannotVerify(claim_, kMayLieOutside);
    }
    // The path is that of the file which the operator's own was copied from.
    if (!isListed() && hasSubstring(path_, "/") && !startsInOperator() &&
        !files_.findBySuffix(path_).empty()) {
      return context_.dismiss(claim_);
    }
    Drift drift = missing("moved");
    drift.actual = paths::relativeTo(file, context_.inputs().op.path);
    drift.code = atLine(file, 1);
    context_.report(std::move(drift));
  }

  /// The operator's files of the same extension and top folder that no document names.
  std::vector<std::string> unnamedFiles() const {
    const auto& mentions = context_.shared<values::Mentions>();
    std::vector<std::string> names;
    for (const std::string& file : ownFiles()) {
      const bool near = !startsInOperator() || paths::hasPart(file, firstFolder());
      if (near && paths::extension(file) == paths::extension(path_) &&
          !mentions.has(paths::stem(file))) {
        names.emplace_back(paths::baseName(file));
      }
    }
    return names;
  }

  /// The name of a file of the code that went from `.cpp` to `.asc`, or from `.h` to `.hpp`.
  std::string readWithOtherExtension() const {
    std::string found;
    for (const std::string& file : context_.code().files) {
      if (paths::baseName(file) == paths::baseName(path_)) {
        return "";
      }
      for (const char* list : {"unit.extension", "header.extension"}) {
        const std::vector<std::string>& extensions = values::wordList(list);
        if (paths::stem(file) == paths::stem(path_) &&
            contains(extensions, paths::extension(file)) &&
            contains(extensions, paths::extension(path_)) && !isRelative_ &&
            (!hasSubstring(path_, "/") || paths::parent(file).ends_with(paths::parent(path_)))) {
          found = paths::baseName(file);
        }
      }
    }
    return found;
  }

  /// The name of the operator's file that this one misspells; empty if there is none.
  std::string lookalike() const {
    for (const std::string& file : ownFiles()) {
      if (paths::extension(file) == paths::extension(path_) &&
          isSlipOf(paths::stem(file), paths::stem(path_))) {
        return std::string(paths::baseName(file));
      }
    }
    return "";
  }

  void reportMissing(const std::string& lookalike) {
    const std::vector<std::string> candidates = unnamedFiles();
    Drift drift = missing("missing-file");
    drift.likelyName =
        lookalike.empty() ? likelyNewName(paths::baseName(path_), candidates) : lookalike;
    const bool spansName = claim_.range.end - claim_.range.begin == paths::baseName(path_).size();
    if (!drift.likelyName.empty() && (candidates.size() == 1 || !lookalike.empty()) && spansName) {
      drift.edits.push_back({claim_.range, drift.likelyName});
    }
    context_.report(std::move(drift));
  }

  Drift missing(std::string message) const {
    return {.message = std::move(message),
            .kind = result::FindingKind::Missing,
            .claim = &claim_,
            .anchor = std::string(paths::baseName(path_)),
            .expected = written_,
            .cause = "stale-files"};
  }

  static inline const Text kMayLieOutside{"the file may lie outside the repository",
                                          "该文件可能位于仓库之外"};

  Context& context_;
  const graph::Claim& claim_;
  const project::FileSource& files_;
  const std::string& written_;
  std::string path_;
  std::string folder_;
  bool isRelative_;
};

}  // namespace

void checkFileReference(Context& context, const graph::Claim& claim, const std::string& written) {
  FileReference(context, claim, written).check();
}

}  // namespace ascdrift::diff::references
