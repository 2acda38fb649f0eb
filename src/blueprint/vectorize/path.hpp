#pragma once

// One way through a tick, followed for all the instances that take it at once: what each register
// and field holds there, as values of a recipe.

#include <map>
#include <vector>

#include "batch/fields.hpp"
#include "batch/recipe.hpp"

namespace magnetar::vectorize {

using batch::Id;
// A value, as its parts.
using Ids = std::vector<Id>;

// Where a value lies.
struct Place {
  enum class Kind : std::uint8_t {
    unknown,
    reg,
    source,    // an instance of the running entity's
    foreign,   // another entity's, or in an array; `root` is the id of its address
    constant,  // at `data`
  };
  Kind kind = Kind::unknown;
  std::uint32_t root = 0;
  std::uint32_t offset = 0;
  const std::byte* data = nullptr;
  bool operator==(const Place&) const = default;

  [[nodiscard]] Place at(std::size_t more) const {
    return {kind, root, static_cast<std::uint32_t>(offset + more), data};
  }
};

struct Path {
  Id mask = Id::none;                                               // the instances that take it
  std::map<std::pair<std::uint32_t, std::uint32_t>, Id> registers;  // by register and offset
  std::map<batch::Field, Id> fields;                                // those that have been written
  std::map<std::uint32_t, Id> marks;  // by source: where it has been marked as changed
  // What reference registers stand for, and registers that hold a constant such as a string.
  std::map<std::uint32_t, Place> places;

  // Takes in the instances of a path that has come to the same point.
  void join(const Path& other, batch::Recipe& recipe);
};

}  // namespace magnetar::vectorize
