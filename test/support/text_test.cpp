#include <gmock/gmock.h>

#include "ascdrift/support/encoding.h"
#include "ascdrift/support/hash.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "ascdrift/support/yaml.h"

namespace ascdrift {
namespace {

TEST(Globs, AStarStaysInItsFolderAndTwoCrossFolders) {
  EXPECT_TRUE(matchesGlob("ops/*", "ops/add"));
  EXPECT_FALSE(matchesGlob("ops/*", "ops/math/add"));
  EXPECT_TRUE(matchesGlob("ops/**", "ops/math/add"));
  EXPECT_TRUE(matchesGlob("**/add", "add"));
  EXPECT_TRUE(matchesGlob("**/add", "ops/math/add"));
  EXPECT_FALSE(matchesGlob("**/add", "ops/readd"));
  EXPECT_TRUE(matchesGlob("arch??", "arch35"));
  EXPECT_FALSE(matchesGlob("a?c", "a/c"));
}

TEST(Words, ANearWordIsSuggestedAndAFarOneIsNot) {
  EXPECT_EQ(closestWord("exlude", {"owners", "exclude"}), "exclude");
  EXPECT_EQ(closestWord("colour", {"owners", "exclude"}), std::nullopt);
}

TEST(Paths, ResolveDotsAndKnowWhenTheyLeaveTheRoot) {
  EXPECT_EQ(paths::join("a/b", "../c/./d.h"), "a/c/d.h");
  EXPECT_EQ(paths::join("a", ".."), ".");
  EXPECT_FALSE(paths::isWithin(paths::join("a", "../../x"), "."));
  EXPECT_FALSE(paths::isWithin("ops/add_v2", "ops/add"));
  EXPECT_EQ(paths::relativeTo("/srv/ops/add", "/srv"), "ops/add");
}

TEST(Hashes, NeverChangeSinceStoredFingerprintsRestOnThem) {
  EXPECT_EQ(contentHash(""), "99aa06d3014798d86001c324468d497f");
  EXPECT_EQ(hashParts({"ab", "c"}), contentHash("2:ab1:c"));
}

TEST(Encodings, GiveTheSameTextAndPointBackToTheSavedBytes) {
  const std::string text = "双缓冲 𝑥 = 2\r\n";
  for (const auto& [encoding, mark] :
       {std::pair<Encoding, std::string>(Encoding::Utf8, "\xEF\xBB\xBF"),
        {Encoding::Utf16Le, "\xFF\xFE"},
        {Encoding::Utf16Be, "\xFE\xFF"},
        {Encoding::Gb18030, ""}}) {
    const std::string saved = mark + encodeText(text, encoding).value();
    const DecodedText decoded = decodeText(saved, "a.md").value();
    EXPECT_EQ(decoded.utf8, text);
    EXPECT_EQ(saved.substr(decoded.savedOffset(text.find('2'))),
              encodeText("2\r\n", encoding).value());
  }
}

TEST(Encodings, NameTheFileAndLineOfWhatIsNoText) {
  EXPECT_EQ(describe(decodeText("a\n\xFF\xFF", "a.md").error(), Language::English),
            "a.md:2: is not valid UTF-8, UTF-16 or GB18030; save it as UTF-8");
  EXPECT_THAT(decodeText(std::string("ELF\0", 4), "a.md").error().cause.en,
              testing::HasSubstr("binary"));
  EXPECT_EQ(shorten("双缓冲", 4), "双…");
}

TEST(Yaml, RefusesAnAliasBombAndKeepsPlainAliases) {
  std::string bomb = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 40; ++i) {
    bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
  }
  EXPECT_FALSE(parseYaml(bomb, "a.yml"));
  EXPECT_FALSE(parseYaml("&a [*a]", "a.yml"));
  EXPECT_EQ(parseYaml("a: &x 1\nb: *x", "a.yml").value()["b"].Scalar(), "1");
  EXPECT_EQ(parseYaml("a: 1\nb: c: d", "a.md", 10).error().line, 11U);
}

}  // namespace
}  // namespace ascdrift
