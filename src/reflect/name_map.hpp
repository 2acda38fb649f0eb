#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace magnetar {

struct NameHash {
  using is_transparent = void;  // NOLINT(readability-identifier-naming): the standard's name
  std::size_t operator()(std::string_view name) const {
    return std::hash<std::string_view>()(name);
  }
};

// A map by name that is searched without making a string.
template <class T>
using NameMap = std::unordered_map<std::string, T, NameHash, std::equal_to<>>;

// What a map of pointers holds for the key, or null.
template <class Table, class Key>
auto find_or_null(const Table& table, const Key& key) {
  const auto found = table.find(key);
  return found == table.end() ? nullptr : found->second;
}

}  // namespace magnetar
