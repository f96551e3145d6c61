#include "ascdrift/report/markup.h"

#include <cmark-gfm.h>
#include <gmock/gmock.h>

#include <array>
#include <memory>
#include <random>

namespace ascdrift::report {
namespace {

/// What a Markdown parser takes as plain text; "<markup>" for anything but that and code spans.
std::string textOutsideCode(const std::string& markdown) {
  const std::unique_ptr<cmark_node, void (*)(cmark_node*)> document(
      cmark_parse_document(markdown.data(), markdown.size(), CMARK_OPT_DEFAULT), cmark_node_free);
  cmark_node* const paragraph = cmark_node_first_child(document.get());
  std::string text = cmark_node_next(paragraph) != nullptr ? "<markup>" : "";
  for (cmark_node* node = cmark_node_first_child(paragraph); node != nullptr;
       node = cmark_node_next(node)) {
    if (cmark_node_get_type(node) == CMARK_NODE_TEXT) {
      text += cmark_node_get_literal(node);
    } else if (cmark_node_get_type(node) != CMARK_NODE_CODE) {
      text += "<markup>";
    }
  }
  return text;
}

TEST(Markup, ASentenceKeepsItsWordsAndItsSpans) {
  EXPECT_EQ(prose("The cast uses `CAST_FLOOR`; see y (twice)."),
            "The cast uses `CAST_FLOOR`; see y (twice).");
  EXPECT_EQ(prose("请联系@owner，使用 LocalTensor<half>."),
            "请联系`@owner`，使用 `LocalTensor<half>`.");
  EXPECT_EQ(codeSpan("a `` b\r\n/merge"), "``` a `` b  /merge ```");
  EXPECT_EQ(codeCell("a|b"), "`a¦b`");
}

TEST(Markup, NoTextLeavesItsQuote) {
  constexpr std::array kParts = {"`",        "``",
                                 " ",        "\n",
                                 "\r",       "\\",
                                 "@a",       "#1",
                                 "<b>",      "*",
                                 "[x](y)",   "x",
                                 ".",        "字",
                                 "\xff",     "/lgtm",
                                 "&#64;",    "\xe2\x80\xa8",
                                 "http://a", "````````````````"};
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    std::string text;
    for (auto parts = random() % 9; parts > 0; --parts) {
      text += kParts.at(random() % kParts.size());
    }
    for (const std::string& quoted : {prose(text), codeSpan(text)}) {
      ASSERT_EQ(textOutsideCode("A " + quoted + " z").find_first_of("@#<`"), std::string::npos)
          << quoted;
      ASSERT_EQ(quoted.find_first_of("\r\n\xff"), std::string::npos) << quoted;
      ASSERT_THAT(quoted, testing::Not(testing::HasSubstr("\xe2\x80\xa8")));
    }
  }
}

TEST(Markup, OnlyAPlainWebAddressBecomesALink) {
  EXPECT_EQ(linkTo("x", "https://forge.example/a%20b?c=1#L2"),
            "[x](https://forge.example/a%20b?c=1#L2)");
  EXPECT_EQ(linkTo("x", "javascript:alert"), "x");
  EXPECT_EQ(linkTo("x", "https://forge.example/) @all"), "x");
}

}  // namespace
}  // namespace ascdrift::report
