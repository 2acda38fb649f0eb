#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "input/settings.hpp"
#include "input/sources/input_queue.hpp"
#include "input/sources/sdl_gamepads.hpp"
#include "input/state/input_state.hpp"
#include "magnetar/subsystem.hpp"

namespace magnetar::input {

struct Tape;

// Takes each tick's events from the queue or from a replay. See docs/input.md.
class Input final : public Subsystem {
 public:
  void init(EngineContext& context, World& world) override;
  void tick(World& world) override;
  [[nodiscard]] bool is_busy() const override;
  void save(SubsystemState& state) const override;
  void load(World& world, const SubsystemState& state) override;

  // Where live input goes, from any thread. After a restart nobody reads it, and there is a new
  // one.
  [[nodiscard]] const std::shared_ptr<InputQueue>& queue() const { return queue_; }
  [[nodiscard]] const InputState& state() const { return *state_; }
  // Has gamepads opened by the next tick, if this run may. No graph can tell that from a player
  // plugging one in, so a data node may call it.
  void ask_for_gamepads() const { wants_gamepads_ = true; }
  // Whether this is the tick at which the recorded run ended.
  [[nodiscard]] bool is_at_end_of_replay() const;

 private:
  void take_live_events(World& world);
  void open_gamepads_if_wanted(World& world);
  [[nodiscard]] bool is_replaying() const;

  std::shared_ptr<InputQueue> queue_ = std::make_shared<InputQueue>();
  std::optional<InputState> state_;
  std::optional<SdlGamepads> gamepads_;
  Tape* tape_ = nullptr;
  // From a load until the next tick: what the player is really holding.
  std::optional<Devices> real_devices_;
  std::vector<InputEvent> events_;
  bool may_open_gamepads_ = false;
  mutable bool wants_gamepads_ = false;
};

MAGNETAR_DECLARE(subsystem<Input>("input", "Keys, mouse and gamepads, live or replayed.")
                     .settings<InputSettings>()
                     .early()
                     .ticks_when_paused());

}  // namespace magnetar::input
