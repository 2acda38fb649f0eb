#include "core/descriptor.hpp"

#include <unistd.h>

#include <cerrno>

namespace magnetar {

Descriptor::~Descriptor() {
  const int error = errno;
  if (number_ >= 0) ::close(number_);
  errno = error;
}

bool Descriptor::write_all(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(number_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

}  // namespace magnetar
