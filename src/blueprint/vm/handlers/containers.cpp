#include "abi/raw_map.hpp"
#include "blueprint/vm/handlers/specialise.hpp"
#include "magnetar/map.hpp"
#include "reflect/container_limits.hpp"

namespace magnetar::vm {
namespace {

using detail::RawArray;
using detail::RawMap;
using Described = Linked<const TypeInfo*>;

Failure bad_index(const RawArray& array, Int index) {
  return {Fault::bad_index, index, array.size};
}

// For what may take a container past its limit. Out of line, since a function that catches cannot
// end in a tail call.
template <auto Grow, class... Arguments>
[[gnu::noinline]] Survived grow(Here here, Arguments... arguments) {
  try {
    Grow(arguments...);
    return Survived::yes;
  } catch (...) {
    here.machine.report(here.pc, {Fault::exception});
    return Survived::no;
  }
}

void push_any(RawArray* array, const void* value, const TypeInfo* element) {
  array->push(element->lifetime(), value);
}

void set_any(RawMap* map, const void* key, const void* value, const TypeInfo* type) {
  detail::set_in_map(*type, map, key, value);
}

void change_any(void** out, RawMap* map, const void* key, const void* fallback,
                const TypeInfo* type) {
  *out = detail::change_in_map(*type, map, key, fallback);
}

template <class K>
void set_word(Map<K, Int>* map, const K* key, const Int* value) {
  map->change(*key, *value) = *value;
}

void length(Int& out, const RawArray& array) { out = array.size; }
void values(InFrame<const void*> out, const RawMap& map) { out.value = &map.values; }

// For elements of a common size, and keys that are ints or strings.

template <class T>
Checked get_plain(T& out, const RawArray& array, const Int& index) {
  if (!array.has_index(index)) return bad_index(array, index);
  out = static_cast<const T*>(array.data)[index];
  return std::nullopt;
}

template <class T>
Checked set_plain(RawArray& array, const Int& index, const T& value, Described element) {
  if (!array.has_index(index)) return bad_index(array, index);
  array.own(element.value->lifetime());
  static_cast<T*>(array.data)[index] = value;
  return std::nullopt;
}

template <class T>
Survived push_plain(RawArray& array, const T& value, Described element, Here here) {
  if (!array.has_room(sizeof(T))) [[unlikely]] {
    return grow<push_any>(here, &array, static_cast<const void*>(&value), element.value);
  }
  static_cast<T*>(array.data)[array.size++] = value;
  return Survived::yes;
}

// For a plain struct of `Half` bytes up to twice as many, as two halves that may overlap.
template <std::size_t Half>
Checked get_struct(Bytes& out, const RawArray& array, const Int& index, Described element) {
  if (!array.has_index(index)) return bad_index(array, index);
  const std::size_t size = element.value->size();
  const auto* from = static_cast<const std::byte*>(array.at(index, size));
  const auto first = load<Plain<Half>>(from), second = load<Plain<Half>>(from + size - Half);
  auto* to = reinterpret_cast<std::byte*>(&out);
  std::memcpy(to, &first, Half);
  std::memcpy(to + size - Half, &second, Half);
  return std::nullopt;
}

template <class K>
void map_get_word(Int& out, const Map<K, Int>& map, const K& key, const Int& fallback) {
  const Int* found = map.find(key);
  out = found != nullptr ? *found : fallback;
}

template <class K>
Survived map_set_word(Map<K, Int>& map, const K& key, const Int& value, Here here) {
  if (map.keys().size() >= most_keys) [[unlikely]] {
    return grow<set_word<K>>(here, &map, &key, &value);
  }
  map.change(key, value) = value;
  return Survived::yes;
}

// For any type.

Checked get(Bytes& out, const RawArray& array, const Int& index, Described element) {
  if (!array.has_index(index)) return bad_index(array, index);
  element.value->assign(&out, array.at(index, element.value->size()));
  return std::nullopt;
}

Checked refer(InFrame<void*> out, const RawArray& array, const Int& index, Described element) {
  if (!array.has_index(index)) return bad_index(array, index);
  out.value = array.at(index, element.value->size());
  return std::nullopt;
}

Checked refer_to_own(InFrame<void*> out, RawArray& array, const Int& index, Described element) {
  if (array.has_index(index)) array.own(element.value->lifetime());
  return refer(out, array, index, element);
}

Checked set(RawArray& array, const Int& index, const Bytes& value, Described element) {
  if (!array.has_index(index)) return bad_index(array, index);
  array.own(element.value->lifetime());
  element.value->assign(array.at(index, element.value->size()), &value);
  return std::nullopt;
}

Survived push(RawArray& array, const Bytes& value, Described element, Here here) {
  return grow<push_any>(here, &array, static_cast<const void*>(&value), element.value);
}

void map_get(Bytes& out, const RawMap& map, const Bytes& key, const Bytes& fallback,
             Described type) {
  type.value->element->assign(&out, detail::find_in_map(*type.value, &map, &key, &fallback));
}

void entry(InFrame<const void*> out, const RawMap& map, const Bytes& key, const Bytes& fallback,
           Described type) {
  out.value = detail::find_in_map(*type.value, &map, &key, &fallback);
}

Survived own_entry(InFrame<void*> out, RawMap& map, const Bytes& key, const Bytes& fallback,
                   Described type, Here here) {
  return grow<change_any>(here, &out.value, &map, &key, &fallback, type.value);
}

Survived map_set(RawMap& map, const Bytes& key, const Bytes& value, Described type, Here here) {
  return grow<set_any>(here, &map, &key, &value, type.value);
}

template <class Choose>
Choice for_key_of(const TypeInfo& map, Choose choose) {
  if (!map.element->is_plain() || map.element->size() != sizeof(Int)) return {};
  switch (map.key->kind) {
    case TypeKind::string: return choose(String());
    case TypeKind::integer:
    case TypeKind::entity:
    case TypeKind::enumeration: return choose(Int());
    default: return {};
  }
}

Choice either(const Choice& preferred, const Choice& otherwise) {
  return preferred ? preferred : otherwise;
}

Choice choose_get(const Shape& shape) {
  const TypeInfo& type = shape.type(0);
  if (Choice sized = for_size_of(type, [&]<class T>(T) { return quick<get_plain<T>>(shape); }))
    return sized;
  const std::size_t size = type.is_plain() ? type.size() : 0;
  if (size > 16 && size <= 32) return quick<get_struct<16>>(shape).with(type);
  if (size > 32 && size <= 64) return quick<get_struct<32>>(shape).with(type);
  return general<get>(shape).with(type);
}

}  // namespace

Choice choose_container(const Shape& shape) {
  switch (shape.instruction.opcode) {
    case Opcode::array_length: return quick<length>(shape);
    case Opcode::map_values: return general<values>(shape);
    case Opcode::element: return quick<refer>(shape).with(shape.type(0));
    case Opcode::writable_element: return quick<refer_to_own>(shape).with(shape.type(0));
    case Opcode::entry: return general<entry>(shape).with(shape.type(1));
    case Opcode::writable_entry: return general<own_entry>(shape).with(shape.type(1));
    case Opcode::array_get: return choose_get(shape);
    case Opcode::array_set:
      return either(
                 for_size_of(shape.type(2), [&]<class T>(T) { return quick<set_plain<T>>(shape); }),
                 general<set>(shape))
          .with(shape.type(2));
    case Opcode::array_push:
      return either(for_size_of(shape.type(1),
                                [&]<class T>(T) { return quick<push_plain<T>>(shape); }),
                    general<push>(shape))
          .with(shape.type(1));
    case Opcode::map_get:
      return either(for_key_of(shape.type(1),
                               [&]<class K>(const K&) { return general<map_get_word<K>>(shape); }),
                    general<map_get>(shape).with(shape.type(1)));
    case Opcode::map_set:
      return either(for_key_of(shape.type(0),
                               [&]<class K>(const K&) { return general<map_set_word<K>>(shape); }),
                    general<map_set>(shape).with(shape.type(0)));
    default: return {};
  }
}

}  // namespace magnetar::vm
