#include "extract/kernel/tracer.h"

#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclTemplate.h>

#include <utility>

#include "ascdrift/support/strings.h"
#include "extract/dialects/dialects.h"
#include "extract/kernel/cores.h"
#include "extract/kernel/signature.h"

namespace ascdrift::extract::kernel {

Tracer::Tracer(SourceView& source, Harvest& harvest, graph::Configuration configuration,
               eval::Budget budget)
    : source_(source),
      harvest_(harvest),
      configuration_(std::move(configuration)),
      interpreter_(source.unit().ast(), *this, budget, &source.memory()),
      trace_(std::make_unique<Trace>(interpreter_, source, harvest)) {
  trace_->isReached = false;
}

void Tracer::begin(const clang::FunctionDecl& function, bool isReached) {
  auto aliases = std::move(trace_->aliases);
  trace_ = std::make_unique<Trace>(interpreter_, source_, harvest_);
  trace_->aliases = std::move(aliases);
  trace_->isReached = isReached;
  trace_->key = configuration_.tilingKey;
  trace_->chip = configuration_.chips.empty() ? "" : configuration_.chips.front();
  trace_->entry().name = function.getNameAsString();
  trace_->entry().range = source_.range(&function);
}

graph::Entry Tracer::runEntry(const clang::FunctionDecl& entry,
                              const std::vector<Value>& templateArguments) {
  std::vector<graph::Gap> gaps;
  const auto runOn = [&](std::optional<bool> onVectorCore) {
    steps_ += interpreter_.stepsTaken();
    interpreter_.restart();
    begin(entry, true);
    trace_->onVectorCore = onVectorCore;
    trace_->entry().declaredType = declaredTypeOf(entry, configuration_, source_);
    interpreter_.run(entry, bindArguments(*trace_, entry, templateArguments), nullptr,
                     templateArguments);
    // What cannot be read for a core that the kernel does not have is no loss.
    if (onVectorCore ? runsOn(trace_->entry().declaredType, *onVectorCore)
                     : !trace_->typesDependOnCore) {
      llvm::append_range(gaps, trace_->gaps);
    }
    testedKeys_.merge(trace_->testedKeys);
    return trace_->builder().finish();
  };
  testedKeys_.clear();
  graph::Entry result = runOn(source_.onVectorCore);
  if (!source_.onVectorCore && trace_->typesDependOnCore) {
    result = runOn(runsOn(result.declaredType, true));
    if (runsOn(result.declaredType, true) && runsOn(result.declaredType, false)) {
      result = joinCores(std::move(result), runOn(false), harvest_.bodies());
    }
  }
  for (graph::Gap& gap : gaps) {
    harvest_.addGap(std::move(gap));
  }
  return result;
}

graph::Entry Tracer::runUnreached(const clang::FunctionDecl& function) {
  begin(function, false);
  const auto* method = clang::dyn_cast<clang::CXXMethodDecl>(&function);
  eval::Object* self = nullptr;
  if (method != nullptr && !method->isStatic()) {
    // What the constructor does is no part of this function.
    calls_.push_back({});
    trace_->builder().open();
    self = &interpreter_.create(interpreter_.recordType(*method->getParent()), "this");
    trace_->builder().discard();
    calls_.pop_back();
  }
  // With no caller, a template parameter may be anything, whatever its default.
  const clang::TemplateParameterList* parameters =
      function.getDescribedFunctionTemplate() != nullptr
          ? function.getDescribedFunctionTemplate()->getTemplateParameters()
          : nullptr;
  interpreter_.run(function, {}, self,
                   std::vector<Value>(parameters != nullptr ? parameters->size() : 0));
  return trace_->builder().finish();
}

std::vector<Launch> Tracer::findLaunches(const clang::FunctionDecl& host, bool triesEveryArm) {
  triesEveryArm_ = triesEveryArm;
  begin(host, false);
  launches_.emplace();
  interpreter_.run(host);
  return *std::exchange(launches_, std::nullopt);
}

bool Tracer::isLibrary(const clang::Decl& declaration) {
  const frontend::Origin origin = source_.origin(declaration);
  const auto* function = clang::dyn_cast<clang::FunctionDecl>(&declaration);
  return (function != nullptr && function->isImplicit()) || origin == frontend::Origin::Prelude ||
         origin == frontend::Origin::Invented;
}

bool Tracer::isInvented(const clang::Decl& declaration) {
  return source_.origin(declaration) == frontend::Origin::Invented;
}

const eval::Type* Tracer::tilingTypeOfKey() {
  clang::ASTContext& ast = source_.unit().ast();
  const std::optional<std::uint64_t>& key = configuration_.tilingKey;
  for (const std::string& suffix : {key ? std::to_string(*key) : "others", std::string("others")}) {
    if (const auto* alias = ast.getTranslationUnitDecl()
                                ->lookup(&ast.Idents.get("ascdrift_tiling_of_" + suffix))
                                .find_first<clang::TypedefNameDecl>()) {
      return interpreter_.valueOf(*alias).type;
    }
  }
  return nullptr;
}

const eval::Type* Tracer::overrideAlias(llvm::StringRef name) {
  if (name == "ascdrift_tiling_of_key") {
    return tilingTypeOfKey();
  }
  if (!name.consume_front("ascdrift_dtype_")) {
    return nullptr;
  }
  dtypesUsed_.insert(name.str());
  for (const auto& [parameter, dtype] : configuration_.dtypes) {
    if (equalsIgnoringCase(parameter, name)) {
      return interpreter_.dtype(dtype);
    }
  }
  return nullptr;
}

std::optional<Value> Tracer::overrideGlobal(const clang::NamedDecl& variable) {
  return isLibrary(variable) ? dialects::builtinVariable(variable.getName()) : std::nullopt;
}

bool Tracer::isOpaque(const eval::Type& type) {
  return isLibrary(*type.declaration) && dialects::isLibraryObject(type.name);
}

Value Tracer::construct(eval::Object& target, const std::vector<Value>& arguments,
                        const clang::Expr* site) {
  return dialects::construct(*trace_, target, arguments, site);
}

std::optional<Value> Tracer::placeArray(const eval::Object& array) {
  return dialects::declareArray(*trace_, array);
}

std::optional<Value> Tracer::call(const Call& call) {
  if (call.callee != nullptr && !launches_) {
    source_.noteCall(*call.callee);
  }
  if (call.inlinable) {
    defineParameters(call);
    return std::nullopt;
  }
  return dialects::answer(*trace_, call);
}

Value Tracer::unknownCall(const Call& call) {
  return dialects::recordUnknown(*trace_, call,
                                 call.function != nullptr && !isLibrary(*call.function));
}

std::optional<Value> Tracer::castPointer(const Value& pointer, const eval::Type* type,
                                         const clang::Expr& site) {
  return dialects::castPointer(*trace_, pointer, type, site);
}

Value Tracer::readMemory(const Value& pointer, const clang::Expr* site) {
  return dialects::accessMemory(*trace_, pointer, nullptr, site);
}

void Tracer::writeMemory(const Value& pointer, const Value& value, const clang::Stmt* site) {
  dialects::accessMemory(*trace_, pointer, &value, site);
}

std::string Tracer::nameOfMemory(const Value& pointer) {
  std::vector<std::string> names;
  for (const graph::BufferId id : trace_->buffersOf(pointer)) {
    const graph::Buffer& buffer = trace_->entry().buffers[id];
    names.push_back(buffer.kind == graph::BufferKind::Global ? buffer.name : std::to_string(id));
  }
  return names.empty() ? Hooks::nameOfMemory(pointer) : join(names, "|");
}

}  // namespace ascdrift::extract::kernel
