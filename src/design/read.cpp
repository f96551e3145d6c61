#include "ascdrift/design/read.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "ascdrift/support/hash.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "design/review/review.h"
#include "design/scope/document.h"
#include "design/text/spelling.h"
#include "design/yaml/yaml_design.h"

namespace ascdrift::design {
namespace {

constexpr std::int64_t kDocumentsToAFile = 8;

Result<Source> sourceOf(const DocumentFile& file, const project::Limits& limits) {
  // Words take far longer to read than code of the same size.
  const std::int64_t limit = limits.fileBytes / kDocumentsToAFile;
  if (std::ssize(file.bytes) > limit) {
    return fail(bilingual("is larger than the limit of {} bytes, an eighth of limits.file_bytes",
                          "超过 {} 字节的大小限制（limits.file_bytes 的八分之一）", limit),
                file.path);
  }
  Result<DecodedText> decoded = decodeText(file.bytes, file.path);
  if (!decoded) {
    return fail(decoded.error());
  }
  return Source(file.path, std::move(*decoded));
}

graph::DocumentRole roleOfDocument(std::string_view path) {
  const std::string stem = toLower(paths::stem(path));
  if (stem.starts_with("aclnn") && !hasSubstring(stem, "design") && !hasSubstring(stem, "设计")) {
    return graph::DocumentRole::ApiPage;
  }
  return stem.starts_with("readme") ? graph::DocumentRole::Readme : graph::DocumentRole::Design;
}

/// The path less the marks of a language, which a document and its translation share.
std::string untranslatedPath(const Vocabulary& vocabulary, std::string_view path) {
  std::string plain;
  const std::string folders = paths::parent(path);
  for (const std::string_view folder : split(folders, '/')) {
    plain.append(vocabulary.lists("language", folder) ? "" : folder).append("/");
  }
  std::string_view stem = paths::stem(path);
  for (std::size_t mark = stem.find_last_of("._-");
       mark != std::string_view::npos && vocabulary.lists("language", stem.substr(mark + 1));
       mark = stem.find_last_of("._-")) {
    stem = stem.substr(0, mark);
  }
  return replaceAll(plain, "//", "/").append(stem).append(paths::extension(path));
}

graph::Document describeDocument(const Reading& reading) {
  const Source& source = reading.source();
  const std::string_view text = source.text();
  graph::Document document{
      .path = source.path(), .role = roleOfDocument(source.path()), .revisions = reading.revisions};
  std::string body;
  std::size_t from = 0;
  for (const Span log : reading.revisionSpans) {
    body += source.text({from, log.begin});
    from = log.end;
    document.revisions.range = source.range(log);
  }
  body += text.substr(from);
  std::erase_if(body, [](char c) { return static_cast<unsigned char>(c) <= ' '; });
  document.bodyHash = contentHash(body);

  std::set<std::string> names;
  std::size_t han = 0;
  const std::string unescaped = replaceAll(text, "\\_", "_");
  for (std::size_t at = 0; at < unescaped.size();) {
    std::size_t end = at;
    while (end < unescaped.size() && isIdentifierChar(unescaped[end])) {
      ++end;
    }
    if (end > at) {
      names.insert(unescaped.substr(at, end - at));
    }
    han += isHan(std::string_view(unescaped).substr(at)) ? 1 : 0;
    at = end > at ? end : at + characterLength(unescaped, at);
  }
  document.names.assign(names.begin(), names.end());
  document.language = han * 40 > text.size() ? Language::Chinese : Language::English;
  return document;
}

void readDocument(Reading& reading) {
  const Source& source = reading.source();
  const std::string extension = paths::extension(source.path());
  // Standard input has no extension to go by.
  const bool unnamed = extension.empty() && source.text().starts_with("design:");
  if (extension == ".yaml" || extension == ".yml" || unnamed) {
    // A design pasted from a chat may still have its fence.
    std::vector<Span> lines = source.lines();
    for (Span& line : lines) {
      line.end = source.text(line).starts_with("```") ? line.begin : line.end;
    }
    readYamlDesign(reading, {}, lines);
  } else {
    readMarkdown(reading,
                 {.apiLayer = roleOfDocument(source.path()) == graph::DocumentRole::ApiPage});
  }
}

template <class Value>
void moveAll(std::vector<Value>& from, std::vector<Value>& to) {
  std::move(from.begin(), from.end(), std::back_inserter(to));
}

/// A translation's claims are its original's again; only those that differ are its own.
void dropTranslatedClaims(graph::SpecGraph& spec, const graph::Document& translation,
                          std::vector<graph::Claim>& claims) {
  const auto keyOf = [](const graph::Claim& claim) {
    const bool ownWords = claim.rule == "api-mapping";
    return std::tuple(claim.rule, claim.subject, ownWords ? "" : claim.owner, claim.value.hash(),
                      claim.negated);
  };
  std::set<decltype(keyOf(graph::Claim{}))> original;
  for (const graph::Claim& claim : spec.claims) {
    if (claim.range.file.str() == translation.translationOf) {
      original.insert(keyOf(claim));
    }
  }
  std::set<std::uint32_t> ownGroups;
  for (const graph::Claim& claim : claims) {
    if (claim.group != 0 && claim.rule != "stale-reference" && !original.contains(keyOf(claim))) {
      ownGroups.insert(claim.group);
    }
  }
  std::erase_if(claims, [&](const graph::Claim& claim) {
    return original.contains(keyOf(claim)) && !ownGroups.contains(claim.group);
  });
  spec.setAside.push_back(
      {"translation", atLine(translation.path, 1),
       bilingual("translates {}; only claims that differ from it are taken",
                 "是 {} 的译文；只读取与原文不同的声明", translation.translationOf)});
}

void addDocument(graph::SpecGraph& spec, Reading& reading, std::uint32_t& groups) {
  graph::Document document = describeDocument(reading);
  std::vector<graph::Claim> claims(std::make_move_iterator(reading.claims.begin()),
                                   std::make_move_iterator(reading.claims.end()));
  std::ranges::stable_sort(claims, {}, [](const graph::Claim& claim) {
    return std::tuple_cat(std::tie(claim.range.begin, claim.rule, claim.subject, claim.owner,
                                   claim.tentative, claim.value),
                          std::tuple(claim.group == 0));
  });
  for (graph::Claim& claim : claims) {
    claim.group += claim.group == 0 ? 0 : groups;
  }
  groups += reading.newGroup();
  settleClaims(claims, reading.faults);
  const std::string shared = untranslatedPath(reading.vocabulary(), document.path);
  for (const graph::Document& earlier : spec.documents) {
    if (earlier.language != document.language && earlier.translationOf.empty() &&
        untranslatedPath(reading.vocabulary(), earlier.path) == shared) {
      document.translationOf = earlier.path;
    }
  }
  if (!document.translationOf.empty()) {
    dropTranslatedClaims(spec, document, claims);
  }
  moveAll(claims, spec.claims);
  moveAll(reading.passagesSetAside, spec.setAside);
  moveAll(reading.faults, spec.faults);
  spec.documents.push_back(std::move(document));
}

void sortRemarks(std::vector<graph::Remark>& remarks) {
  std::ranges::sort(remarks, {}, [](const graph::Remark& remark) {
    return std::tie(remark.range, remark.kind, remark.reason);
  });
}

}  // namespace

graph::SpecGraph readDocuments(const std::vector<DocumentFile>& documents,
                               const ReadOptions& options) {
  graph::SpecGraph spec;
  if (documents.empty()) {
    return spec;
  }
  std::optional<Vocabulary> extended;
  for (const DocumentFile& file : options.vocabularies) {
    if (!extended) {
      extended = Vocabulary::builtIn();
    }
    const Result<> added = sourceOf(file, options.limits).and_then([&](const Source& source) {
      return extended->extend(source.text(), file.path);
    });
    if (!added) {
      spec.unreadable.push_back(added.error());
    }
  }
  std::uint32_t groups = 0;
  for (const DocumentFile& file : documents) {
    const Result<Source> source = sourceOf(file, options.limits);
    if (!source) {
      spec.unreadable.push_back(source.error());
      continue;
    }
    Reading reading(*source, extended ? *extended : Vocabulary::builtIn(), options.limits);
    readDocument(reading);
    if (reading.errors.empty()) {
      addDocument(spec, reading, groups);
    } else {
      moveAll(reading.errors, spec.unreadable);
    }
  }
  applyYamlOverrides(spec);
  findFaults(spec);
  sortRemarks(spec.setAside);
  sortRemarks(spec.faults);
  return spec;
}

}  // namespace ascdrift::design
