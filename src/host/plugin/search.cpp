#include "host/plugin/search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/suggest.hpp"

namespace magnetar::host {
namespace {

namespace fs = std::filesystem;

class Search {
 public:
  Search(const Target& target, const fs::path& config_folder, Diagnostics& diagnostics)
      : diagnostics_(diagnostics) {
    // A folder beside a loose file could be anyone's.
    if (target.has_settings && target.is_trusted)
      places_.push_back({target.root / plugins_folder, plugins_folder});
    if (config_folder.empty()) return;
    const fs::path users = fs::absolute(config_folder / plugins_folder);
    places_.push_back({users, users});
  }

  void visit(const Settings::Plugin& wanted) {
    if (const auto first = std::ranges::find(chain_, wanted.name); first != chain_.end()) {
      return diagnostics_.error(wanted.where,
                                fmt::format("these plugins need one another in a cycle: {} -> {}",
                                            fmt::join(first, chain_.end(), " -> "), wanted.name),
                                "move what they share into a third plugin");
    }
    if (!seen_.insert(wanted.name).second) return;
    std::optional<PluginManifest> manifest = read(wanted);
    if (!manifest) return;
    chain_.push_back(wanted.name);
    for (const Settings::Plugin& need : manifest->needs) visit(need);
    chain_.pop_back();
    found.push_back(std::move(*manifest));
  }

  std::vector<PluginManifest> found;

 private:
  struct Place {
    fs::path folder;
    fs::path label;
  };

  std::optional<PluginManifest> read(const Settings::Plugin& wanted) {
    if (const Outcome<void> name = check_plugin_name(wanted.name); !name) {
      diagnostics_.error(wanted.where, name.error().message, name.error().hint);
      return std::nullopt;
    }
    for (const Place& place : places_) {
      std::error_code ignored;
      if (!fs::is_directory(place.folder / wanted.name, ignored)) continue;
      auto manifest =
          read_plugin_manifest(place.folder / wanted.name, place.label / wanted.name, diagnostics_);
      if (!manifest || manifest->name == wanted.name) return manifest;
      diagnostics_.error(
          manifest->name_at,
          fmt::format("the plugin '{}' is in a folder named '{}'", manifest->name, wanted.name),
          fmt::format("name the folder '{}', and enable that", manifest->name));
      return std::nullopt;
    }
    report_missing(wanted);
    return std::nullopt;
  }

  void report_missing(const Settings::Plugin& wanted) {
    std::vector<std::string> installed;
    std::vector<std::string> labels;
    for (const Place& place : places_) {
      labels.push_back(place.label / "");
      std::error_code error;
      for (fs::directory_iterator entry(place.folder, error);
           !error && entry != fs::directory_iterator(); entry.increment(error)) {
        installed.push_back(entry->path().filename());
      }
    }
    if (labels.empty()) labels.emplace_back("a project's plugins/");
    diagnostics_.error(wanted.where,
                       chain_.empty()
                           ? fmt::format("the plugin '{}' is not installed", wanted.name)
                           : fmt::format("the plugin '{}' needs '{}', which is not installed",
                                         chain_.back(), wanted.name),
                       suggest(wanted.name, installed,
                               fmt::format("put its folder in {}", fmt::join(labels, " or "))));
  }

  Diagnostics& diagnostics_;
  std::vector<Place> places_;
  std::set<std::string> seen_;
  std::vector<std::string> chain_;  // each needs the next
};

}  // namespace

std::vector<PluginManifest> find_plugins(std::span<const Settings::Plugin> enabled,
                                         const Target& target, const fs::path& config_folder,
                                         Diagnostics& diagnostics) {
  const std::size_t errors = diagnostics.error_count();
  Search search(target, config_folder, diagnostics);
  for (const Settings::Plugin& plugin : enabled) search.visit(plugin);
  if (diagnostics.error_count() != errors) return {};
  return std::move(search.found);
}

}  // namespace magnetar::host
