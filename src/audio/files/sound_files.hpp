#pragma once

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "audio/files/sound_file.hpp"
#include "magnetar/engine_context.hpp"
#include "magnetar/world.hpp"

namespace magnetar::audio {

// The sounds that a game has used, each looked at once.
class SoundFiles {
 public:
  SoundFiles(const EngineContext& context, World& world) : context_(context), world_(world) {}

  // It lasts as long as this. No sound at all has no length and no fault.
  const SoundFile& find(Asset<"sound"> sound);
  // These files have changed, come or gone. A sound that can no longer be played stays as it was.
  void reload(std::span<const std::string> changed);
  // Only the first fault of each file is reported.
  void report(Entity entity, const SoundFile& file, std::string_view fault);

 private:
  SoundFile& open(Asset<"sound"> sound);

  const EngineContext& context_;
  World& world_;
  std::deque<SoundFile> files_;  // also those that are replaced, which may still be playing
  std::unordered_map<AssetId, SoundFile*> by_name_;
  std::unordered_set<const SoundFile*> reported_;
};

}  // namespace magnetar::audio
