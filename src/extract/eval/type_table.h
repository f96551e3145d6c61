#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

#include <cstdint>
#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "extract/eval/value.h"

namespace clang {
class TemplateParameterList;
}  // namespace clang

namespace ascdrift::extract::eval {

/// What one list of template parameters stands for, inside the scope of its class.
struct Scope {
  const Scope* parent = nullptr;
  const clang::TemplateParameterList* parameters = nullptr;
  std::vector<Value> arguments;  ///< One for each parameter.
  const Type* owner = nullptr;   ///< The class whose scope this is.
  bool hasUnknown = false;
};

enum class Sameness : std::uint8_t { Different, Undecided, Same };

bool isKnownArgument(const Value& argument);
Sameness compareTypes(const Type* left, const Type* right);
Sameness compareArguments(const Value& left, const Value& right);

/// Owns the types and scopes, so that equal ones have one address.
class TypeTable {
 public:
  const Type* voidType();
  /// By any spelling that the catalogue knows; null if there is none.
  const Type* dtype(llvm::StringRef name);
  const Type* boolean();
  const Type* integer(int bits, bool isSigned);
  const Type* pointer(const Type* element, llvm::StringRef space);
  const Type* array(const Type* element, std::int64_t length);
  /// The type of that declaration, and whether it is new and must still be filled in.
  std::pair<Type*, bool> declared(const clang::NamedDecl& declaration, const Scope* parent,
                                  const std::vector<Value>& arguments);
  const Scope* scope(const clang::TemplateParameterList* parameters, const Scope* parent,
                     std::vector<Value> arguments, const Type* owner = nullptr);

 private:
  struct Key {
    const void* declaration = nullptr;
    const void* parent = nullptr;
    llvm::SmallVector<std::pair<const void*, Term>, 4> arguments;

    bool operator==(const Key& other) const = default;
  };
  struct KeyHash {
    std::size_t operator()(const Key& key) const;
  };

  static void addToKey(Key& key, const Value& argument);

  Type void_{.name = "void"};
  std::deque<Type> types_;
  llvm::StringMap<const Type*> dtypes_;
  const Type* boolean_ = nullptr;
  llvm::SmallDenseMap<int, const Type*, 16> integers_;  ///< By bits, negated if signed.
  llvm::DenseMap<const Type*, llvm::SmallVector<const Type*, 2>> pointers_;
  llvm::DenseMap<std::pair<const Type*, std::int64_t>, const Type*> arrays_;
  std::unordered_map<Key, Type, KeyHash> declared_;
  std::unordered_map<Key, Scope, KeyHash> scopes_;
};

}  // namespace ascdrift::extract::eval
