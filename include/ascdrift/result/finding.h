#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ascdrift/catalog/rules.h"
#include "ascdrift/support/source_range.h"
#include "ascdrift/support/text.h"

namespace ascdrift::result {

using catalog::Layer;
using catalog::Severity;

enum class ClaimStatus : std::uint8_t { Matched, Contradicted, Missing, Unverifiable };

struct CheckedClaim {
  std::string rule;
  std::string subject;
  ClaimStatus status = ClaimStatus::Unverifiable;
  SourceRange design;
  SourceRange code;
  Text reason;  ///< Why it is unverifiable.
};

enum class FindingKind : std::uint8_t { Contradicted, Missing, Undocumented, Hazard };

/// Another place of a finding. A member of a joined finding has a subject and a fingerprint.
struct Related {
  SourceRange place;
  std::string subject;
  std::string fingerprint;
  std::string identity;
};

/// New text for a range of a document.
struct DocumentEdit {
  SourceRange range;
  std::string replacement;
};

enum class MovedSide : std::uint8_t { Unknown, Document, Code, Both };

/// The commit that brought a drift.
struct Introduction {
  std::string commit;
  std::string date;
  std::string mergeRequest;
  MovedSide side = MovedSide::Unknown;
  bool confirmed = false;  ///< By auditing the commit and its parent, not by blame alone.
};

enum class FindingState : std::uint8_t { Unrated, New, Open };

struct Finding {
  std::string rule;
  Layer layer = Layer::Detail;
  Severity severity = Severity::Error;
  FindingKind kind = FindingKind::Contradicted;
  std::string subject;
  Text message;
  Text advice;
  std::string expected;
  std::string actual;
  SourceRange design;
  SourceRange code;
  std::string designLine;  ///< The text of those two lines.
  std::string codeLine;
  std::vector<Related> related;
  std::string causedBy;  ///< The fingerprint of the finding that this one follows from.
  std::string rootCause;
  std::string fingerprint;
  std::string identity;  ///< The fingerprint without the operator's path, to follow a move.
  std::vector<DocumentEdit> edits;  ///< What brings the document up to the code.
  std::vector<Text> measurements;   ///< Evidence that supports or refutes it.
  FindingState state = FindingState::Unrated;
  std::optional<Introduction> introduced;
};

}  // namespace ascdrift::result
