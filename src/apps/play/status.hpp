#pragma once

// What a program exits with.
namespace magnetar::play {

inline constexpr int success = 0;
inline constexpr int project_error = 1;
inline constexpr int wrong_call = 2;

}  // namespace magnetar::play
