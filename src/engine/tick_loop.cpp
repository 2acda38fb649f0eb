#include "engine/tick_loop.hpp"

#include <algorithm>
#include <tuple>

namespace magnetar {

TickLoop::TickLoop(GameWorld& world, std::span<const TypeInfo* const> classes, double delta_time)
    : world_(world),
      delta_time_(delta_time),
      begin_play_(*world.catalogue.find_node("begin_play")),
      end_play_(*world.catalogue.find_node("end_play")) {
  const NodeInfo& on_tick = *world.catalogue.find_node("on_tick");
  for (const TypeInfo* type : classes) {
    if (const auto function = type->find_engine_event(on_tick)) {
      tickers_.push_back({&world.pool_of(*type), *function});
    }
  }
  std::ranges::sort(tickers_, {}, [](const Ticker& ticker) {
    return std::tie(ticker.pool->type().tick_order, ticker.pool->type().name);
  });
}

void TickLoop::announce(const NodeInfo& event) {
  for (const GameWorld::Member& member : batch_) {
    if (world_.is_alive(member.entity)) world_.deliver(member, event);
  }
}

void TickLoop::start() {
  batch_.swap(world_.arrivals);
  announce(*world_.catalogue.find_node("main"));
  announce(begin_play_);
  batch_.clear();
}

void TickLoop::tick() {
  ++world_.ticks;
  for (Ticker& ticker : tickers_) ticker.begun = ticker.pool->count;
  batch_.swap(world_.arrivals);
  announce(begin_play_);
  batch_.clear();
  world_.behaviours->resume_due();
  for (const Ticker& ticker : tickers_) {
    world_.behaviours->tick(*ticker.pool, ticker.function, ticker.begun, delta_time_);
  }
  remove_departed();
}

void TickLoop::end_play(GameWorld::Member member) {
  for (Pool* pool : world_.components_of(member.entity)) {
    if (member.pool == nullptr || member.pool == pool) {
      world_.deliver({member.entity, pool}, end_play_);
    }
  }
}

// An end_play may destroy more. Those go now too, unless they were also spawned just now, or
// this might never end. All stay readable until the last end_play has run.
void TickLoop::remove_departed() {
  const std::uint64_t first_newborn = world_.births();
  std::vector<GameWorld::Member>& departures = world_.departures;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < departures.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
    const GameWorld::Member member = departures[i];
    if (world_.birth_of(member.entity) >= first_newborn) {
      departures[kept++] = member;
    } else {
      batch_.push_back(member);
      end_play(member);
    }
  }
  departures.resize(kept);
  for (const GameWorld::Member& member : batch_) world_.erase(member);
  batch_.clear();
}

void TickLoop::finish() {
  remove_departed();
  for (const Entity entity : world_.entities_by_birth()) end_play({entity, nullptr});
}

bool TickLoop::is_busy() const {
  const auto will_begin = [&](const GameWorld::Member& member) {
    return world_.is_alive(member.entity) && member.pool->type().find_engine_event(begin_play_);
  };
  return std::ranges::any_of(tickers_, [](const Ticker& ticker) { return ticker.pool->count; }) ||
         std::ranges::any_of(world_.arrivals, will_begin) || world_.behaviours->is_busy();
}

}  // namespace magnetar
