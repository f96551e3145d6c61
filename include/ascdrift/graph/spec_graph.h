#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "ascdrift/graph/kernel_graph.h"
#include "ascdrift/support/result.h"

namespace ascdrift::graph {

/// Where a claim holds. An empty member restricts nothing.
struct Scope {
  std::vector<std::string> chips;
  std::vector<std::string> dtypes;
  std::vector<std::string> keys;      ///< Numbers in decimal, or the document's own labels.
  std::vector<std::string> variants;  ///< A version, file or class that the section is about.
  std::string when;                   ///< Any other condition, in the document's words.
};

/// How a claim was written. Earlier forms are firmer.
enum class Form : std::uint8_t { Yaml, Table, Code, Formula, Diagram, Heading, Prose };

struct Conversion {
  std::string from;
  std::string to;
};

/// One station of a data path, and the API that brings the data there.
struct Hop {
  Tier tier = Tier::Unknown;
  std::string api;
  std::string name;
  SourceRange range;
};

/// A name that the document gives as the code's.
struct Reference {
  std::string name;
  SourceRange range;
  NameKind kind = NameKind::Unknown;
};

struct Pseudocode {
  Block steps;
  std::string function;  ///< The function that it shows, if it says so.
  bool elided = false;   ///< It leaves steps out, with "..." or by being a summary.
  bool excerpt = false;  ///< It is written as the code itself, not as an outline.
  std::vector<Reference> names;
};

/// One checkable statement. A statement of several dtypes, chips or APIs is a claim for each.
///
/// | rule              | subject                 | owner          | value      | detail       |
/// |-------------------|-------------------------|----------------|------------|--------------|
/// | kernel-type       | vector, cube, mix, ...  |                |            | KernelType   |
/// | hardware-unit     | cube, vector, scalar    | the work       |            |              |
/// | pipeline-mode     | double-buffer, ...      | buffer         |            |              |
/// | storage-tier      | tier                    | tensor         |            |              |
/// | chip-support      | chip                    |                |            |              |
/// | registration      | parameter               |                |            | Parameter    |
/// | dtype-branch      | dtype                   | parameter      |            |              |
/// | data-layout       | layout                  | parameter      |            |              |
/// | tiling-key        | key                     | its label      | condition  |              |
/// | scenario-branch   | scenario or identifier  |                | condition  |              |
/// | data-flow         | tensor or API           |                |            | Hops         |
/// | buffer-plan       | buffer                  |                | elements   | Buffer       |
/// | memory-budget     | tier                    | total or limit | bytes      |              |
/// | sync-pairing      | event or API            |                | flag id    |              |
/// | queue-protocol    | queue or API            |                |            |              |
/// | api-mapping       | API                     | the step       |            |              |
/// | forbidden-api     | API                     |                |            |              |
/// | round-mode        | mode                    |                |            | Conversion   |
/// | compute-precision | dtype                   | tensor or step |            | Conversion   |
/// | tiling-field      | field                   | struct         |            | TilingField  |
/// | tiling-formula    | name                    |                | formula    |              |
/// | fake-tiling       | field, blockDim or tile |                |            |              |
/// | constant-value    | name                    |                | value      |              |
/// | pseudocode        | first step's API        |                |            | Pseudocode   |
/// | stale-reference   | name                    | class          |            | Reference    |
/// | evidence          | metric                  |                | target     |              |
struct Claim {
  std::string rule;
  std::string subject;
  std::string owner;
  Term value;  ///< Variables are `Name` symbols.
  std::variant<std::monostate, KernelType, Parameter, Buffer, TilingField, Conversion,
               std::vector<Hop>, Pseudocode, Reference>
      detail;
  bool negated = false;  ///< "No double buffering"; a chip that is crossed out.
  Scope scope;

  /// Claims of one list, cell or table share a number; 0 for none.
  std::uint32_t group = 0;
  bool closed = false;       ///< The group claims to list everything of its kind.
  bool alternative = false;  ///< One member of the group is enough: "DataCopy or DataCopyPad".
  bool apiLayer = false;     ///< Said of the aclnn layer, which may accept more than the kernel.
  /// The words may be about something else, so the code can confirm them but never refute them.
  bool tentative = false;

  Form form = Form::Prose;
  SourceRange range;       ///< The subject's own words, on the line that states it.
  SourceRange valueRange;  ///< The value, the tick or the whole list: what `fix` rewrites.
  std::string quote;       ///< The clause, row or statement.
  std::vector<std::string> headings;
};

/// A passage from which no claim was taken, or a fault of the design itself.
struct Remark {
  std::string kind;  ///< Stable: "baseline", "future", "picture", "contradiction".
  SourceRange range;
  Text reason;
};

struct RevisionLog {
  SourceRange range;
  std::vector<std::string> entries;
};

enum class DocumentRole : std::uint8_t { Design, Readme, ApiPage };

struct Document {
  std::string path;
  DocumentRole role = DocumentRole::Design;
  Language language = Language::English;
  std::string translationOf;
  std::string bodyHash;  ///< Of all but the revision log.
  RevisionLog revisions;
  std::vector<std::string> names;  ///< Every word of its text that could be a name, sorted.
};

/// All that an operator's documents say.
struct SpecGraph {
  std::vector<Document> documents;
  std::vector<Claim> claims;
  std::vector<Remark> setAside;
  std::vector<Remark> faults;
  std::vector<Error> unreadable;
};

}  // namespace ascdrift::graph
