#include "physics/simulation/touches.hpp"

#include <algorithm>

namespace magnetar::physics {

// The shorter list is searched, since a floor may touch thousands.
bool Touches::renew(Slot a, Slot b, std::uint64_t step) {
  if (std::max(a, b) >= lists_.size()) return false;
  if (lists_[a].length > lists_[b].length) std::swap(a, b);
  std::uint32_t end = lists_[a].first;
  while (end != none && ends_[end].other != b) end = ends_[end].next;
  if (end != none) steps_[end / 2].last = step;
  return end != none;
}

void Touches::meet(Slot a, Slot b, std::uint64_t step) {
  if (renew(a, b, step)) return;
  if (std::max(a, b) >= lists_.size()) lists_.resize(std::max(a, b) + 1);
  const Pair pair = add(a, b);
  steps_[pair] = {step, step};
}

Touches::Pair Touches::add(Slot a, Slot b) {
  auto pair = static_cast<Pair>(steps_.size());
  if (free_.empty()) {
    steps_.emplace_back();
    ends_.resize(ends_.size() + 2);
    free_.reserve(steps_.capacity());
  } else {
    pair = free_.back();
    free_.pop_back();
  }
  link(2 * pair, a, b);
  link(2 * pair + 1, b, a);
  return pair;
}

void Touches::link(std::uint32_t end, Slot body, Slot other) {
  List& list = lists_[body];
  ends_[end] = {other, list.first, none};
  if (list.first != none) ends_[list.first].previous = end;
  list = {end, list.length + 1};
}

void Touches::remove(Pair pair) {
  for (const std::uint32_t end : {2 * pair, 2 * pair + 1}) {
    const End& leaving = ends_[end];
    List& list = lists_[ends_[end ^ 1].other];
    (leaving.previous == none ? list.first : ends_[leaving.previous].next) = leaving.next;
    if (leaving.next != none) ends_[leaving.next].previous = leaving.previous;
    --list.length;
  }
  ends_[2 * pair] = ends_[2 * pair + 1] = {};
  free_.push_back(pair);
}

}  // namespace magnetar::physics
