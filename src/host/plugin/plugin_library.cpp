#include "host/plugin/plugin_library.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/exception_text.hpp"
#include "core/files.hpp"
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

// Generated code includes a header as "PLUGIN/header.hpp", so that two plugins' do not clash.
void place_headers(Library& library, const PluginManifest& manifest) {
  library.name = manifest.name;
  library.include_folders = {manifest.headers, manifest.headers / manifest.name};
  const auto place = [&](auto&... lists) {
    const auto prefix = [&](auto& one) { one.header.insert(0, manifest.name + "/"); };
    (std::ranges::for_each(lists, prefix), ...);
  };
  place(library.types, library.nodes, library.subsystems, library.prefabs, library.asset_kinds);
}

template <class Declaration>
void drop_repeated(std::vector<Declaration>& all, const std::vector<Declaration>& earlier) {
  std::erase_if(all, [&](const Declaration& one) {
    return std::ranges::any_of(earlier, [&](const Declaration& known) {
      return known.line == one.line && known.name == one.name && known.cpp_name == one.cpp_name;
    });
  });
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
  place_headers(library.declarations, manifest);
  return library;
}

void drop_repeated(Library& library, const Library& earlier) {
  drop_repeated(library.types, earlier.types);
  drop_repeated(library.nodes, earlier.nodes);
  drop_repeated(library.subsystems, earlier.subsystems);
  drop_repeated(library.prefabs, earlier.prefabs);
  drop_repeated(library.asset_kinds, earlier.asset_kinds);
}

}  // namespace magnetar::host
