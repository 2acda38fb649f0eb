#pragma once

#include <vector>

#include "engine/pool.hpp"

namespace magnetar {

class GameWorld;

// Has each synced component that has changed or moved push its state to its subsystems. It goes
// by the pools' marks, so what is unchanged is never looked at. The order is by the components'
// names and then by their pools' order, which every back end and a loaded save share.
class SyncPass {
 public:
  explicit SyncPass(GameWorld& world) : world_(world) {}

  // Finds the synced components. Until then, a pass does nothing.
  void prepare();
  void run();

  // For an instance that is about to go. It need not be of a synced component.
  void withdraw(Pool& pool, Entity entity);
  void withdraw_all();
  // For a subsystem that has started afresh.
  void mark_all();

 private:
  void mark_followers_of_what_moved();
  // So that a tree in which everything has moved is walked once.
  bool is_first_visit(Entity parent);
  void push(Pool& pool, const Pool::Change& change);

  GameWorld& world_;
  std::vector<Pool*> pools_;
  std::vector<Pool::Change> changes_;
  std::vector<std::uint64_t> visits_;  // the last pass to reach each, by its number
  std::uint64_t passes_ = 0;
  bool has_news_ = false;  // of which the subsystems have yet to be told
};

}  // namespace magnetar
