#include "diff/snippets.h"

namespace ascdrift::diff::test {
namespace {

std::vector<std::string> alarmsOfStore(std::string_view design, std::string_view store) {
  return audit({.design = std::string(design),
                .kernel =
                    entryWith(fmt::format("DataCopy(h0, in, 256); Relu(h0, h0, 256); {}", store))})
      .alarms("data-flow");
}

std::string tableWith(std::string_view remark) {
  return fmt::format(
      "# Demo\n\n## Parameters\n\n| Name | Input/Output | Description | Data type |\n"
      "|---|---|---|---|\n| x | Input | {} | float16 |\n| y | Output | The result | float16 |\n",
      remark);
}

TEST(MisdirectedStore, TheResultGoesIntoAnInput) {
  EXPECT_THAT(alarmsOfStore(tableWith("The rows"), "DataCopy(in, h0, 256);"),
              ElementsAre("contradicted y"));
  EXPECT_THAT(alarmsOfStore(tableWith("The rows"), "DataCopy(out, h0, 256);"), IsEmpty());
}

TEST(MisdirectedStore, AnInputMayBeUpdatedBesideTheOutputOrByDesign) {
  EXPECT_THAT(
      alarmsOfStore(tableWith("The rows"), "DataCopy(in, h0, 256); DataCopy(out, h0, 256);"),
      IsEmpty());
  EXPECT_THAT(alarmsOfStore(tableWith("Updated in place"), "DataCopy(in, h0, 256);"), IsEmpty());
}

TEST(MisdirectedStore, WithNoTableTheLastArgumentIsTheResultIfTheDesignNamesIt) {
  EXPECT_THAT(alarmsOfStore("# Demo\n\n`Relu` makes `y` from `x`.\n", "DataCopy(in, h0, 256);"),
              ElementsAre("contradicted y"));
  EXPECT_THAT(alarmsOfStore("# Demo\n\n`Relu` clamps `x`.\n", "DataCopy(in, h0, 256);"), IsEmpty());
}

}  // namespace
}  // namespace ascdrift::diff::test
