#include "ascdrift/graph/paths.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "steps.h"

namespace ascdrift::graph::test {
namespace {

using expr::binary;
using expr::integer;
using expr::Op;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsSubsetOf;
using ::testing::UnorderedElementsAre;

const PathWalker::Filter kAllButNoise = [](const Operation& one) { return one.api != "noise"; };

/// The distinct paths of many rounds, each as its APIs and flags run together.
std::set<std::string> pathsThrough(Block body) {
  const Entry entry{.body = std::move(body)};
  PathWalker walker(entry, kAllButNoise);
  std::set<std::string> texts;
  for (std::uint32_t round = 0; round < 48; ++round) {
    std::string text;
    for (const Path& path : walker.walk(round)) {
      for (const Visit& visit : path.visits) {
        text += visit.operation->api + (visit.flag ? std::to_string(*visit.flag) : "");
      }
      text += path.complete ? "." : "?";
    }
    texts.insert(text);
  }
  return texts;
}

TEST(PathWalker, TakesBothArmsAndSkipsWhatDoesNotMatter) {
  EXPECT_THAT(pathsThrough({op("noise"), when(field("x"), {op("a")}, {op("b")})}),
              UnorderedElementsAre("a.", "b."));
}

TEST(PathWalker, RelatedConditionsAgree) {
  const Term large = binary(Op::Lt, integer(4096), field("n"));
  const Term small = binary(Op::Le, binary(Op::Sub, field("n"), integer(1)), integer(4095));
  EXPECT_THAT(pathsThrough({when(large, {op("a")}), when(small, {op("b")})}),
              UnorderedElementsAre("a.", "b."));
}

TEST(PathWalker, KnowsTheFirstAndTheLastTurn) {
  const Term i = counter("i");
  const Term isLast = binary(Op::Eq, i, binary(Op::Sub, field("n"), integer(1)));
  const auto paths = pathsThrough(
      {repeat(i, field("n"),
              {when(binary(Op::Eq, i, integer(0)), {op("<")}), op("x"), when(isLast, {op(">")})})});
  EXPECT_THAT(paths, IsSubsetOf({"<x>.", "<xx>.", "<xxx>.", "<xxxx>."}));
  EXPECT_THAT(paths, Contains("<xxx>."));
}

TEST(PathWalker, FollowsAnIdThatAlternates) {
  const Term i = counter("i");
  EXPECT_THAT(pathsThrough({repeat(i, integer(3), {flag("s", binary(Op::Mod, i, integer(2)))})}),
              ElementsAre("s0s1s0."));
}

TEST(PathWalker, ExitsLeaveTheirOwnLoopOrFunction) {
  EXPECT_THAT(
      pathsThrough({call("f", {op("a"), leave(ExitKind::Return), op("b")}),
                    repeat(counter("i"), integer(2), {op("c"), leave(ExitKind::Continue), op("d")}),
                    repeat(counter("j"), integer(2), {op("e"), leave(ExitKind::Break)}), op("f")}),
      ElementsAre("accef."));
}

TEST(PathWalker, WalksTheCubeCoreAndThenTheVectorCore) {
  const Term isVector = expr::symbol(expr::SymbolKind::Core, "isAiv");
  EXPECT_THAT(pathsThrough({when(isVector, {op("v")}, {op("c")})}), ElementsAre("c.v."));
}

TEST(PathWalker, StopsAtUnreadCode) {
  EXPECT_THAT(pathsThrough({op("a"), {{}, Unread{"asm"}}, op("b")}), ElementsAre("a?"));
}

TEST(PathWalker, GivesUpOnEndlessWork) {
  for (const Block& body :
       {doubling(60), Block{repeat(counter("i"), integer(INT64_MAX), {op("a")})}}) {
    const Entry entry{.body = body};
    EXPECT_FALSE(PathWalker(entry, kAllButNoise).walk(0).front().complete);
  }
}

TEST(PathWalker, DoubtsWhatAGuessDecides) {
  const Entry entry{.body = {op("sure"), when(expr::unknown("not read"), {op("guessed")})}};
  PathWalker walker(entry, kAllButNoise);
  const Doubt doubt = walker.walk(0).front().doubts.at(0);
  ASSERT_EQ(doubt.operations.size(), 1U);
  EXPECT_EQ(doubt.operations.front()->api, "guessed");
  EXPECT_EQ(doubt.begin, 1U);
}

}  // namespace
}  // namespace ascdrift::graph::test
