#include "core/descriptor.hpp"

#include <unistd.h>

#include <cerrno>
#include <csignal>

namespace magnetar {
namespace {

// By default, a write beyond `ulimit -f` ends the process. It should fail, as on a full disk.
// Unlike ignoring the signal, handling it is not passed on to other programs.
bool survive_size_limit() {
  struct sigaction action{};
  if (::sigaction(SIGXFSZ, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) return false;
  action.sa_handler = [](int) {};
  action.sa_flags = SA_RESTART;
  return ::sigaction(SIGXFSZ, &action, nullptr) == 0;
}

}  // namespace

Descriptor::~Descriptor() {
  const int error = errno;
  if (number_ >= 0) ::close(number_);
  errno = error;
}

bool Descriptor::write_all(std::string_view bytes) const {
  [[maybe_unused]] static const bool survives = survive_size_limit();
  while (!bytes.empty()) {
    const ssize_t written = ::write(number_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

}  // namespace magnetar
