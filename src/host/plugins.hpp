#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "core/sealed_library.hpp"
#include "host/plugin/manifest.hpp"
#include "host/settings.hpp"
#include "magnetar/detail/declarations.hpp"

namespace magnetar::host {

// A project's plugins, loaded. Whatever has seen their declarations must go before this does.
class Plugins {
 public:
  // Those that the settings enable, and then the project's own `src/`, built if need be.
  static Plugins load(const Target& target, const Settings& settings,
                      const std::filesystem::path& config_folder, Diagnostics& diagnostics);

  // If so, graphs are best left unread, since each use of a missing node would be another error.
  [[nodiscard]] bool has_failed() const { return has_failed_; }
  // Each comes after those that it needs.
  [[nodiscard]] std::span<const Library> libraries() const { return libraries_; }
  // What generated code has to be bound to, in the same order.
  [[nodiscard]] std::span<const SealedLibrary::Shared> code() const { return code_; }
  [[nodiscard]] std::span<const PluginManifest> manifests() const { return manifests_; }
  // Whether the last of them is the project's `src/`.
  [[nodiscard]] bool has_own_code() const { return has_own_code_; }
  // Changes whenever one of them does.
  [[nodiscard]] const std::string& identity() const { return identity_; }

 private:
  void add_all(const Target& target, std::span<const PluginManifest> installed,
               Diagnostics& diagnostics);
  bool add(const PluginManifest& manifest, std::span<const std::size_t> needs,
           Diagnostics& diagnostics);

  std::vector<SealedLibrary::Shared> code_;
  std::vector<Library> libraries_;
  std::vector<PluginManifest> manifests_;
  std::string identity_;
  bool has_own_code_ = false;
  bool has_failed_ = false;
};

}  // namespace magnetar::host
