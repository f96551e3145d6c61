#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/graph/spec_graph.h"

/// Which code a statement speaks of.
namespace ascdrift::diff {

/// Whether two lists, of which an empty one restricts nothing, can both hold.
bool overlap(const std::vector<std::string>& left, const std::vector<std::string>& right);

/// The dtypes that the entry is built for, else those of its GM tensors; none if neither is known.
std::vector<std::string> dtypesOf(const graph::Entry& entry);
/// None if it is built for every chip.
std::vector<std::string> chipsOf(const graph::Entry& entry);

/// By chip, dtype and numbered key.
bool isBuiltFor(const graph::Entry& entry, const graph::Scope& scope);
/// Whether the entry, or a file, class or function that it runs, has that name.
bool isVariant(const graph::Entry& entry, std::string_view variant);

/// Whether `--only` leaves in what a rule says of a subject.
bool isSelected(const graph::Scope& only, std::string_view rule, const std::string& subject);
bool isSelected(const graph::Scope& only, const graph::Claim& claim);

}  // namespace ascdrift::diff
