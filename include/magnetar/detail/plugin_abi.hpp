#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "magnetar/detail/declarations.hpp"
#include "magnetar/detail/hash.hpp"

// The contract between the host and a plugin.
namespace magnetar::detail {

// What a plugin exports as `magnetar_plugin`.
using PluginEntryPoint = void(Library& library);

// A plugin holds this in the section below, so that it can be refused before any of its code runs.
// Each side's build works out the digest of the headers that it was given.
consteval std::uint64_t plugin_abi(std::uint64_t digest_of_headers) {
  std::uint64_t abi = digest_of_headers;
#ifdef _LIBCPP_ABI_VERSION
  abi = hash_combine(abi, _LIBCPP_ABI_VERSION);
#else
  // The newer parts of this library keep their layouts only within a release.
  abi = hash_combine(hash_combine(abi, _GLIBCXX_RELEASE), _GLIBCXX_USE_CXX11_ABI);
#endif
  // Checked containers are larger.
  abi = hash_combine(hash_combine(abi, sizeof(std::string)), sizeof(std::vector<int>));
  return hash_combine(abi, __has_feature(address_sanitizer) ? 1 : 0);
}
#define MAGNETAR_PLUGIN_ABI_SECTION ".magnetar.plugin"

}  // namespace magnetar::detail
