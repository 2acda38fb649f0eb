#include "core/stack_room.hpp"

#include <pthread.h>

#include <cstdint>
#include <exception>

#include "core/large_thread.hpp"

namespace magnetar {

std::size_t stack_left() {
  static thread_local const std::uintptr_t lowest = [] {
    pthread_attr_t attributes;
    void* start = nullptr;
    std::size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
      pthread_attr_getstack(&attributes, &start, &size);
      pthread_attr_destroy(&attributes);
    }
    return reinterpret_cast<std::uintptr_t>(start);
  }();
  return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - lowest;
}

void run_on_fresh_stack(const std::function<void()>& run) {
  std::exception_ptr thrown;
  LargeThread([&] {
    try {
      run();
    } catch (...) {
      thrown = std::current_exception();
    }
  }).join();
  if (thrown) std::rethrow_exception(thrown);
}

}  // namespace magnetar
