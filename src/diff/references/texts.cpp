#include "diff/references/texts.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <unordered_set>

#include "ascdrift/catalog/apis.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/resources.h"
#include "ascdrift/support/strings.h"
#include "diff/names.h"
#include "diff/values/words.h"

namespace ascdrift::diff::references {
namespace {

constexpr std::size_t kMostIndexedBytes = std::size_t{8} << 20;
constexpr std::size_t kLongestLine = 400;

template <class Visit>
void forEachWord(std::string_view text, Visit visit) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t start = at;
    while (at < text.size() && isIdentifierChar(text[at])) {
      ++at;
    }
    if (at > start) {
      visit(text.substr(start, at - start), start == 0 ? ' ' : text[start - 1]);
    }
  }
}

/// The words that open a string, as the names of attributes and environment variables do, and those
/// in capitals anywhere in one, as a message names a mode.
std::string quotedWords(std::string_view text) {
  std::string words;
  for (const std::string_view line : split(text, '\n')) {
    if (!hasSubstring(line, "\"")) {
      continue;
    }
    forEachWord(line, [&](std::string_view word, char before) {
      const std::string_view lead =
          line.substr(0, static_cast<std::size_t>(word.data() - line.data()));
      if (before == '"' || (toUpper(word) == word &&
                            std::ranges::count(lead.substr(0, kLongestLine), '"') % 2 == 1)) {
        words.append(word).push_back(' ');
      }
    });
  }
  return words;
}

}  // namespace

void WordIndex::add(const std::string& file, std::string_view text) {
  files_.push_back(file);
  bytes_ += text.size();
  std::unordered_set<std::string_view> words;
  forEachWord(text, [&](std::string_view word, char before) {
    words.insert(word);
    if (before == '-' && word.starts_with('D')) {
      words.insert(word.substr(1));
    }
  });
  for (const std::string_view word : words) {
    fileByKey_.emplace(nameKey(word), files_.size() - 1);
  }
}

std::string WordIndex::fileWith(std::string_view word) const {
  const auto found = fileByKey_.find(nameKey(word));
  return found == fileByKey_.end() ? "" : files_[found->second];
}

bool WordIndex::isFull() const { return bytes_ > kMostIndexedBytes; }

OtherTexts::OtherTexts(const Context& context) : context_(context) {
  const project::Operator& op = context.inputs().op;
  std::string home = op.path;
  // A project with one operator keeps its README, scripts and tests above the operator's folder.
  for (const graph::Document& document : context.spec().documents) {
    const std::string folder = paths::parent(document.path);
    if (folder == paths::parent(op.path) || folder == paths::parent(paths::parent(op.path))) {
      home = folder;
    }
  }
  files_ = context.inputs().files.filesUnder(home);
}

void OtherTexts::addFile(WordIndex& index, const std::string& file) const {
  if (!index.isFull() && contains(values::wordList("script.extension"), paths::extension(file)) &&
      !contains(context_.inputs().op.documents, file)) {
    index.add(file, context_.inputs().files.text(file).value_or(""));
  }
}

std::vector<std::string> OtherTexts::filesPointedTo() const {
  constexpr std::size_t kMostNamesakes = 8;
  const project::FileSource& source = context_.inputs().files;
  const auto isOwnFile = [&](const std::string& path) {
    return std::ranges::any_of(files_,
                               [&](const std::string& file) { return file.ends_with(path); });
  };
  std::vector<std::string> found;
  for (const graph::Claim& claim : context_.spec().claims) {
    const auto* reference = std::get_if<graph::Reference>(&claim.detail);
    if (reference == nullptr || reference->kind != graph::NameKind::File) {
      continue;
    }
    for (const std::string& base : {paths::parent(claim.range.file.str()), std::string(".")}) {
      const std::string path = paths::join(base, reference->name);
      if (!path.starts_with("..") && !path.starts_with('/')) {
        found.push_back(path);
      }
    }
    // `stable/rows.cpp` may be given from a folder that the document does not name.
    if (!isOwnFile(reference->name) && hasSubstring(reference->name, "/")) {
      std::vector<std::string> elsewhere = source.findBySuffix(reference->name);
      elsewhere.resize(std::min(elsewhere.size(), kMostNamesakes));
      found.insert(found.end(), elsewhere.begin(), elsewhere.end());
    }
  }
  sortUnique(found);
  return found;
}

/// One design may cover two operators, such as a dispatch and its combine.
std::vector<std::string> OtherTexts::namedNeighbours() const {
  constexpr std::size_t kWordsOfOperatorName = 3;
  const std::string& own = context_.inputs().op.path;
  std::set<std::string> named;
  for (const graph::Document& document : context_.spec().documents) {
    for (const std::string& name : document.names) {
      named.insert(nameKey(name));
    }
  }
  std::vector<std::string> folders;
  for (const project::FolderItem& item : context_.inputs().files.list(paths::parent(own))) {
    std::vector<std::string> words = wordsOf(item.name);
    // A later version has a suffix that the document's name for it lacks.
    const bool versioned = words.size() > kWordsOfOperatorName && words.back().starts_with('v');
    const bool isNamed = named.contains(join(words, "")) ||
                         (versioned && named.contains(join({words.begin(), words.end() - 1}, "")));
    const std::string folder = paths::join(paths::parent(own), item.name);
    if (own != "." && item.kind == project::FileKind::Folder && folder != own && isNamed &&
        words.size() >= kWordsOfOperatorName) {
      folders.push_back(folder);
    }
  }
  return folders;
}

/// A folder apart from the operator's that holds code itself, and so is no whole tree of others.
bool OtherTexts::isAnotherOperator(const std::string& path) const {
  const std::string& own = context_.inputs().op.path;
  const auto isCode = [](const project::FolderItem& item) {
    return item.name == "op_kernel" ||
           contains(values::wordList("unit.extension"), paths::extension(item.name));
  };
  return !paths::isWithin(own, path) && !paths::isWithin(path, own) &&
         std::ranges::any_of(context_.inputs().files.list(path), isCode);
}

const OtherTexts::Indexes& OtherTexts::indexes() const {
  if (indexes_) {
    return *indexes_;
  }
  Indexes& made = indexes_.emplace();
  const project::FileSource& source = context_.inputs().files;
  const std::vector<std::string>& read = context_.code().files;
  const std::set<std::string> isRead(read.begin(), read.end());
  for (const std::string& file : files_) {
    if (!isRead.contains(file)) {
      addFile(made.others, file);
    } else if (!made.code.isFull()) {
      const std::string text = source.text(file).value_or("");
      made.code.add(file, text);
      made.others.add(file, quotedWords(text));
    }
  }
  std::vector<std::string> nearby = filesPointedTo();
  std::vector<std::string> folders = namedNeighbours();
  std::ranges::copy_if(nearby, std::back_inserter(folders),
                       [&](const std::string& path) { return isAnotherOperator(path); });
  for (const std::string& folder : folders) {
    const std::vector<std::string> inner = source.filesUnder(folder);
    nearby.insert(nearby.end(), inner.begin(), inner.end());
  }
  for (const std::string& file : nearby) {
    if (!isRead.contains(file)) {
      addFile(made.others, file);
    }
  }
  return made;
}

std::string OtherTexts::fileWith(std::string_view word) const {
  return indexes().others.fileWith(word);
}

bool OtherTexts::isInComment(std::string_view word) const {
  return !indexes().code.fileWith(word).empty();
}

bool isToolkitName(const std::string& name) {
  // The preludes declare what the toolkit's headers do.
  static const std::unordered_set<std::string_view> kDeclared = [] {
    std::unordered_set<std::string_view> declared;
    for (const Resource& prelude : resourcesUnder("src/extract/assets")) {
      forEachWord(prelude.text, [&](std::string_view word, char) { declared.insert(word); });
    }
    return declared;
  }();
  const std::vector<std::string> words = wordsOf(name);
  return words.empty() || !catalog::apisNamed(name).empty() || words.front() == "aclnn" ||
         name.starts_with("aclrt") || contains(values::wordList("library.prefix"), words.front()) ||
         kDeclared.contains(name);
}

}  // namespace ascdrift::diff::references
