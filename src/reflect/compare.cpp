// Equality and hashing of any value. Both look at reflected values only, never at padding.

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include "abi/raw_map.hpp"
#include "core/stack_room.hpp"
#include "reflect/type_info.hpp"

namespace magnetar {
namespace {

using detail::hash_combine;
using detail::RawArray;
using detail::RawMap;
using detail::RawSet;

template <class T>
const T& as(const void* value) {
  return *static_cast<const T*>(value);
}

std::span<const float> lanes_of(const TypeInfo& type, const void* value) {
  return {static_cast<const float*>(value), type.lanes.size()};
}

bool equal_arrays(const TypeInfo& element, const RawArray& a, const RawArray& b) {
  if (a.size != b.size) return false;
  return with_stack_room([&] {
    for (std::int64_t i = 0; i < a.size; ++i) {
      if (!element.equal(a.at(i, element.size()), b.at(i, element.size()))) return false;
    }
    return true;
  });
}

std::uint64_t hash_array(const TypeInfo& element, const RawArray& array) {
  return with_stack_room([&] {
    auto hash = static_cast<std::uint64_t>(array.size);
    for (std::int64_t i = 0; i < array.size; ++i) {
      hash = hash_combine(hash, element.hash(array.at(i, element.size())));
    }
    return hash;
  });
}

// Equal floats hash alike, and so do all NaNs.
std::uint64_t hash_real(double value) {
  if (std::isnan(value)) return 1;
  return detail::hash_word(value == 0 ? 0 : std::bit_cast<std::uint64_t>(value));
}

}  // namespace

bool Type::equal(const void* a, const void* b) const {
  const TypeInfo& type = info(*this);
  switch (type.kind) {
    case TypeKind::boolean: return as<bool>(a) == as<bool>(b);
    case TypeKind::real: return as<double>(a) == as<double>(b);
    case TypeKind::string: return as<String>(a) == as<String>(b);
    case TypeKind::vector: return std::ranges::equal(lanes_of(type, a), lanes_of(type, b));
    case TypeKind::entity: return as<Entity>(a) == as<Entity>(b);
    case TypeKind::asset: return as<AssetId>(a) == as<AssetId>(b);
    case TypeKind::array: return equal_arrays(*type.element, as<RawArray>(a), as<RawArray>(b));
    case TypeKind::set: return equal_arrays(*type.key, as<RawSet>(a).keys, as<RawSet>(b).keys);
    case TypeKind::map:
      return equal_arrays(*type.key, as<RawSet>(a).keys, as<RawSet>(b).keys) &&
             equal_arrays(*type.element, as<RawMap>(a).values, as<RawMap>(b).values);
    case TypeKind::structure:
    case TypeKind::component:
      return std::ranges::all_of(type.fields, [&](const FieldInfo& field) {
        return field.type->equal(field.value_in(a).data(), field.value_in(b).data());
      });
    default: return as<std::int64_t>(a) == as<std::int64_t>(b);
  }
}

std::uint64_t Type::hash(const void* value) const {
  const TypeInfo& type = info(*this);
  std::uint64_t hash = 0;
  switch (type.kind) {
    case TypeKind::boolean: return detail::hash_key(as<bool>(value));
    case TypeKind::real: return hash_real(as<double>(value));
    case TypeKind::string: return detail::hash_key(as<String>(value));
    case TypeKind::entity: return detail::hash_key(as<Entity>(value));
    case TypeKind::asset: return detail::hash_key(as<AssetId>(value));
    case TypeKind::array: return hash_array(*type.element, as<RawArray>(value));
    case TypeKind::set: return hash_array(*type.key, as<RawSet>(value).keys);
    case TypeKind::map:
      return hash_combine(hash_array(*type.key, as<RawSet>(value).keys),
                          hash_array(*type.element, as<RawMap>(value).values));
    case TypeKind::vector:
      for (const float lane : lanes_of(type, value)) hash = hash_combine(hash, hash_real(lane));
      return hash;
    case TypeKind::structure:
    case TypeKind::component:
      for (const FieldInfo& field : type.fields) {
        hash = hash_combine(hash, field.type->hash(field.value_in(value).data()));
      }
      return hash;
    default: return detail::hash_key(as<std::int64_t>(value));
  }
}

}  // namespace magnetar
