#pragma once

#include <cstdint>
#include <span>

#include "core/sealed_library.hpp"
#include "host/plugin/manifest.hpp"
#include "magnetar/detail/declarations.hpp"

namespace magnetar::host {

// The ABI that this program asks of a plugin.
std::uint64_t plugin_abi();

struct PluginLibrary {
  SealedLibrary::Shared code;
  Library declarations;
};

// Checks and loads the plugin's library, bound to the providers, and calls its entry point.
Outcome<PluginLibrary> load_plugin_library(const PluginManifest& manifest,
                                           std::span<const SealedLibrary::Shared> providers);

}  // namespace magnetar::host
