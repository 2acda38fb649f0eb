#pragma once

#include <string_view>

#include "live/game_end.hpp"

namespace magnetar::live::testing {

// Each is a way to misbehave, or to do something that a test then looks at.
void perform(std::string_view trick, GameEnd& link);

}  // namespace magnetar::live::testing
