#pragma once

// These make a copy from the game keep every promise of its type's header, and hold only finite
// numbers. A game's own sums can give NaN, so what holds one is left out, and they then give true.
// Any other fault means that memory was overwritten, and they throw `Malformed`.

#include "frame/frame.hpp"

namespace magnetar::live {

bool make_sound(frame::Frame& frame);
bool make_sound(frame::Mesh& mesh);
bool make_sound(frame::Texture& texture);
bool make_sound(frame::Font& font);

}  // namespace magnetar::live
