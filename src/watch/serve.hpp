#pragma once

#include <filesystem>

#include "live/game_end.hpp"
#include "playthrough/playthrough.hpp"

namespace magnetar::watch {

struct Service {
  bool sends_frames = false;
  bool is_trusted = true;
};

// The child's side: plays the request with the built-in subsystems, as the controller at the other
// end of `link` orders. Gives whether there was no error.
bool serve(const std::filesystem::path& path, const playthrough::Request& request, Service service,
           live::GameEnd& link);

}  // namespace magnetar::watch
