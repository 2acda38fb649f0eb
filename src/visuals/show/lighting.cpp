#include "visuals/show/lighting.hpp"

#include "maths/rotation.hpp"
#include "visuals/light.hpp"
#include "visuals/sky.hpp"
#include "visuals/state/ranges.hpp"

namespace magnetar::visuals {
namespace {

using maths::Rotation;

static_assert(std::to_underlying(LightKind::spot) == std::to_underlying(frame::Light::Kind::spot));

// From the default view's left, so that a cube's three faces differ and its shadow can be seen.
constexpr Light daylight{
    .kind = LightKind::directional, .color = {1, 0.96F, 0.9F, 1}, .direction = {0.6F, -1, -0.45F}};

frame::Light describe(const Light& light, frame::Moving<Transform> place, bool has_shadows) {
  if (light.direction != Light().direction) {
    const Rotation aim = Rotation::between(-maths::z_axis, maths::widen(light.direction));
    for (Transform* at : {&place.before, &place.now})
      at->rotation = (Rotation(at->rotation) * aim).quat();
  }
  return {.place = place,
          .color = as_light(light.color, light.intensity),
          .range = static_cast<float>(light.range),
          .inner_angle = static_cast<float>(std::min(light.inner_angle, light.outer_angle)),
          .outer_angle = static_cast<float>(light.outer_angle),
          .shadow_distance = has_shadows ? static_cast<float>(light.shadow_distance) : 0,
          .kind = static_cast<frame::Light::Kind>(light.kind)};
}

bool reaches_anything(const Light& light) {
  return light.intensity > 0 && (light.kind == LightKind::directional || light.range > 0) &&
         (light.kind != LightKind::spot || light.outer_angle > 0);
}

const Sky* find_sky(const Pools& pools) {
  const Sky* found = nullptr;
  std::uint64_t newest = 0;
  pools.skies.for_each([&](Entity entity, const Sky& sky) {
    const std::uint64_t birth = pools.world.birth_of(entity);
    if (!sky.enabled || birth < newest || !sky.fault().empty()) return;
    found = &sky;
    newest = birth;
  });
  return found;
}

}  // namespace

void publish_lighting(const Pools& pools, Places& places, frame::Frame& frame) {
  const Sky* sky = find_sky(pools);
  if (sky != nullptr) {
    frame.environment = {.zenith = as_light(sky->top_color),
                         .horizon = as_light(sky->horizon_color),
                         .ground = as_light(sky->ground_color),
                         .sky_light = static_cast<float>(sky->sky_light),
                         .ambient = as_light(sky->ambient),
                         .fog = static_cast<float>(sky->fog),
                         .bloom = static_cast<float>(sky->bloom)};
  }
  bool has_sun = false;
  bool has_shadows = false;
  pools.lights.for_each([&](Entity entity, const Light& light) {
    const bool is_sun = light.kind == LightKind::directional;
    has_sun = has_sun || is_sun;
    if (!light.enabled || !light.fault().empty() || !reaches_anything(light)) return;
    const Place& place = places.of(entity);
    if (!place.is_shown) return;
    const bool casts = is_sun && light.shadows && light.shadow_distance > 0 && !has_shadows;
    has_shadows = has_shadows || casts;
    frame.lights.push_back(describe(light, places.motion(entity, place), casts));
  });
  // Lamps do not put it out, or the flash of an explosion would darken the scene.
  if (!has_sun && sky == nullptr) frame.lights.push_back(describe(daylight, {}, true));
}

}  // namespace magnetar::visuals
