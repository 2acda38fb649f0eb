#include "editor/preferences/theme_file.hpp"

#include "core/suggest.hpp"
#include "editor/basics/text.hpp"
#include "json/canonical.hpp"
#include "json/read.hpp"

namespace magnetar::editor {

using authoring::Json;

Outcome<QColor> read_color(std::string_view text) {
  const bool has_shape = text.starts_with('#') && (text.size() == 4 || text.size() == 7);
  if (const QColor color = QColor::fromString(qt(text)); has_shape && color.isValid()) return color;
  return problem(fmt::format("'{}' is not a colour", text), R"(write one like "#5b9dff")");
}

std::optional<Theme> read_theme(std::string_view text, const std::string& file,
                                Diagnostics& diagnostics) {
  const std::optional<Json> root = json::parse(text, file, diagnostics);
  if (!root || !json::check_format(*root, "theme", 1, file, diagnostics)) return std::nullopt;
  json::warn_of_unknown_keys(*root, {"format", "base", "colors", "doc"}, {file}, diagnostics);
  const Json* base = root->find("base");
  if (base != nullptr && base->text != "dark" && base->text != "light")
    diagnostics.error({file, base->position}, R"(the base must be "dark" or "light")");
  const Json* colors = root->find("colors");
  if (colors != nullptr && colors->kind != json::Kind::object) {
    diagnostics.error({file, colors->position}, "the colours must be an object",
                      R"(write it like "colors": {"accent": "#5b9dff"})");
  }
  Theme made = built_in_theme(base == nullptr || base->text != "light");
  const std::vector<std::string> names(std::from_range,
                                       theme_colors() | std::views::transform(&ThemeColor::name));
  for (const Json& given : authoring::members_at(*root, "colors")) {
    const auto known = std::ranges::find(names, given.key);
    const Outcome<QColor> color = read_color(given.text);
    if (known == names.end()) {
      diagnostics.warning({file, given.position}, fmt::format("unknown colour '{}'", given.key),
                          suggest(given.key, names, "Preferences lists them all"));
    } else if (!color) {
      diagnostics.error({file, given.position}, color.error().message, color.error().hint);
    } else {
      made.*theme_colors()[known - names.begin()].member = *color;
    }
  }
  return made;
}

std::string text_of(const Theme& theme) {
  Json colors = Json::object();
  for (const ThemeColor& color : theme_colors())
    colors.add(color.name, Json::string((theme.*color.member).name().toStdString()));
  return json::write_canonical(
      authoring::object_of({{"format", Json::string("theme/1")},
                            {"base", Json::string(theme.is_dark ? "dark" : "light")},
                            {"colors", colors}}));
}

}  // namespace magnetar::editor
