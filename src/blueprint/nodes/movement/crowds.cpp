#include "blueprint/nodes/movement/crowds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "blueprint/nodes/scene/hierarchy.hpp"
#include "blueprint/nodes/scene/requirements.hpp"
#include "engine/game_world.hpp"

namespace magnetar::nodes {
namespace {

constexpr double largest_radius = 1e6;
constexpr double least_mass = 1e-6;
constexpr double largest_mass = 1e12;

// Calls `visit` with each valid entity that has a Footprint in the layers, and its place in the
// world.
template <class Visit>
void each_footprint(const Context& context, const Array<String>& layers, Visit visit) {
  GameWorld& world = whole(&context.world);
  const Pool& pool = *world.declared_pool(detail::cpp_name<Footprint>());
  for (std::size_t i = 0; i < pool.count; ++i) {
    const auto& footprint = *static_cast<const Footprint*>(pool.at(i));
    if (!layers.empty() && !std::ranges::contains(layers, footprint.layer)) continue;
    if (pool.leaving[i] == detail::Mark::set) continue;
    const Entity entity = pool.entities[i];
    if (const char* fault = footprint.fault(); *fault != '\0') {
      throw std::invalid_argument(
          fmt::format("the Footprint of '{}': {}", context.world.name_of(entity), fault));
    }
    detail::Instance own{};
    visit(entity, footprint,
          world.hierarchy.parent_of(entity) == Entity::none && world.transforms.find(entity, own)
              ? static_cast<const Transform*>(own.data)->position
              : context.world.world_transform(entity).position);
  }
}

struct Disc {
  double row = 0;
  double x = 0;
  double z = 0;
  double radius = 0;
  double give = 0;  // one over its mass
  double push_x = 0;
  double push_z = 0;
  std::uint64_t serial = 0;
  Entity entity = Entity::none;
};

void part(Disc& a, Disc& b) {
  double x = b.x - a.x;
  double z = b.z - a.z;
  const double reach = a.radius + b.radius;
  const double square = x * x + z * z;
  if (square >= reach * reach || a.give + b.give == 0) return;
  const double distance = std::sqrt(square);
  if (distance > 0) {
    x /= distance;
    z /= distance;
  } else {
    // Each pair on one spot has a way of its own, so that a heap opens into a patch and not a line.
    const double slope = static_cast<double>((a.serial * 7 + b.serial * 3) % 17) / 4 - 2;
    x = (1 - slope * slope) / (1 + slope * slope);
    z = 2 * slope / (1 + slope * slope);
  }
  const double overlap = (reach - distance) / (a.give + b.give);
  a.push_x -= x * overlap * a.give;
  a.push_z -= z * overlap * a.give;
  b.push_x += x * overlap * b.give;
  b.push_z += z * overlap * b.give;
}

// The ground is cut into rows as deep as the widest disc, so a disc can touch only those near it in
// its own row and the rows beside it. The order, and so every sum, is the same in every run.
void part_neighbours(std::vector<Disc>& discs, double widest) {
  for (Disc& disc : discs) disc.row = std::floor(disc.z / (2 * widest));
  std::ranges::sort(discs, [](const Disc& a, const Disc& b) {
    return std::tie(a.row, a.x, a.serial) < std::tie(b.row, b.x, b.serial);
  });
  std::size_t below = 0;
  for (std::size_t i = 0; i < discs.size(); ++i) {
    Disc& disc = discs[i];
    const auto part_from = [&](std::size_t first, double row) {
      const double last_x = disc.x + disc.radius + widest;
      for (; first < discs.size() && discs[first].row == row && discs[first].x <= last_x; ++first) {
        part(disc, discs[first]);
      }
    };
    part_from(i + 1, disc.row);
    const std::pair corner(disc.row + 1, disc.x - 2 * widest);
    while (below < discs.size() &&
           (discs[below].row <= disc.row || std::pair(discs[below].row, discs[below].x) < corner)) {
      ++below;
    }
    part_from(below, disc.row + 1);
  }
}

}  // namespace

const char* Footprint::fault() const {
  if (!(radius >= 0 && radius <= largest_radius)) return "its radius must be from 0 to 1e6";
  return mass >= least_mass && mass <= largest_mass ? "" : "its mass must be from 1e-6 to 1e12";
}

void push_apart(const Context& context, double strength, const Array<String>& layers) {
  if (!(strength >= 0 && strength <= 1)) {
    throw std::invalid_argument("the strength must be from 0 to 1");
  }
  thread_local std::vector<Disc> discs;
  discs.clear();
  double widest = 0;
  each_footprint(context, layers, [&](Entity entity, const Footprint& footprint, Vec3 place) {
    if (!std::isfinite(place.x) || !std::isfinite(place.z)) return;
    widest = std::max(widest, footprint.radius);
    discs.push_back({.x = place.x,
                     .z = place.z,
                     .radius = footprint.radius,
                     .give = footprint.is_fixed ? 0 : 1 / footprint.mass,
                     .serial = context.world.serial_of(entity),
                     .entity = entity});
  });
  if (widest == 0) return;
  part_neighbours(discs, widest);
  for (const Disc& disc : discs) {
    const double length = std::sqrt(disc.push_x * disc.push_x + disc.push_z * disc.push_z);
    if (length * strength == 0) continue;
    // Many that push one way would throw it further than any one of them asks.
    const double share = strength * std::min(1.0, (disc.radius + widest) / length);
    Vec3 place = world_position(context, disc.entity);
    place.x = static_cast<float>(disc.x + disc.push_x * share);
    place.z = static_cast<float>(disc.z + disc.push_z * share);
    set_world_position(context, place, disc.entity);
  }
}

Array<Entity> find_in_circle(const Context& context, Vec3 center, double radius,
                             const Array<String>& layers) {
  require_finite({center}, "center");
  if (!(radius >= 0)) throw std::invalid_argument("the radius must be 0 or more");
  thread_local std::vector<std::tuple<double, std::uint64_t, Entity>> ranked;
  ranked.clear();
  each_footprint(context, layers, [&](Entity entity, const Footprint& footprint, Vec3 place) {
    const double x = double{place.x} - center.x;
    const double z = double{place.z} - center.z;
    const double square = x * x + z * z;
    const double reach = radius + footprint.radius;
    if (square <= reach * reach) {
      ranked.emplace_back(square, context.world.serial_of(entity), entity);
    }
  });
  std::ranges::sort(ranked);
  Array<Entity> found;
  for (const auto& [square, serial, entity] : ranked) found.push(entity);
  return found;
}

}  // namespace magnetar::nodes
