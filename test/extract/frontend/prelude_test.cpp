#include "extract/frontend/prelude.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "ascdrift/catalog/apis.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::extract::frontend {
namespace {

TEST(Preludes, CompileWithoutError) {
  for (const Prelude kind : {Prelude::Kernel, Prelude::Host, Prelude::Mixed}) {
    const CompiledPrelude& prelude = compiledPrelude(kind, "");
    EXPECT_EQ(prelude.errors, "");
    EXPECT_FALSE(prelude.precompiled.empty());
  }
}

TEST(ApiCatalogue, DescribesEachApiOnce) {
  std::set<std::string> seen;
  for (const catalog::Api& api : catalog::allApis()) {
    EXPECT_TRUE(!api.name.empty() && std::ranges::all_of(api.name, isIdentifierChar)) << api.name;
    EXPECT_TRUE(seen.insert(api.scope + "/" + api.owner + "/" + api.name).second) << api.name;
    for (const std::string& substitute : api.substitutes) {
      EXPECT_FALSE(catalog::apisNamed(substitute).empty()) << substitute;
    }
  }
}

TEST(ApiCatalogue, ListsTheTensorDialectFirst) {
  using catalog::ArgumentRole;
  const std::vector<const catalog::Api*> casts = catalog::apisNamed("Cast");
  ASSERT_EQ(casts.size(), 3U);
  EXPECT_EQ(casts[0]->dialect, catalog::Dialect::Tensor);
  EXPECT_THAT(casts[0]->arguments,
              testing::ElementsAre(ArgumentRole::Write, ArgumentRole::Read, ArgumentRole::RoundMode,
                                   ArgumentRole::Count));
}

}  // namespace
}  // namespace ascdrift::extract::frontend
