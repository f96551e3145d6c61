#pragma once

#include <array>
#include <boost/pfr/core.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <cstring>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "ascdrift/expr/term.h"
#include "ascdrift/graph/steps.h"
#include "ascdrift/support/source_range.h"

/// A compact form of plain values, for workers and the cache. Only the build that wrote it reads
/// it, so it has no version. Strings, terms and shared blocks are written once.
namespace ascdrift::audit {

template <class T>
concept Number = std::is_integral_v<T> || std::is_enum_v<T>;

template <class T>
concept Container = requires(T values) { values.insert(values.end(), *values.begin()); };

class ArchiveWriter {
 public:
  std::string take() { return std::move(bytes_); }

  void write(const std::string& text);
  void write(const FileName& file);
  void write(double value);
  void write(const expr::Term& term);
  void write(const std::shared_ptr<const graph::Block>& block);

  template <class T>
  void write(const std::optional<T>& value) {
    write(value.has_value());
    if (value) {
      write(*value);
    }
  }

  template <class A, class B>
  void write(const std::pair<A, B>& pair) {
    write(pair.first);
    write(pair.second);
  }

  template <class... T>
  void write(const std::variant<T...>& value) {
    write(value.index());
    std::visit([this](const auto& held) { this->write(held); }, value);
  }

  template <class T>
  void write(const T& value) {
    if constexpr (Number<T>) {
      writeNumber(static_cast<std::uint64_t>(value));
    } else if constexpr (Container<T>) {
      write(value.size());
      for (const auto& item : value) {
        write(item);
      }
    } else {
      boost::pfr::for_each_field(value, [this](const auto& field) { this->write(field); });
    }
  }

 private:
  template <class Key>
  using Indices = boost::unordered_flat_map<Key, std::size_t, std::hash<Key>>;

  void writeNumber(std::uint64_t number);
  template <class Table, class Key>
  bool writeReference(const Table& table, const Key& key);

  std::string bytes_;
  Indices<std::string> strings_;
  Indices<const std::string*> files_;  ///< Into `strings_`.
  Indices<expr::Term> terms_;
  Indices<const graph::Block*> blocks_;
};

/// Throws `std::out_of_range` where the bytes end early.
class ArchiveReader {
 public:
  explicit ArchiveReader(std::string_view bytes) : bytes_(bytes) {}

  void read(std::string& text) { text = strings_.at(readString()); }
  void read(FileName& file);
  void read(double& value);
  void read(expr::Term& term);
  void read(std::shared_ptr<const graph::Block>& block);

  template <class T>
  void read(std::optional<T>& value) {
    if (readNumber() != 0) {
      read(value.emplace());
    }
  }

  template <class Key, class Value, class Order>
  void read(std::map<Key, Value, Order>& map) {
    for (std::uint64_t left = readNumber(); left > 0; --left) {
      read(map.emplace_hint(map.end(), next<Key>(), Value())->second);
    }
  }

  template <class A, class B>
  void read(std::pair<A, B>& pair) {
    read(pair.first);
    read(pair.second);
  }

  template <class... T>
  void read(std::variant<T...>& value) {
    const std::uint64_t held = readNumber();
    std::uint64_t index = 0;
    ((index++ == held ? read(value.template emplace<T>()) : void()), ...);
  }

  template <class T>
  void read(T& value) {
    if constexpr (Number<T>) {
      value = static_cast<T>(readNumber());
    } else if constexpr (Container<T>) {
      value.clear();
      for (std::uint64_t left = readNumber(); left > 0; --left) {
        value.insert(value.end(), next<typename T::value_type>());
      }
    } else {
      boost::pfr::for_each_field(value, [this](auto& field) { this->read(field); });
    }
  }

  template <class T>
  T next() {
    T value{};
    read(value);
    return value;
  }

 private:
  std::uint64_t readNumber();
  std::size_t readString();
  expr::Term readNewTerm();

  std::string_view bytes_;
  std::vector<std::string> strings_;
  boost::unordered_flat_map<std::size_t, FileName> files_;
  std::vector<expr::Term> terms_;
  std::vector<std::shared_ptr<const graph::Block>> blocks_;
};

}  // namespace ascdrift::audit
