#pragma once

#include "reflect/type_info.hpp"

namespace magnetar {

// A copy that shares no block with the original, so that it can go to another thread. Making it
// does not touch the original's counts of owners. Of a C++ struct it copies the declared fields.
Value unshared(const TypeInfo& type, const void* original);

// While one exists, the values that this thread constructs share nothing with their types'
// defaults.
class OnWorkerThread {
 public:
  OnWorkerThread();
  OnWorkerThread(const OnWorkerThread&) = delete;
  OnWorkerThread& operator=(const OnWorkerThread&) = delete;
  ~OnWorkerThread();

  static bool is_set();
};

}  // namespace magnetar
