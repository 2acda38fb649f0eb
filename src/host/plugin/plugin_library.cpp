#include "host/plugin/plugin_library.hpp"

#include <fmt/format.h>

#include "core/exception_text.hpp"
#include "core/files.hpp"
#include "game/plugin_declarations.hpp"
#include "magnetar/detail/plugin_abi.hpp"

namespace magnetar::host {
namespace {

constexpr const char* entry_point = "magnetar_plugin";
constexpr const char* use_the_function = "build it with magnetar_plugin() in CMake";

const char* hint_for(SealedLibrary::Refusal::Reason reason) {
  using enum SealedLibrary::Refusal::Reason;
  switch (reason) {
    case digest: return "it has changed since plugin.json was written; build or copy it again";
    case abi: return "build it again for this engine, with the compiler that built the engine";
    case symbol: return "add the file that defines it to SOURCES, or its plugin to NEEDS";
    case system: return "a shared library that it links has to be installed on this machine";
    default: return use_the_function;
  }
}

}  // namespace

std::uint64_t plugin_abi() { return detail::plugin_abi(MAGNETAR_DIGEST_OF_HEADERS); }

Outcome<PluginLibrary> load_plugin_library(const PluginManifest& manifest,
                                           std::span<const SealedLibrary::Shared> providers) {
  const auto bytes = read_bytes(manifest.library);
  if (!bytes) return problem("its library " + bytes.error(), "copy the plugin's whole folder");
  auto code = SealedLibrary::load(*bytes, manifest.sha256,
                                  {MAGNETAR_PLUGIN_ABI_SECTION, plugin_abi()}, providers);
  if (!code) return problem(code.error().message, hint_for(code.error().reason));

  PluginLibrary library{std::move(*code)};
  auto* declare = reinterpret_cast<detail::PluginEntryPoint*>(library.code->find(entry_point));
  if (declare == nullptr)
    return problem(fmt::format("it has no entry point '{}'", entry_point), use_the_function);
  try {
    declare(library.declarations);
  } catch (...) {
    return problem("its entry point failed: " + current_exception_text(),
                   "that runs its declarations, and the constructors of its declared types");
  }
  game::name_after_plugin(library.declarations, manifest.name);
  library.declarations.include_folders = {manifest.headers, manifest.headers / manifest.name};
  return library;
}

}  // namespace magnetar::host
