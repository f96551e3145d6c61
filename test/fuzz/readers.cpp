// The libFuzzer entry for each reader of our own; `--reader=NAME` chooses one.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <span>
#include <string>

#include "ascdrift/design/fragment.h"
#include "ascdrift/design/read.h"
#include "ascdrift/support/encoding.h"
#include "audit/baseline_file.h"
#include "diff/evidence/measurements.h"

namespace ascdrift {
namespace {

using design::Fragment;
using Reader = void (*)(const std::string&);

/// `fix` rewrites a claim's ranges, so they must lie in the file.
void readDocument(const char* name, const std::string& bytes) {
  for (const graph::Claim& claim : design::readDocuments({{name, bytes}}).claims) {
    for (const SourceRange& range : {claim.range, claim.valueRange}) {
      if (range.begin > range.end || range.end > bytes.size()) {
        std::abort();
      }
    }
  }
}

template <Fragment Kind>
void readPiece(const std::string& bytes) {
  design::readFragment(Kind, bytes);
}

void readResults(const std::string& bytes) {
  for (const char* name : {"op_summary.csv", "results.json"}) {
    (void)diff::evidence::readMeasurements({{name, validUtf8(bytes)}});
  }
}

Reader readerNamed(const std::string& name) {
  const std::map<std::string, Reader> readers = {
      {"claims", [](const std::string& bytes) { readDocument("DESIGN.md", bytes); }},
      {"yaml", [](const std::string& bytes) { readDocument("design.yaml", bytes); }},
      {"prose", readPiece<Fragment::Prose>},
      {"html", readPiece<Fragment::HtmlTable>},
      {"formula", readPiece<Fragment::Latex>},
      {"code", readPiece<Fragment::Code>},
      {"mermaid", readPiece<Fragment::Mermaid>},
      {"profile", readResults},
      {"baseline", [](const std::string& bytes) { (void)audit::readBaseline(bytes, "b.json"); }}};
  const auto found = readers.find(name);
  return found == readers.end() ? nullptr : found->second;
}

Reader chosenReader = nullptr;

}  // namespace
}  // namespace ascdrift

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's own.
extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
  constexpr std::string_view kFlag = "--reader=";
  for (const std::string word : std::span(*words, static_cast<std::size_t>(*count))) {
    if (word.starts_with(kFlag)) {
      ascdrift::chosenReader = ascdrift::readerNamed(word.substr(kFlag.size()));
    }
  }
  if (ascdrift::chosenReader == nullptr) {
    std::fputs("--reader takes the name of a reader in test/fuzz/readers.cpp\n", stderr);
    std::exit(2);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  ascdrift::chosenReader(std::string(data, data + size));
  return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
