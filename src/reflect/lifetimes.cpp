#include "reflect/lifetimes.hpp"

#include "abi/raw_map.hpp"
#include "magnetar/map.hpp"
#include "reflect/unshared.hpp"

namespace magnetar {
namespace {

using detail::Lifetime;
using detail::RawArray;
using detail::RawMap;
using detail::RawSet;

static_assert(sizeof(RawArray) == sizeof(Array<bool>) && sizeof(RawSet) == sizeof(Set<bool>) &&
              sizeof(RawMap) == sizeof(Map<bool, bool>));

// A Type is standard-layout, and its lifetime is its first member.
const TypeInfo& owner_of(const Lifetime& lifetime) {
  static_assert(std::is_standard_layout_v<Type> && sizeof(Type) == sizeof(Lifetime));
  return info(reinterpret_cast<const Type&>(lifetime));
}

void retain(const RawArray& array) { array.retain(); }
void retain(const RawSet& set) { set.keys.retain(); }
void retain(const RawMap& map) {
  retain(map.set);
  map.values.retain();
}

void release(const TypeInfo& type, const RawArray& array) {
  array.release(type.element->lifetime());
}
void release(const TypeInfo& type, const RawSet& set) { set.keys.release(type.key->lifetime()); }
void release(const TypeInfo& type, const RawMap& map) {
  release(type, map.set);
  release(type, map.values);
}

template <class Raw>
constexpr Lifetime container_lifetime{sizeof(Raw),
                                      alignof(Raw),
                                      false,
                                      [](const Lifetime&, void* at) { new (at) Raw(); },
                                      [](const Lifetime&, void* to, const void* from) {
                                        retain(*new (to) Raw(*static_cast<const Raw*>(from)));
                                      },
                                      [](const Lifetime&, void* to, void* from) {
                                        new (to)
                                            Raw(std::exchange(*static_cast<Raw*>(from), Raw()));
                                      },
                                      [](const Lifetime& lifetime, void* at) {
                                        release(owner_of(lifetime), *static_cast<Raw*>(at));
                                        static_cast<Raw*>(at)->~Raw();
                                      }};

template <class Action>
void each_field(const Lifetime& lifetime, Action action) {
  for (const FieldInfo& field : owner_of(lifetime).fields) {
    if (field.type != nullptr) action(field, field.offset);
  }
}

std::byte* bytes(void* pointer) { return static_cast<std::byte*>(pointer); }
const std::byte* bytes(const void* pointer) { return static_cast<const std::byte*>(pointer); }

}  // namespace

constinit const Lifetime array_lifetime = container_lifetime<RawArray>;
constinit const Lifetime set_lifetime = container_lifetime<RawSet>;
constinit const Lifetime map_lifetime = container_lifetime<RawMap>;

// An enum starts as its first value, which need not be 0.
constinit const Lifetime enumeration_lifetime = [] {
  Lifetime lifetime = detail::lifetime_of<std::int64_t>;
  lifetime.construct = [](const Lifetime& self, void* at) {
    new (at) std::int64_t(owner_of(self).enumerators.front().second);
  };
  return lifetime;
}();

constinit const Lifetime authored_lifetime{
    1,
    1,
    false,
    [](const Lifetime& self, void* at) {
      each_field(self, [&](const FieldInfo& field, std::size_t offset) {
        if (!field.initial) return field.type->construct(bytes(at) + offset);
        if (!OnWorkerThread::is_set())
          return field.type->copy(bytes(at) + offset, field.initial.data());
        field.type->move(bytes(at) + offset, unshared(*field.type, field.initial.data()).data());
      });
    },
    [](const Lifetime& self, void* to, const void* from) {
      each_field(self, [&](const FieldInfo& field, std::size_t offset) {
        field.type->copy(bytes(to) + offset, bytes(from) + offset);
      });
    },
    [](const Lifetime& self, void* to, void* from) {
      each_field(self, [&](const FieldInfo& field, std::size_t offset) {
        field.type->move(bytes(to) + offset, bytes(from) + offset);
      });
    },
    [](const Lifetime& self, void* at) {
      each_field(self, [&](const FieldInfo& field, std::size_t offset) {
        field.type->destroy(bytes(at) + offset);
      });
    }};

}  // namespace magnetar
