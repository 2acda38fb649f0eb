#pragma once

#include <cstdint>

#include "magnetar/node.hpp"

// Data nodes that read arrays, or make new ones. Values are compared as `equals` does.
namespace magnetar::nodes {

bool array_is_empty(Any<"array<T>"> array);
MAGNETAR_DECLARE(data_node<array_is_empty>("array_is_empty", "Whether there are no elements.")
                     .inputs("array")
                     .category("Containers")
                     .effects(Effects::none));

bool array_has_index(Any<"array<T>"> array, std::int64_t index);
MAGNETAR_DECLARE(data_node<array_has_index>("array_has_index",
                                            "Whether there is an element at this index.")
                     .inputs("array", "index")
                     .category("Containers")
                     .effects(Effects::none));

void array_first(Any<"array<T>"> array, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<array_first>("array_first",
                                        "The first element. It is an error if there is none.")
                     .inputs("array")
                     .category("Containers")
                     .effects(Effects::may_fail));

void array_last(Any<"array<T>"> array, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<array_last>("array_last",
                                       "The last element. It is an error if there is none.")
                     .inputs("array")
                     .category("Containers")
                     .effects(Effects::may_fail));

void array_get_or(Any<"array<T>"> array, std::int64_t index, Any<"T"> fallback, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<array_get_or>(
                     "array_get_or", "One element, or the fallback if the index is out of range.")
                     .inputs("array", "index", "fallback")
                     .category("Containers")
                     .effects(Effects::none));

bool array_contains(Any<"array<T>"> array, Any<"T"> value);
MAGNETAR_DECLARE(data_node<array_contains>("array_contains",
                                           "Whether any element equals the value.")
                     .inputs("array", "value")
                     .category("Containers")
                     .effects(Effects::none));

std::int64_t array_find(Any<"array<T>"> array, Any<"T"> value, std::int64_t start, Out<bool> found);
MAGNETAR_DECLARE(data_node<array_find>("array_find",
                                       "The first index of a value from start on, or -1.")
                     .inputs("array", "value", "start = 0")
                     .outputs("found")
                     .category("Containers")
                     .effects(Effects::none));

std::int64_t array_find_last(Any<"array<T>"> array, Any<"T"> value, Out<bool> found);
MAGNETAR_DECLARE(data_node<array_find_last>("array_find_last", "The last index of a value, or -1.")
                     .inputs("array", "value")
                     .outputs("found")
                     .category("Containers")
                     .effects(Effects::none));

std::int64_t array_count(Any<"array<T>"> array, Any<"T"> value);
MAGNETAR_DECLARE(data_node<array_count>("array_count", "How many elements equal the value.")
                     .inputs("array", "value")
                     .category("Containers")
                     .effects(Effects::none));

void array_slice(Any<"array<T>"> array, std::int64_t first, std::int64_t end,
                 AnyOut<"array<T>"> result);
MAGNETAR_DECLARE(
    data_node<array_slice>("array_slice",
                           "Whatever elements there are from first up to end, which it leaves out.")
        .inputs("array", "first", "end")
        .category("Containers")
        .effects(Effects::may_fail));

void array_concat(Any<"array<T>"> a, Any<"array<T>"> b, AnyOut<"array<T>"> result);
MAGNETAR_DECLARE(data_node<array_concat>("array_concat",
                                         "The elements of one array and then those of another.")
                     .inputs("a", "b")
                     .category("Containers")
                     .effects(Effects::may_fail));

void array_reversed(Any<"array<T>"> array, AnyOut<"array<T>"> result);
MAGNETAR_DECLARE(data_node<array_reversed>("array_reversed", "A copy with the last element first.")
                     .inputs("array")
                     .category("Containers")
                     .effects(Effects::none));

void array_unique(Any<"array<T>"> array, AnyOut<"array<T>"> result);
MAGNETAR_DECLARE(data_node<array_unique>("array_unique",
                                         "A copy with only the first of each value.")
                     .inputs("array")
                     .category("Containers")
                     .effects(Effects::none));

void array_filled(std::int64_t length, Any<"T"> value, AnyOut<"array<T>"> result);
MAGNETAR_DECLARE(data_node<array_filled>("array_filled",
                                         "An array that holds one value so many times.")
                     .inputs("length", "value")
                     .category("Containers")
                     .effects(Effects::may_fail));

Array<std::int64_t> int_range(std::int64_t first, std::int64_t end, std::int64_t step);
MAGNETAR_DECLARE(data_node<int_range>("int_range",
                                      "The ints from first up or down to end, which it leaves out.")
                     .inputs("first", "end", "step = 1")
                     .category("Containers")
                     .effects(Effects::may_fail));

}  // namespace magnetar::nodes
