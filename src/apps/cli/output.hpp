#pragma once

#include "apps/play/status.hpp"
#include "core/diagnostics.hpp"
#include "core/terminal.hpp"

namespace magnetar::cli {

// Writes them out, and gives the exit status.
inline int conclude(const Diagnostics& diagnostics) {
  terminal::log(diagnostics.text());
  return diagnostics.has_errors() ? play::project_error : play::success;
}

}  // namespace magnetar::cli
