#include <algorithm>
#include <map>

#include "ascdrift/catalog/apis.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/names.h"
#include "diff/references/files.h"
#include "diff/values/definitions.h"
#include "diff/values/mentions.h"
#include "diff/values/words.h"

namespace ascdrift::diff::stale_reference {
namespace {

using graph::NameKind;

class NameCheck {
 public:
  explicit NameCheck(Context& context) : context_(context), code_(context.code()) {
    for (const graph::Declaration& declaration : code_.declarations) {
      declared_.emplace(declaration.name, &declaration);
    }
  }

  void check(const graph::Claim& claim, NameKind kind) {
    const std::string name(values::lastPart(claim.subject));
    if (const graph::TilingField* field = fieldNamed(name)) {
      return confirmAsField(claim, *field);
    }
    if (const SourceRange* place = placeOf(name)) {
      return context_.confirm(claim, *place);
    }
    if (isLibraryName(name)) {
      return context_.dismiss(claim);
    }
    if (kind == NameKind::Unknown && claim.form != graph::Form::Yaml && isPartOfLongerName(name)) {
      return context_.cannotVerify(
          claim, {"it may be short for a longer name", "它可能是某个较长名字的简称"});
    }
    const auto& others = context_.shared<references::OtherTexts>();
    const auto isStem = [&](const std::string& file) {
      return paths::stem(file) == name || paths::hasPart(file, name);
    };
    if (const auto file = std::find_if(others.files().begin(), others.files().end(), isStem);
        file != others.files().end() && kind == NameKind::Unknown) {
      return context_.confirm(claim, atLine(*file, 1));
    }
    if (const std::string file = others.fileWith(name); !file.empty()) {
      return context_.cannotVerify(claim,
                                   bilingual("it is only in {}, which is not read as code",
                                             "它只出现在 {} 中，而该文件未作为代码读取", file));
    }
    reportGone(claim, name, kind);
  }

 private:
  const graph::TilingField* fieldNamed(const std::string& name) const {
    for (const graph::TilingStruct& layout : code_.tilingStructs) {
      for (const graph::TilingField& field : layout.fields) {
        if (field.name == name && wordsOf(name).size() > 1) {
          return &field;
        }
      }
    }
    return nullptr;
  }

  /// The name is a tiling field's, so the statement belongs with the others about fields.
  void confirmAsField(const graph::Claim& claim, const graph::TilingField& field) {
    graph::Claim moved = claim;
    moved.rule = "tiling-field";
    context_.dismiss(claim);
    context_.confirm(context_.derive(std::move(moved)), field.range);
  }

  /// Prose says `LoadData3D` for its parameter struct, and `Set` for `SetFlag`.
  bool isPartOfLongerName(const std::string& name) const {
    const std::size_t words = wordsOf(name).size();
    return words < 2 || ((words < 3 || name.find_first_of("0123456789") != std::string::npos) &&
                         std::any_of(
                             code_.identifiers.begin(), code_.identifiers.end(),
                             [&](const auto& known) { return hasSubstring(known.first, name); }));
  }

  /// Whether the code has any of the name's words.
  bool soundsFamiliar(const std::string& name) const {
    const std::vector<std::string> words = wordsOf(name);
    return std::any_of(code_.identifiers.begin(), code_.identifiers.end(), [&](const auto& known) {
      const std::vector<std::string> own = wordsOf(known.first);
      return std::find_first_of(own.begin(), own.end(), words.begin(), words.end()) != own.end();
    });
  }

  /// The same words but one, in a name long enough for that to be no chance.
  static bool isNearMiss(const std::string& name, const std::string& other) {
    const std::vector<std::string> words = wordsOf(name);
    const std::vector<std::string> others = wordsOf(other);
    const auto shared = std::count_if(words.begin(), words.end(), [&](const std::string& word) {
      return contains(others, word);
    });
    return words.size() >= 4 && others.size() == words.size() && shared + 1 == std::ssize(words);
  }

  const SourceRange* placeOf(const std::string& name) const {
    if (const auto found = declared_.find(name); found != declared_.end()) {
      return &found->second->range;
    }
    if (const auto found = code_.identifiers.find(name); found != code_.identifiers.end()) {
      return &found->second;
    }
    const auto& identifiers = context_.shared<values::Identifiers>();
    // `blockIdx` is what everyone calls the result of `GetBlockIdx`.
    for (const char* prefix : {"", "Get", "Set"}) {
      if (const SourceRange* place = identifiers.find(prefix + name)) {
        return place;
      }
    }
    return nullptr;
  }

  /// The toolkit's names, and those that it makes from the operator's.
  static bool isLibraryName(const std::string& name) {
    const std::vector<std::string> words = wordsOf(name);
    return words.empty() || !catalog::apisNamed(name).empty() || name.starts_with("aclnn") ||
           name.starts_with("aclrt") || contains(values::wordList("library.prefix"), words.front());
  }

  void reportGone(const graph::Claim& claim, const std::string& name, NameKind kind) {
    const auto& mentions = context_.shared<values::Mentions>();
    std::vector<std::string> candidates;
    for (const auto& [other, declaration] : declared_) {
      const bool sameKind = kind == NameKind::Unknown || declaration->kind == kind;
      if (sameKind && !mentions.has(other)) {
        candidates.push_back(other);
      }
    }
    Drift drift{.message = "missing-name",
                .kind = result::FindingKind::Missing,
                .claim = &claim,
                .likelyName = likelyNewName(name, candidates),
                .cause = "stale-names"};
    if (!drift.likelyName.empty()) {
      drift.code = declared_.at(drift.likelyName)->range;
    }
    const bool isOwn = !drift.likelyName.empty() || declared_.contains(claim.owner);
    const graph::Gap* gap = context_.gapHiding(graph::GapArea::Everything, name);
    if (gap != nullptr && gap->kind == "missing-include" && !isOwn) {
      return context_.cannotVerify(claim, *gap);
    }
    if (!isOwn && kind == NameKind::Unknown && claim.form != graph::Form::Yaml &&
        !soundsFamiliar(name)) {
      return context_.cannotVerify(
          claim, {"it seems to be a name from elsewhere", "它似乎是本算子之外的名字"});
    }
    if (isNearMiss(name, drift.likelyName)) {
      drift.claim = values::firm(context_, &claim);
    }
    if (matchNames(name, drift.likelyName) != NameMatch::None &&
        claim.range.end - claim.range.begin == name.size()) {
      drift.edits.push_back({claim.range, drift.likelyName});
    }
    context_.report(std::move(drift));
  }

  Context& context_;
  const graph::KernelGraph& code_;
  std::map<std::string, const graph::Declaration*> declared_;
};

}  // namespace

void check(Context& context) {
  NameCheck names(context);
  for (const graph::Claim* claim : context.claims("stale-reference")) {
    const auto* reference = std::get_if<graph::Reference>(&claim->detail);
    const NameKind kind = reference != nullptr ? reference->kind : NameKind::Unknown;
    if (kind == NameKind::File) {
      references::checkFileReference(context, *claim, reference->name);
    } else {
      names.check(*claim, kind);
    }
  }
}

}  // namespace ascdrift::diff::stale_reference
