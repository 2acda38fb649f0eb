#include "engine/tick_loop.hpp"

#include <algorithm>
#include <tuple>

#include "engine/scene_change.hpp"
#include "magnetar/profile.hpp"
#include "maths/transform.hpp"

namespace magnetar {
namespace {

// Checking each write of a Transform would slow every tick, so they take turns.
constexpr std::size_t checked_per_tick = 32;

// Lists keep their room, so that a steady tick allocates nothing. But a later tick is unlikely to
// match a great crowd that came with the scene, or from its begin_play.
void forget_first_arrivals(std::vector<GameWorld::Member>& list) {
  constexpr std::size_t always_kept = 1 << 16;
  list.clear();
  if (list.capacity() > always_kept) list.shrink_to_fit();
}

}  // namespace

TickLoop::TickLoop(GameWorld& world)
    : world_(world),
      begin_play_(*world.catalogue.find_node("begin_play")),
      on_tick_(*world.catalogue.find_node("on_tick")),
      end_play_(*world.catalogue.find_node("end_play")) {
  for (Pool* pool : world.audience_of(on_tick_).pools) {
    tickers_.push_back({pool, pool->type().find_engine_event(on_tick_)});
  }
  std::ranges::sort(tickers_, {}, [](const Ticker& ticker) {
    const TypeInfo& type = ticker.pool->type();
    return std::tie(type.tick_order, type.name, type.is_blueprint);
  });
  world.sync_pass.prepare();
}

void TickLoop::announce(const NodeInfo& event) {
  if (batch_.empty()) return;
  const ProfileScope scope(event.name);
  for (const GameWorld::Member& member : batch_) {
    if (!member.pool->is_leaving(member.entity)) world_.deliver(member, event);
  }
}

void TickLoop::sync() {
  if (world_.subsystems.settle()) world_.sync_pass.mark_all();
  world_.sync_pass.run();
}

void TickLoop::start() {
  sync();
  batch_.swap(world_.arrivals);
  announce(*world_.catalogue.find_node("main"));
  announce(begin_play_);
  forget_first_arrivals(batch_);
  world_.is_tick_paused = world_.is_pausing;
  sync();
}

void TickLoop::tick() {
  const ProfileScope scope("tick");
  sync();
  ++world_.ticks;
  world_.is_tick_paused = world_.is_pausing;
  if (world_.is_tick_paused) {
    ++world_.paused_ticks;
    world_.behaviours->postpone_paused();
  }
  for (Ticker& ticker : tickers_) ticker.begun = ticker.pool->count;
  batch_.swap(world_.arrivals);
  announce(begin_play_);
  world_.ticks == 1 ? forget_first_arrivals(batch_) : batch_.clear();
  world_.subsystems.tick(true);
  world_.behaviours->resume_due();
  for (const Ticker& ticker : tickers_) {
    if (ticker.begun != 0) tick_class(ticker);
  }
  world_.sync_pass.run();
  world_.subsystems.tick(false);
  look_for_nans(static_cast<std::size_t>(world_.ticks) * checked_per_tick, checked_per_tick);

  conclude();
}

void TickLoop::tick_class(const Ticker& ticker) {
  Pool& pool = *ticker.pool;
  if (world_.is_tick_paused && !pool.type().ticks_when_paused) return;
  const ProfileScope scope(pool.type().name, "class");
  double delta_time = world_.delta_time();
  if (ticker.function)
    return world_.behaviours->tick(pool, *ticker.function, ticker.begun, delta_time);
  void* const outputs[] = {&delta_time};
  for (std::size_t i = 0; i < ticker.begun; ++i) {
    if (pool.leaving[i] != detail::Mark::set)
      world_.deliver({pool.entities[i], &pool}, on_tick_, outputs);
  }
}

void TickLoop::look_for_nans(std::size_t first, std::size_t count) {
  const Pool& transforms = world_.transforms;
  count = std::min(count, transforms.count);
  for (std::size_t i = count == 0 ? 0 : first % transforms.count; count-- > 0;) {
    if (!maths::is_finite(*static_cast<const Transform*>(transforms.at(i)))) {
      world_.report_warning(transforms.entities[i], "its Transform holds a NaN or an infinity",
                            "look for a division by zero in what moves it");
    }
    if (++i == transforms.count) i = 0;
  }
}

void TickLoop::conclude() {
  const AssetId next =
      world_.is_quitting ? AssetId::none : std::exchange(world_.next_scene, AssetId::none);
  const Plan* scene = next == AssetId::none ? nullptr : find_or_null(world_.scenes, next);
  scene != nullptr ? change_scene(*scene) : remove_departed();
  world_.is_tick_paused = world_.is_pausing;
  sync();
}

// What an end_play spawns, such as loot, belongs to the old scene. It has not begun, and goes
// without an end_play of its own, which could spawn more.
void TickLoop::change_scene(const Plan& scene) {
  const std::uint64_t first_newborn = world_.births;
  leave_scene(world_);
  remove_departed();
  leave_scene(world_, first_newborn);
  batch_.swap(world_.departures);
  erase_batch();
  enter_scene(world_, scene);
}

// A component that was removed before its entity was destroyed has had its own.
void TickLoop::end_play(GameWorld::Member member) {
  for (Pool* pool : world_.components_of(member.entity)) {
    if (member.pool == nullptr ? !pool->is_leaving_alone(member.entity) : member.pool == pool) {
      world_.deliver({member.entity, pool}, end_play_);
    }
  }
}

// An end_play may destroy more. Those go now too, unless they were also spawned just now, or
// this might never end. All stay readable until the last end_play has run.
void TickLoop::remove_departed(bool has_begun) {
  std::vector<GameWorld::Member>& departures = world_.departures;
  if (departures.empty()) return;
  const ProfileScope scope("removal");
  const std::uint64_t first_newborn = world_.births;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < departures.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
    const GameWorld::Member member = departures[i];
    if (world_.birth_of(member.entity) >= first_newborn) {
      departures[kept++] = member;
    } else {
      batch_.push_back(member);
      if (has_begun) end_play(member);
    }
  }
  departures.resize(kept);
  erase_batch();
}

void TickLoop::erase_batch() {
  for (const GameWorld::Member& member : batch_) world_.erase(member);
  batch_.clear();
  std::erase_if(world_.arrivals, [](const GameWorld::Member& member) {
    return member.pool->get(member.entity) == nullptr;
  });
}

// Nothing is removed any more, so what an end_play removes still gets its own.
void TickLoop::finish() {
  look_for_nans(0, world_.transforms.count);

  remove_departed();
  const auto hears_end = [&](const Pool& pool) {
    return pool.count != 0 && pool.type().hears(end_play_);
  };
  if (std::ranges::any_of(world_.pools(), hears_end)) {
    for (const Entity entity : world_.entities_by_birth()) {
      for (Pool* pool : world_.components_of(entity)) world_.deliver({entity, pool}, end_play_);
    }
  }
  world_.subsystems.shut_down();
}

bool TickLoop::is_busy() const {
  const auto will_tick = [&](const Ticker& ticker) {
    return ticker.pool->count != 0 && (!world_.is_pausing || ticker.pool->type().ticks_when_paused);
  };
  const auto will_begin = [&](const GameWorld::Member& member) {
    return !member.pool->is_leaving(member.entity) && member.pool->type().hears(begin_play_);
  };
  return std::ranges::any_of(tickers_, will_tick) ||
         std::ranges::any_of(world_.arrivals, will_begin) || world_.behaviours->is_busy() ||
         world_.next_scene != AssetId::none || world_.subsystems.is_busy();
}

}  // namespace magnetar
