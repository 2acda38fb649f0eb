#include "audio/device/supply.hpp"

#include <algorithm>

namespace magnetar::audio {

const Buffer* Supply::clip_for(const Cue& cue) {
  const auto [entry, is_new] = clips_.try_emplace(cue.file);
  Clip& clip = entry->second;
  if (is_new) {
    clip.decoder = std::make_shared<Decoder>(*cue.file, 0, false);
    decode(*clip.decoder, cue.file->frames);
  }
  if (clip.decoder != nullptr && !clip.decoder->is_working()) collect(clip, cue);
  if (!clip.is_ready) return nullptr;
  return channels_for(cue) == 1 ? &clip.mono : &clip.stereo;
}

void Supply::drop_replaced(std::span<const Cue> cues) {
  std::erase_if(clips_, [&](const auto& clip) {
    return clip.first->is_replaced && !std::ranges::contains(cues, clip.first, &Cue::file);
  });
}

void Supply::collect(Clip& clip, const Cue& cue) {
  const std::shared_ptr<Decoder> decoder = std::move(clip.decoder);
  if (!decoder->fault().empty())
    return failures.push_back({cue.entity, cue.file, decoder->fault()});
  clip.mono.fill(decoder->samples(true), 1, cue.file->rate);
  if (cue.file->channels == 2) clip.stereo.fill(decoder->samples(false), 2, cue.file->rate);
  clip.is_ready = true;
}

}  // namespace magnetar::audio
