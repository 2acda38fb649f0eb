#pragma once

#include <cstdint>
#include <filesystem>

#include "project/target.hpp"

namespace magnetar::watching {

// What a change to a file means for a running game.
enum class Role : std::uint8_t {
  none,      // it is hidden, or an editor's own
  document,  // a blueprint, scene or the like
  code,      // C++, a plugin or the settings, which a process takes only as it starts
  media,     // all others, since a plugin may declare any suffix and a model may name any file
};

// `file` is from the project's root.
Role role_of(const std::filesystem::path& file, const Target& target);

}  // namespace magnetar::watching
