#pragma once

// Links such as magnetar://open?path=/srv/games/arena. Anyone may have written one.

#include <QString>
#include <string_view>

#include "project/target.hpp"

namespace magnetar::editor {

bool is_link(std::string_view text);
// A project on this machine, or an asset in one. Nothing else that the link says is heeded.
Outcome<Target> follow_link(std::string_view link);
QString link_to(const std::filesystem::path& path);

}  // namespace magnetar::editor
