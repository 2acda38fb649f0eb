#include "audio/files/sound_files.hpp"

#include "audio/files/sound_reader.hpp"
#include "magnetar/profile.hpp"

namespace magnetar::audio {

const SoundFile& SoundFiles::find(Asset<"sound"> sound) {
  const auto [entry, is_new] = files_.try_emplace(sound.id);
  SoundFile& file = entry->second;
  if (!is_new || sound.id == AssetId::none) return file;
  const ProfileScope scope("open sound", "audio");
  file.path = context_.file_of(sound);
  if (file.path.empty()) {
    file.name = asset_name(sound.id);
    file.fault = "is not in the project";
    return file;
  }
  file.name = file.path.lexically_proximate(context_.project().folder).generic_string();
  if (const auto reader = SoundReader::open(file.path)) {
    file.frames = reader->frames();
    file.rate = reader->rate();
    file.channels = reader->channels();
  } else {
    file.fault = reader.error();
  }
  return file;
}

void SoundFiles::report(Entity entity, const SoundFile& file, std::string_view fault) {
  if (!reported_.insert(&file).second) return;
  world_.report_error(entity, file.sentence(fault), "export it again as WAV, Ogg Vorbis or Opus");
}

}  // namespace magnetar::audio
