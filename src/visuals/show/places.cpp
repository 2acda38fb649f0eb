#include "visuals/show/places.hpp"

#include <ranges>

#include "maths/transform.hpp"
#include "visuals/visibility.hpp"

namespace magnetar::visuals {
namespace {

// Whether it is finite and has a rotation of length 1, as nearly all do.
bool is_sound(const Transform& transform) {
  const auto& [p, q, s] = transform;
  const float length = (q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w);
  return std::abs(length - 1) < 1e-5F && std::isfinite((p.x + p.y) + (p.z + s.x) + (s.y + s.z));
}

}  // namespace

const Place& Places::of(Entity entity) {
  if (const Place* known = history_.now(entity)) return *known;
  const Hierarchy& tree = pools_.world.hierarchy;
  const Place* above = nullptr;
  chain_.clear();
  for (Entity parent = tree.parent_of(entity); parent != Entity::none;
       parent = tree.parent_of(parent)) {
    above = history_.now(parent);
    if (above != nullptr) break;
    chain_.push_back(parent);
  }
  for (const Entity parent : chain_ | std::views::reverse) above = &add(parent, above);
  return add(entity, above);
}

const Place& Places::add(Entity entity, const Place* parent) {
  detail::Instance instance{};
  pools_.world.transforms.find(entity, instance);
  const auto& own = *static_cast<const Transform*>(instance.data);
  const Visibility* visibility = pools_.visibilities.find(entity);
  const bool is_shown =
      (visibility == nullptr || visibility->visible) && (parent == nullptr || parent->is_shown);
  if (parent != nullptr) return add(entity, maths::compose(parent->transform, own), is_shown);
  return add(entity, own, is_shown);
}

const Place& Places::add(Entity entity, const Transform& transform, bool is_shown) {
  Place& place = history_.add(entity);
  place.transform = transform;
  place.is_shown = is_shown;
  if (!is_sound(transform)) [[unlikely]] {
    // The engine warns of a Transform that is not finite.
    place.is_finite = maths::is_finite(transform);
    place.is_shown = is_shown && place.is_finite;
    place.transform.rotation = maths::Rotation(transform.rotation).quat();
  }
  return place;
}

}  // namespace magnetar::visuals
