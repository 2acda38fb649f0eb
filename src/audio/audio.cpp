#include "audio/audio.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <stdexcept>

namespace magnetar::audio {
namespace {

// Whether a voice that plays `before` can go on as `now`. A stream has read ahead, perhaps past
// its end.
bool is_unbroken(const Performance& before, const Performance& now) {
  return before.file == now.file && before.time == now.time &&
         before.positional == now.positional &&
         (before.loops == now.loops || !now.file->is_streamed());
}

}  // namespace

void Audio::init(EngineContext& context, World& world) {
  const auto& settings = context.settings<AudioSettings>();
  world_ = &world;
  groups_ = Groups(settings);
  files_.emplace(context, world);
  mix_.emplace(context, world, groups_, static_cast<std::size_t>(settings.voices));
}

Performance Audio::prepare(Entity entity, const PlayingSound& sound) {
  Performance performance{sound};
  performance.id = ++last_id_;
  performance.entity = entity;
  performance.group_id = groups_.require(sound.group);
  performance.file = &files_->find(sound.sound);
  if (!performance.file->fault.empty()) {
    files_->report(entity, *performance.file, performance.file->fault);
  }
  return performance;
}

void Audio::play_once(Entity player, const PlayingSound& sound) {
  if (const std::string fault = sound.fault(); !fault.empty()) throw std::invalid_argument(fault);
  one_shots_.push_back(prepare(player, sound));
}

void Audio::set_source(Entity entity, const SoundSource& source, Vec3 position) {
  Performance now = prepare(entity, {.sound = source.sound,
                                     .time = source.time,
                                     .volume = source.volume,
                                     .pitch = source.pitch,
                                     .group = source.group,
                                     .positional = source.positional,
                                     .position = position,
                                     .near_distance = source.near_distance,
                                     .far_distance = source.far_distance});
  if (!source.is_playing()) return remove_source(entity);
  now.priority = source.priority;
  now.loops = source.loop;
  now.plays_when_paused = source.plays_when_paused;
  Performance& kept = sources_[world_->serial_of(entity)];
  if (is_unbroken(kept, now)) now.id = kept.id;
  kept = std::move(now);
}

bool Audio::has_voice(Entity entity) const {
  const auto found = sources_.find(world_->serial_of(entity));
  return found != sources_.end() && mix_->has_voice(found->second.id);
}

void Audio::set_listener(Entity entity, const Transform& transform) {
  listeners_[world_->serial_of(entity)] = transform;
}

// The next sync pass moves a source over to its new file, at the same time within it. A one-shot
// plays out as it began.
void Audio::reload(std::span<const std::string> files) {
  files_->reload(files);
  for (const Performance& playing : sources_ | std::views::values) {
    if (playing.file->is_replaced && world_->is_valid(playing.entity))
      world_->change<SoundSource>(playing.entity);
  }
}

void Audio::tick(World& world) {
  const bool is_paused = world.is_paused();
  mix(is_paused);
  advance_one_shots(is_paused);
  advance_sources(is_paused);
  for (const auto& [entity, sound] : finished_) world.send(entity, on_sound_finished, sound);
}

void Audio::mix(bool is_paused) {
  mix_->begin(listeners_.empty() ? Transform() : listeners_.rbegin()->second);
  for (const Performance& source : sources_ | std::views::values) {
    if (!source.is_held(groups_, is_paused) && world_->is_valid(source.entity)) mix_->add(source);
  }
  for (const Performance& shot : one_shots_) {
    if (!shot.is_held(groups_, is_paused)) mix_->add(shot);
  }
  for (const Failure& failure : mix_->play()) {
    files_->report(failure.entity, *failure.file, failure.fault);
  }
}

void Audio::advance_one_shots(bool is_paused) {
  for (Performance& shot : one_shots_) {
    if (shot.is_held(groups_, is_paused) || shot.advance(world_->delta_time())) continue;
    mix_->let_ring(shot);
    shot.file = nullptr;
  }
  std::erase_if(one_shots_, [](const Performance& shot) { return shot.file == nullptr; });
}

void Audio::advance_sources(bool is_paused) {
  finished_.clear();
  for (Performance& playing : sources_ | std::views::values) {
    if (playing.is_held(groups_, is_paused) || !world_->is_valid(playing.entity)) continue;
    SoundSource& source = *world_->change<SoundSource>(playing.entity);
    // Another subsystem's event, such as a collision, may have changed it since the sync pass.
    if (!source.is_playing() || source.time != playing.time ||
        source.sound.id != playing.sound.id) {
      continue;
    }
    if (playing.advance(world_->delta_time())) {
      source.state = SoundState::playing;
      source.time = playing.time;
      continue;
    }
    source.stop();
    mix_->let_ring(playing);
    playing.file = nullptr;
    finished_.emplace_back(playing.entity, playing.sound);
  }
  if (finished_.empty()) return;
  std::erase_if(sources_, [](const auto& entry) { return entry.second.file == nullptr; });
}

bool Audio::is_busy() const {
  const auto will_end = [&](const Performance& performance) {
    return !performance.is_endless() && !performance.is_held(groups_, world_->is_paused());
  };
  return std::ranges::any_of(one_shots_, will_end) ||
         std::ranges::any_of(sources_ | std::views::values, will_end);
}

void Audio::save(SubsystemState& state) const {
  if (const auto volumes = groups_.changes(); !volumes.keys().empty()) {
    state.write("volumes", volumes);
  }
  if (one_shots_.empty()) return;
  Array<PlayingSound> shots;
  for (const Performance& shot : one_shots_) shots.push(shot);
  state.write("one_shots", shots);
}

void Audio::load(World& world, const SubsystemState& state) {
  const auto restore = [&](const char* what, auto apply) {
    try {
      apply();
    } catch (const std::invalid_argument& refusal) {
      world.report_warning(Entity::none,
                           fmt::format("a saved {} is dropped: {}", what, refusal.what()));
    }
  };
  mix_->stop_ringing();
  groups_.undo_changes();
  one_shots_.clear();
  if (const auto volumes = state.read<Map<String, double>>("volumes")) {
    for (const String& name : volumes->keys()) {
      restore("volume", [&] { groups_.set_volume(groups_.require(name), *volumes->find(name)); });
    }
  }
  if (const auto shots = state.read<Array<PlayingSound>>("one_shots")) {
    for (const PlayingSound& shot : *shots) {
      restore("sound", [&] { play_once(Entity::none, shot); });
    }
  }
}

}  // namespace magnetar::audio
