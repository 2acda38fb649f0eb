#pragma once

#include <sys/types.h>

#include <span>

namespace magnetar {

struct Spawned {
  pid_t id = -1;  // to be reaped if it is positive, even after an error
  int error = 0;  // as `errno`
};

// Starts a process in a session of its own, with signals at their defaults. It inherits only
// `descriptors`, each under the number of its place there, and the span is left with no meaning.
// `run` is to call `exec`. It shares this process's memory, so it may only make system calls.
Spawned spawn(std::span<int> descriptors, void (*run)(const void* data), const void* data);

}  // namespace magnetar
