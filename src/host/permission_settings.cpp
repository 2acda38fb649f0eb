#include "host/permission_settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/suggest.hpp"
#include "project/target.hpp"

namespace magnetar::host {
namespace {

// What a setting lists.
struct ItemKind {
  const char* noun;
  const char* example;
  bool (*accepts)(std::string_view);
};

constexpr ItemKind folders{"folder", R"(["~/Pictures", "../mods"])", [](std::string_view text) {
                             return !text.empty() && !text.contains('\0');
                           }};
constexpr ItemKind hosts{
    "host", R"(["example.com", "*.example.com", "localhost:8080"])",
    [](std::string_view text) { return HostPattern::parse(text).has_value(); }};
constexpr ItemKind variables{"variable name", R"(["LANG", "HOME"])", [](std::string_view text) {
                               return !text.empty() && !text.contains('=') && !text.contains('\0');
                             }};

Location place_of(const auto& part) {
  return {settings_file, {part.source().begin.line, part.source().begin.column}};
}

void warn_of_unknown(const toml::key& key, std::string_view prefix,
                     const std::vector<std::string>& known, Diagnostics& diagnostics) {
  diagnostics.warning(
      place_of(key), fmt::format("unknown permission '{}{}'", prefix, key.str()),
      suggest(key.str(), known, fmt::format("the choices are {}", fmt::join(known, ", "))));
}

Grant read_grant(std::string_view name, const toml::node& value, const ItemKind& kind,
                 Diagnostics& diagnostics) {
  if (const auto* flag = value.as_boolean()) return {.is_total = flag->get()};
  const std::string hint = fmt::format("write it like: {} = {}", name, kind.example);
  if (!value.is_array()) {
    diagnostics.error(place_of(value),
                      fmt::format("{} must be true, false or a list of {}s", name, kind.noun),
                      hint);
    return {};
  }
  Grant grant;
  for (const toml::node& item : *value.as_array()) {
    if (const auto* text = item.as_string(); text != nullptr && kind.accepts(text->get())) {
      grant.items.push_back(text->get());
    } else {
      diagnostics.error(place_of(item), fmt::format("this item of {} is not a {}", name, kind.noun),
                        hint);
    }
  }
  return grant;
}

void read_files(const toml::node& value, Permissions& permissions, Diagnostics& diagnostics) {
  if (const auto* flag = value.as_boolean()) {
    permissions.readable.is_total = permissions.writable.is_total = flag->get();
    return;
  }
  if (!value.is_table()) {
    return diagnostics.error(place_of(value), "files must be true, false or a table",
                             fmt::format("write files.read or files.write = {}", folders.example));
  }
  for (const auto& [key, inner] : *value.as_table()) {
    if (key == "read") {
      permissions.readable = read_grant("files.read", inner, folders, diagnostics);
    } else if (key == "write") {
      permissions.writable = read_grant("files.write", inner, folders, diagnostics);
    } else {
      warn_of_unknown(key, "files.", {"read", "write"}, diagnostics);
    }
  }
}

}  // namespace

Permissions read_permissions(const toml::node& table, Diagnostics& diagnostics) {
  Permissions permissions;
  if (!table.is_table()) {
    diagnostics.error(place_of(table), "permissions must be a table",
                      "write [permissions] on a line, and below it such as: network = true");
    return permissions;
  }
  for (const auto& [key, value] : *table.as_table()) {
    if (key == "files") {
      read_files(value, permissions, diagnostics);
    } else if (key == "network") {
      permissions.network = read_grant(key.str(), value, hosts, diagnostics);
    } else if (key == "environment") {
      permissions.environment = read_grant(key.str(), value, variables, diagnostics);
    } else if (key != "processes") {
      warn_of_unknown(key, "", {"files", "network", "environment", "processes"}, diagnostics);
    } else if (const auto* flag = value.as_boolean()) {
      permissions.processes = flag->get();
    } else {
      diagnostics.error(place_of(value), "processes must be true or false",
                        "write it like: processes = true");
    }
  }
  return permissions;
}

}  // namespace magnetar::host
