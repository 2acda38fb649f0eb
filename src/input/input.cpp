#include "input/input.hpp"

#include "input/events.hpp"
#include "input/recording/tape.hpp"
#include "magnetar/engine_context.hpp"

namespace magnetar::input {
namespace {

constexpr std::string_view load_count_key = "loads";

}  // namespace

void Input::init(EngineContext& context, World& world) {
  state_.emplace(context.settings<InputSettings>(), world);
  const RunMode mode = context.launch().mode;
  const auto* options = context.option<InputOptions>();
  if (options != nullptr && mode != RunMode::preview) {
    if (options->tape == nullptr) options->tape = std::make_shared<Tape>(*options, world);
    tape_ = options->tape.get();
  }
  may_open_gamepads_ = mode == RunMode::game && !is_replaying();
  wants_gamepads_ =
      may_open_gamepads_ && (world.is_heard(on_input_gamepad) || world.is_heard(on_input_action) ||
                             world.is_heard(on_gamepad_connection));
  open_gamepads_if_wanted(world);
}

bool Input::is_replaying() const { return tape_ != nullptr && tape_->replay; }

void Input::open_gamepads_if_wanted(World& world) {
  if (may_open_gamepads_ && wants_gamepads_ && !gamepads_) gamepads_.emplace(*queue_, world);
}

void Input::take_live_events(World& world) {
  open_gamepads_if_wanted(world);
  if (gamepads_) gamepads_->poll();
  queue_->take(events_);
  if (!real_devices_) return;
  // As events these are recorded too, so a replay needs no such step.
  events_.insert_range(events_.begin(), state_->devices.events_to_match(*real_devices_));
  real_devices_.reset();
}

void Input::tick(World& world) {
  take_live_events(world);
  if (is_replaying()) tape_->replay->take(events_);
  // Before any handler runs, so that an event that crashes the game is in the file.
  if (tape_ != nullptr && tape_->recorder) tape_->recorder->add_tick(events_);
  state_->begin_tick();
  for (const InputEvent& event : events_) state_->apply(event);
}

bool Input::is_busy() const { return is_replaying() && tape_->replay->is_busy(); }

bool Input::is_at_end_of_replay() const { return is_replaying() && tape_->replay->is_at_ending(); }

void Input::save(SubsystemState& state) const {
  state_->save(state);
  if (tape_ == nullptr || state.is_for_hash()) return;
  // A tick may come several times in a recording, and this says which time it was.
  const std::int64_t loads = tape_->recorder ? tape_->recorder->load_count()
                             : tape_->replay ? tape_->replay->load_count()
                                             : 0;
  if (loads != 0) state.write(load_count_key, loads);
}

void Input::load(World&, const SubsystemState& state) {
  if (is_replaying()) {
    tape_->replay->follow_load(state.read<std::int64_t>(load_count_key).value_or(0));
  } else if (!real_devices_) {
    real_devices_ = state_->devices;
  }
  if (tape_ != nullptr && tape_->recorder) tape_->recorder->add_load();
  state_->load(state);
}

}  // namespace magnetar::input
