#include "audit/packing.h"

#include "audit/archive.h"

namespace ascdrift::audit {
namespace {

template <class... T>
std::string packAll(const T&... values) {
  ArchiveWriter writer;
  (writer.write(values), ...);
  return writer.take();
}

}  // namespace

std::string pack(const graph::KernelGraph& graph) { return packAll(graph); }
std::string pack(const Audited& audited) { return packAll(audited); }
std::string pack(const Reads& reads) { return packAll(reads); }

graph::KernelGraph unpackGraph(std::string_view bytes) {
  return ArchiveReader(bytes).next<graph::KernelGraph>();
}

Audited unpackAudited(std::string_view bytes) { return ArchiveReader(bytes).next<Audited>(); }
Reads unpackReads(std::string_view bytes) { return ArchiveReader(bytes).next<Reads>(); }

std::string packGraphInputs(const project::Operator& op, const project::Settings& settings) {
  return packAll(op.name, op.path, op.sources, settings.includePaths, settings.definitions,
                 settings.limits);
}

std::string packResultInputs(const project::Operator& op, const design::ReadOptions& reading,
                             const diff::Options& diffing,
                             const std::vector<design::DocumentFile>& designs) {
  return packAll(op, reading, diffing, designs);
}

}  // namespace ascdrift::audit
