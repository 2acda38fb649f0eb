#include "core/large_thread.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <system_error>
#include <utility>

namespace magnetar {

LargeThread::LargeThread(std::function<void()> run) : run_(std::move(run)) {
  constexpr rlim_t least = 8 << 20;
  constexpr rlim_t most = 1 << 30;
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, std::clamp(limit.rlim_cur, least, most));
  const auto enter = [](void* self) -> void* {
    static_cast<LargeThread*>(self)->run_();
    return nullptr;
  };
  pthread_t handle{};
  const int error = pthread_create(&handle, &attributes, enter, this);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "starting a thread");
  handle_ = handle;
}

void LargeThread::join() {
  if (const auto handle = std::exchange(handle_, std::nullopt)) pthread_join(*handle, nullptr);
}

}  // namespace magnetar
