#include <algorithm>
#include <map>
#include <set>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/names.h"
#include "diff/tiling/field_agreement.h"
#include "diff/values/definitions.h"
#include "diff/values/mentions.h"
#include "diff/values/words.h"

namespace ascdrift::diff::tiling_field {
namespace {

using graph::TilingField;
using graph::TilingStruct;
using result::FindingKind;

struct DeclaredField {
  const TilingStruct* owner = nullptr;
  const TilingField* field = nullptr;
};

class FieldCheck {
 public:
  explicit FieldCheck(Context& context) : context_(context), code_(context.code()) {
    for (const TilingStruct& layout : code_.tilingStructs) {
      for (const TilingField& field : layout.fields) {
        byKey_[nameKey(field.name)].push_back({&layout, &field});
      }
    }
  }

  void run() {
    const std::vector<const graph::Claim*> claims = context_.claims("tiling-field");
    for (const graph::Claim* claim : claims) {
      const DeclaredField found = find(*claim);
      if (found.field != nullptr && claim->group != 0) {
        ++listed_[claim->group][found.owner];
      }
    }
    for (const graph::Claim* claim : claims) {
      checkField(*claim);
    }
    std::set<std::uint32_t> groups;
    for (const graph::Claim* claim : claims) {
      if (claim->closed && groups.insert(claim->group).second) {
        reportUnlisted(*claim);
      }
    }
  }

 private:
  DeclaredField find(const graph::Claim& claim) const {
    const auto found = byKey_.find(values::variableKey(claim.subject));
    if (found == byKey_.end()) {
      return {};
    }
    for (const DeclaredField& declared : found->second) {
      if (sameName(declared.owner->name, claim.owner)) {
        return declared;
      }
    }
    return found->second.front();
  }

  /// The struct that the claim's list is of: the one it names, else the one most of it is in.
  const TilingStruct* structOf(const graph::Claim& claim) const {
    for (const TilingStruct& layout : code_.tilingStructs) {
      if (sameName(layout.name, claim.owner)) {
        return &layout;
      }
    }
    const auto counts = listed_.find(claim.group);
    if (counts == listed_.end()) {
      return nullptr;
    }
    const auto fewer = [](const auto& left, const auto& right) {
      return left.second < right.second;
    };
    return std::max_element(counts->second.begin(), counts->second.end(), fewer)->first;
  }

  /// A scalar argument of an entry, or a member of a struct that is no tiling struct.
  const SourceRange* placeElsewhere(const graph::Claim& claim) const {
    for (const graph::Entry& entry : code_.entries) {
      for (const graph::Parameter& argument : entry.arguments) {
        if (sameName(argument.name, claim.subject)) {
          return &argument.range;
        }
      }
    }
    for (const graph::Declaration& declaration : code_.declarations) {
      const bool ofOwner = sameName(declaration.owner, claim.owner) ||
                           contains(wordsOf(declaration.owner), "tiling");
      const bool isMember = declaration.kind == graph::NameKind::Field && ofOwner;
      const bool isStruct = declaration.kind == graph::NameKind::Class;
      if ((isStruct || (isMember && structOf(claim) == nullptr)) &&
          sameName(declaration.name, claim.subject)) {
        return &declaration.range;
      }
    }
    return nullptr;
  }

  void checkField(const graph::Claim& claim) {
    if (const DeclaredField found = find(claim); found.field != nullptr) {
      return checkType(claim, found);
    }
    if (const SourceRange* place = placeElsewhere(claim)) {
      return context_.confirm(claim, *place);
    }
    const bool inCode = context_.shared<values::Identifiers>().find(claim.subject) != nullptr;
    const TilingStruct* layout = structOf(claim);
    const bool ofLibrary =
        layout == nullptr && !claim.owner.empty() && !contains(wordsOf(claim.owner), "tiling");
    if (ofLibrary) {
      context_.dismiss(claim);
    } else if (const graph::Gap* gap = values::gapInCode(context_, claim.subject);
               gap != nullptr && layout == nullptr) {
      context_.cannotVerify(claim, *gap);
    } else if (code_.tilingStructs.empty() && (inCode || claim.form != graph::Form::Yaml)) {
      context_.cannotVerify(claim, {"the code that was read has no tiling struct",
                                    "已读取的代码中没有 tiling 结构体"});
    } else if (inCode && claim.form != graph::Form::Yaml && (layout == nullptr || !claim.closed)) {
      context_.cannotVerify(claim,
                            bilingual("`{}` is in the code, but is no tiling field",
                                      "`{}` 存在于代码中，但不是 tiling 字段", claim.subject));
    } else {
      reportMissing(claim, layout);
    }
  }

  void checkType(const graph::Claim& claim, const DeclaredField& found) {
    const auto* stated = std::get_if<TilingField>(&claim.detail);
    const TilingField& field = *found.field;
    const auto& namesakes = byKey_.at(nameKey(field.name));
    const catalog::Dtype* type = stated ? catalog::findDtype(stated->type) : nullptr;
    const auto hasType = [&](const DeclaredField& other) {
      const catalog::Dtype* own = catalog::findDtype(other.field->type);
      return own == nullptr || own == type;
    };
    if (type != nullptr && std::none_of(namesakes.begin(), namesakes.end(), hasType)) {
      context_.report({.message = "other-type",
                       .claim = &claim,
                       .expected = stated->type,
                       .actual = field.type,
                       .code = field.range,
                       .cause = "field-types"});
    } else if (stated != nullptr && stated->arrayLength.asInteger() &&
               field.arrayLength.asInteger() && stated->arrayLength != field.arrayLength) {
      context_.report({.message = "other-length",
                       .claim = &claim,
                       .expected = values::shown(stated->arrayLength),
                       .actual = values::shown(field.arrayLength),
                       .code = field.range});
    } else {
      context_.confirm(claim, field.range);
    }
  }

  std::vector<const TilingField*> unmentionedIn(const TilingStruct& layout) const {
    std::vector<const TilingField*> fields;
    for (const TilingField& field : layout.fields) {
      if (!context_.shared<values::Mentions>().has(field.name)) {
        fields.push_back(&field);
      }
    }
    return fields;
  }

  void reportMissing(const graph::Claim& claim, const TilingStruct* layout) {
    Drift drift{.message = "missing",
                .kind = FindingKind::Missing,
                .claim = &claim,
                .cause = "missing-fields",
                .explains = {claim.subject}};
    const bool isListed = layout != nullptr;
    if (layout == nullptr && !code_.tilingStructs.empty()) {
      layout = &code_.tilingStructs.front();
    }
    if (layout != nullptr) {
      drift.code = layout->range;
      std::vector<std::string> candidates;
      for (const TilingField* field : unmentionedIn(*layout)) {
        candidates.push_back(field->name);
      }
      drift.likelyName = likelyNewName(claim.subject, candidates);
      // One field gone from a full list, and one come, is a new name whatever it looks like.
      const auto counts = listed_.find(claim.group);
      const bool isSwap = isListed && claim.closed && candidates.size() == 1 &&
                          counts != listed_.end() && counts->second.contains(layout) &&
                          counts->second.at(layout) + 1 == membersOf(claim.group);
      if (isSwap) {
        drift.likelyName = candidates.front();
      }
      if (isSwap || matchNames(claim.subject, drift.likelyName) != NameMatch::None) {
        drift.edits.push_back({claim.range, drift.likelyName});
        renamed_.insert(drift.likelyName);
      }
    }
    context_.report(std::move(drift));
  }

  std::ptrdiff_t membersOf(std::uint32_t group) const {
    const auto& claims = context_.spec().claims;
    return std::count_if(claims.begin(), claims.end(), [&](const graph::Claim& claim) {
      return claim.group == group && claim.rule == "tiling-field";
    });
  }

  void reportUnlisted(const graph::Claim& list) {
    const TilingStruct* layout = structOf(list);
    if (layout == nullptr) {
      return;
    }
    for (const TilingField* field : unmentionedIn(*layout)) {
      if (renamed_.contains(field->name)) {
        continue;
      }
      context_.report({.message = "undocumented",
                       .kind = FindingKind::Undocumented,
                       .subject = field->name,
                       .design = list.range,
                       .code = field->range,
                       .arguments = {{"struct", layout->name}},
                       .cause = "unlisted-fields"});
    }
  }

  Context& context_;
  const graph::KernelGraph& code_;
  std::map<std::string, std::vector<DeclaredField>> byKey_;
  std::map<std::uint32_t, std::map<const TilingStruct*, std::ptrdiff_t>> listed_;
  std::set<std::string> renamed_;
};

}  // namespace

void check(Context& context) {
  FieldCheck(context).run();
  tiling::checkFieldAgreement(context);
}

}  // namespace ascdrift::diff::tiling_field
