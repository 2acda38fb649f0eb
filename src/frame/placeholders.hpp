#pragma once

// What is shown in the place of a file that is missing or damaged. There is one of each.

#include "frame/model.hpp"

namespace magnetar::frame {

// Magenta and black chequers, with magenta at the top left.
const std::shared_ptr<const Texture>& placeholder_texture();
// A cube of one metre with that texture, which needs no light to be seen.
const std::shared_ptr<const Model>& placeholder_model();

}  // namespace magnetar::frame
