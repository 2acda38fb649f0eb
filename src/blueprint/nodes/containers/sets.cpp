#include "blueprint/nodes/containers/sets.hpp"

#include "blueprint/nodes/containers/elements.hpp"

namespace magnetar::nodes {
namespace {

void add_each_if(AnyOut<"set<T>"> set, Elements values, const auto& is_wanted) {
  for (std::int64_t i = 0; i < values.size(); ++i) {
    if (is_wanted(values[i])) detail::add_to_set(set.type, set.value, values[i]);
  }
}

void add_each(AnyOut<"set<T>"> set, Elements values) {
  add_each_if(set, values, [](const void*) { return true; });
}

}  // namespace

std::int64_t set_length(Any<"set<T>"> set) { return keys_of(set).size(); }

bool set_is_empty(Any<"set<T>"> set) { return set_length(set) == 0; }

bool set_contains(Any<"set<T>"> set, Any<"T"> value) { return position_of(set, value.value) >= 0; }

void set_to_array(Any<"set<T>"> set, AnyOut<"array<T>"> result) {
  result.type.assign(result.value, &static_cast<const detail::RawSet*>(set.value)->keys);
}

void set_from_array(Any<"array<T>"> array, AnyOut<"set<T>"> result) {
  add_each(result, elements_of(array));
}

void set_union(Any<"set<T>"> a, Any<"set<T>"> b, AnyOut<"set<T>"> result) {
  result.type.assign(result.value, a.value);
  add_each(result, keys_of(b));
}

void set_intersection(Any<"set<T>"> a, Any<"set<T>"> b, AnyOut<"set<T>"> result) {
  add_each_if(result, keys_of(a), [&](const void* value) { return position_of(b, value) >= 0; });
}

void set_difference(Any<"set<T>"> a, Any<"set<T>"> b, AnyOut<"set<T>"> result) {
  add_each_if(result, keys_of(a), [&](const void* value) { return position_of(b, value) < 0; });
}

bool set_is_subset(Any<"set<T>"> a, Any<"set<T>"> b) {
  const Elements values = keys_of(a);
  for (std::int64_t i = 0; i < values.size(); ++i) {
    if (position_of(b, values[i]) < 0) return false;
  }
  return true;
}

bool set_equals(Any<"set<T>"> a, Any<"set<T>"> b) {
  return set_length(a) == set_length(b) && set_is_subset(a, b);
}

bool set_add(AnyPlace<"set<T>"> set, Any<"T"> value) {
  const std::int64_t count = keys_of(set).size();
  return detail::add_to_set(set.type, set.value, value.value) == count;
}

bool set_remove(AnyPlace<"set<T>"> set, Any<"T"> value) {
  return remove_key(set.type, set.value, value.value);
}

void set_clear(AnyPlace<"set<T>"> set) { set.type.reset(set.value); }

}  // namespace magnetar::nodes
