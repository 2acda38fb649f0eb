#pragma once

// Turns data to bytes, or bytes back to data. One `transfer` function for each type does both, so
// that the two cannot disagree.

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

#include "reflect/catalogue.hpp"

namespace magnetar::image {

// What the data names, and so needs from whoever reads it.
struct Mentions {
  std::set<const TypeInfo*> types;
  std::set<const NodeInfo*> nodes;
};

class Archive {
 public:
  // One that writes. It changes nothing that it is given.
  explicit Archive(Catalogue& names) : catalogue(names) {}
  // One that reads, and throws if the bytes make no sense. Constants are kept in `constants`.
  Archive(Catalogue& names, std::string_view bytes, std::deque<Value>& constants)
      : catalogue(names), rest_(bytes), constants_(&constants) {}

  template <class... Parts>
  void operator()(Parts&... parts) {
    (transfer(*this, parts), ...);
  }
  // Gives what was read, or else `value`.
  template <class T>
  T pass(T value) {
    transfer(*this, value);
    return value;
  }

  [[nodiscard]] bool is_reading() const { return constants_ != nullptr; }
  void number(std::uint64_t& value);
  // A length, which is checked against what is left to read.
  std::size_t count(std::size_t length);
  void bytes(void* data, std::size_t size);
  void type(const TypeInfo*& named);
  void node(const NodeInfo*& named);
  // A live value.
  void contents(const TypeInfo& held, void* value);
  // Gives a value that lasts.
  const void* constant(const TypeInfo& held, const void* value);
  void constant(const Value*& value);
  // From here on, the type is known by a number. All of a project's own must be made known so.
  void introduce(const TypeInfo& known);

  static void require(bool holds, std::string_view what);

  Catalogue& catalogue;
  std::string written;
  Mentions mentions;

 private:
  const TypeInfo& spell_type(const TypeInfo* named);
  void container(const TypeInfo& held, void* value);
  void member(const FieldInfo& field, void* owner);

  std::string_view rest_;
  std::deque<Value>* constants_ = nullptr;
  std::vector<const TypeInfo*> types_;
  std::unordered_map<const TypeInfo*, std::size_t> type_numbers_;
};

template <class T>
  requires std::is_integral_v<T> || std::is_enum_v<T>
void transfer(Archive& archive, T& value) {
  auto number = static_cast<std::uint64_t>(value);
  archive.number(number);
  if (archive.is_reading()) value = static_cast<T>(number);
}

inline void transfer(Archive& archive, double& value) { archive.bytes(&value, sizeof value); }
inline void transfer(Archive& archive, const TypeInfo*& type) { archive.type(type); }
inline void transfer(Archive& archive, const NodeInfo*& node) { archive.node(node); }
void transfer(Archive& archive, std::string& text);
void transfer(Archive& archive, Value& value);
void transfer(Archive& archive, Location& location);

template <class A, class B>
void transfer(Archive& archive, std::pair<A, B>& pair) {
  archive(pair.first, pair.second);
}

template <class T>
void transfer(Archive& archive, std::optional<T>& value) {
  if (archive.pass(value.has_value())) archive(value ? *value : value.emplace());
}

template <class List>
  requires requires(List list) { list.emplace_back(); }
void transfer(Archive& archive, List& list) {
  list.resize(archive.count(list.size()));
  for (auto& item : list) archive(item);
}

// A map or set. Its items are copied, since its keys cannot be written to.
template <class Table>
  requires requires { typename Table::key_type; }
void transfer(Archive& archive, Table& table) {
  auto items = [&] {
    using Key = Table::key_type;
    if constexpr (requires { typename Table::mapped_type; }) {
      return std::vector<std::pair<Key, typename Table::mapped_type>>(table.begin(), table.end());
    } else {
      return std::vector<Key>(table.begin(), table.end());
    }
  }();
  archive(items);
  if (archive.is_reading()) table.insert(items.begin(), items.end());
}

}  // namespace magnetar::image
