#include "audio/sound_listener.hpp"

#include "audio/audio.hpp"

namespace magnetar::audio {

void SoundListener::push(const Sync& sync) const {
  if (!enabled) return withdraw(sync);
  if (auto* audio = sync.subsystem<Audio>()) audio->set_listener(sync.entity, sync.transform);
}

void SoundListener::withdraw(const Sync& sync) const {
  if (auto* audio = sync.subsystem<Audio>()) audio->remove_listener(sync.entity);
}

}  // namespace magnetar::audio
