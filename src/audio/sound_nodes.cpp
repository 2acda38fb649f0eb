#include "audio/sound_nodes.hpp"

#include <stdexcept>

#include "audio/audio.hpp"

namespace magnetar::audio {

void play_sound(const Context& context, Asset<"sound"> sound, double volume, double pitch,
                const String& group) {
  context.world.require<Audio>().play_once(
      context.self, {.sound = sound, .volume = volume, .pitch = pitch, .group = group});
}

void play_sound_at(const Context& context, Asset<"sound"> sound, Vec3 position, double volume,
                   double pitch, const String& group, double near_distance, double far_distance) {
  context.world.require<Audio>().play_once(context.self, {.sound = sound,
                                                          .volume = volume,
                                                          .pitch = pitch,
                                                          .group = group,
                                                          .positional = true,
                                                          .position = position,
                                                          .near_distance = near_distance,
                                                          .far_distance = far_distance});
}

double sound_length(const Context& context, Asset<"sound"> sound) {
  if (sound.id == AssetId::none) throw std::invalid_argument("no sound is given");
  const SoundFile& file = context.world.require<Audio>().files().find(sound);
  if (!file.fault.empty()) throw std::runtime_error(file.sentence(file.fault));
  return file.length();
}

double group_volume(const Context& context, const String& group) {
  const Groups& groups = context.world.require<Audio>().groups();
  return groups.volume(groups.require(group));
}

void set_group_volume(const Context& context, const String& group, double volume) {
  Groups& groups = context.world.require<Audio>().groups();
  groups.set_volume(groups.require(group), volume);
}

}  // namespace magnetar::audio
