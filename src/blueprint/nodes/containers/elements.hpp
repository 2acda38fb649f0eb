#pragma once

// How the bodies of nodes reach containers whose elements may be of any type.

#include <cstdint>

#include "abi/raw_map.hpp"
#include "reflect/type_info.hpp"

namespace magnetar::nodes {

// An array, or the keys or values of a set or map, to read. It follows changes to them.
class Elements {
 public:
  Elements(const TypeInfo& type, const detail::RawArray& array) : type_(type), array_(array) {}

  [[nodiscard]] const TypeInfo& type() const { return type_; }
  [[nodiscard]] std::int64_t size() const { return array_.size; }
  [[nodiscard]] bool has_index(std::int64_t index) const { return array_.has_index(index); }
  const void* operator[](std::int64_t index) const { return array_.at(index, type_.size()); }
  // The first index from `first` on that holds an equal value, or -1.
  [[nodiscard]] std::int64_t find(const void* value, std::int64_t first = 0) const;

  // These throw the error that a graph reports.
  void check_index(std::int64_t index) const;
  void check_not_empty() const;

 private:
  const TypeInfo& type_;
  const detail::RawArray& array_;
};

// The same, to change. No copy that shared the elements sees a change. A `value` may be one of the
// elements, but indices are not checked.
class EditedElements : public Elements {
 public:
  EditedElements(const TypeInfo& type, detail::RawArray& array)
      : Elements(type, array), edited_(array) {}

  // Makes room for so many in all, and throws if that is more than an array may hold.
  void reserve(std::int64_t count);
  void push(const void* value);
  // Adds those of `more` from `first` up to `end`. They may be these very elements.
  void append(Elements more, std::int64_t first, std::int64_t end);
  void insert(std::int64_t index, const void* value);
  void erase(std::int64_t index);
  void truncate(std::int64_t count);
  void swap(std::int64_t a, std::int64_t b);

 private:
  // Both need the elements to be unshared. `from` is left as a move leaves it.
  void move_into(std::int64_t index, void* from);
  void shift(std::int64_t to, std::int64_t from, std::int64_t count);
  void* at(std::int64_t index) { return edited_.at(index, type().size()); }

  detail::RawArray& edited_;
};

// Each of these takes an `Any`, `AnyOut` or `AnyPlace`.
Elements elements_of(const auto& array) {
  return {*info(array.type).element, *static_cast<const detail::RawArray*>(array.value)};
}

EditedElements edit_elements(const auto& array) {
  return {*info(array.type).element, *static_cast<detail::RawArray*>(array.value)};
}

Elements keys_of(const auto& set_or_map) {
  return {*info(set_or_map.type).key, static_cast<const detail::RawSet*>(set_or_map.value)->keys};
}

Elements values_of(const auto& map) {
  return {*info(map.type).element, static_cast<const detail::RawMap*>(map.value)->values};
}

// The key's position among `keys_of`, or -1.
std::int64_t position_of(const auto& set_or_map, const void* key) {
  return detail::position_in_set(set_or_map.type, set_or_map.value, key);
}

// Takes a key out of a set, or with its value out of a map, and gives whether it was there.
bool remove_key(const Type& type, void* set_or_map, const void* key);

}  // namespace magnetar::nodes
