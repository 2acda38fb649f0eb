#pragma once

#include <exception>
#include <string>

namespace magnetar {

// Call it from within a handler.
inline std::string current_exception_text() {
  try {
    throw;
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {
    return "its C++ code threw an exception";
  }
}

}  // namespace magnetar
