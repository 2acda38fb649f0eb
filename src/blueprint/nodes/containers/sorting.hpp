#pragma once

#include "magnetar/node.hpp"

// Equal elements keep their order, and nan comes last, whichever way the sort goes. Text is
// ordered as `less_than` orders it.
namespace magnetar::nodes {

void array_sort(AnyPlace<"array<T>"> array, bool descending);
MAGNETAR_DECLARE(execution_node<array_sort>("array_sort",
                                            "Puts numbers or strings in order, with any nan last.")
                     .inputs("array", "descending = false")
                     .among("float", "int", "string")
                     .category("Containers")
                     .effects(Effects::none));

void array_sorted(Any<"array<T>"> array, bool descending, AnyOut<"array<T>"> result);
MAGNETAR_DECLARE(
    data_node<array_sorted>("array_sorted",
                            "A copy of some numbers or strings in order, with any nan last.")
        .inputs("array", "descending = false")
        .among("float", "int", "string")
        .category("Containers")
        .effects(Effects::none));

void array_sort_by_field(AnyPlace<"array<T>"> array, const String& field, bool descending);
MAGNETAR_DECLARE(execution_node<array_sort_by_field>(
                     "array_sort_by_field",
                     "Orders structs or vectors by a field such as position.y. Ties stay put.")
                     .inputs("array", "field", "descending = false")
                     .category("Containers")
                     .effects(Effects::may_fail));

void array_sort_by_keys(AnyPlace<"array<T>"> array, Any<"array<K>"> keys, bool descending);
MAGNETAR_DECLARE(execution_node<array_sort_by_keys>(
                     "array_sort_by_keys",
                     "Orders anything by an array with a key for each element. Ties stay put.")
                     .inputs("array", "keys", "descending = false")
                     .category("Containers")
                     .effects(Effects::may_fail));

}  // namespace magnetar::nodes
