#pragma once

#include "magnetar/detail/plugin_abi.hpp"

// The contract between the editor and a plugin's editor library.
namespace magnetar::detail {

// The library holds this in the section below. Qt's patch releases can stand in for one another.
consteval std::uint64_t editor_abi(std::uint64_t digest_of_headers, std::uint64_t qt_version) {
  return hash_combine(plugin_abi(digest_of_headers), qt_version >> 8U);
}
#define MAGNETAR_EDITOR_ABI_SECTION ".magnetar.editor"

}  // namespace magnetar::detail
