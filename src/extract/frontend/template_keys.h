#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ascdrift/graph/kernel_graph.h"
#include "extract/frontend/unit.h"

namespace ascdrift::extract::frontend {

/// A tensor whose dtype is a template argument: ASCENDC_TPL_INPUT(i) or ASCENDC_TPL_OUTPUT(i).
struct TensorPosition {
  graph::Direction direction = graph::Direction::Input;
  std::size_t index = 0;
};

/// One combination that ASCENDC_TPL_SEL allows.
struct KeyRow {
  std::map<std::string, expr::Term> arguments;
  std::map<std::string, TensorPosition> dtypeArguments;
  std::optional<std::uint64_t> key;
};

struct TemplateKeys {
  std::vector<graph::KeyParameter> parameters;
  std::vector<KeyRow> rows;
  std::vector<graph::Gap> gaps;
};

TemplateKeys readTemplateKeys(const Unit& unit, std::int64_t mostRows);

}  // namespace ascdrift::extract::frontend
