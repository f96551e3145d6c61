#include "extract/host/tiling_structs.h"

#include <clang/AST/ASTContext.h>
#include <clang/Lex/Lexer.h>
#include <fmt/core.h>

#include <algorithm>

#include "ascdrift/support/strings.h"
#include "extract/host/library.h"

namespace ascdrift::extract::host {
namespace {

bool isMacroStyle(const clang::CXXRecordDecl& record) { return derivesFrom(record, "TilingDef"); }

bool isNamedLikeTilingData(const clang::CXXRecordDecl& record) {
  const std::string name = toLower(nameOf(record));
  return (hasSubstring(name, "tilingdata") || name.ends_with("tiling")) && !record.field_empty() &&
         record.isAggregate();
}

const clang::CXXRecordDecl* firstTemplateArgument(const CallSyntax& call) {
  if (call.templateArguments.empty()) {
    return nullptr;
  }
  const clang::TemplateArgument& argument = call.templateArguments.front().getArgument();
  return argument.getKind() == clang::TemplateArgument::Type ? recordOf(argument.getAsType())
                                                             : nullptr;
}

graph::TilingField describeField(const frontend::Unit& unit, const clang::FieldDecl& field) {
  const clang::ASTContext& context = field.getASTContext();
  graph::TilingField described{.name = nameOf(field), .range = unit.range(field.getLocation())};
  if (const auto* array = context.getAsConstantArrayType(field.getType())) {
    described.arrayLength =
        expr::integer(static_cast<std::int64_t>(context.getConstantArrayElementCount(array)));
  }
  clang::PrintingPolicy policy = context.getPrintingPolicy();
  policy.SuppressScope = true;
  policy.SuppressTagKeyword = true;
  const clang::QualType element = context.getBaseElementType(field.getType()).getUnqualifiedType();
  const std::string spelling = element.getAsString(policy);
  const std::size_t scope = spelling.rfind("::", spelling.find('<'));
  described.type = spelling.substr(scope == std::string::npos ? 0 : scope + 2);
  return described;
}

graph::TilingStruct describeStruct(const frontend::Unit& unit, const clang::CXXRecordDecl& record,
                                   graph::Side side) {
  graph::TilingStruct described{nameOf(record), unit.range(record.getLocation()), side};
  for (const clang::FieldDecl* field : fieldsOf(record)) {
    described.fields.push_back(describeField(unit, *field));
  }
  return described;
}

/// Marks the parts of an expression that is written, or that a callee could write.
void markWritten(const clang::Expr* target, std::set<const clang::Expr*>& written) {
  for (target = stripped(target); target != nullptr;) {
    written.insert(target);
    const auto getter = asCall(*target);
    target = getter ? stripped(getter->object) : baseOf(*target);
  }
}

void markArguments(const CallSyntax& call, std::set<const clang::Expr*>& written) {
  if (call.name.starts_with("set_")) {
    markWritten(call.object, written);
  }
  if (call.name == "ascdrift_switched") {
    return;
  }
  for (std::size_t index = 0; index < call.arguments.size(); ++index) {
    const clang::Expr* argument = stripped(call.arguments[index]);
    const bool declared = call.function != nullptr && index < call.function->getNumParams();
    const clang::QualType type =
        declared ? call.function->getParamDecl(index)->getType() : argument->getType();
    const bool shares = type->isReferenceType() || type->isPointerType();
    const bool passesWhole = !declared && (type->isRecordType() || type->isArrayType());
    const bool forwards = type->isRValueReferenceType() && argument->getType()->isArithmeticType();
    if (passesWhole || (shares && !forwards && !type->getPointeeType().isConstQualified())) {
      markWritten(argument, written);
    }
  }
}

/// The expressions of a function that it writes, or makes an alias of.
std::set<const clang::Expr*> writtenExpressions(const clang::Stmt* body) {
  std::set<const clang::Expr*> written;
  walk(body, [&](const clang::Stmt& statement) {
    const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&statement);
    const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&statement);
    if (const auto assignment = asAssignment(statement)) {
      markWritten(assignment->target, written);
    } else if (const auto call = asCall(statement)) {
      markArguments(*call, written);
    } else if (unary != nullptr && unary->getOpcode() == clang::UO_AddrOf) {
      markWritten(unary, written);
    } else if (declarations != nullptr && declarations->isSingleDecl()) {
      const auto* alias = llvm::dyn_cast<clang::VarDecl>(declarations->getSingleDecl());
      const clang::QualType target =
          alias != nullptr ? alias->getType()->getPointeeType() : clang::QualType();
      if (!target.isNull() && !target.isConstQualified()) {
        markWritten(alias->getInit(), written);
      }
    }
    return true;
  });
  return written;
}

}  // namespace

TilingStructs::TilingStructs(const Program& program) : program_(program) {
  for (const clang::CXXRecordDecl* record : program.records()) {
    if (isMacroStyle(*record) ||
        (program.isOwn(program.range(*record)) && isNamedLikeTilingData(*record))) {
      add(record);
    }
  }
  for (const clang::FunctionDecl* function : program.functions()) {
    if (!program.isOwn(program.range(*function))) {
      continue;
    }
    walk(function->getBody(), [&](const clang::Stmt& statement) {
      const auto call = asCall(statement);
      if (call && call->name == "GetTilingData") {
        add(firstTemplateArgument(*call));
      }
      return true;
    });
  }
}

void TilingStructs::add(const clang::CXXRecordDecl* record) {
  if (record == nullptr || !program_.isProject(*record) || !known_.insert(record).second) {
    return;
  }
  for (const clang::FieldDecl* field : fieldsOf(*record)) {
    if (!field->getType()->isPointerType()) {
      add(recordOf(field->getType()));
    }
    add(field->getParent()->isUnion() ? nullptr
                                      : llvm::cast<clang::CXXRecordDecl>(field->getParent()));
  }
  ordered_.push_back(record);
}

void TilingStructs::addWrite(const clang::FieldDecl& field, const SourceRange& range) {
  writes_.emplace(range, ownerOf(field), nameOf(field));
}

std::vector<graph::TilingStruct> TilingStructs::describe() const {
  std::vector<graph::TilingStruct> described;
  for (const clang::CXXRecordDecl* record : ordered_) {
    described.push_back(describeStruct(
        program_.unit(), *record, isMacroStyle(*record) ? graph::Side::Both : graph::Side::Host));
  }
  return described;
}

KernelSupport TilingStructs::kernelSupport() const {
  KernelSupport support;
  std::set<std::string> generated;
  for (const clang::CXXRecordDecl* record : ordered_) {
    if (!isMacroStyle(*record) || !generated.insert(nameOf(*record)).second) {
      continue;
    }
    support.tilingStructs += fmt::format("struct {} {{\n", nameOf(*record));
    for (const clang::FieldDecl* field : record->fields()) {
      const graph::TilingField one = describeField(program_.unit(), *field);
      const auto length = one.arrayLength.asInteger();
      support.tilingStructs += fmt::format("  {} {}{};\n", one.type, one.name,
                                           length ? fmt::format("[{}]", *length) : "");
    }
    support.tilingStructs += "};\n";
  }
  std::set<std::string> operators;
  for (const char* call : {"Tiling", "SetTiling"}) {
    for (const Registration& tiling : program_.registrations(call)) {
      if (program_.isOwn(tiling.range)) {
        operators.insert(tiling.operatorName);
      }
    }
  }
  bool defaultIsCertain = false;
  for (const Registration& registration : program_.registrations("TilingStruct")) {
    const clang::CXXRecordDecl* record = firstTemplateArgument(registration.call);
    if (record == nullptr) {
      continue;
    }
    const std::string& name = registration.operatorName;
    const std::size_t mark = std::min(name.rfind('_'), name.size());
    const auto key = mark < name.size() ? parseInteger(name.substr(mark + 1)) : std::nullopt;
    const bool isOurs = operators.contains(key ? name.substr(0, mark) : name);
    if (!key) {
      support.structByOperator[toLower(name)] = nameOf(*record);
    }
    if (key && (isOurs || operators.empty())) {
      support.structByKey[*key] = nameOf(*record);
    } else if (!key && !defaultIsCertain && (isOurs || !name.ends_with("Op"))) {
      // A nested struct is registered under its own name and "Op".
      support.defaultStruct = nameOf(*record);
      defaultIsCertain = isOurs;
    }
  }
  return support;
}

const clang::FieldDecl* TilingStructs::fieldNamed(const clang::Expr* object,
                                                  const std::string& name) const {
  const clang::CXXRecordDecl* owner = object != nullptr ? recordOf(object->getType()) : nullptr;
  for (const clang::CXXRecordDecl* record : ordered_) {
    if (owner != nullptr && owner != record) {
      continue;
    }
    for (const clang::FieldDecl* field : record->fields()) {
      if (field->getName() == name) {
        return field;
      }
    }
  }
  return nullptr;
}

const clang::FieldDecl* TilingStructs::fieldOf(const clang::Expr& expression) const {
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&expression)) {
    const auto* field = llvm::dyn_cast<clang::FieldDecl>(member->getMemberDecl());
    if (field == nullptr) {
      return nullptr;
    }
    const clang::QualType owner(field->getParent()->getTypeForDecl(), 0);
    return has(recordOf(owner)) ? field : nullptr;
  }
  if (const auto* member = llvm::dyn_cast<clang::CXXDependentScopeMemberExpr>(&expression)) {
    return fieldNamed(baseOf(*member), member->getMember().getAsString());
  }
  const auto call = asCall(expression);
  const bool accessor = call && (call->name.starts_with("set_") || call->name.starts_with("get_"));
  return accessor ? fieldNamed(call->object, call->name.substr(4)) : nullptr;
}

void TilingStructs::addAccesses(const clang::FunctionDecl& function, bool reached,
                                std::vector<graph::FieldAccess>& accesses) const {
  const auto add = [&](const clang::FieldDecl& field, const clang::Stmt& site, bool write) {
    accesses.push_back({.structName = ownerOf(field),
                        .field = nameOf(field),
                        .range = program_.range(&site),
                        .side = graph::Side::Host,
                        .write = write,
                        .reached = reached});
  };
  const std::set<const clang::Expr*> written = writtenExpressions(function.getBody());
  walk(function.getBody(), [&](const clang::Stmt& statement) {
    const auto* expression = llvm::dyn_cast<clang::Expr>(&statement);
    if (expression == nullptr) {
      return true;
    }
    if (const clang::FieldDecl* field = fieldOf(*expression)) {
      const auto call = asCall(statement);
      add(*field, statement, written.contains(expression) || (call && call->name[0] == 's'));
    }
    const auto* list = llvm::dyn_cast<clang::InitListExpr>(expression);
    const clang::CXXRecordDecl* record =
        list != nullptr ? list->getType()->getAsCXXRecordDecl() : nullptr;
    if (!has(record)) {
      return true;
    }
    for (const clang::FieldDecl* field : record->fields()) {
      const unsigned index = record->getNumBases() + field->getFieldIndex();
      const clang::Expr* value = index < list->getNumInits() ? list->getInit(index) : nullptr;
      if (value != nullptr && !llvm::isa<clang::CXXDefaultInitExpr>(value) &&
          program_.range(value).known() && value->getBeginLoc() != list->getEndLoc()) {
        add(*field, *value, true);
      }
    }
    return true;
  });
}

std::vector<graph::FieldAccess> TilingStructs::accesses(
    const std::set<const clang::FunctionDecl*>& reached) const {
  std::vector<graph::FieldAccess> accesses;
  for (const clang::FunctionDecl* function : program_.functions()) {
    const bool runs = reached.contains(function);
    if (runs || program_.isOwn(program_.range(*function))) {
      addAccesses(*function, runs, accesses);
    }
  }
  for (const auto& [range, owner, field] : writes_) {
    accesses.push_back({owner, field, range, graph::Side::Host, true});
  }
  return accesses;
}

void addKernelStructs(const frontend::Unit& unit, graph::KernelGraph& graph) {
  std::vector<graph::TilingStruct>& known = graph.tilingStructs;
  std::set<std::string> hostNames;
  for (const graph::TilingStruct& layout : known) {
    hostNames.insert(layout.name);
  }
  // An entry may also be given the parameters of a library's kernel.
  std::set<std::string> readNames;
  for (const graph::Entry& entry : graph.entries) {
    readNames.insert(entry.tilingStructs.begin(), entry.tilingStructs.end());
  }
  std::vector<const clang::CXXRecordDecl*> records;
  forEachDeclaration(unit, [&](const clang::NamedDecl& declaration) {
    const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(&declaration);
    if (record != nullptr && record->isThisDeclarationADefinition() &&
        (hostNames.contains(nameOf(*record)) ||
         (readNames.contains(nameOf(*record)) &&
          hasSubstring(toLower(nameOf(*record)), "tiling")))) {
      records.push_back(record);
    }
  });
  // Many classes of a library have a `Params`, and only the one that the host fills counts.
  const auto isKnown = [&](const clang::CXXRecordDecl* record) {
    return std::ranges::count(known, unit.range(record->getLocation()),
                              &graph::TilingStruct::range) > 0;
  };
  std::set<std::string> found;
  for (const clang::CXXRecordDecl* record : records) {
    if (isKnown(record)) {
      found.insert(nameOf(*record));
    }
  }
  std::erase_if(records, [&](const clang::CXXRecordDecl* record) {
    return record->isCXXClassMember() && !isKnown(record) && found.contains(nameOf(*record));
  });
  for (std::size_t index = 0; index < records.size(); ++index) {
    graph::TilingStruct seen = describeStruct(unit, *records[index], graph::Side::Kernel);
    for (const clang::FieldDecl* field : fieldsOf(*records[index])) {
      const clang::CXXRecordDecl* nested = recordOf(field->getType());
      if (nested != nullptr && !field->getType()->isPointerType() && !contains(records, nested) &&
          unit.origin(*nested) == frontend::Origin::Project) {
        records.push_back(nested);
      }
    }
    const auto same = std::ranges::find(known, seen.range, &graph::TilingStruct::range);
    if (same == known.end()) {
      known.push_back(std::move(seen));
    } else if (same->side == graph::Side::Host) {
      same->side = graph::Side::Both;
    }
  }
}

}  // namespace ascdrift::extract::host
