#include "diff/names.h"

#include "diff/audit.h"

namespace ascdrift::diff::test {
namespace {

TEST(Names, SplitIntoWords) {
  EXPECT_THAT(wordsOf("tileLen_"), ElementsAre("tile", "len"));
  EXPECT_THAT(wordsOf("expandedXOut"), ElementsAre("expanded", "x", "out"));
  EXPECT_THAT(wordsOf("MAX_UB_SIZE"), ElementsAre("max", "ub", "size"));
  EXPECT_THAT(wordsOf("l1BStages"), ElementsAre("l1", "b", "stages"));
}

TEST(Names, MatchAcrossSpellings) {
  EXPECT_EQ(matchNames("tileLen", "tileLen"), NameMatch::Exact);
  EXPECT_EQ(matchNames("tileLen", "tile_len_"), NameMatch::Spelling);
  EXPECT_EQ(matchNames("tileLen", "tileLength"), NameMatch::Loose);
  EXPECT_EQ(matchNames("expandedXOut", "expanded_x"), NameMatch::Loose);
  EXPECT_EQ(matchNames("biasOptional", "bias"), NameMatch::Loose);
  EXPECT_EQ(matchNames("xGm", "xLocal"), NameMatch::Loose);
}

TEST(Names, DifferentThingsDoNotMatch) {
  EXPECT_EQ(matchNames("xLocal", "yLocal"), NameMatch::None);
  EXPECT_EQ(matchNames("mLen", "kLen"), NameMatch::None);
  EXPECT_EQ(matchNames("inQueue", "outQueue"), NameMatch::None);
  EXPECT_EQ(matchNames("x1", "x2"), NameMatch::None);
  EXPECT_EQ(matchNames("权重", "偏置"), NameMatch::None);
  EXPECT_EQ(matchNames("_", "__"), NameMatch::None);
}

TEST(Names, TheClosestCandidateWinsAndATieHasNoWinner) {
  EXPECT_EQ(findName("x", {"x_out", "X"}), 1U);
  EXPECT_EQ(findName("x", {"xGm", "xOut"}), std::nullopt);
}

TEST(Names, SuggestsWhatAVanishedNameBecame) {
  EXPECT_EQ(likelyNewName("coreDataNum", {"blockDim", "bigCoreDataNum"}), "bigCoreDataNum");
  EXPECT_EQ(likelyNewName("treshold", {"threshold", "scale"}), "threshold");
  EXPECT_EQ(likelyNewName("rank", {"blockDim", "tileLength"}), "");
  EXPECT_EQ(likelyNewName("coreDataNum", {"bigCoreDataNum", "lowCoreDataNum"}), "");
}

}  // namespace
}  // namespace ascdrift::diff::test
