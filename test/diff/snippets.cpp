#include "diff/snippets.h"

#include "diff/sorting.h"

namespace ascdrift::diff::test {

std::string yamlDesign(std::string_view keys) { return fmt::format("design: 1\n{}\n", keys); }

std::string entryWith(std::string_view body, std::string_view attribute) {
  return fmt::format(R"(
extern "C" __global__ {} void demo(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {{
  GlobalTensor<half> in, out;
  in.SetGlobalBuffer((__gm__ half*)x);
  out.SetGlobalBuffer((__gm__ half*)y);
  LocalTensor<half> h0(TPosition::VECCALC, 0, 256), h1(TPosition::VECCALC, 512, 256);
  LocalTensor<float> f0(TPosition::VECCALC, 1024, 256), f1(TPosition::VECCALC, 2048, 256);
  const int n = GetBlockNum() * 64;
  {}
}}
)",
                     attribute, body);
}

std::string opDefWith(std::string_view body) {
  return fmt::format(R"(
#include "register/op_def_registry.h"
using namespace ge;
namespace ops {{
class Demo : public OpDef {{
 public:
  explicit Demo(const char* name) : OpDef(name) {{
    {}
  }}
}};
OP_ADD(Demo);
}}
)",
                     body);
}

std::string mended(std::string document, const Audit& done, std::string_view rule) {
  std::vector<result::DocumentEdit> edits;
  for (const result::Finding& finding : done.result.findings) {
    if (finding.rule == rule) {
      edits.insert(edits.end(), finding.edits.begin(), finding.edits.end());
    }
  }
  sortByKey(edits, [](const result::DocumentEdit& edit) { return edit.range.begin; });
  for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit) {
    document.replace(edit->range.begin, edit->range.end - edit->range.begin, edit->replacement);
  }
  return document;
}

}  // namespace ascdrift::diff::test
