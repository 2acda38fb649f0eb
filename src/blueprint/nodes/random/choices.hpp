#pragma once

#include <cstdint>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

void random_element(const Context& context, Any<"array<T>"> array, Out<std::int64_t> index,
                    AnyOut<"T"> result);
MAGNETAR_DECLARE(execution_node<random_element>(
                     "random_element",
                     "Any one element, and its index. It is an error if there is none.")
                     .inputs("array")
                     .outputs("index")
                     .category("Random")
                     .effects(Effects::reads_self | Effects::writes_self | Effects::may_fail));

std::int64_t random_weighted_index(const Context& context, Any<"array<T>"> weights);
MAGNETAR_DECLARE(
    execution_node<random_weighted_index>("random_weighted_index",
                                          "An index, with a chance in proportion to its weight.")
        .inputs("weights")
        .among("float", "int")
        .category("Random")
        .effects(Effects::reads_self | Effects::writes_self | Effects::may_fail));

void random_weighted_element(const Context& context, Any<"array<V>"> array, Any<"array<T>"> weights,
                             Out<std::int64_t> index, AnyOut<"V"> result);
MAGNETAR_DECLARE(execution_node<random_weighted_element>(
                     "random_weighted_element",
                     "An element, with a chance in proportion to its weight.")
                     .inputs("array", "weights")
                     .outputs("index")
                     .among("float", "int")
                     .category("Random")
                     .effects(Effects::reads_self | Effects::writes_self | Effects::may_fail));

void array_shuffle(const Context& context, AnyPlace<"array<T>"> array);
MAGNETAR_DECLARE(
    execution_node<array_shuffle>("array_shuffle",
                                  "Puts the elements in any order, each as likely as any other.")
        .inputs("array")
        .category("Random")
        .effects(Effects::reads_self | Effects::writes_self));

}  // namespace magnetar::nodes
