#include "input/recording/replay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace magnetar::input {

Replay::Replay(Recording recording, std::string file, World& world)
    : recording_(std::move(recording)), file_(std::move(file)), world_(world) {
  const auto rate = static_cast<float>(1 / world.delta_time());
  if (recording_.tick_rate.value_or(rate) == rate) return;
  warn(fmt::format("was made at {} ticks a second, but the game has {}", *recording_.tick_rate,
                   rate),
       "its events keep their ticks, so the game may go differently");
}

void Replay::warn(const std::string& message, std::string_view hint) {
  world_.report_warning(Entity::none, fmt::format("the recording '{}' {}", file_, message), hint);
}

// No graph can have a load done before the first tick, so that one came from outside.
bool Replay::begins_with_load() const {
  return recording_.stretches.size() > 1 && recording_.stretches[0].last_tick == 0;
}

void Replay::take(std::vector<InputEvent>& events) {
  if (!std::exchange(has_ticked_, true) && stretch_ == 0 && begins_with_load()) {
    world_.report_error(Entity::none,
                        fmt::format("the recording '{}' begins from a saved game, at tick {}",
                                    file_, recording_.stretches[1].start),
                        "give that game to --load");
  }
  events.clear();
  const std::vector<TimedEvent>& all = recording_.stretches[stretch_].events;
  for (const TimedEvent& timed :
       std::ranges::equal_range(all, world_.tick_count(), {}, &TimedEvent::tick)) {
    events.push_back(timed.event);
  }
}

void Replay::follow_load(std::int64_t load_count) {
  if (!has_ticked_) return join(load_count);
  if (stretch_ + 1 == recording_.stretches.size()) {
    // The events since the save come again, and may be what loaded it.
    if (++unrecorded_loads_ < 2) return;
    return warn("does not have the loads that the game makes, so its events keep coming again",
                R"(add a line such as {"tick": 90, "load": 30} where the game loads)");
  }
  const std::int64_t start = recording_.stretches[++stretch_].start;
  if (start == world_.tick_count()) return;
  warn(fmt::format("loaded a game at tick {}, but this one is at tick {}", start,
                   world_.tick_count()),
       "replay with the saved games that were there when it was made");
}

// The run starts from a save: the one that the recording did, or one made during it.
void Replay::join(std::int64_t load_count) {
  const std::vector<Stretch>& all = recording_.stretches;
  const std::int64_t tick = world_.tick_count();
  const auto has_tick = [&](const Stretch& one) {
    return one.start <= tick && tick <= one.last_tick;
  };
  const std::size_t first = begins_with_load() ? 1 : 0;
  const auto saved = static_cast<std::size_t>(load_count);
  stretch_ = first;
  if (first == 1 && all[first].start == tick) return;
  if (saved >= first && saved < all.size() && has_tick(all[saved])) {
    stretch_ = saved;
    return;
  }
  const auto found =
      std::find_if(all.begin() + static_cast<std::ptrdiff_t>(first), all.end(), has_tick);
  if (found != all.end()) {
    stretch_ = static_cast<std::size_t>(found - all.begin());
  } else if (tick < all[first].start) {
    warn(fmt::format("begins at tick {}, but the saved game is at tick {}", all[first].start, tick),
         "load the game that it began from");
  }
}

bool Replay::is_busy() const {
  // One that lacks its saved game takes a tick to say so.
  if (!has_ticked_ && stretch_ == 0 && begins_with_load()) return true;
  return unrecorded_loads_ < 2 && world_.tick_count() < recording_.stretches[stretch_].last_tick;
}

bool Replay::is_at_ending() const {
  return recording_.has_ending && stretch_ + 1 == recording_.stretches.size() &&
         world_.tick_count() == recording_.stretches.back().last_tick;
}

}  // namespace magnetar::input
