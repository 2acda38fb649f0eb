#pragma once

#include <cstdint>

#include "reflect/type_info.hpp"

namespace magnetar::saves {

enum class Purpose : std::uint8_t {
  saved_game,
  handover,  // to a process that takes the place of this one
};

// A transient field of C++ may stand for something of its process, so it is never handed over.
inline bool is_kept(const FieldInfo& field, Purpose purpose) {
  return !field.is_transient || (purpose == Purpose::handover && field.declared_in != nullptr);
}

}  // namespace magnetar::saves
