#pragma once

// Jolt needs this before any other header of its own.
#include <Jolt/Jolt.h>

#include "magnetar/vectors.hpp"

namespace magnetar::physics {

// Sets up what Jolt keeps for the whole process. Any thread may call it, any number of times.
void start_jolt();

inline JPH::Vec3 to_jolt(Vec3 vector) { return {vector.x, vector.y, vector.z}; }
// Normalises, as the engine does wherever it uses a rotation.
JPH::Quat to_jolt(Quat rotation);

inline Vec3 from_jolt(JPH::Vec3Arg vector) { return {vector.GetX(), vector.GetY(), vector.GetZ()}; }
inline Quat from_jolt(JPH::QuatArg rotation) {
  return {rotation.GetX(), rotation.GetY(), rotation.GetZ(), rotation.GetW()};
}

}  // namespace magnetar::physics
