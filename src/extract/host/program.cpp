#include "extract/host/program.h"

#include <utility>

#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "extract/frontend/failures.h"
#include "extract/host/isolation.h"

namespace ascdrift::extract::host {
namespace {

/// A repository may have a base class of the same name, and use both namespaces.
constexpr std::string_view kToolkitBaseClass =
    "namespace Ops::Base { using ascdrift_tiling_base::TilingBaseClass, "
    "ascdrift_tiling_base::AiCoreParams; }\n";

bool confusesBaseClasses(const frontend::ParseError& error) {
  return error.message.ends_with("is ambiguous") &&
         (hasSubstring(error.message, "'TilingBaseClass'") ||
          hasSubstring(error.message, "'AiCoreParams'"));
}

/// Device code, shape inference, and the machinery of registries, whose effect is modelled.
bool tilingNeverRuns(const clang::FunctionDecl& function) {
  if (function.isConstexpr() || function.getReturnType()->isUndeducedType()) {
    return false;
  }
  if (isDeviceFunction(function)) {
    // What returns a value may be shared with the host.
    return function.getReturnType()->isVoidType() &&
           !llvm::isa<clang::CXXConstructorDecl>(function);
  }
  const std::string owner = ownerOf(function);
  if (llvm::isa<clang::CXXMethodDecl>(function) &&
      (hasSubstring(owner, "Regist") || owner.ends_with("TilingCases"))) {
    return true;
  }
  const clang::CXXRecordDecl* context =
      function.param_empty() ? nullptr : recordOf(function.getParamDecl(0)->getType());
  return context != nullptr && nameOf(*context).starts_with("Infer");
}

}  // namespace

Program::Program(frontend::Workspace& workspace, frontend::ParseRequest request, std::string folder)
    : request_(std::move(request)), folder_(std::move(folder)) {
  request_.skipBody = tilingNeverRuns;
  isolateSourceFiles(request_);
  request_.before = kToolkitBaseClass;
  unit_ = workspace.parse(request_);
  if (llvm::any_of(unit_->errors(), confusesBaseClasses)) {
    request_.before.clear();
    unit_ = workspace.parse(request_);
  }
  frontend::logErrors(*unit_);
  forEachDeclaration(*unit_, [&](const clang::NamedDecl& declaration) {
    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
      addFunction(*function);
    } else if (const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(&declaration)) {
      if (record->isThisDeclarationADefinition()) {
        records_.push_back(record);
      }
    } else if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
      variables_.push_back(variable);
      addRegistrations(variable->getInit(), "");
    }
  });
}

void Program::addFunction(const clang::FunctionDecl& function) {
  if (isKernelEntry(function)) {
    kernels_[nameOf(function)] = &function;
  }
  if (isDeviceFunction(function) || !function.doesThisDeclarationHaveABody() ||
      function.getBody() == nullptr) {
    return;
  }
  functions_.push_back(&function);
  functionsByName_.emplace(nameOf(function), &function);
  const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function);
  if (constructor != nullptr && derivesFrom(*constructor->getParent(), "OpDef")) {
    addRegistrations(function.getBody(), ownerOf(function));
  }
}

void Program::addRegistrations(const clang::Stmt* code, std::string operatorName) {
  const std::size_t first = registrations_.size();
  walk(code, [&](const clang::Stmt& statement) {
    const auto* text = llvm::dyn_cast<clang::StringLiteral>(&statement);
    if (text != nullptr && text->isOrdinary() && operatorName.empty()) {
      operatorName = replaceAll(text->getString(), "\"", "");
    }
    auto call = asCall(statement);
    if (call && (hasSubstring(toLower(call->name), "tiling") || call->name == "ascdrift_proto")) {
      registrations_.push_back(
          {.call = std::move(*call), .whole = code, .range = range(&statement)});
    }
    return true;
  });
  for (std::size_t index = first; index < registrations_.size(); ++index) {
    registrations_[index].operatorName = operatorName;
  }
}

SourceRange Program::range(const clang::Stmt* site) const {
  return site != nullptr ? unit_->range(site->getSourceRange()) : SourceRange{};
}

SourceRange Program::range(const clang::Decl& declaration) const {
  return unit_->range(declaration.getLocation());
}

bool Program::isProject(const clang::Decl& declaration) const {
  return unit_->origin(declaration) == frontend::Origin::Project;
}

bool Program::isOwn(const SourceRange& range) const {
  return range.known() && paths::isWithin(range.file.str(), folder_);
}

std::vector<Registration> Program::registrations(std::string_view callName) const {
  std::vector<Registration> found;
  for (const Registration& registration : registrations_) {
    if (registration.call.name == callName) {
      found.push_back(registration);
    }
  }
  return found;
}

const clang::FunctionDecl* Program::definitionOf(const clang::FunctionDecl& function) const {
  const auto [first, last] = functionsByName_.equal_range(nameOf(function));
  for (auto candidate = first; candidate != last; ++candidate) {
    const clang::FunctionDecl& other = *candidate->second;
    if (other.getNumParams() == function.getNumParams() && ownerOf(other) == ownerOf(function) &&
        other.getStorageClass() != clang::SC_Static) {
      return &other;
    }
  }
  return nullptr;
}

const clang::FunctionDecl* Program::kernelNamed(const std::string& name) const {
  const auto found = kernels_.find(name);
  return found == kernels_.end() ? nullptr : found->second;
}

}  // namespace ascdrift::extract::host
