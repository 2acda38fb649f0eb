#include "host/plugins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "game/plugin_declarations.hpp"
#include "host/plugin/plugin_library.hpp"
#include "host/plugin/project_code.hpp"
#include "host/plugin/search.hpp"
#include "magnetar/profile.hpp"

namespace magnetar::host {
namespace {

// For each plugin, those that it needs, directly or not, by their places in the order.
std::vector<std::vector<std::size_t>> all_needs(std::span<const PluginManifest> plugins) {
  std::vector<std::vector<std::size_t>> needs;
  for (const PluginManifest& plugin : plugins) {
    std::set<std::size_t> places;
    for (const Settings::Plugin& need : plugin.needs) {
      const auto found = std::ranges::find(plugins, need.name, &PluginManifest::name);
      const auto place = static_cast<std::size_t>(found - plugins.begin());
      places.insert(place);
      places.insert_range(needs[place]);
    }
    needs.emplace_back(places.begin(), places.end());
  }
  return needs;
}

}  // namespace

Plugins Plugins::load(const Target& target, const Settings& settings,
                      const std::filesystem::path& config_folder, Diagnostics& diagnostics) {
  const std::size_t errors = diagnostics.error_count();
  const std::vector<PluginManifest> installed =
      find_plugins(settings.plugins, target, config_folder, diagnostics);
  Plugins plugins;
  if (diagnostics.error_count() == errors) plugins.add_all(target, installed, diagnostics);
  plugins.has_failed_ = diagnostics.error_count() != errors;
  return plugins;
}

void Plugins::add_all(const Target& target, std::span<const PluginManifest> installed,
                      Diagnostics& diagnostics) {
  const std::vector<std::vector<std::size_t>> needs = all_needs(installed);
  for (std::size_t i = 0; i < installed.size(); ++i) {
    if (!add(installed[i], needs[i], diagnostics)) return;
  }
  if (const auto own = build_project_code(target, installed, diagnostics)) {
    std::vector<std::size_t> all(installed.size());
    std::ranges::iota(all, 0UZ);
    has_own_code_ = add(*own, all, diagnostics);
  }
}

bool Plugins::add(const PluginManifest& manifest, std::span<const std::size_t> needs,
                  Diagnostics& diagnostics) {
  const ProfileScope scope(manifest.name, "plugin");
  std::vector<SealedLibrary::Shared> providers;
  providers.reserve(needs.size());
  for (const std::size_t need : needs) providers.push_back(code_[need]);
  Outcome<PluginLibrary> loaded = load_plugin_library(manifest, providers);
  if (!loaded) {
    diagnostics.error(
        {manifest.library_label},
        fmt::format("the plugin '{}' cannot be loaded: {}", manifest.name, loaded.error().message),
        loaded.error().hint);
    return false;
  }
  for (const std::size_t need : needs) game::drop_repeated(loaded->declarations, libraries_[need]);
  code_.push_back(std::move(loaded->code));
  libraries_.push_back(std::move(loaded->declarations));
  manifests_.push_back(manifest);
  identity_ += manifest.sha256;
  return true;
}

}  // namespace magnetar::host
