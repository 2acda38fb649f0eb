#pragma once

// A tick as a kernel.
//
// An instance for which the kernel would come to something that it cannot do is handed over: the
// kernel stores nothing for it, and the back end runs its whole tick. That is right in any case if
// it is done in the instance's turn. If `Independence` allows, it can wait until the kernel has run
// for all, on all threads.

#include <deque>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "batch/recipe.hpp"
#include "engine/game_world.hpp"

namespace magnetar::kernels {

// A node, and what it does that stands in the way.
struct Obstacle {
  Location where;
  std::string reason;
  bool operator==(const Obstacle& other) const {
    return reason == other.reason && where.graph == other.where.graph &&
           where.node == other.where.node;
  }
};

// A component that the kernel reads on other entities.
struct Lookup {
  const TypeInfo* component = nullptr;
  Location where;
  std::set<std::uint32_t> read;        // offsets
  bool reads_what_is_written = false;  // so it hands over if that entity ticks too
  // Once there is a world.
  const Pool* pool = nullptr;
  const Pool* barred = nullptr;
};

// What the kernel's calls reach. It stays at its address.
struct Surroundings {
  GameWorld* world = nullptr;
  std::deque<Lookup> lookups;
};

struct TickPlan {
  struct Source {
    const TypeInfo* component;
    std::set<std::uint32_t> written;  // offsets
  };

  // The parameter is the delta time, and the output says which instances are handed over. The
  // second finishes only those that come before the first such in their tile.
  batch::Recipe recipe;
  batch::Recipe recipe_in_turn;
  std::vector<Source> sources;  // the class, and then its entity's other components
  std::unique_ptr<Surroundings> surroundings = std::make_unique<Surroundings>();
  std::vector<Obstacle> hand_overs;
  // The most that an instance takes. With less left, one might fail, which is the back end's job.
  long long steps = 0;
  int depth = 0;
  bool asks_world = false;  // something that a node can change within a tick
  // It calls a node with text or a container, whose count of owners is for one thread only.
  std::optional<Obstacle> keeps_to_one_thread;
};

// Whether what an instance does when it is handed over can make a difference to the kernel's work
// on another, or the other way round.
struct Independence {
  std::optional<Obstacle> breach;
  // Without a breach, these still do in some worlds.
  bool destroys_self = false;  // and so its children
  bool starts_events = false;  // for which others may be waiting
};

struct PlannedTick {
  TickPlan plan;
  Independence independence;
};

}  // namespace magnetar::kernels
