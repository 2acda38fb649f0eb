#include "blueprint/nodes/containers/array_changes.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "blueprint/nodes/containers/elements.hpp"

namespace magnetar::nodes {

void array_insert(AnyPlace<"array<T>"> array, std::int64_t index, Any<"T"> value) {
  EditedElements elements = edit_elements(array);
  if (index != elements.size()) elements.check_index(index);
  elements.insert(index, value.value);
}

void array_append(AnyPlace<"array<T>"> array, Any<"array<T>"> more) {
  edit_elements(array).append(elements_of(more), 0, elements_of(more).size());
}

bool array_add_unique(AnyPlace<"array<T>"> array, Any<"T"> value) {
  EditedElements elements = edit_elements(array);
  if (elements.find(value.value) >= 0) return false;
  elements.push(value.value);
  return true;
}

void array_pop(AnyPlace<"array<T>"> array, AnyOut<"T"> result) {
  elements_of(array).check_not_empty();
  array_remove_at(array, elements_of(array).size() - 1, result);
}

void array_remove_at(AnyPlace<"array<T>"> array, std::int64_t index, AnyOut<"T"> result) {
  EditedElements elements = edit_elements(array);
  elements.check_index(index);
  result.type.assign(result.value, elements[index]);
  elements.erase(index);
}

void array_swap_remove(AnyPlace<"array<T>"> array, std::int64_t index, AnyOut<"T"> result) {
  array_swap(array, index, elements_of(array).size() - 1);
  array_pop(array, result);
}

bool array_remove(AnyPlace<"array<T>"> array, Any<"T"> value) {
  EditedElements elements = edit_elements(array);
  const std::int64_t index = elements.find(value.value);
  if (index >= 0) elements.erase(index);
  return index >= 0;
}

std::int64_t array_remove_all(AnyPlace<"array<T>"> array, Any<"T"> value) {
  EditedElements elements = edit_elements(array);
  const Value unwanted(elements.type(), value.value);
  const std::int64_t count = elements.size();
  std::int64_t kept = 0;
  for (std::int64_t i = 0; i < count; ++i) {
    if (!value.type.equal(elements[i], unwanted.data())) elements.swap(kept++, i);
  }
  elements.truncate(kept);
  return count - kept;
}

void array_clear(AnyPlace<"array<T>"> array) { array.type.reset(array.value); }

void array_resize(AnyPlace<"array<T>"> array, std::int64_t length, Any<"T"> fill) {
  if (length < 0)
    throw std::invalid_argument(fmt::format("the length is {}, but cannot be negative", length));
  EditedElements elements = edit_elements(array);
  if (length <= elements.size()) return elements.truncate(length);
  const Value padding(elements.type(), fill.value);
  elements.reserve(length);
  const std::int64_t first = elements.size();
  elements.push(padding.data());
  while (elements.size() < length)
    elements.append(elements, first, std::min(elements.size(), first + length - elements.size()));
}

void array_fill(AnyPlace<"array<T>"> array, Any<"T"> value) {
  EditedElements elements = edit_elements(array);
  const Value kept(elements.type(), value.value);
  const std::int64_t length = elements.size();
  elements.truncate(0);
  array_resize(array, length, {elements.type(), kept.data()});
}

void array_swap(AnyPlace<"array<T>"> array, std::int64_t a, std::int64_t b) {
  EditedElements elements = edit_elements(array);
  elements.check_index(a);
  elements.check_index(b);
  elements.swap(a, b);
}

void array_reverse(AnyPlace<"array<T>"> array) {
  EditedElements elements = edit_elements(array);
  for (std::int64_t a = 0, b = elements.size() - 1; a < b; ++a, --b) elements.swap(a, b);
}

}  // namespace magnetar::nodes
