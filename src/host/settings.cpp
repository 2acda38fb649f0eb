#include "host/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ranges>

#include "core/files.hpp"
#include "core/suggest.hpp"
#include "core/toml.hpp"
#include "engine/workers.hpp"
#include "host/permission_settings.hpp"
#include "host/withhold.hpp"
#include "project/toml_fault.hpp"
#include "project/toml_keys.hpp"
#include "project/user_folder.hpp"

namespace magnetar::host {
namespace {

namespace fs = std::filesystem;
using Version = std::array<unsigned, 3>;

constexpr int largest_window = 16384;

TextPosition position_of(const toml::source_region& region) {
  return {region.begin.line, region.begin.column};
}

// Members come in the file's order, which toml++ does not keep.
json::Value as_json(const toml::node& node) {
  json::Value value;
  if (const toml::table* table = node.as_table()) {
    value = json::Value::object();
    for (const auto& [key, member] : *table) {
      value.add(key.str(), as_json(member));
      value.items.back().position = position_of(key.source());
    }
    std::ranges::sort(value.items, {}, [](const json::Value& member) {
      return std::pair(member.position.line, member.position.column);
    });
  } else if (const toml::array* array = node.as_array()) {
    value = json::Value::array();
    for (const toml::node& item : *array) value.push(as_json(item));
  } else if (node.is_boolean()) {
    value = json::Value::boolean(node.value_or(false));
  } else if (node.is_integer()) {
    value = json::Value::integer(node.value_or(std::int64_t{0}));
  } else if (node.is_floating_point()) {
    value = json::Value::real(node.value_or(0.0));
  } else if (node.is_string()) {
    value = json::Value::string(node.value_or(std::string_view()));
  }
  value.position = position_of(node.source());
  return value;
}

// "1", "1.2" or "1.2.3".
std::optional<Version> parse_version(std::string_view text) {
  Version version{};
  std::size_t count = 0;
  for (const auto part : text | std::views::split('.')) {
    if (count == version.size()) return std::nullopt;
    const char* end = part.data() + part.size();
    const auto [stop, error] = std::from_chars(part.data(), end, version[count++]);
    if (error != std::errc() || stop != end) return std::nullopt;
  }
  return count == 0 ? std::nullopt : std::optional(version);
}

void warn_of_unknown(const Location& where, std::string_view key,
                     const std::vector<std::string>& known, Diagnostics& diagnostics) {
  diagnostics.warning(
      where, fmt::format("unknown setting '{}'", key),
      suggest(key, known, fmt::format("the settings are {}", fmt::join(known, ", "))));
}

class SettingsReader {
 public:
  SettingsReader(std::string file, bool is_users, Settings& settings, Diagnostics& diagnostics)
      : file_(std::move(file)),
        is_users_(is_users),
        settings_(settings),
        diagnostics_(diagnostics) {}

  void read(const fs::path& path) {
    const auto text = read_text(path);
    if (!text) return refuse({}, text.error(), "save it as UTF-8 text");
    if (const std::optional<Diagnostic> key = find_overlong_key(*text))
      return refuse({.position = key->location.position}, key->message, key->hint);
    try {
      const toml::table table = toml::parse(*text);
      for (const json::Value& setting : as_json(table).items) {
        if (!is_users_ && setting.key == "permissions") {
          settings_.permissions = read_permissions(*table.get(setting.key), diagnostics_);
        } else if (!read_shared(setting)) {
          is_users_ ? read_users(setting) : read_projects(setting);
        }
      }
    } catch (const toml::parse_error& error) {
      const Diagnostic fault =
          explain_toml_fault(*text, position_of(error.source()), error.description());
      const char* usual = is_users_ ? "settings look like: workers = 2"
                                    : R"(settings look like: start_scene = "Main")";
      refuse({.position = fault.location.position}, fault.message,
             fault.hint.empty() ? usual : fault.hint);
    }
  }

 private:
  void refuse(const json::Value& at, std::string message, std::string hint) {
    diagnostics_.add({is_users_ ? Severity::warning : Severity::error,
                      {file_, at.position},
                      std::move(message),
                      std::move(hint)});
  }

  void read(const json::Value& setting, std::string& text) {
    if (setting.kind != json::Kind::string) {
      return refuse(setting, setting.key + " must be text", "write it in quotes");
    }
    text = setting.text;
  }
  void read(const json::Value& setting, bool& flag) {
    if (setting.kind != json::Kind::boolean) {
      return refuse(setting, setting.key + " must be true or false", "write it without quotes");
    }
    flag = setting.is_true();
  }
  template <class Number>
  void read(const json::Value& setting, Number& number, std::int64_t least, std::int64_t most) {
    const std::optional<std::int64_t> whole = setting.to_integer();
    if (!whole || *whole < least || *whole > most) {
      return refuse(
          setting, fmt::format("{} must be a whole number from {} to {}", setting.key, least, most),
          "write it without quotes");
    }
    number = static_cast<int>(*whole);
  }

  void read_window(const json::Value& table) {
    if (table.kind != json::Kind::object) {
      return refuse(table, "window must be a table", "write [window], and its settings below that");
    }
    WindowSettings& window = settings_.window;
    for (const json::Value& setting : table.items) {
      if (setting.key == "title") {
        read(setting, window.title);
      } else if (setting.key == "width" || setting.key == "height") {
        const bool is_width = setting.key == "width";
        int& length = is_width ? window.width : window.height;
        read(setting, length, 1, largest_window);
        if (!is_users_) (is_width ? settings_.screen_width : settings_.screen_height) = length;
      } else if (setting.key == "fullscreen" || setting.key == "vsync") {
        read(setting, setting.key == "vsync" ? window.vsync : window.fullscreen);
      } else {
        warn_of_unknown({file_, setting.position}, setting.key,
                        {"title", "width", "height", "fullscreen", "vsync"}, diagnostics_);
      }
    }
  }

  void read_plugins(const json::Value& list) {
    const auto is_name = [](const json::Value& item) { return item.kind == json::Kind::string; };
    if (list.kind != json::Kind::array || !std::ranges::all_of(list.items, is_name)) {
      return refuse(list, "plugins must list names", R"(write it like: plugins = ["weather"])");
    }
    for (const json::Value& name : list.items) {
      if (std::ranges::contains(settings_.plugins, name.text, &Settings::Plugin::name)) continue;
      settings_.plugins.push_back({name.text, {file_, name.position}});
    }
  }

  void read_engine_version(const json::Value& setting) {
    const std::optional<Version> wanted = parse_version(setting.text);
    if (setting.kind != json::Kind::string || !wanted) {
      return refuse(setting, "engine_version must be a version",
                    "write it like \"" MAGNETAR_VERSION "\"");
    }
    settings_.engine_version = setting.text;
    if (wanted <= parse_version(MAGNETAR_VERSION)) return;
    diagnostics_.warning({file_, setting.position},
                         fmt::format("the project was made with Magnetar {}, and this is {}",
                                     setting.text, MAGNETAR_VERSION),
                         "if anything in it is not understood, update Magnetar");
  }

  bool read_shared(const json::Value& setting) {
    if (setting.key == "window") read_window(setting);
    if (setting.key == "plugins") read_plugins(setting);
    return setting.key == "window" || setting.key == "plugins";
  }

  void read_users(const json::Value& setting) {
    if (setting.key == "workers") return read(setting, settings_.workers, 0, Workers::most);
    warn_of_unknown({file_, setting.position}, setting.key, {"workers", "window", "plugins"},
                    diagnostics_);
  }

  void read_projects(const json::Value& setting) {
    const std::string& key = setting.key;
    if (key == "name") return read(setting, settings_.name);
    if (key == "version") return read(setting, settings_.version);
    if (key == "start_scene") return read(setting, settings_.start_scene);
    if (key == "engine_version") return read_engine_version(setting);
    if (key == "build_target") {
      read(setting, settings_.build_target);
      if (settings_.build_target == only_build_target) return;
      diagnostics_.warning({file_, setting.position},
                           fmt::format("Magnetar cannot build for '{}'", setting.text),
                           fmt::format("the only target is \"{}\"", only_build_target));
    } else if (key == "tick_rate") {
      settings_.tick_rate = setting.to_real().value_or(0);
      if (settings_.tick_rate > 0 && std::isfinite(settings_.tick_rate)) return;
      refuse(setting, "tick_rate must be a number above 0",
             "it is in ticks per second, such as 60");
    } else if (key == "seed") {
      settings_.seed = static_cast<std::uint64_t>(setting.to_integer().value_or(0));
      if (!setting.to_integer()) refuse(setting, "seed must be an int", "write one, such as 7");
    } else {
      settings_.tables.push_back(setting);
    }
  }

  std::string file_;
  bool is_users_;
  Settings& settings_;
  Diagnostics& diagnostics_;
};

}  // namespace

fs::path default_config_folder() {
  const fs::path all = user_folder("XDG_CONFIG_HOME", ".config");
  return all.empty() ? all : all / "magnetar";
}

Settings read_user_settings(const fs::path& config_folder, Diagnostics& diagnostics) {
  Settings settings;
  const fs::path file = config_folder / user_settings_file;
  std::error_code ignored;
  if (!config_folder.empty() && fs::exists(file, ignored)) {
    SettingsReader(file.string(), true, settings, diagnostics).read(file);
  }
  return settings;
}

void read_project_settings(const Target& target, Settings& settings, Diagnostics& diagnostics) {
  if (!target.has_settings) return;
  std::vector<Settings::Plugin> users_plugins = settings.plugins;
  SettingsReader(settings_file, false, settings, diagnostics).read(target.root / settings_file);
  if (!target.is_trusted) withhold(target, std::move(users_plugins), settings);
}

void warn_of_unknown_setting(const Location& where, std::string_view key,
                             std::vector<std::string> tables, Diagnostics& diagnostics) {
  tables.insert(tables.begin(), {"name", "version", "engine_version", "start_scene", "tick_rate",
                                 "seed", "build_target", "plugins", "window", "permissions"});
  warn_of_unknown(where, key, tables, diagnostics);
}

}  // namespace magnetar::host
