#pragma once

// The subsystem. What graphs can observe of a sound goes by ticks and the length of its file, and
// lies in its SoundSource or in the saved state. The mix and the device only follow.

#include <cstdint>
#include <map>
#include <memory_resource>
#include <optional>
#include <utility>
#include <vector>

#include "audio/files/sound_files.hpp"
#include "audio/playing/mix.hpp"
#include "audio/sound_source.hpp"
#include "magnetar/subsystem.hpp"

namespace magnetar::audio {

class Audio final : public Subsystem {
 public:
  void init(EngineContext& context, World& world) override;
  void tick(World& world) override;
  void shutdown() override { mix_.reset(); }
  [[nodiscard]] bool is_busy() const override;
  void save(SubsystemState& state) const override;
  void load(World& world, const SubsystemState& state) override;

  // These two throw what is wrong.
  void play_once(Entity player, const PlayingSound& sound);
  void set_source(Entity entity, const SoundSource& source, Vec3 position);
  void remove_source(Entity entity) { sources_.erase(world_->serial_of(entity)); }
  [[nodiscard]] bool has_voice(Entity entity) const;

  void set_listener(Entity entity, const Transform& transform);
  void remove_listener(Entity entity) { listeners_.erase(world_->serial_of(entity)); }

  // These files have changed, come or gone. Call it between ticks.
  void reload(std::span<const std::string> files);

  Groups& groups() { return groups_; }
  SoundFiles& files() { return *files_; }

 private:
  Performance prepare(Entity entity, const PlayingSound& sound);
  void mix(bool is_paused);
  void advance_one_shots(bool is_paused);
  void advance_sources(bool is_paused);

  World* world_ = nullptr;
  Groups groups_;
  std::optional<SoundFiles> files_;
  std::optional<Mix> mix_;
  std::uint64_t last_id_ = 0;
  std::pmr::unsynchronized_pool_resource memory_;
  // Both go by their entities' serials, an order that a saved game keeps.
  std::pmr::map<std::uint64_t, Performance> sources_{&memory_};  // only those that play
  std::pmr::map<std::uint64_t, Transform> listeners_{&memory_};
  std::vector<Performance> one_shots_;
  std::vector<std::pair<Entity, Asset<"sound">>> finished_;
};

MAGNETAR_DECLARE(asset_kind("sound", ".wav", ".ogg", ".opus"));
MAGNETAR_DECLARE(
    subsystem<Audio>("audio", "Plays sounds.").settings<AudioSettings>().ticks_when_paused());

}  // namespace magnetar::audio
