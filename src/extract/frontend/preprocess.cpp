#include "extract/frontend/preprocess.h"

#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>

#include <set>
#include <utility>

#include "extract/frontend/include_search.h"
#include "extract/frontend/token_rewrites.h"
#include "extract/frontend/unit_state.h"

namespace ascdrift::extract::frontend {
namespace {

/// What one `#include` costs, in tokens.
constexpr std::int64_t kTokensToAnInclusion = 200;

class Recorder final : public clang::PPCallbacks {
 public:
  Recorder(Unit& unit, const project::Limits& limits)
      : unit_(unit), state_(unit.state()), preprocessor_(unit.preprocessor()), limits_(limits) {}

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind /*kind*/, clang::FileID /*previous*/,
                        clang::SourceLocation /*location*/) override {
    const Unit::State::File& entered = state_.fileOf(file);
    if (entered.origin != Origin::Project) {
      return;
    }
    state_.fileSystem->setIncluder(entered.path.str());
    if (reason == LexedFileChangeReason::EnterFile && seen_.insert(entered.path).second) {
      state_.files.push_back(entered.path.str());
    }
  }

  bool FileNotFound(llvm::StringRef /*name*/) override { return true; }

  void InclusionDirective(clang::SourceLocation hash, const clang::Token& /*directive*/,
                          llvm::StringRef name, bool /*isAngled*/, clang::CharSourceRange /*range*/,
                          clang::OptionalFileEntryRef file, llvm::StringRef /*searchPath*/,
                          llvm::StringRef /*relativePath*/, const clang::Module* /*module*/,
                          bool /*imported*/, clang::SrcMgr::CharacteristicKind /*kind*/) override {
    countInclusion(hash);
    if (file) {
      return;
    }
    state_.missingIncludes.push_back({.name = projectPath(name).value_or(name.str()),
                                      .range = unit_.range(hash),
                                      .fromToolkit = isToolkitHeader(name)});
  }

  void MacroDefined(const clang::Token& name, const clang::MacroDirective* directive) override {
    if (unit_.origin(name.getLocation()) != Origin::Project) {
      return;
    }
    state_.macroDefinitions.push_back(
        {name.getIdentifierInfo()->getName().str(), directive->getMacroInfo()});
  }

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& definition,
                    clang::SourceRange range, const clang::MacroArgs* /*arguments*/) override {
    const clang::MacroInfo& macro = *definition.getMacroInfo();
    const llvm::StringRef spelling = name.getIdentifierInfo()->getName();
    spend(name.getLocation());
    if (macro.isFunctionLike()) {
      state_.macroExpansions.push_back({spelling.str(), range});
    } else if (preprocessor_.getSourceManager().isWrittenInMainFile(macro.getDefinitionLoc())) {
      consult(name);
      conditionTestsKey_ |= spelling == kKeyMacro && preprocessor_.isParsingIfOrElifDirective();
    }
  }

  void Defined(const clang::Token& name, const clang::MacroDefinition& /*definition*/,
               clang::SourceRange /*range*/) override {
    consult(name);
  }
  void Ifdef(clang::SourceLocation /*at*/, const clang::Token& name,
             const clang::MacroDefinition& /*definition*/) override {
    consult(name);
  }
  void Ifndef(clang::SourceLocation /*at*/, const clang::Token& name,
              const clang::MacroDefinition& /*definition*/) override {
    consult(name);
  }
  void If(clang::SourceLocation /*at*/, clang::SourceRange condition,
          ConditionValueKind /*value*/) override {
    endCondition(condition);
  }
  void Elif(clang::SourceLocation /*at*/, clang::SourceRange condition,
            ConditionValueKind /*value*/, clang::SourceLocation /*ifLocation*/) override {
    endCondition(condition);
  }

  /// Sees every token, those of a macro's arguments too, where a bomb grows unseen.
  void watch(clang::Token& token) {
    spend(token.getLocation());
    // A name that is no macro here may be one in another configuration.
    if (token.is(clang::tok::identifier) && preprocessor_.isParsingIfOrElifDirective()) {
      consult(token);
    }
    // Clang has no way to abandon an expansion, but it ends one at the end of the file.
    if (!state_.exceededLimit.empty() && token.getLocation().isMacroID() &&
        !preprocessor_.isParsingIfOrElifDirective()) {
      token.setKind(clang::tok::eof);
    }
  }

 private:
  void consult(const clang::Token& name) {
    state_.consultedMacros.insert(name.getIdentifierInfo()->getName());
  }

  void endCondition(clang::SourceRange condition) {
    if (std::exchange(conditionTestsKey_, false)) {
      state_.keyConditions.push_back(condition);
    }
  }

  /// Headers that each include the next twice give no token, and never nest deeply.
  void countInclusion(clang::SourceLocation location) {
    if (++inclusions_ * kTokensToAnInclusion <= limits_.macroTokens ||
        !state_.exceededLimit.empty()) {
      return;
    }
    state_.limitLocation = location;
    state_.exceededLimit = bilingual("Its headers are included more than {} times.",
                                     "头文件被包含的次数超过 {}。", inclusions_ - 1);
    preprocessor_.getPreprocessorOpts().SingleFileParseMode = true;
  }

  void spend(clang::SourceLocation location) {
    if (++spent_ != limits_.macroTokens) {
      return;
    }
    state_.limitLocation = preprocessor_.getSourceManager().getExpansionLoc(location);
    state_.exceededLimit = bilingual("Its macros expand to more than {} tokens.",
                                     "宏展开超过 {} 个记号。", limits_.macroTokens);
    for (const MacroDefinition& macro : state_.macroDefinitions) {
      preprocessor_.getIdentifierInfo(macro.name)->setHasMacroDefinition(false);
    }
  }

  const Unit& unit_;
  Unit::State& state_;
  clang::Preprocessor& preprocessor_;
  project::Limits limits_;
  std::set<FileName> seen_;
  std::int64_t spent_ = 0;
  std::int64_t inclusions_ = 0;
  bool conditionTestsKey_ = false;
};

}  // namespace

void readTokens(Unit& unit, const project::Limits& limits) {
  Unit::State& state = unit.state();
  clang::Preprocessor& preprocessor = unit.preprocessor();
  auto owned = std::make_unique<Recorder>(unit, limits);
  Recorder& recorder = *owned;
  preprocessor.addPPCallbacks(std::move(owned));
  preprocessor.setPreprocessToken(true);
  preprocessor.setTokenWatcher(
      [&](const clang::Token& token) { recorder.watch(const_cast<clang::Token&>(token)); });
  // Keeps the lexer alive at the end of the file, for the tokens to be entered again.
  preprocessor.enableIncrementalProcessing();
  preprocessor.EnterMainSourceFile();

  std::vector<clang::Token> tokens;
  clang::Token token;
  for (preprocessor.Lex(token); token.isNot(clang::tok::eof) && state.exceededLimit.empty();
       preprocessor.Lex(token)) {
    if (!token.isAnnotation()) {
      tokens.push_back(token);
    }
  }
  preprocessor.setTokenWatcher(nullptr);
  preprocessor.setPreprocessToken(false);
  if (!state.exceededLimit.empty()) {
    return;
  }

  if (state.log.endlessInclude.isValid()) {
    state.limitLocation = state.log.endlessInclude;
    state.exceededLimit = {"Its files include each other without end.", "头文件无休止地互相包含。"};
    return;
  }
  TokenList list(std::move(tokens));
  if (const std::optional<std::size_t> deep = list.deeperThan(limits.nesting)) {
    state.limitLocation = list[*deep].getLocation();
    state.exceededLimit = bilingual("Its brackets or operators nest more than {} deep.",
                                    "括号或运算符嵌套超过 {} 层。", limits.nesting);
    return;
  }
  state.tokens = toStandardCpp(std::move(list), preprocessor);
}

}  // namespace ascdrift::extract::frontend
