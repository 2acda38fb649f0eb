#pragma once

// The order in which a recipe's values are computed, and when each can be left out.

#include <cstdint>
#include <map>
#include <vector>

#include "batch/recipe.hpp"

namespace magnetar::batch {

// What lies in it is needed only by the entities of the outer region for which the condition has
// this value. Region 0 is the whole kernel.
struct Region {
  std::uint32_t outer = 0;
  std::uint32_t depth = 0;
  Id condition = Id::none;
  bool holds = true;
};

struct Schedule {
  // A value, or else the effect with this number.
  struct Item {
    Id value = Id::none;
    std::uint32_t effect = 0;
    std::uint32_t region = 0;
  };
  // A store that adds a multiple of another field to its own, for every entity.
  struct Update {
    Field from;
    Id factor;
    bool subtracts;
  };
  struct Note {
    std::uint32_t uses = 0;
    // Its only user does the work: it reads the field in place, or converts on the way.
    bool is_fused = false;
  };

  [[nodiscard]] const Note& operator[](Id id) const { return notes[static_cast<std::size_t>(id)]; }

  std::vector<Region> regions;
  std::map<std::uint32_t, Update> updates;  // by effect
  std::vector<Note> notes;                  // by value
  std::vector<Item> items;                  // all but what is uniform, fused or unused
};

Schedule schedule(const Recipe& recipe);

}  // namespace magnetar::batch
