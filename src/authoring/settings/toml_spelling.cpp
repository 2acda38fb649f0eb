#include "authoring/settings/toml_spelling.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "core/ascii.hpp"
#include "json/write.hpp"

namespace magnetar::authoring {
namespace {

// JSON's escapes are all TOML's too.
std::string quoted_text(std::string_view text) { return json::write_line(Json::string(text)); }

}  // namespace

std::string toml_key(const std::string& key) {
  const auto is_bare = [](char c) { return ascii::is_alphanumeric(c) || c == '_' || c == '-'; };
  return !key.empty() && std::ranges::all_of(key, is_bare) ? key : quoted_text(key);
}

std::string toml_keys(const Path& path, std::size_t from) {
  return fmt::to_string(
      fmt::join(path | std::views::drop(from) | std::views::transform(toml_key), "."));
}

std::string toml_value(const Json& value) {
  if (value.kind == json::Kind::string) return quoted_text(value.text);
  if (!value.is_container()) return value.text;
  const bool is_list = value.kind == json::Kind::array;
  std::vector<std::string> parts;
  for (const Json& item : value.items) {
    if (is_list || item.kind != json::Kind::null)
      parts.push_back((is_list ? "" : toml_key(item.key) + " = ") + toml_value(item));
  }
  const std::string inside = fmt::to_string(fmt::join(parts, ", "));
  return is_list ? "[" + inside + "]" : parts.empty() ? "{}" : "{ " + inside + " }";
}

bool fits_toml(const Json& value) {
  return std::ranges::all_of(value.items, [&](const Json& item) {
    return item.kind == json::Kind::null ? value.kind == json::Kind::object : fits_toml(item);
  });
}

}  // namespace magnetar::authoring
