#pragma once

#include <cstdint>

struct RowSumTilingData {
  uint32_t rows;
  uint32_t columns;
  uint32_t rowsPerCore;
  uint32_t tileLength;
};
