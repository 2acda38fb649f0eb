#pragma once

#include <expected>
#include <optional>
#include <string>
#include <vector>

#include "authoring/settings/toml_outline.hpp"
#include "reflect/problem.hpp"

namespace magnetar::authoring {

struct TomlText : TomlOutline {
  std::string text;
  Json root;  // with its members in the text's order; a date is text
};

// The diagnostic has no file.
std::expected<TomlText, Diagnostic> read_toml(std::string text);

// The text with that value there, or with none. It changes as little as it can: comments, order and
// the spelling of all that stays the same are kept.
Outcome<std::string> with_setting(std::string text, const Path& path,
                                  const std::optional<Json>& value);

}  // namespace magnetar::authoring
