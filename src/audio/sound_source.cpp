#include "audio/sound_source.hpp"

#include <stdexcept>

#include "audio/audio.hpp"
#include "audio/playing/ranges.hpp"

namespace magnetar::audio {

void SoundSource::play() {
  if (sound.id == AssetId::none) throw std::invalid_argument("the SoundSource has no sound");
  state = SoundState::playing;
  time = 0;
}

void SoundSource::stop() {
  state = SoundState::stopped;
  time = 0;
}

void SoundSource::pause() {
  if (is_playing()) state = SoundState::paused;
}

void SoundSource::resume() {
  if (state == SoundState::paused) state = SoundState::playing;
}

std::string SoundSource::fault() const {
  return fault_in(volume, pitch, near_distance, far_distance, time);
}

void SoundSource::push(const Sync& sync) const {
  if (auto* audio = sync.subsystem<Audio>()) {
    audio->set_source(sync.entity, *this, sync.transform.position);
  }
}

void SoundSource::withdraw(const Sync& sync) const {
  if (auto* audio = sync.subsystem<Audio>()) audio->remove_source(sync.entity);
}

void SoundSource::describe(const Context& context, Properties& properties) const {
  auto* audio = context.world.subsystem<Audio>();
  if (audio == nullptr) return;
  properties.add("length", audio->files().find(sound).length());
  properties.add("has_voice", audio->has_voice(context.self));
}

}  // namespace magnetar::audio
