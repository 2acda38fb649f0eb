#pragma once

#include <vector>

#include "frame/frame.hpp"
#include "visuals/show/history.hpp"
#include "visuals/state/pools.hpp"

namespace magnetar::visuals {

struct Place {
  Transform transform;  // in the world, with a rotation of length 1
  bool is_finite = true;
  bool is_shown = true;  // which it is not unless it is finite
};

// Where entities are in the frame that is being published, and were in the last. Each is worked out
// once, however many children it has.
class Places {
 public:
  explicit Places(const Pools& pools) : pools_(pools) {}

  void next_frame() { history_.next_turn(); }
  void clear() { history_.clear(); }
  void forget(Entity entity) { history_.forget(entity); }

  // Of an entity that exists. Good until the next call.
  const Place& of(Entity entity);

  // What has just been shown does not glide in from where it was hidden.
  frame::Moving<Transform> motion(Entity entity, const Place& now) {
    const Place* before = history_.before(entity);
    const bool glides =
        before != nullptr && (before->is_shown || (before->is_finite && !now.is_shown));
    return {(glides ? *before : now).transform, now.transform};
  }

 private:
  const Place& add(Entity entity, const Place* parent);
  const Place& add(Entity entity, const Transform& transform, bool is_shown);

  const Pools& pools_;
  History<Place> history_;
  std::vector<Entity> chain_;
};

}  // namespace magnetar::visuals
