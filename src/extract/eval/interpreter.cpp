#include "extract/eval/interpreter.h"

#include <utility>

#include "extract/eval/machine.h"

namespace ascdrift::extract::eval {

Interpreter::Interpreter(clang::ASTContext& context, Hooks& hooks, Budget budget,
                         UnitMemory* memory)
    : machine_(std::make_unique<Machine>(context, hooks, budget, memory)) {}

Interpreter::~Interpreter() = default;

Value Interpreter::run(const clang::FunctionDecl& function, std::vector<Value> arguments,
                       Object* self, std::vector<Value> templateArguments) {
  return machine_->run(function, std::move(arguments), self, templateArguments);
}

Value Interpreter::runMethod(Object& self, llvm::StringRef name, std::vector<Value> arguments) {
  machine_->revive();
  return machine_->load(machine_->callMethod(machine_->read(self), machine_->nameFor(name),
                                             std::move(arguments), nullptr));
}

Value Interpreter::runValue(const Value& function, std::vector<Value> arguments,
                            const clang::Expr* site) {
  return machine_->load(machine_->callValue(function, std::move(arguments), site));
}

Value Interpreter::evaluate(const clang::Expr& expression) {
  return machine_->evaluate(expression);
}

void Interpreter::execute(const clang::Stmt& statement) { machine_->execute(statement); }

const Type* Interpreter::resolve(clang::QualType type) { return machine_->resolve(type); }

Value Interpreter::valueOf(const clang::NamedDecl& declaration) {
  return machine_->load(machine_->valueOf({{&declaration, machine_->ownerOf(declaration)}}, {}));
}

std::vector<const Type*> Interpreter::parameterTypes(const clang::FunctionDecl& function,
                                                     const std::vector<Value>& templateArguments) {
  return machine_->parameterTypes(function, templateArguments);
}

const Type* Interpreter::instantiate(const clang::NamedDecl& declaration,
                                     const std::vector<Value>& arguments) {
  return machine_->instantiate(valueOf(declaration).type, arguments);
}

const clang::FunctionDecl* Interpreter::functionOf(const Value& value) {
  return value.closure->candidates.front().declaration->getAsFunction();
}

void Interpreter::restart() { machine_->restart(); }

Object* Interpreter::variable(const clang::VarDecl& declaration) {
  return machine_->variable(declaration);
}

const Type* Interpreter::dtype(llvm::StringRef name) { return machine_->types().dtype(name); }

const Type* Interpreter::pointerType(const Type* element, llvm::StringRef space) {
  return machine_->types().pointer(element, space);
}

const Type* Interpreter::recordType(const clang::CXXRecordDecl& record) {
  return machine_->typeOfRecord(record);
}

std::vector<const Type*> Interpreter::basesOf(const Type& type) { return machine_->basesOf(type); }

Value Interpreter::staticMember(const Type& type, llvm::StringRef name) {
  return machine_->load(machine_->valueOf(machine_->findMember(type, machine_->nameFor(name)), {}));
}

std::vector<std::pair<const clang::NamedDecl*, Value>> Interpreter::bindingsOf(const Scope* scope) {
  std::vector<std::pair<const clang::NamedDecl*, Value>> bindings;
  for (; scope != nullptr; scope = scope->parent) {
    for (unsigned index = 0; scope->parameters != nullptr && index < scope->arguments.size();
         ++index) {
      bindings.emplace_back(scope->parameters->getParam(index), scope->arguments[index]);
    }
  }
  return bindings;
}

Object& Interpreter::allocate(const Type* type, std::string name) {
  return machine_->allocate(type, std::move(name));
}

Object& Interpreter::create(const Type* type, std::string name, std::vector<Value> arguments) {
  return machine_->create(type, std::move(name), arguments);
}

Object& Interpreter::member(Object& object, llvm::StringRef name) {
  return machine_->member(object, name);
}

Object& Interpreter::element(Object& array, const Term& index) {
  return machine_->element(array, index);
}

Value Interpreter::read(Object& object) { return machine_->read(object); }

void Interpreter::write(Object& object, const Value& value) { machine_->write(object, value); }

Value Interpreter::convert(const Value& value, const Type* type) {
  return machine_->convert(value, type);
}

Value Interpreter::choose(const Term& condition, const Value& first, const Value& second) {
  return machine_->choose(condition, first, second);
}

Term Interpreter::pathCondition() const { return machine_->pathCondition(); }

const clang::FunctionDecl* Interpreter::currentFunction() const {
  return machine_->currentFunction();
}

bool Interpreter::inPattern() const {
  return machine_->frame().scope != nullptr && machine_->frame().scope->hasUnknown;
}

void Interpreter::branch(const Term& condition, const clang::Stmt& site,
                         llvm::function_ref<void()> then, llvm::function_ref<void()> otherwise) {
  machine_->branch(condition, nullptr, site, then, otherwise);
}

void Interpreter::trap(const clang::Stmt* site) { machine_->trap(site); }

Term Interpreter::fresh(llvm::StringRef name) { return machine_->fresh(name); }

std::int64_t Interpreter::stepsTaken() const { return machine_->stepsTaken(); }

bool Interpreter::exhausted() const { return machine_->exhausted(); }

}  // namespace ascdrift::extract::eval
