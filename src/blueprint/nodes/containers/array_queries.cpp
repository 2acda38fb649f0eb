#include "blueprint/nodes/containers/array_queries.hpp"

#include <algorithm>
#include <stdexcept>

#include "blueprint/nodes/containers/array_changes.hpp"
#include "blueprint/nodes/containers/elements.hpp"
#include "magnetar/detail/arithmetic.hpp"
#include "reflect/container_limits.hpp"

namespace magnetar::nodes {

bool array_is_empty(Any<"array<T>"> array) { return elements_of(array).size() == 0; }

bool array_has_index(Any<"array<T>"> array, std::int64_t index) {
  return elements_of(array).has_index(index);
}

void array_first(Any<"array<T>"> array, AnyOut<"T"> result) {
  const Elements elements = elements_of(array);
  elements.check_not_empty();
  result.type.assign(result.value, elements[0]);
}

void array_last(Any<"array<T>"> array, AnyOut<"T"> result) {
  const Elements elements = elements_of(array);
  elements.check_not_empty();
  result.type.assign(result.value, elements[elements.size() - 1]);
}

void array_get_or(Any<"array<T>"> array, std::int64_t index, Any<"T"> fallback,
                  AnyOut<"T"> result) {
  const Elements elements = elements_of(array);
  result.type.assign(result.value, elements.has_index(index) ? elements[index] : fallback.value);
}

bool array_contains(Any<"array<T>"> array, Any<"T"> value) {
  return elements_of(array).find(value.value) >= 0;
}

std::int64_t array_find(Any<"array<T>"> array, Any<"T"> value, std::int64_t start,
                        Out<bool> found) {
  const std::int64_t index = elements_of(array).find(value.value, std::max<std::int64_t>(start, 0));
  found = index >= 0;
  return index;
}

std::int64_t array_find_last(Any<"array<T>"> array, Any<"T"> value, Out<bool> found) {
  const Elements elements = elements_of(array);
  std::int64_t index = elements.size() - 1;
  while (index >= 0 && !value.type.equal(elements[index], value.value)) --index;
  found = index >= 0;
  return index;
}

std::int64_t array_count(Any<"array<T>"> array, Any<"T"> value) {
  const Elements elements = elements_of(array);
  std::int64_t count = 0;
  for (std::int64_t i = 0; i < elements.size(); ++i) {
    if (value.type.equal(elements[i], value.value)) ++count;
  }
  return count;
}

void array_slice(Any<"array<T>"> array, std::int64_t first, std::int64_t end,
                 AnyOut<"array<T>"> result) {
  const Elements elements = elements_of(array);
  edit_elements(result).append(elements, std::max<std::int64_t>(first, 0),
                               std::min(end, elements.size()));
}

void array_concat(Any<"array<T>"> a, Any<"array<T>"> b, AnyOut<"array<T>"> result) {
  result.type.assign(result.value, a.value);
  array_append({result.type, result.value}, b);
}

void array_reversed(Any<"array<T>"> array, AnyOut<"array<T>"> result) {
  result.type.assign(result.value, array.value);
  array_reverse({result.type, result.value});
}

void array_unique(Any<"array<T>"> array, AnyOut<"array<T>"> result) {
  const Elements elements = elements_of(array);
  const TypeInfo& type = elements.type();
  detail::KeyIndex index;
  Array<const void*> seen;
  for (std::int64_t i = 0; i < elements.size(); ++i) {
    const void* element = elements[i];
    const std::uint64_t hash = type.hash(element);
    if (index.find(hash, [&](std::int64_t at) { return type.equal(seen[at], element); }) >= 0)
      continue;
    edit_elements(result).push(element);
    // NaNs hash alike and equal nothing, so in the index they would only slow every search.
    if (!type.equal(element, element)) continue;
    index.add(hash, seen.size());
    seen.push(element);
  }
}

void array_filled(std::int64_t length, Any<"T"> value, AnyOut<"array<T>"> result) {
  array_resize({result.type, result.value}, length, value);
}

Array<std::int64_t> int_range(std::int64_t first, std::int64_t end, std::int64_t step) {
  if (step == 0) throw std::invalid_argument("the step is 0");
  Array<std::int64_t> range;
  if (step > 0 ? first >= end : first <= end) return range;
  const std::uint64_t span =
      maths::bits(maths::subtract(std::max(first, end), std::min(first, end)));
  check_array_length((span - 1) / maths::bits(maths::abs(step)) + 1, sizeof first);
  do {
    range.push(first);
  } while (maths::advance(first, end, step));
  return range;
}

}  // namespace magnetar::nodes
