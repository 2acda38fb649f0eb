#include "audio/files/sound_files.hpp"

#include <algorithm>

#include "audio/files/sound_reader.hpp"
#include "magnetar/profile.hpp"

namespace magnetar::audio {

const SoundFile& SoundFiles::find(Asset<"sound"> sound) {
  SoundFile*& file = by_name_[sound.id];
  if (file == nullptr) file = &open(sound);
  return *file;
}

void SoundFiles::reload(std::span<const std::string> changed) {
  for (auto& [id, file] : by_name_) {
    if (file->path == context_.file_of(Asset<"sound">{id}) &&
        !std::ranges::contains(changed, file->name)) {
      continue;
    }
    SoundFile& newer = open({id});
    if (!newer.fault.empty()) report(Entity::none, newer, newer.fault);
    if (!newer.fault.empty() && !newer.path.empty() && file->fault.empty()) {
      world_.log(newer.name + " is not reloaded, so the old one stays");
      continue;
    }
    if (newer.fault.empty()) world_.log("reloaded " + newer.name);
    file->is_replaced = true;
    file = &newer;
  }
}

SoundFile& SoundFiles::open(Asset<"sound"> sound) {
  SoundFile& file = files_.emplace_back();
  if (sound.id == AssetId::none) return file;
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
