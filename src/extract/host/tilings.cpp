#include "extract/host/tilings.h"

#include <algorithm>
#include <utility>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "extract/host/gaps.h"

namespace ascdrift::extract::host {
namespace {

using Chips = std::vector<std::string>;

const clang::FunctionDecl* functionIn(const Program& program, const Registration& registration) {
  const clang::FunctionDecl* found = nullptr;
  const auto& arguments = registration.call.arguments;
  walk(arguments.empty() ? nullptr : arguments.front(), [&](const clang::Stmt& part) {
    const auto* named = llvm::dyn_cast<clang::DeclRefExpr>(&part);
    const auto* overloads = llvm::dyn_cast<clang::OverloadExpr>(&part);
    if (const auto* lambda = llvm::dyn_cast<clang::LambdaExpr>(&part)) {
      found = lambda->getCallOperator();
    } else if (named != nullptr) {
      found = named->getDecl()->getAsFunction();
    } else if (overloads != nullptr && overloads->getNumDecls() > 0) {
      found = (*overloads->decls_begin())->getAsFunction();
    }
    return found == nullptr;
  });
  if (found == nullptr || !program.isProject(*found)) {
    return nullptr;
  }
  const clang::FunctionDecl* pattern = found->getTemplateInstantiationPattern(false);
  if (found->hasBody() || (pattern != nullptr && pattern->hasBody())) {
    return found;
  }
  const clang::FunctionDecl* definition = program.definitionOf(*found);
  return definition != nullptr ? definition : found;
}

Term onChip(const Term& term, const std::string& chip) {
  return expr::substitute(term, [&](const Term& symbol) {
    return symbol.isSymbol(expr::SymbolKind::Chip) ? std::optional(expr::word(chip)) : std::nullopt;
  });
}

class TilingsReader {
 public:
  TilingsReader(const Program& program, const Target& target, const build::BuildFacts& build,
                RunFindings& findings)
      : program_(program), target_(target), build_(build), findings_(findings) {}

  RegisteredTilings read() {
    std::vector<Registration> functions = ours("Tiling");
    for (Registration& one : ours("SetTiling")) {
      functions.push_back(std::move(one));
    }
    for (const Registration& registration : functions) {
      runFunction(registration, functions.size() > 1);
    }
    std::vector<Registration> classes = ours("tiling");
    if (!delegation_.isFalse() || functions.empty()) {
      for (const Registration& registration : classes) {
        runClass(registration);
      }
    }
    result_.found =
        delegation_.isFalse() ? !functions.empty() || !classes.empty() : !classes.empty();
    if (result_.found && result_.tilings.empty() && findings_.gaps.empty()) {
      const Registration& first = functions.empty() ? classes.front() : functions.front();
      findings_.gaps.push_back(unfinishedTiling(first.operatorName, first.range));
    }
    return std::move(result_);
  }

 private:
  std::vector<Registration> ours(std::string_view callName) const {
    std::vector<Registration> registrations = program_.registrations(callName);
    std::erase_if(registrations, [&](const Registration& one) {
      const bool named =
          target_.interface != nullptr && target_.interface->name == one.operatorName;
      return !named && !program_.isOwn(one.range);
    });
    return registrations;
  }

  /// The chips whose build compiles a file: all, unless it lies in a folder of some.
  Chips chipsBuilding(const SourceRange& range) const {
    Chips byBuild;
    Chips byName;
    const auto holds = [&](const std::string& folder) {
      return paths::hasPart(range.file.str(), folder);
    };
    for (const std::string& name : target_.chips) {
      const auto built = build_.chips.find(name);
      const catalog::Chip* chip = catalog::findChip(name);
      if (built != build_.chips.end() && !built->second.folder.empty() &&
          holds(built->second.folder)) {
        byBuild.push_back(name);
      }
      if (chip != nullptr && std::ranges::any_of(chip->folders, holds)) {
        byName.push_back(name);
      }
    }
    return !byBuild.empty() ? byBuild : (byName.empty() ? target_.chips : byName);
  }

  /// Runs the function that fills the compile info, which tilings read the platform from.
  void prepare(TilingRun& run, const Chips& chips) {
    for (const Registration& registration : ours("TilingParse")) {
      const clang::FunctionDecl* function = functionIn(program_, registration);
      const Chips building = chipsBuilding(registration.range);
      if (function == nullptr || (!chips.empty() && !contains(building, chips.front()))) {
        continue;
      }
      if (!function->hasBody()) {
        findings_.undefined.push_back(function);
      }
      run.interpreter().run(*function, {run.context()});
      run.restart();
      return;
    }
  }

  void runFunction(const Registration& registration, bool oneOfSeveral) {
    const clang::FunctionDecl* function = functionIn(program_, registration);
    if (function == nullptr || (!function->hasBody() && !function->isTemplateInstantiation())) {
      if (function != nullptr) {
        findings_.undefined.push_back(function);
      }
      findings_.gaps.push_back(undefinedCallee(
          function != nullptr ? nameOf(*function) : registration.operatorName, registration.range));
      return;
    }
    const bool splitByBuild = oneOfSeveral || !build_.chips.empty();
    const Chips chips = splitByBuild ? chipsBuilding(registration.range) : target_.chips;
    TilingRun run(program_, {target_.interface, chips}, findings_);
    prepare(run, chips);
    run.interpreter().run(*function, {run.context()});
    const clang::FunctionDecl* defined = function->getDefinition();
    graph::Tiling tiling =
        run.finish(nameOf(*function), program_.range(defined != nullptr ? *defined : *function));
    delegation_ = expr::either(delegation_, run.delegation());
    if (!run.delegation().isFalse()) {
      std::ranges::copy_if(tiling.branches, std::back_inserter(sharedRejections_),
                           &graph::HostBranch::rejects);
      if (!run.setsCores()) {
        return;
      }
    }
    Chips served;
    std::ranges::copy_if(chips, std::back_inserter(served), [&](const std::string& chip) {
      return !onChip(run.delegation(), chip).isTrue();
    });
    add(std::move(tiling), served, run.setsCores() && run.succeeded());
  }

  void runClass(const Registration& registration) {
    const auto& arguments = registration.call.templateArguments;
    if (arguments.empty() ||
        arguments[0].getArgument().getKind() != clang::TemplateArgument::Type) {
      return;
    }
    const clang::QualType written = arguments[0].getArgument().getAsType();
    const clang::CXXRecordDecl* record = recordOf(written);
    Chips chips = chipsBuilding(registration.range);
    std::erase_if(chips, [&](const std::string& chip) {
      return !delegation_.isFalse() && onChip(delegation_, chip).isFalse();
    });
    if (!classes_.insert(written.getCanonicalType().getAsString()).second ||
        (chips.empty() && !target_.chips.empty())) {
      return;
    }
    if (record == nullptr || !program_.isProject(*record)) {
      findings_.gaps.push_back(undefinedCallee(written.getAsString(), registration.range));
      return;
    }
    TilingRun run(program_, {target_.interface, chips}, findings_);
    prepare(run, chips);
    eval::Interpreter& interpreter = run.interpreter();
    interpreter.runMethod(interpreter.create(interpreter.resolve(written), "", {run.context()}),
                          "DoTiling");
    graph::Tiling tiling = run.finish(nameOf(*record), program_.range(*record));
    // A class that can serve none of the operator's chips always declines.
    if (!run.succeeded() && tiling.complete) {
      return;
    }
    tiling.branches.insert(tiling.branches.begin(), sharedRejections_.begin(),
                           sharedRejections_.end());
    add(std::move(tiling), chips, run.setsCores());
  }

  void add(graph::Tiling tiling, Chips chips, bool finished) {
    if (!finished && tiling.complete) {
      findings_.gaps.push_back(unfinishedTiling(tiling.name, tiling.range));
      tiling.complete = false;
    }
    std::erase_if(chips, [&](const std::string& chip) {
      return std::ranges::any_of(tiling.branches, [&](const graph::HostBranch& branch) {
        return branch.rejects && branch.condition.mentions(expr::SymbolKind::Chip) &&
               onChip(branch.condition, chip).isTrue();
      });
    });
    if (chips != target_.chips) {
      tiling.chips = std::move(chips);
    }
    result_.tilings.push_back(std::move(tiling));
  }

  const Program& program_;
  const Target& target_;
  const build::BuildFacts& build_;
  RunFindings& findings_;
  RegisteredTilings result_;
  Term delegation_ = expr::boolean(false);
  std::vector<graph::HostBranch> sharedRejections_;
  std::set<std::string> classes_;
};

}  // namespace

RegisteredTilings readTilings(const Program& program, const Target& target,
                              const build::BuildFacts& build, RunFindings& findings) {
  return TilingsReader(program, target, build, findings).read();
}

}  // namespace ascdrift::extract::host
