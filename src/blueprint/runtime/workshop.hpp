#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "blueprint/runtime/installed_class.hpp"

namespace magnetar::runtime {

class Runtime;

// Runs pure functions on worker threads.
//
// Values count their owners without atomics, so a worker shares none with the game. It has its own
// runtime, with the classes linked anew over an empty world, and gets unshared copies of the
// arguments and the instance.
class Workshop {
 public:
  explicit Workshop(Runtime& game);
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  ~Workshop();

  // Starts the call and waits for it, or after that wait takes its results. `values` are the
  // arguments and then the results. Gives false after an error, which it has reported.
  bool run(Wait& wait, const Routine& function, void* const* values);

  [[nodiscard]] bool has_calls() const { return calls_ != 0; }

 private:
  struct Bench;
  class Call;

  Runtime& game_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Bench>> free_;
  std::size_t benches_ = 0;
  std::size_t calls_ = 0;  // that exist
};

}  // namespace magnetar::runtime
