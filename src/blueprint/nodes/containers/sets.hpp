#pragma once

#include <cstdint>

#include "magnetar/node.hpp"

// A set that is made from two others has a's order, and then b's.
namespace magnetar::nodes {

std::int64_t set_length(Any<"set<T>"> set);
MAGNETAR_DECLARE(data_node<set_length>("set_length", "How many values there are.")
                     .inputs("set")
                     .category("Containers")
                     .effects(Effects::none));

bool set_is_empty(Any<"set<T>"> set);
MAGNETAR_DECLARE(data_node<set_is_empty>("set_is_empty", "Whether there are no values.")
                     .inputs("set")
                     .category("Containers")
                     .effects(Effects::none));

bool set_contains(Any<"set<T>"> set, Any<"T"> value);
MAGNETAR_DECLARE(data_node<set_contains>("set_contains", "Whether the value is in the set.")
                     .inputs("set", "value")
                     .category("Containers")
                     .effects(Effects::none));

void set_to_array(Any<"set<T>"> set, AnyOut<"array<T>"> result);
MAGNETAR_DECLARE(data_node<set_to_array>("set_to_array",
                                         "The values, in the order in which they were added.")
                     .inputs("set")
                     .category("Containers")
                     .effects(Effects::none));

void set_from_array(Any<"array<T>"> array, AnyOut<"set<T>"> result);
MAGNETAR_DECLARE(data_node<set_from_array>("set_from_array", "The set of an array's elements.")
                     .inputs("array")
                     .category("Containers")
                     .effects(Effects::none));

void set_union(Any<"set<T>"> a, Any<"set<T>"> b, AnyOut<"set<T>"> result);
MAGNETAR_DECLARE(data_node<set_union>("set_union", "The values that are in either set.")
                     .inputs("a", "b")
                     .category("Containers")
                     .effects(Effects::none));

void set_intersection(Any<"set<T>"> a, Any<"set<T>"> b, AnyOut<"set<T>"> result);
MAGNETAR_DECLARE(data_node<set_intersection>("set_intersection",
                                             "The values that are in both sets.")
                     .inputs("a", "b")
                     .category("Containers")
                     .effects(Effects::none));

void set_difference(Any<"set<T>"> a, Any<"set<T>"> b, AnyOut<"set<T>"> result);
MAGNETAR_DECLARE(data_node<set_difference>("set_difference", "The values of a that are not in b.")
                     .inputs("a", "b")
                     .category("Containers")
                     .effects(Effects::none));

bool set_is_subset(Any<"set<T>"> a, Any<"set<T>"> b);
MAGNETAR_DECLARE(data_node<set_is_subset>("set_is_subset", "Whether every value of a is in b.")
                     .inputs("a", "b")
                     .category("Containers")
                     .effects(Effects::none));

bool set_equals(Any<"set<T>"> a, Any<"set<T>"> b);
MAGNETAR_DECLARE(data_node<set_equals>("set_equals",
                                       "Whether two sets hold the same values, in any order.")
                     .inputs("a", "b")
                     .category("Containers")
                     .effects(Effects::none));

bool set_add(AnyPlace<"set<T>"> set, Any<"T"> value);
MAGNETAR_DECLARE(
    execution_node<set_add>("set_add", "Adds a value unless it is there, and gives whether it did.")
        .inputs("set", "value")
        .category("Containers")
        .effects(Effects::none));

bool set_remove(AnyPlace<"set<T>"> set, Any<"T"> value);
MAGNETAR_DECLARE(execution_node<set_remove>(
                     "set_remove",
                     "Removes a value, and gives whether it was there. The rest keep their order.")
                     .inputs("set", "value")
                     .category("Containers")
                     .effects(Effects::none));

void set_clear(AnyPlace<"set<T>"> set);
MAGNETAR_DECLARE(execution_node<set_clear>("set_clear", "Removes all the values.")
                     .inputs("set")
                     .category("Containers")
                     .effects(Effects::none));

}  // namespace magnetar::nodes
