#include "extract/kernel/tracer.h"

#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclTemplate.h>

#include <utility>

#include "ascdrift/support/strings.h"
#include "extract/dialects/dialects.h"
#include "extract/kernel/signature.h"

namespace ascdrift::extract::kernel {

Tracer::Tracer(SourceView& source, Harvest& harvest, graph::Configuration configuration,
               eval::Budget budget)
    : source_(source),
      harvest_(harvest),
      configuration_(std::move(configuration)),
      interpreter_(source.unit().ast(), *this, budget, &source.loops()),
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
                              std::vector<Value> templateArguments) {
  const auto start = [&] {
    steps_ += interpreter_.stepsTaken();
    interpreter_.restart();
    begin(entry, true);
    trace_->entry().declaredType = declaredTypeOf(entry, configuration_, source_);
  };
  const auto run = [&] {
    interpreter_.run(entry, bindArguments(*trace_, entry, templateArguments), nullptr,
                     templateArguments);
  };
  start();
  run();
  if (trace_->typesDependOnCore) {
    start();
    runOnEachCore(run);
  }
  for (graph::Gap& gap : trace_->gaps) {
    harvest_.addGap(std::move(gap));
  }
  return trace_->builder().finish();
}

/// As the compiler does, which builds a mixed kernel once for each kind of core.
void Tracer::runOnEachCore(llvm::function_ref<void()> run) {
  for (const bool onVectorCore : {true, false}) {
    const graph::KernelType& type = trace_->entry().declaredType;
    const bool isAbsent =
        type.kind == (onVectorCore ? graph::CoreKind::Cube : graph::CoreKind::Vector) ||
        (type.kind == graph::CoreKind::Mix &&
         (onVectorCore ? type.vectorCores : type.cubeCores) == 0);
    trace_->builder().open();
    if (!isAbsent) {
      steps_ += interpreter_.stepsTaken();
      interpreter_.restart();
      trace_->onVectorCore = onVectorCore;
      trace_->entry().arguments.clear();
      run();
    }
  }
  const Term isVector = eval::truthOf(expr::symbol(expr::SymbolKind::Core, "isAiv"));
  trace_->builder().closeBranch(trace_->entry().range, {.condition = isVector}, false);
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

std::vector<Launch> Tracer::findLaunches(const clang::FunctionDecl& host) {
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

const eval::Type* Tracer::overrideAlias(llvm::StringRef name) {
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

}  // namespace ascdrift::extract::kernel
