#pragma once

#include <string>
#include <vector>

#include "ascdrift/graph/spec_graph.h"
#include "ascdrift/project/limits.h"

namespace ascdrift::design {

struct DocumentFile {
  std::string path;
  std::string bytes;  ///< As saved.
};

struct ReadOptions {
  project::Limits limits;
  /// YAML files that extend the built-in vocabulary.
  std::vector<DocumentFile> vocabularies;
};

/// Reads the documents of one operator. One that cannot be read is listed under `unreadable`.
graph::SpecGraph readDocuments(const std::vector<DocumentFile>& documents,
                               const ReadOptions& options = {});

}  // namespace ascdrift::design
