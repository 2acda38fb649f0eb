#include "host/target.hpp"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <toml++/toml.h>
#include <cmath>

#include "core/files.hpp"
#include "core/suggest.hpp"
#include "engine/asset_index.hpp"
#include "host/permission_settings.hpp"

namespace magnetar::host {
namespace {

namespace fs = std::filesystem;

Location place_of(const toml::source_region& region) {
  return {settings_file, {region.begin.line, region.begin.column}};
}

void read_setting(const toml::key& key, const toml::node& value, Settings& settings,
                  Diagnostics& diagnostics) {
  const Location where = place_of(key.source());
  if (key == "start_scene") {
    settings.start_scene = value.value_or("");
    if (!value.is_string()) {
      diagnostics.error(where, "start_scene must be text", "write the scene's name in quotes");
    }
  } else if (key == "tick_rate") {
    settings.tick_rate = value.value_or(0.0);
    if (!(settings.tick_rate > 0) || !std::isfinite(settings.tick_rate)) {
      diagnostics.error(where, "tick_rate must be a number above 0",
                        "it is in ticks per second, such as 60");
    }
  } else if (key == "seed") {
    settings.seed = static_cast<std::uint64_t>(value.value_or(std::int64_t{0}));
    if (!value.is_integer())
      diagnostics.error(where, "seed must be an int", "write one, such as 7");
  } else if (key == "name") {
    settings.name = value.value_or("");
  } else if (key == "permissions") {
    settings.permissions = read_permissions(value, diagnostics);
  } else {
    const std::vector<std::string> known{"name", "start_scene", "tick_rate", "seed", "permissions"};
    diagnostics.warning(
        where, fmt::format("unknown setting '{}'", key.str()),
        suggest(key.str(), known, fmt::format("the settings are {}", fmt::join(known, ", "))));
  }
}

}  // namespace

bool Target::covers(const std::string& file) const {
  return within.empty() || file == within || file.starts_with(within + "/");
}

Outcome<Target> locate(const fs::path& path) {
  std::error_code error;
  if (path.empty() || !fs::exists(path, error)) {
    return problem(error ? error.message() : "there is no such file or folder", "check the path");
  }
  const bool is_folder = fs::is_directory(path, error) || path.filename() == settings_file;
  if (!is_folder && (!asset_kind_of(path) || path.filename().string().starts_with('.'))) {
    return problem(
        "it is not a blueprint, prefab, scene or other asset",
        "their names end in .bp.json, .prefab.json, .scene.json and the like, and are not hidden");
  }
  // A file that is a link belongs to the folder that the link is in.
  const fs::path whole = fs::absolute(path, error);
  const fs::path folder =
      fs::canonical(fs::is_directory(path, error) ? whole : whole.parent_path(), error);
  const fs::path named = is_folder ? folder : folder / path.filename();

  Target target{.root = folder, .is_folder = is_folder};
  for (fs::path above = folder; !target.has_settings; above = above.parent_path()) {
    target.has_settings = fs::exists(above / settings_file, error);
    if (target.has_settings) target.root = above;
    // A project does not look into hidden folders, so what is in one is outside it.
    if (above == above.parent_path() || above.filename().string().starts_with('.')) break;
  }
  if (named != target.root) target.within = named.lexically_relative(target.root).generic_string();
  return target;
}

Settings read_settings(const Target& target, Diagnostics& diagnostics) {
  Settings settings;
  if (!target.has_settings) return settings;
  const auto text = read_text(target.root / settings_file);
  if (!text) {
    diagnostics.error({settings_file}, text.error(), "save it as UTF-8 text");
    return settings;
  }
  try {
    for (const auto& [key, value] : toml::parse(*text))
      read_setting(key, value, settings, diagnostics);
  } catch (const toml::parse_error& error) {
    diagnostics.error(place_of(error.source()), std::string(error.description()),
                      "settings look like: start_scene = \"Main\"");
  }
  return settings;
}

}  // namespace magnetar::host
