#include "physics/jolt/jolt.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

#include <mutex>

#include "maths/rotation.hpp"

namespace magnetar::physics {

// It is never undone, since a game on another thread may last until the process ends.
void start_jolt() {
  static std::once_flag once;
  std::call_once(once, [] {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();
  });
}

JPH::Quat to_jolt(Quat rotation) {
  const Quat unit = maths::Rotation(rotation).quat();
  return {unit.x, unit.y, unit.z, unit.w};
}

}  // namespace magnetar::physics
