#pragma once

#include <cstdint>

#include "magnetar/node.hpp"

// Execution nodes that change an array where it lies. One that fails has changed nothing.
namespace magnetar::nodes {

void array_insert(AnyPlace<"array<T>"> array, std::int64_t index, Any<"T"> value);
MAGNETAR_DECLARE(execution_node<array_insert>(
                     "array_insert", "Adds an element before an index, which may be the length.")
                     .inputs("array", "index", "value")
                     .category("Containers")
                     .effects(Effects::may_fail));

void array_append(AnyPlace<"array<T>"> array, Any<"array<T>"> more);
MAGNETAR_DECLARE(execution_node<array_append>("array_append",
                                              "Adds all the elements of another array at the end.")
                     .inputs("array", "more")
                     .category("Containers")
                     .effects(Effects::may_fail));

bool array_add_unique(AnyPlace<"array<T>"> array, Any<"T"> value);
MAGNETAR_DECLARE(
    execution_node<array_add_unique>("array_add_unique",
                                     "Adds a value unless it is there, and gives whether it did.")
        .inputs("array", "value")
        .category("Containers")
        .effects(Effects::none));

void array_pop(AnyPlace<"array<T>"> array, AnyOut<"T"> result);
MAGNETAR_DECLARE(execution_node<array_pop>(
                     "array_pop", "Takes out the last element. It is an error if there is none.")
                     .inputs("array")
                     .category("Containers")
                     .effects(Effects::may_fail));

void array_remove_at(AnyPlace<"array<T>"> array, std::int64_t index, AnyOut<"T"> result);
MAGNETAR_DECLARE(execution_node<array_remove_at>("array_remove_at",
                                                 "Takes out one element, and closes the gap.")
                     .inputs("array", "index")
                     .category("Containers")
                     .effects(Effects::may_fail));

void array_swap_remove(AnyPlace<"array<T>"> array, std::int64_t index, AnyOut<"T"> result);
MAGNETAR_DECLARE(execution_node<array_swap_remove>(
                     "array_swap_remove",
                     "Takes out one element quickly, by moving the last into its place.")
                     .inputs("array", "index")
                     .category("Containers")
                     .effects(Effects::may_fail));

bool array_remove(AnyPlace<"array<T>"> array, Any<"T"> value);
MAGNETAR_DECLARE(execution_node<array_remove>(
                     "array_remove",
                     "Removes the first equal element, and gives whether there was one.")
                     .inputs("array", "value")
                     .category("Containers")
                     .effects(Effects::none));

std::int64_t array_remove_all(AnyPlace<"array<T>"> array, Any<"T"> value);
MAGNETAR_DECLARE(
    execution_node<array_remove_all>("array_remove_all",
                                     "Removes every equal element, and gives how many there were.")
        .inputs("array", "value")
        .category("Containers")
        .effects(Effects::none));

void array_clear(AnyPlace<"array<T>"> array);
MAGNETAR_DECLARE(execution_node<array_clear>("array_clear", "Removes all the elements.")
                     .inputs("array")
                     .category("Containers")
                     .effects(Effects::none));

void array_resize(AnyPlace<"array<T>"> array, std::int64_t length, Any<"T"> fill);
MAGNETAR_DECLARE(execution_node<array_resize>(
                     "array_resize", "Cuts an array to a length, or pads it with the fill.")
                     .inputs("array", "length", "fill")
                     .category("Containers")
                     .effects(Effects::may_fail));

void array_fill(AnyPlace<"array<T>"> array, Any<"T"> value);
MAGNETAR_DECLARE(execution_node<array_fill>("array_fill", "Replaces every element with one value.")
                     .inputs("array", "value")
                     .category("Containers")
                     .effects(Effects::none));

void array_swap(AnyPlace<"array<T>"> array, std::int64_t a, std::int64_t b);
MAGNETAR_DECLARE(execution_node<array_swap>("array_swap", "Exchanges the elements at two indices.")
                     .inputs("array", "a", "b")
                     .category("Containers")
                     .effects(Effects::may_fail));

void array_reverse(AnyPlace<"array<T>"> array);
MAGNETAR_DECLARE(execution_node<array_reverse>("array_reverse",
                                               "Puts the elements in the opposite order.")
                     .inputs("array")
                     .category("Containers")
                     .effects(Effects::none));

}  // namespace magnetar::nodes
