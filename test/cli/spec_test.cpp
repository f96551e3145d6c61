#include "cli/repository.h"

namespace ascdrift::harness {
namespace {

TEST(Spec, ExitsByWhatItFinds) {
  const Scratch folder({{"good.md", "TILE = 8\n"},
                        {"faulty.md", "TILE = 8\n\nTILE = 9\n"},
                        {"broken.yaml", "design: 1\nkernel: gpu\n"}});
  const ProcessOutput good = folder.ascdrift({"spec", "good.md"});
  EXPECT_THAT(good.out, testing::HasSubstr("1  constant-value TILE = 8"));
  EXPECT_EQ(good.exitCode, 0);
  EXPECT_EQ(folder.ascdrift({"spec", "faulty.md"}).exitCode, 1);
  const ProcessOutput broken = folder.ascdrift({"spec", "broken.yaml"});
  EXPECT_THAT(broken.err, testing::HasSubstr("broken.yaml:2"));
  EXPECT_EQ(broken.exitCode, 2);
  EXPECT_EQ(folder.ascdrift({"spec", "absent.md"}).exitCode, 2);
}

TEST(Spec, KnowsTheRepositorysOwnWords) {
  const Scratch folder(
      {{".ascdrift.yml", "vocabularies: [words.yaml]\n"},
       {"words.yaml", "vocabulary: 1\nwords:\n  pipeline.double-buffer: [twin lanes]\n"},
       {"op/DESIGN.md", "It has twin lanes.\n"}});
  const Json spec = Json::parse(folder.ascdrift({"spec", "op/DESIGN.md", "--format", "json"}).out);
  EXPECT_THAT(each(spec["claims"], "subject"), testing::ElementsAre("double-buffer"));
}

}  // namespace
}  // namespace ascdrift::harness
