#pragma once

#include "magnetar/detail/key_index.hpp"
#include "magnetar/detail/raw_array.hpp"
#include "magnetar/type.hpp"

namespace magnetar::detail {

// The layouts of `Set<K>` and `Map<K, V>`, for code that has only a descriptor of their types.
struct RawSet {
  KeyIndex index;
  RawArray keys;
};

struct RawMap {
  RawSet set;
  RawArray values;
};

// `type` is that of the set or map, and a map is also a set of its keys.
std::int64_t position_in_set(const Type& type, const void* set, const void* key);
std::int64_t add_to_set(const Type& type, void* set, const void* key);
const void* find_in_map(const Type& type, const void* map, const void* key, const void* fallback);
void* change_in_map(const Type& type, void* map, const void* key, const void* fallback);
void set_in_map(const Type& type, void* map, const void* key, const void* value);

}  // namespace magnetar::detail
