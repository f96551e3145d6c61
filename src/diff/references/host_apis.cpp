#include "diff/references/host_apis.h"

#include <algorithm>
#include <string>

#include "ascdrift/catalog/apis.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "diff/references/code_names.h"
#include "diff/references/texts.h"

namespace ascdrift::diff::references {
namespace {

bool isOwnFile(const Context& context, const std::string& file) {
  return paths::isWithin(file, context.inputs().op.path);
}

/// A header that all operators include names every API, but counts only if the tiling runs its
/// code.
bool isOnlyInSharedHeaders(const Context& context, const std::string& name) {
  const auto isOwn = [&](const graph::Definition& assignment) {
    return isOwnFile(context, assignment.range.file.str());
  };
  const auto keepsToOwnFiles = [&](const graph::Tiling& tiling) {
    return isOwnFile(context, tiling.range.file.str()) &&
           std::ranges::all_of(tiling.assignments, isOwn) &&
           std::ranges::all_of(tiling.results, isOwn);
  };
  const auto namesIt = [&](const std::string& file) {
    return isOwnFile(context, file) &&
           hasSubstring(context.inputs().files.text(file).value_or(name), name);
  };
  return std::ranges::all_of(context.code().tilings, keepsToOwnFiles) &&
         std::ranges::none_of(context.code().files, namesIt);
}

bool isUnused(Context& context, const std::string& name) {
  const graph::KernelGraph& code = context.code();
  const auto extendsIt = [&](const auto& named) { return isShortFor(name, named.first); };
  if (context.gapHiding(graph::GapArea::Everything, name) != nullptr ||
      !context.shared<OtherTexts>().fileWith(name).empty() ||
      std::ranges::any_of(code.identifiers, extendsIt)) {
    return false;
  }
  // The toolkit's macro for template keys makes this call.
  if (name == "SetTilingKey" && code.identifiers.contains("ASCENDC_TPL_SEL_PARAM")) {
    return false;
  }
  return !code.identifiers.contains(name) || isOnlyInSharedHeaders(context, name);
}

}  // namespace

void reportUnusedHostApis(Context& context) {
  const auto& tilings = context.code().tilings;
  if (tilings.empty() || !std::ranges::all_of(tilings, &graph::Tiling::complete)) {
    return;
  }
  for (const graph::Claim* claim : context.claims("api-mapping")) {
    const std::string& name = claim->subject;
    if (!claim->tentative && !claim->alternative && !claim->apiLayer &&
        claim->form != graph::Form::Yaml && claim->scope.variants.empty() &&
        context.isDesign(claim->range.file) && catalog::apisNamed(name).empty() &&
        isToolkitName(name) && isUnused(context, name)) {
      context.report({.message = "unused",
                      .kind = result::FindingKind::Missing,
                      .claim = claim,
                      .code = tilings.front().range,
                      .cause = "unused-apis"});
    }
  }
}

}  // namespace ascdrift::diff::references
