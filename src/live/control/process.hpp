#pragma once

#include <sys/types.h>

#include <expected>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "core/descriptor.hpp"

namespace magnetar::live {

// A child process in a session of its own, which ends when this process does. It is not reaped
// until this object goes, so its id cannot pass to another.
class Process {
 public:
  struct Ending {
    int signal = 0;  // or 0 if it exited
    int status = 0;
  };

  // It reads nothing, and both of its outputs go to this process's standard error.
  static std::expected<std::unique_ptr<Process>, std::string> launch(
      std::span<const std::string> command, int socket, int memory);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  // Kills it, and waits if it has not yet ended.
  ~Process();

  [[nodiscard]] pid_t id() const { return id_; }
  // Becomes readable when it ends. It is -1 where the system has no such thing.
  [[nodiscard]] int ending_descriptor() const { return handle_.number(); }
  [[nodiscard]] std::optional<Ending> ending() const;
  // Whether a debugger such as GDB is attached to it.
  [[nodiscard]] bool is_traced() const;
  // With all that it has started. It does not wait.
  void kill();

 private:
  Process(pid_t id, Descriptor lifeline);

  pid_t id_;
  Descriptor lifeline_;
  Descriptor handle_;
  bool is_killed_ = false;
};

}  // namespace magnetar::live
