#include "blueprint/nodes/containers/maps.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "blueprint/nodes/containers/elements.hpp"

namespace magnetar::nodes {
namespace {

void set_each(AnyOut<"map<K,V>"> map, Elements keys, Elements values) {
  for (std::int64_t i = 0; i < keys.size(); ++i)
    detail::set_in_map(map.type, map.value, keys[i], values[i]);
}

}  // namespace

std::int64_t map_length(Any<"map<K,V>"> map) { return keys_of(map).size(); }

bool map_is_empty(Any<"map<K,V>"> map) { return map_length(map) == 0; }

bool map_contains(Any<"map<K,V>"> map, Any<"K"> key) { return position_of(map, key.value) >= 0; }

void map_find(Any<"map<K,V>"> map, Any<"K"> key, Out<bool> found, AnyOut<"V"> result) {
  const std::int64_t position = position_of(map, key.value);
  found = position >= 0;
  if (position >= 0) result.type.assign(result.value, values_of(map)[position]);
}

void map_keys(Any<"map<K,V>"> map, AnyOut<"array<K>"> result) {
  result.type.assign(result.value, &static_cast<const detail::RawSet*>(map.value)->keys);
}

void map_from_arrays(Any<"array<K>"> keys, Any<"array<V>"> values, AnyOut<"map<K,V>"> result) {
  const Elements firsts = elements_of(keys);
  const Elements seconds = elements_of(values);
  if (firsts.size() != seconds.size()) {
    throw std::invalid_argument(fmt::format("the keys and values differ in length: {} and {}",
                                            firsts.size(), seconds.size()));
  }
  set_each(result, firsts, seconds);
}

void map_merge(Any<"map<K,V>"> a, Any<"map<K,V>"> b, AnyOut<"map<K,V>"> result) {
  result.type.assign(result.value, a.value);
  set_each(result, keys_of(b), values_of(b));
}

void map_filter(Any<"map<K,V>"> map, Any<"array<K>"> keys, AnyOut<"map<K,V>"> result) {
  const Elements wanted = elements_of(keys);
  Array<bool> is_kept;
  while (is_kept.size() < map_length(map)) is_kept.push(false);
  for (std::int64_t i = 0; i < wanted.size(); ++i) {
    if (const std::int64_t position = position_of(map, wanted[i]); position >= 0)
      is_kept.change(position) = true;
  }
  for (std::int64_t i = 0; i < is_kept.size(); ++i) {
    if (is_kept[i])
      detail::set_in_map(result.type, result.value, keys_of(map)[i], values_of(map)[i]);
  }
}

bool map_remove(AnyPlace<"map<K,V>"> map, Any<"K"> key) {
  return remove_key(map.type, map.value, key.value);
}

void map_clear(AnyPlace<"map<K,V>"> map) { map.type.reset(map.value); }

}  // namespace magnetar::nodes
