#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/names.h"
#include "diff/references/code_names.h"
#include "diff/references/files.h"
#include "diff/references/members.h"
#include "diff/references/signatures.h"
#include "diff/references/spelled_code.h"
#include "diff/references/templates.h"
#include "diff/references/texts.h"
#include "diff/values/mentions.h"
#include "diff/values/words.h"

namespace ascdrift::diff::stale_reference {
namespace {

using graph::Claim;
using graph::NameKind;

constexpr std::size_t kMostWordsOfALabel = 3;

/// A name that the code lacks, with what speaks for its having been the code's.
struct Absence {
  std::string name;
  NameKind kind = NameKind::Unknown;
  std::vector<const Claim*> claims;  ///< Those that are firm, or are in a group.
  bool meant = false;                ///< The document leaves no doubt.
  bool declared = false;             ///< A YAML design lists it.
  bool accompanied = false;          ///< Nearly all the names given beside it are the code's.
  bool owned = false;                ///< It is given as a member of a class of the code.
  bool foreign = false;              ///< It is given as a member of something that the code lacks.
  std::vector<std::string> relatives;
  std::string successor;
};

struct Company {
  std::set<std::string> present;
  std::set<std::string> absent;

  bool isSound() const {
    constexpr std::size_t kPresentPerAbsent = 3;
    return !present.empty() && present.size() >= kPresentPerAbsent * absent.size();
  }
};

class NameCheck {
 public:
  explicit NameCheck(Context& context) : context_(context), code_(context.code()), names_(context) {
    for (const graph::TilingStruct& layout : code_.tilingStructs) {
      for (const graph::TilingField& field : layout.fields) {
        fields_.emplace(field.name, field.range);
      }
    }
    for (const graph::Interface& declared : code_.interfaces) {
      addParameters(declared.parameters);
    }
    for (const graph::Entry& entry : code_.entries) {
      addParameters(entry.arguments);
    }
    for (const Claim& claim : context.spec().claims) {
      if (claim.rule == "tiling-formula") {
        notation_.insert(claim.subject);
      }
    }
  }

  void add(const Claim& claim, const std::string& name, const graph::Reference& reference) {
    const NameKind kind = reference.kind;
    if (references::refutesTemplateArguments(context_, claim, name) ||
        references::checkSignature(context_, claim, reference.name) || confirm(claim, name, kind)) {
      companies_[claim.group].present.insert(name);
    } else if (!claim.tentative || claim.group != 0 ||
               (names_.hasFamily(name) && hasSubstring(claim.quote, "`" + name + "="))) {
      Absence& absence = absences_[name];
      absence.name = name;
      absence.kind = absence.kind == NameKind::Function ? absence.kind : kind;
      absence.claims.push_back(&claim);
      companies_[claim.group].absent.insert(name);
    }
    if (claim.form == graph::Form::Code && claim.group != 0) {
      noteWordsOf(claim);
    }
  }

  void judgeAbsences() {
    for (auto& [name, absence] : absences_) {
      absence.successor = generatedSuccessor(name);
      if (!absence.successor.empty()) {
        for (const Claim* claim : absence.claims) {
          addDrift(*values::firm(context_, claim), absence);
        }
      } else if (references::isToolkitName(name)) {
        std::for_each(absence.claims.begin(), absence.claims.end(),
                      [&](const Claim* claim) { context_.dismiss(*claim); });
      } else {
        weigh(absence);
        judge(absence);
      }
    }
    // The names that are gone are one finding, which opens with the first of them.
    std::stable_sort(drifts_.begin(), drifts_.end(), [](const Drift& left, const Drift& right) {
      return left.claim->range < right.claim->range;
    });
    for (Drift& drift : drifts_) {
      context_.report(std::move(drift));
    }
  }

 private:
  void addParameters(const std::vector<graph::Parameter>& parameters) {
    for (const graph::Parameter& parameter : parameters) {
      if (!hasSubstring(nameKey(parameter.name), "workspace") &&
          !hasSubstring(nameKey(parameter.name), "tiling")) {
        parameters_.emplace(nameKey(parameter.name), parameter.range);
      }
    }
  }

  /// The locals of an excerpt are no claims, but they show whether it was copied from this code.
  void noteWordsOf(const Claim& claim) {
    Company& words = excerpts_[claim.group];
    for (const references::SpelledStatement& statement : references::statementsIn(claim.quote)) {
      for (const std::string_view word : statement.words) {
        if (references::isIdentifier(word) && wordsOf(word).size() > 1 &&
            !references::isToolkitName(std::string(word))) {
          (code_.identifiers.contains(word) ? words.present : words.absent).emplace(word);
        }
      }
    }
  }

  /// The operator's interface as its own examples call it, where the document has another name.
  std::string generatedSuccessor(const std::string& name) {
    const std::string generated = references::generatedInPlaceOf(code_, name);
    if (generated.empty() || context_.shared<values::Mentions>().has(generated)) {
      return "";
    }
    const auto& others = context_.shared<references::OtherTexts>();
    const bool inUse = code_.identifiers.contains(generated) || !others.fileWith(generated).empty();
    return inUse && others.fileWith(name).empty() ? generated : "";
  }

  /// The code shows what the name is, so the statement belongs with the others of that rule.
  void confirmAs(const Claim& claim, std::string rule, const SourceRange& place) {
    Claim moved = claim;
    moved.rule = std::move(rule);
    context_.dismiss(claim);
    context_.confirm(context_.derive(std::move(moved)), place);
  }

  const SourceRange* placeOf(const Claim& claim, const std::string& name, NameKind kind,
                             bool variable) const {
    if (!claim.tentative || claim.group != 0) {
      return variable || names_.hasInStyle(name) ? names_.placeOf(name) : nullptr;
    }
    // Any code has a `count` somewhere, and the sample `row_sum` is not the class `RowSum`.
    const bool spelled = code_.identifiers.contains(name) || code_.identifiers.contains(name + "_");
    return kind != NameKind::Unknown && spelled ? names_.placeOf(name) : nullptr;
  }

  bool confirm(const Claim& claim, const std::string& name, NameKind kind) {
    const bool variable =
        kind == NameKind::Variable || kind == NameKind::Field || kind == NameKind::Unknown;
    const auto parameter = parameters_.find(nameKey(name));
    const auto field = fields_.find(name);
    const SourceRange* place = placeOf(claim, name, kind, variable);
    if (field != fields_.end() && name.size() > 1) {
      confirmAs(claim, "tiling-field", field->second);
    } else if (variable && parameter != parameters_.end() && name.size() > 1 &&
               claim.form != graph::Form::Yaml && claim.form != graph::Form::Code) {
      confirmAs(claim, "registration", parameter->second);
    } else if (place != nullptr) {
      confirmPlace(claim, name, *place);
    } else if (const graph::Interface* generator = references::generatorOf(code_, name)) {
      context_.confirm(claim, generator->range);
    } else {
      return false;
    }
    return true;
  }

  /// Whether the code has files of that name, and none of them has the word.
  bool fileLacks(std::string_view baseName, const std::string& name) const {
    bool found = false;
    for (const std::string& file : code_.files) {
      if (paths::baseName(file) == baseName) {
        const auto text = context_.inputs().files.text(file);
        if (!text || hasSubstring(*text, name)) {
          return false;
        }
        found = true;
      }
    }
    return found;
  }

  /// The code has the name; it must also be in the file or the class that the document gives.
  void confirmPlace(const Claim& claim, const std::string& name, const SourceRange& place) {
    if (!claim.owner.empty() && code_.identifiers.contains(name) && fileLacks(claim.owner, name)) {
      context_.report({.message = "misplaced",
                       .claim = &claim,
                       .anchor = name,
                       .expected = claim.owner,
                       .actual = std::string(paths::baseName(place.file.str())),
                       .code = place});
    } else if (claim.owner.empty() && names_.isNeverCalled(name) &&
               !context_.shared<references::SpelledCode>().isUsed(name)) {
      context_.cannotVerify(claim, {"the code has this function, but no kernel calls it",
                                    "代码中有这个函数，但没有 kernel 调用它"});
    } else {
      context_.confirm(claim, place);
    }
  }

  void weigh(Absence& absence) {
    for (const Claim* claim : absence.claims) {
      const std::string owner = claim->subject.substr(0, claim->subject.rfind("::"));
      absence.meant = absence.meant || !claim->tentative;
      absence.declared = absence.declared || claim->form == graph::Form::Yaml;
      absence.owned = absence.owned || names_.declarationOf(owner) != nullptr;
      absence.foreign = absence.foreign || owner != claim->subject;
      absence.accompanied =
          absence.accompanied || (claim->group != 0 && (companies_[claim->group].isSound() ||
                                                        excerpts_[claim->group].isSound()));
    }
    absence.relatives = names_.relativesOf(absence.name);
    const auto& mentions = context_.shared<values::Mentions>();
    std::vector<std::string> candidates;
    for (const std::string& other : absence.relatives) {
      if (names_.declarationOf(other) != nullptr && wordsOf(other).size() > 1 &&
          references::isSpelledAlike(other, absence.name) && !mentions.has(other)) {
        candidates.push_back(other);
      }
    }
    absence.successor = likelyNewName(absence.name, candidates);
  }

  void judge(const Absence& absence) {
    const bool variable = absence.kind == NameKind::Variable;
    const bool nearMiss = references::isNearMiss(absence.name, absence.successor);
    const bool inExcerpt = absence.claims.front()->form == graph::Form::Code;
    if (!absence.meant && !nearMiss && !names_.hasFamily(absence.name) &&
        !(absence.accompanied && (inExcerpt || !variable))) {
      return;
    }
    const auto respelled = variable ? findName(absence.name, absence.relatives) : std::nullopt;
    const SourceRange* place = respelled ? names_.placeOf(absence.relatives[*respelled]) : nullptr;
    const Text doubt = place == nullptr ? doubtAbout(absence) : Text{};
    for (const Claim* claim : absence.claims) {
      if (place != nullptr && !absence.declared) {
        context_.confirm(*claim, *place);
      } else if (!doubt.en.empty()) {
        context_.cannotVerify(*claim, doubt);
      } else {
        addDrift(*values::firm(context_, claim), absence);
      }
    }
  }

  /// Why the name may be in order though the code lacks it; empty if it is gone.
  Text doubtAbout(const Absence& absence) {
    const std::string& name = absence.name;
    // A function that was renamed leaves its old name in that of its file, and so in build files.
    const graph::Declaration* successor = names_.declarationOf(absence.successor);
    if (successor != nullptr && successor->kind == NameKind::Function &&
        paths::stem(successor->range.file.str()) == name) {
      return {};
    }
    const auto& others = context_.shared<references::OtherTexts>();
    const auto namesake =
        std::find_if(others.files().begin(), others.files().end(), [&](const std::string& file) {
          return sameName(paths::stem(file), name) || paths::hasPart(file, name);
        });
    if (namesake != others.files().end() && absence.kind != NameKind::Function) {
      return bilingual("it is only the name of {}", "它只是 {} 的名字", *namesake);
    }
    if (const std::string file = others.fileWith(name); !file.empty()) {
      return bilingual("it is only in {}, and not as a name of this operator's code",
                       "它只出现在 {} 中，且不是本算子代码里的名字", file);
    }
    if (absence.declared) {
      return {};
    }
    if (const Text own = whyTheDocumentsOwn(absence); !own.en.empty()) {
      return own;
    }
    // An object often bears the name of its class, and so outlives that name in an excerpt.
    const bool ofType =
        absence.claims.front()->form == graph::Form::Code && absence.kind != NameKind::Macro;
    if (names_.placeOf(name) != nullptr && !ofType) {
      return {"the code has these words only as another kind of name",
              "代码中这些词只构成另一种名字"};
    }
    if (absence.kind == NameKind::Class && isAnotherOperator(name)) {
      return {"it is the name of another operator", "它是另一个算子的名字"};
    }
    const auto extends = [&](const std::string& other) {
      return references::isShortFor(name, other);
    };
    const bool extended = std::any_of(absence.relatives.begin(), absence.relatives.end(), extends);
    // Nobody shortens the name of a function that is spelled in full words.
    if (extended && (absence.kind != NameKind::Function || wordsOf(name).size() < 3 ||
                     name.find_first_of("0123456789") != std::string::npos)) {
      return {"it may be short for a longer name", "它可能是某个较长名字的简称"};
    }
    if (absence.kind == NameKind::Variable && notation_.contains(name)) {
      return {"the document defines it by a formula", "它是文档用公式定义的记号"};
    }
    if (mayBeALabel(absence) || isIndexInProse(absence)) {
      return {"it may be the document's own label", "它可能只是文档自己的叫法"};
    }
    if (absence.owned || extended || !absence.successor.empty() || others.isInComment(name)) {
      return {};
    }
    const graph::Gap* gap = context_.gapHiding(graph::GapArea::Everything, name);
    if (gap != nullptr && (gap->kind == "missing-include" || code_.entries.empty())) {
      return gap->reason;
    }
    if (absence.foreign || (absence.kind != NameKind::Function && absence.relatives.empty())) {
      return {"it seems to be a name from elsewhere", "它似乎是本算子之外的名字"};
    }
    return {};
  }

  /// Why the document may not mean the name as one of the code; empty if it does.
  Text whyTheDocumentsOwn(const Absence& absence) const {
    const auto& mentions = context_.shared<values::Mentions>();
    for (const std::string& other : absence.relatives) {
      if (references::isAbbreviationOf(absence.name, other) && mentions.has(other)) {
        return bilingual("it seems to be short for `{}`", "它似乎是 `{}` 的简称", other);
      }
    }
    for (const Claim& claim : context_.spec().claims) {
      if (hasSubstring(claim.quote, absence.name) &&
          values::quotesListedWord(claim.quote, "quote.coined")) {
        return {"the document coins it", "它是文档自拟的名字"};
      }
    }
    for (const std::string& file : context_.shared<references::OtherTexts>().files()) {
      const auto namesIt = [&](const Claim* claim) {
        return hasSubstring(claim->quote, paths::baseName(file));
      };
      if (contains(values::wordList("run.extension"), paths::extension(file)) &&
          std::ranges::any_of(absence.claims, namesIt) &&
          context_.inputs().files.text(file).value_or("").empty()) {
        return bilingual("it may belong to {}, which has no text",
                         "它可能属于 {}，而该文件没有内容", file);
      }
    }
    return {};
  }

  /// Authors number their stages, as in `S2Post`. A type, a function or a macro leaves some trace.
  bool mayBeALabel(const Absence& absence) const {
    const auto isWrittenAsCode = [&](const Claim* claim) {
      return claim->form == graph::Form::Code || claim->form == graph::Form::Yaml ||
             hasSubstring(claim->quote, absence.name + "(") ||
             hasSubstring(claim->quote, absence.name + "<");
    };
    return absence.successor.empty() && !absence.owned && !absence.accompanied &&
           wordsOf(absence.name).size() <= kMostWordsOfALabel && !hasSubstring(absence.name, "_") &&
           absence.name.find_first_of("0123456789") != std::string::npos &&
           std::ranges::none_of(absence.claims, isWrittenAsCode);
  }

  static bool isIndexInProse(const Absence& absence) {
    return references::isLetteredIndex(absence.name) && absence.successor.empty() &&
           absence.claims.front()->form != graph::Form::Code;
  }

  bool isAnotherOperator(const std::string& name) const {
    return !context_.inputs().files.findBySuffix(join(wordsOf(name), "_") + "_def.cpp").empty();
  }

  void addDrift(const Claim& claim, const Absence& absence) {
    Drift drift{.message = "missing-name",
                .kind = result::FindingKind::Missing,
                .claim = &claim,
                .anchor = absence.name,
                .likelyName = absence.successor,
                .cause = "stale-names"};
    if (const graph::Declaration* successor = names_.declarationOf(absence.successor)) {
      drift.code = successor->range;
    }
    if (matchNames(absence.name, absence.successor) != NameMatch::None &&
        claim.range.end - claim.range.begin == absence.name.size()) {
      drift.edits.push_back({claim.range, absence.successor});
    }
    drifts_.push_back(std::move(drift));
  }

  Context& context_;
  const graph::KernelGraph& code_;
  references::CodeNames names_;
  std::map<std::string, SourceRange> fields_;
  std::map<std::string, SourceRange> parameters_;  ///< By `nameKey`.
  std::set<std::string> notation_;
  std::map<std::uint32_t, Company> companies_;
  std::map<std::uint32_t, Company> excerpts_;  ///< With their locals.
  std::map<std::string, Absence> absences_;
  std::vector<Drift> drifts_;
};

}  // namespace

void check(Context& context) {
  std::vector<const Claim*> claims = context.claims("stale-reference");
  references::checkMembers(context, claims);
  if (claims.empty()) {
    return;
  }
  NameCheck names(context);
  for (const Claim* claim : claims) {
    const auto* given = std::get_if<graph::Reference>(&claim->detail);
    const graph::Reference reference = given != nullptr ? *given : graph::Reference{};
    if (reference.kind == NameKind::File) {
      references::checkFileReference(context, *claim, reference.name);
    } else if (const std::string name(values::lastPart(claim->subject)); !name.empty()) {
      names.add(*claim, name, reference);
    }
  }
  names.judgeAbsences();
}

}  // namespace ascdrift::diff::stale_reference
