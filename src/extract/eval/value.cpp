#include "extract/eval/value.h"

#include <cctype>

namespace ascdrift::extract::eval {

Term truthOf(const Term& term) {
  using expr::Op;
  switch (term.op()) {
    case Op::Unknown:
    case Op::Eq:
    case Op::Ne:
    case Op::Lt:
    case Op::Le:
    case Op::And:
    case Op::Or:
    case Op::Not:
      return term;
    default:
      return expr::binary(Op::Ne, term, expr::integer(0));
  }
}

llvm::StringRef nameOf(const Type* type) {
  while (type != nullptr && (type->kind == TypeKind::Pointer || type->kind == TypeKind::Array)) {
    type = type->element;
  }
  return type != nullptr ? llvm::StringRef(type->name) : llvm::StringRef();
}

Term termOf(const Type* type) {
  if (type == nullptr) {
    return expr::unknown("a type that is not known");
  }
  if (type->kind == TypeKind::Pointer || type->kind == TypeKind::Array) {
    return expr::call(type->kind == TypeKind::Pointer ? "pointer" : "array",
                      {termOf(type->element)});
  }
  return type->term.isUnknown() ? expr::word(type->name) : type->term;
}

Term termOf(const Value& value) {
  return value.kind == ValueKind::Type ? termOf(value.type) : value.term;
}

std::string pathOf(const Object& object) {
  if (object.parent == nullptr) {
    return object.name;
  }
  const bool isElement =
      !object.name.empty() &&
      (object.name == "?" || std::isdigit(static_cast<unsigned char>(object.name.front())) != 0);
  if (isElement) {
    return pathOf(*object.parent) + "[" + object.name + "]";
  }
  return object.parent->parent == nullptr ? object.name
                                          : pathOf(*object.parent) + "." + object.name;
}

}  // namespace ascdrift::extract::eval
