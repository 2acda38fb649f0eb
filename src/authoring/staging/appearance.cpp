#include "authoring/staging/appearance.hpp"

#include <algorithm>

#include "frame/primitives.hpp"
#include "maths/rotation.hpp"

namespace magnetar::authoring {
namespace {

// One component's fields. What is missing or of another kind reads as zero.
class Fields {
 public:
  Fields(const Scene& scene, const SceneEntity& entity, const ComponentType& type)
      : type_(type),
        vocabulary_(scene.types().vocabulary()),
        values_(scene.values_of(entity, type)) {}

  [[nodiscard]] bool flag(std::string_view name) const { return flag_at(values_, name); }
  [[nodiscard]] std::string text(std::string_view name) const {
    return std::string(text_at(values_, name));
  }
  [[nodiscard]] float number(std::string_view name) const {
    return read_vector(values_.find(name), 0.F);
  }
  [[nodiscard]] float share(std::string_view name) const {
    return std::clamp(number(name), 0.F, 1.F);
  }
  [[nodiscard]] Vec2 pair(std::string_view name) const {
    return read_vector(values_.find(name), Vec2());
  }
  [[nodiscard]] Vec3 vector(std::string_view name) const {
    return read_vector(values_.find(name), Vec3());
  }
  [[nodiscard]] Color color(std::string_view name) const {
    const Color given = read_vector(values_.find(name), Color());
    return {std::max(given.r, 0.F), std::max(given.g, 0.F), std::max(given.b, 0.F),
            std::clamp(given.a, 0.F, 1.F)};
  }
  [[nodiscard]] Vec3 light(std::string_view name, float strength = 1) const {
    const Color given = color(name);
    strength = std::max(strength, 0.F);
    return {given.r * strength, given.g * strength, given.b * strength};
  }
  // The number of an enum's value, which is below `count`.
  [[nodiscard]] std::size_t choice(std::string_view name, std::size_t count) const {
    const auto index = type_.index_of(name);
    const TypeEntry* options =
        index ? vocabulary_.value_type(type_.field_types[*index].head) : nullptr;
    if (options == nullptr) return 0;
    const auto number = static_cast<std::size_t>(
        std::ranges::find(options->values, text_at(values_, name)) - options->values.begin());
    return number < count ? number : 0;
  }

 private:
  const ComponentType& type_;
  const Vocabulary& vocabulary_;
  Json values_;
};

frame::Moving<Transform> aimed(Vec3 direction) {
  const Transform place{
      .rotation = maths::Rotation::between(-maths::z_axis, maths::widen(direction)).quat()};
  return {place, place};
}

void read_mesh(const Fields& mesh, Appearance& look) {
  if (!mesh.flag("visible")) return;
  look.body.emplace().style = {.shape = mesh.choice("shape", frame::primitive_count),
                               .model = mesh.text("model"),
                               .casts_shadow = mesh.flag("casts_shadow")};
}

void read_material(const Fields& material, Appearance& look) {
  if (!look.body) return;
  Appearance::Body& body = *look.body;
  body.tint = material.color("color");
  body.glow = material.light("emissive", material.number("emissive_strength"));
  body.metallic = material.share("metallic");
  body.roughness = material.share("roughness");
  Appearance::Style& style = body.style;
  style.maps = {material.text("color_map"), material.text("normal_map"),
                material.text("roughness_map"), material.text("emissive_map")};
  style.tiling_x = material.pair("tiling").x;
  style.tiling_y = material.pair("tiling").y;
  if (const std::size_t blend = material.choice("blend", 5))
    style.blend = static_cast<frame::Blend>(blend - 1);
  style.is_see_through = body.tint.a < 1;
  style.is_two_sided = material.flag("two_sided");
  style.is_unlit = material.flag("unlit");
  style.overrides_model = material.flag("overrides_model");
}

void read_light(const Fields& light, Appearance& look) {
  using Kind = frame::Light::Kind;
  const auto kind = static_cast<Kind>(light.choice("kind", 3));
  const float outer = light.number("outer_angle");
  look.lamp = {
      {.place = aimed(light.vector("direction")),
       .color = light.light("color", light.number("intensity")),
       .range = light.number("range"),
       .inner_angle = std::min(light.number("inner_angle"), outer),
       .outer_angle = outer,
       .shadow_distance =
           kind == Kind::directional && light.flag("shadows") ? light.number("shadow_distance") : 0,
       .kind = kind},
      light.flag("enabled") && light.number("intensity") > 0 &&
          (kind == Kind::directional || light.number("range") > 0) &&
          (kind != Kind::spot || outer > 0)};
}

void read_camera(const Fields& camera, Appearance& look) {
  look.camera = {.field_of_view = std::clamp(camera.number("field_of_view"), 0.01F, 3.1F),
                 .height = camera.flag("orthographic") ? camera.number("height") : 0,
                 .near = camera.number("near_distance"),
                 .far = camera.number("far_distance"),
                 .exposure = camera.number("exposure")};
}

void read_sky(const Fields& sky, Appearance& look) {
  if (!sky.flag("enabled")) return;
  look.sky = {sky.light("top_color"),  sky.light("horizon_color"), sky.light("ground_color"),
              sky.number("sky_light"), sky.light("ambient"),       sky.number("fog"),
              sky.number("bloom")};
}

void read_collider(const Fields& collider, Appearance& look) {
  look.collider = {static_cast<Appearance::Collider::Shape>(
                       std::min<std::size_t>(collider.choice("shape", 5), 3)),
                   collider.vector("size"),
                   collider.vector("offset"),
                   collider.number("radius"),
                   collider.number("height"),
                   collider.text("model"),
                   collider.flag("is_trigger")};
}

void read_character(const Fields& character, Appearance& look) {
  look.collider = {.shape = Appearance::Collider::Shape::capsule,
                   .offset = {0, character.number("height") / 2, 0},
                   .radius = character.number("radius"),
                   .height = character.number("height"),
                   .is_character = true};
}

void read_visibility(const Fields& visibility, Appearance& look) {
  look.hides = !visibility.flag("visible");
}
void read_emitter(const Fields& /*emitter*/, Appearance& look) { look.emits = true; }

constexpr std::pair<const char*, void (*)(const Fields&, Appearance&)> readers[] = {
    {"magnetar/Mesh", read_mesh},
    {"magnetar/Material", read_material},
    {"magnetar/Light", read_light},
    {"magnetar/Camera", read_camera},
    {"magnetar/Sky", read_sky},
    {"magnetar/Collider", read_collider},
    {"magnetar/CharacterController", read_character},
    {"magnetar/Visibility", read_visibility},
    {"magnetar/SoundSource", read_emitter},
    {"magnetar/ParticleEmitter", read_emitter}};

}  // namespace

const Appearance& appearance_of(const Scene& scene, const SceneEntity& entity) {
  if (entity.appearance != nullptr) return *entity.appearance;
  const auto is_place = [&](const ComponentType* type) {
    return type == &scene.types().transform();
  };
  if (entity.base != nullptr && std::ranges::all_of(entity.own_types, is_place)) {
    appearance_of(scene, *entity.base);
    return *(entity.appearance = entity.base->appearance);
  }
  Appearance look;
  const std::vector<ComponentUse> uses = scene.components_of(entity);
  for (const auto& [name, read] : readers) {
    const ComponentType& type = scene.types().named(name);
    if (type.entry != nullptr && std::ranges::contains(uses, &type, &ComponentUse::type))
      read(Fields(scene, entity, type), look);
  }
  return *(entity.appearance = std::make_shared<const Appearance>(std::move(look)));
}

frame::Light default_sun() {
  return {.place = aimed({0.6F, -1, -0.45F}), .color = {1, 0.96F, 0.9F}, .shadow_distance = 50};
}

}  // namespace magnetar::authoring
