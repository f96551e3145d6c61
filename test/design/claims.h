#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/design/read.h"

namespace ascdrift::design::test {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

graph::SpecGraph specOf(std::string_view text, const std::string& path = "DESIGN.md");

/// The claims of one rule as `spec` prints them, less the rule. A tentative one ends in " ?".
std::vector<std::string> claimsOf(const graph::SpecGraph& spec, std::string_view rule);
std::vector<std::string> claimsOf(std::string_view markdown, std::string_view rule);
/// Every claim that can raise an alarm, with its rule.
std::vector<std::string> firmClaims(const graph::SpecGraph& spec);

/// "3 future": the line and the kind of each remark.
std::vector<std::string> remarksOf(const std::vector<graph::Remark>& remarks);
/// "4: cause" for a document that cannot be read, else empty.
std::string refusalOf(const graph::SpecGraph& spec);

/// Throws if there is none.
const graph::Claim& findClaim(const graph::SpecGraph& spec, std::string_view rule,
                              std::string_view subject);
std::string bytesAt(std::string_view file, const SourceRange& range);
std::string fixture(const std::string& name);

}  // namespace ascdrift::design::test
