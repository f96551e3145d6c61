#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/graph/spec_graph.h"
#include "ascdrift/project/limits.h"
#include "design/text/vocabulary.h"

namespace ascdrift::design {

/// What a passage is about. Headings, lead-ins, rows and clauses each narrow their parent's.
struct Frame {
  std::string aside;    ///< Why no claim is taken from it; empty if claims are.
  bool margin = false;  ///< Tests, results or background, which state little of the design.
  bool usage = false;   ///< A margin on building and running, which only names files.
  bool denied = false;  ///< It lists what is not supported.
  bool tentative = false;
  bool apiLayer = false;
  Topics topics;
  graph::Scope scope;
  graph::Form form = graph::Form::Prose;
  std::string owner;          ///< The tensor, buffer or step that its row or label names.
  std::uint32_t group = 0;    ///< Shared by what one heading, label or column lists.
  std::uint32_t section = 0;  ///< The group of the names that its section's text gives.
  Span statement;
  std::shared_ptr<const std::vector<std::string>> headings;
};

/// One document while it is read: what the readers share, and where they put their claims.
class Reading {
 public:
  Reading(const Source& source, const Vocabulary& vocabulary, const project::Limits& limits)
      : source_(source), vocabulary_(vocabulary), limits_(limits) {}

  const Source& source() const { return source_; }
  const Vocabulary& vocabulary() const { return vocabulary_; }
  const project::Limits& limits() const { return limits_; }
  SourceRange range(Span span) const { return source_.range(span); }

  /// For the caller to fill in. It is thrown away if the frame allows no claim of that rule.
  graph::Claim& claim(const Frame& frame, std::string_view rule, std::string_view subject,
                      Span where);
  std::uint32_t newGroup() { return ++groups_; }
  void setAside(std::string_view kind, Span passage);
  void fault(std::string_view kind, Span where, Text reason);
  /// The document cannot be read as its author meant it. The first cause is kept.
  void refuse(Error error);
  void refuse(Text cause, Span where);

  std::deque<graph::Claim> claims;
  std::vector<graph::Remark> passagesSetAside;
  std::vector<graph::Remark> faults;
  std::vector<Error> errors;
  graph::RevisionLog revisions;
  std::vector<Span> revisionSpans;
  std::set<std::string, std::less<>> parameters;  ///< Declared so far.
  std::set<std::string, std::less<>> titleWords;  ///< They name the operator, not an API.
  std::set<std::string, std::less<>> versions;    ///< The labels that headings have had: "v2".
  bool stepsAreVersions = false;                  ///< A "Step 0" was headed as the baseline.

 private:
  const Source& source_;
  const Vocabulary& vocabulary_;
  const project::Limits& limits_;
  graph::Claim discarded_;
  std::uint32_t groups_ = 0;
};

}  // namespace ascdrift::design
