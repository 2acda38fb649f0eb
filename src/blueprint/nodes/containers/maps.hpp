#pragma once

#include <cstdint>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

std::int64_t map_length(Any<"map<K,V>"> map);
MAGNETAR_DECLARE(data_node<map_length>("map_length", "How many keys there are.")
                     .inputs("map")
                     .category("Containers")
                     .effects(Effects::none));

bool map_is_empty(Any<"map<K,V>"> map);
MAGNETAR_DECLARE(data_node<map_is_empty>("map_is_empty", "Whether there are no keys.")
                     .inputs("map")
                     .category("Containers")
                     .effects(Effects::none));

bool map_contains(Any<"map<K,V>"> map, Any<"K"> key);
MAGNETAR_DECLARE(data_node<map_contains>("map_contains", "Whether the key has a value.")
                     .inputs("map", "key")
                     .category("Containers")
                     .effects(Effects::none));

void map_find(Any<"map<K,V>"> map, Any<"K"> key, Out<bool> found, AnyOut<"V"> result);
MAGNETAR_DECLARE(data_node<map_find>("map_find", "The key's value, and whether it has one.")
                     .inputs("map", "key")
                     .outputs("found")
                     .category("Containers")
                     .effects(Effects::none));

void map_keys(Any<"map<K,V>"> map, AnyOut<"array<K>"> result);
MAGNETAR_DECLARE(data_node<map_keys>("map_keys", "The keys, in order.")
                     .inputs("map")
                     .category("Containers")
                     .effects(Effects::none));

void map_from_arrays(Any<"array<K>"> keys, Any<"array<V>"> values, AnyOut<"map<K,V>"> result);
MAGNETAR_DECLARE(
    data_node<map_from_arrays>("map_from_arrays",
                               "Pairs keys with values. A repeated key gets its last value.")
        .inputs("keys", "values")
        .category("Containers")
        .effects(Effects::may_fail));

void map_merge(Any<"map<K,V>"> a, Any<"map<K,V>"> b, AnyOut<"map<K,V>"> result);
MAGNETAR_DECLARE(data_node<map_merge>("map_merge",
                                      "The keys of both maps. Where both have one, b's value wins.")
                     .inputs("a", "b")
                     .category("Containers")
                     .effects(Effects::none));

void map_filter(Any<"map<K,V>"> map, Any<"array<K>"> keys, AnyOut<"map<K,V>"> result);
MAGNETAR_DECLARE(data_node<map_filter>("map_filter",
                                       "A copy with only these keys, in the map's own order.")
                     .inputs("map", "keys")
                     .category("Containers")
                     .effects(Effects::none));

bool map_remove(AnyPlace<"map<K,V>"> map, Any<"K"> key);
MAGNETAR_DECLARE(execution_node<map_remove>(
                     "map_remove",
                     "Removes a key, and gives whether it was there. The rest keep their order.")
                     .inputs("map", "key")
                     .category("Containers")
                     .effects(Effects::none));

void map_clear(AnyPlace<"map<K,V>"> map);
MAGNETAR_DECLARE(execution_node<map_clear>("map_clear", "Removes all the keys.")
                     .inputs("map")
                     .category("Containers")
                     .effects(Effects::none));

}  // namespace magnetar::nodes
