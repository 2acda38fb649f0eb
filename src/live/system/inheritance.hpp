#pragma once

// The descriptors that a child inherits.
namespace magnetar::live::inherited {

inline constexpr int socket = 3;
inline constexpr int memory = 4;
// A pipe that is never written. It closes when the controller's process ends, however that comes.
inline constexpr int lifeline = 5;
inline constexpr int count = 6;  // with the standard streams

}  // namespace magnetar::live::inherited
