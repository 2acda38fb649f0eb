#pragma once

#include <cstdint>
#include <functional>

#include <string>
#include <string_view>
#include <vector>

#include "magnetar/asset.hpp"
#include "magnetar/node.hpp"

namespace magnetar::saves {

// What the nodes that save and load share with whoever serves them at the end of the tick.
struct SaveDesk {
  struct Request {
    enum class Kind : std::uint8_t { save, read, load };

    Kind kind = Kind::save;
    std::string slot;
    Signal signal = Signal::none;  // of the job that will answer it
    std::string text;              // to load
  };

  std::vector<Request> requests;
  // The asset that a saved name means now. Without it, names are taken as they are.
  std::function<AssetId(std::string_view kind, std::string_view name)> find_asset;
};

}  // namespace magnetar::saves
