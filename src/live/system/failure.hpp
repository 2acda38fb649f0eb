#pragma once

#include <cerrno>
#include <expected>
#include <string>
#include <system_error>

namespace magnetar::live {

inline std::unexpected<std::string> cannot(const std::string& what, int error = errno) {
  return std::unexpected("cannot " + what + ": " + std::generic_category().message(error));
}

}  // namespace magnetar::live
