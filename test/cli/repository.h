#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "harness/scratch.h"

namespace ascdrift::harness {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

inline constexpr const char* kScaleKernel = R"(#include "kernel_operator.h"
#include "common/sizes.h"
using namespace AscendC;

constexpr int TILE_LENGTH = 256;
constexpr int TILE_COUNT = 8;

__global__ __vector__ void scale(GM_ADDR x) {
  TPipe pipe;
  TQue<TPosition::VECIN, 1> queue;
  GlobalTensor<float> xGm;
  xGm.SetGlobalBuffer((__gm__ float*)x);
  pipe.InitBuffer(queue, 1, TILE_LENGTH * sizeof(float) + BLOCK_BYTES);
  for (int i = 0; i < TILE_COUNT; ++i) {
    LocalTensor<float> tile = queue.AllocTensor<float>();
    DataCopy(tile, xGm[i * TILE_LENGTH], TILE_LENGTH);
    queue.EnQue(tile);
    tile = queue.DeQue<float>();
    Muls(tile, tile, 2.0f, TILE_LENGTH);
    queue.FreeTensor(tile);
  }
}
)";

/// Six claims: each constant has its name and its value.
inline constexpr const char* kScaleDesign = R"(# Scale

## Tiling

- `TILE_LENGTH = 256`
- `TILE_COUNT = 8`
- `BLOCK_BYTES = 32`
)";

/// Two small operators, `ops/a` and `ops/b`, that agree with their designs and share a header.
class Repository : public Scratch {
 public:
  Repository()
      : Scratch({{"common/sizes.h", "constexpr int BLOCK_BYTES = 32;\n"},
                 {"ops/a/scale.asc", kScaleKernel},
                 {"ops/a/DESIGN.md", kScaleDesign},
                 {"ops/b/scale.asc", kScaleKernel},
                 {"ops/b/DESIGN.md", kScaleDesign}}) {}

  /// Makes the code's TILE_LENGTH differ from the design's, and puts `comment` after it.
  void drift(const std::string& op, const std::string& comment = {}) const {
    replace(op + "/scale.asc", "TILE_LENGTH = 256;", "TILE_LENGTH = 128;" + comment);
  }

  Json report(Words arguments = {}) const {
    arguments.insert(arguments.begin(), {"check", "--format", "json"});
    const ProcessOutput output = ascdrift(arguments);
    EXPECT_LT(output.exitCode, 2) << output.err;
    return Json::parse(output.out);
  }

  int exitCode(Words arguments) const {
    arguments.insert(arguments.begin(), "check");
    return ascdrift(arguments).exitCode;
  }
};

/// "path subject" of each error and warning.
inline Words alarmsIn(const Json& report) {
  Words alarms;
  for (const Json& op : report["operators"]) {
    for (const Json& finding : op["findings"]) {
      if (finding["severity"] != "note") {
        alarms.push_back(op.value("path", "") + " " + finding.value("subject", ""));
      }
    }
  }
  return alarms;
}

/// One member of each item of a list.
inline Words each(const Json& list, const char* key) {
  Words values;
  for (const Json& item : list) {
    values.push_back(item.at(key));
  }
  return values;
}

}  // namespace ascdrift::harness
