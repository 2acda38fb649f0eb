#pragma once

#include <cstdint>

namespace magnetar {

// A handle to a thing in the world. Half its bits count reuses, so an old handle stays invalid.
enum class Entity : std::uint64_t { none = 0 };

// The pin or field type `ref<C>`: an entity that is expected to have the component C.
template <class C>
struct Ref {
  Entity entity = Entity::none;
};

}  // namespace magnetar
