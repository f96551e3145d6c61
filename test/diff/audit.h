#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/diff/diff.h"

/// Audits an inline design and inline code, through the real reader and the real extractor.
namespace ascdrift::diff::test {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

/// The operator `demo`. What is empty is left out.
struct Case {
  std::string design;  ///< demo/DESIGN.md
  std::string yaml;    ///< demo/design.yaml
  /// demo/op_kernel/demo.cpp, after one line that includes the API and uses its namespace.
  std::string kernel;
  std::string host;  ///< demo/op_host/demo.cpp
  /// Others, by their path within the operator. Every .md file is a document.
  std::map<std::string, std::string> files;
  /// Claims to check beside those that are read from the documents.
  std::vector<graph::Claim> claims;
  Options options;
};

struct Audit {
  result::OperatorResult result;

  /// The errors and warnings as "kind subject", members of joined findings too. Compare the whole
  /// list, so that a surplus finding fails.
  std::vector<std::string> alarms(std::string_view rule) const;
  /// Of every rule, as "rule kind subject".
  std::vector<std::string> alarms() const;
  std::vector<std::string> notes(std::string_view rule) const;
  /// As "status subject".
  std::vector<std::string> claims(std::string_view rule) const;
  /// The rule's first finding; throws if it has none.
  const result::Finding& finding(std::string_view rule) const;
};

/// Fails the test if a rule throws, or a message keeps a `{placeholder}`.
Audit audit(const Case& given);

}  // namespace ascdrift::diff::test
