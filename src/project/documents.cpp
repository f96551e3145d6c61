#include "project/documents.h"

#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "project/layout.h"

namespace ascdrift::project {
namespace {

std::vector<std::string> candidateDocuments(const FileSource& files, const std::string& folder) {
  std::vector<std::string> candidates;
  for (const FolderItem& item : files.list(folder)) {
    const std::string path = paths::join(folder, item.name);
    if (item.kind == FileKind::File) {
      candidates.push_back(path);
    } else if (isNamed(path, layout().documentFolders)) {
      for (const std::string& inner : files.filesUnder(path)) {
        // Deeper folders hold translations, and below those, logs and measurements.
        if (split(paths::relativeTo(inner, path), '/').size() <= 2) {
          candidates.push_back(inner);
        }
      }
    }
  }
  return candidates;
}

/// "row_sum.md" or "row_sum_en.md", for the operator "row_sum" or "03_row_sum".
bool isNamedAfter(const std::string& path, const std::string& folder) {
  const auto core = [](std::string_view name) {
    name.remove_prefix(std::min(name.size(), name.find_first_not_of("0123456789_")));
    if (name.ends_with("_en") || name.ends_with("_zh") || name.ends_with("_cn")) {
      name.remove_suffix(3);
    }
    return toLower(replaceAll(name, "_", ""));
  };
  return paths::extension(path) == ".md" &&
         core(paths::stem(path)) == core(paths::baseName(folder));
}

std::vector<std::string> filesMatching(const FileSource& files, const std::string& pattern) {
  const std::size_t wildcard = pattern.find_first_of("*?");
  if (wildcard == std::string::npos) {
    return {pattern};
  }
  std::vector<std::string> found = files.filesUnder(paths::parent(pattern.substr(0, wildcard + 1)));
  std::erase_if(found, [&](const std::string& path) { return !matchesGlob(pattern, path); });
  return found;
}

}  // namespace

std::vector<std::string> usualDocuments(const FileSource& files, const std::string& folder) {
  std::vector<std::string> documents;
  std::vector<std::string> fallbacks;
  bool hasDesign = false;
  for (const std::string& path : candidateDocuments(files, folder)) {
    if (isNamedAfter(path, folder) ||
        (isNamed(path, layout().documents) && !isNamed(path, layout().notDocuments))) {
      documents.push_back(path);
      hasDesign = hasDesign || !toLower(paths::baseName(path)).starts_with("readme");
    } else if (isNamed(path, layout().fallbackDocuments) && !isNamed(path, layout().notDocuments)) {
      fallbacks.push_back(path);
    }
  }
  if (!hasDesign) {
    documents.insert(documents.end(), fallbacks.begin(), fallbacks.end());
  }
  return documents;
}

std::vector<std::string> documentsOf(const FileSource& files, const std::string& folder,
                                     const Settings& settings) {
  std::vector<std::string> documents = usualDocuments(files, folder);
  for (const DocumentMapping& mapping : settings.documents) {
    if (!matchesGlob(mapping.operators, folder)) {
      continue;
    }
    for (const std::string& pattern : mapping.documents) {
      const std::string path =
          replaceAll(replaceAll(pattern, "{path}", folder), "{name}", paths::baseName(folder));
      for (const std::string& found : filesMatching(files, paths::normalize(path))) {
        // A file named for one operator must exist; a rule for many holds where it does.
        if (mapping.operators == folder || files.kind(found) == FileKind::File) {
          documents.push_back(found);
        }
      }
    }
  }
  std::erase_if(documents, [&](const std::string& path) { return settings.excludes(path); });
  sortUnique(documents);
  return documents;
}

}  // namespace ascdrift::project
