#pragma once

#include <cstdint>
#include <string>

#include "magnetar/node.hpp"

namespace magnetar {
struct Sync;
class Properties;
}  // namespace magnetar

namespace magnetar::audio {

enum class SoundState : std::uint8_t { ready, playing, paused, stopped };

MAGNETAR_DECLARE(enumeration<SoundState>("SoundState",
                                         "What a SoundSource does. It is Ready until it is first "
                                         "played or stopped.")
                     .value("Ready", SoundState::ready)
                     .value("Playing", SoundState::playing)
                     .value("Paused", SoundState::paused)
                     .value("Stopped", SoundState::stopped));

struct SoundSource {
  Asset<"sound"> sound;
  double volume = 1;
  double pitch = 1;
  bool loop = false;
  bool positional = false;
  double near_distance = 1;
  double far_distance = 50;
  String group = "effects";
  std::int64_t priority = 0;
  bool plays_at_start = false;
  bool plays_when_paused = false;
  SoundState state = SoundState::ready;
  double time = 0;

  void play();
  void stop();
  void pause();
  void resume();
  [[nodiscard]] bool is_playing() const {
    return state == SoundState::playing || (state == SoundState::ready && plays_at_start);
  }

  [[nodiscard]] std::string fault() const;
  void push(const Sync& sync) const;
  void withdraw(const Sync& sync) const;
  void describe(const Context& context, Properties& properties) const;
};

MAGNETAR_DECLARE(
    component<SoundSource>("SoundSource", "Plays a sound.")
        .field<&SoundSource::sound>("sound", "A WAV or Ogg file.")
        .field<&SoundSource::volume>("volume", "Multiplies the samples: 1 is as recorded.")
        .range(0)
        .field<&SoundSource::pitch>("pitch", "2 is twice as fast, and an octave higher.")
        .field<&SoundSource::loop>("loop", "Whether it starts again at its end.")
        .field<&SoundSource::positional>("positional", "Whether it comes from where the entity is.")
        .field<&SoundSource::near_distance>("near_distance", "Up to here it has its full volume.")
        .field<&SoundSource::far_distance>("far_distance", "Beyond here it is silent.")
        .field<&SoundSource::group>("group", "Its volume group.")
        .field<&SoundSource::priority>("priority", "When voices run out, the highest keep theirs.")
        .field<&SoundSource::plays_at_start>("plays_at_start", "Whether it starts by itself.")
        .field<&SoundSource::plays_when_paused>("plays_when_paused",
                                                "Whether it goes on while the game is paused.")
        .field<&SoundSource::state>("state", "Whether it is playing, paused or stopped.")
        .category("State")
        .field<&SoundSource::time>("time", "How many seconds into the sound it is. Set it to seek.")
        .category("State")
        .method(execution_node<&SoundSource::play>("play", "Plays the sound from its start.")
                    .category("Audio")
                    .effects(Effects::writes_self | Effects::writes_world | Effects::may_fail))
        .method(execution_node<&SoundSource::stop>("stop", "Ends the sound, with no event.")
                    .category("Audio")
                    .effects(Effects::writes_self | Effects::writes_world | Effects::may_fail))
        .method(execution_node<&SoundSource::pause>("pause", "Holds the sound, if it is playing.")
                    .category("Audio")
                    .effects(Effects::writes_self | Effects::writes_world | Effects::may_fail))
        .method(execution_node<&SoundSource::resume>("resume", "Lets a paused sound go on.")
                    .category("Audio")
                    .effects(Effects::writes_self | Effects::writes_world | Effects::may_fail))
        .method(data_node<&SoundSource::is_playing>(
                    "is_playing", "Whether it has started, and is not paused, stopped or finished.")
                    .category("Audio")
                    .effects(Effects::reads_self | Effects::reads_world | Effects::may_fail))
        .checked<&SoundSource::fault>()
        .synced<&SoundSource::push, &SoundSource::withdraw>()
        .follows_transform()
        .described<&SoundSource::describe>());

inline constexpr Event<Asset<"sound">> on_sound_finished{"on_sound_finished"};

MAGNETAR_DECLARE(event_node(on_sound_finished, "This entity's SoundSource has played to its end.")
                     .outputs("sound")
                     .category("Audio"));

}  // namespace magnetar::audio
