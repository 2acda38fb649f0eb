#pragma once

// A theme as a file in the format `theme/1`: a built-in base, and the colours that differ.

#include <optional>
#include <string>

#include "editor/look/theme.hpp"
#include "reflect/problem.hpp"

namespace magnetar::editor {

// A colour that is wrong is reported, and stays the base's. None if the file cannot be used at all.
std::optional<Theme> read_theme(std::string_view text, const std::string& file,
                                Diagnostics& diagnostics);
// With all its colours.
std::string text_of(const Theme& theme);

// "#rgb" or "#rrggbb".
Outcome<QColor> read_color(std::string_view text);

}  // namespace magnetar::editor
