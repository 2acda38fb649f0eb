#pragma once

#include <cstdint>
#include <vector>

namespace magnetar::physics {

// A body's place in the table of bodies, and in Jolt's.
using Slot = std::uint32_t;

// The pairs of bodies that touch. Each pair is in a list at both of its bodies, so a step need only
// look at those of the bodies that are awake.
class Touches {
 public:
  using Pair = std::uint32_t;
  // The steps in which a pair was first and last found.
  struct Steps {
    std::uint64_t first = 0;
    std::uint64_t last = 0;
  };

  // Notes that the pair was found in this step, or gives false if it is not there. Several threads
  // may do that at once, for different pairs.
  bool renew(Slot a, Slot b, std::uint64_t step);
  // Likewise, but adds the pair if need be.
  void meet(Slot a, Slot b, std::uint64_t step);
  void remove(Pair pair);
  [[nodiscard]] const Steps& steps_of(Pair pair) const { return steps_[pair]; }
  [[nodiscard]] bool is_empty() const { return free_.size() == steps_.size(); }
  // The most pairs that there have been, which is how many `each` goes through.
  [[nodiscard]] std::size_t room() const { return steps_.size(); }

  // Calls `visit(pair, other)`, which may remove that pair. The order is not repeatable.
  template <class Visit>
  void each_of(Slot body, Visit visit) const {
    for (std::uint32_t end = body < lists_.size() ? lists_[body].first : none; end != none;) {
      const std::uint32_t next = ends_[end].next;
      visit(end / 2, ends_[end].other);
      end = next;
    }
  }
  // Likewise, `visit(pair, a, b)` for all.
  template <class Visit>
  void each(Visit visit) const {
    for (std::uint32_t end = 0; end < ends_.size(); end += 2) {
      if (ends_[end].other != none) visit(end / 2, ends_[end].other, ends_[end + 1].other);
    }
  }

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  // A pair's two ends lie side by side.
  struct End {
    Slot other = none;
    std::uint32_t next = none;
    std::uint32_t previous = none;
  };
  struct List {
    std::uint32_t first = none;
    std::uint32_t length = 0;
  };

  Pair add(Slot a, Slot b);
  void link(std::uint32_t end, Slot body, Slot other);

  std::vector<End> ends_;
  std::vector<Steps> steps_;
  std::vector<List> lists_;
  std::vector<Pair> free_;
};

}  // namespace magnetar::physics
