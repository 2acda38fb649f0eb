#include "frame/primitives.hpp"
#include "magnetar/meshes.hpp"
#include "maths/rotation.hpp"
#include "support/allocation_count.hpp"
#include "visuals/mesh.hpp"
#include "visuals/theatre.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::SizeIs;

MAGNETAR_THEATRE_ON_EVERY_BACKEND(SceneNodes);
class Scene : public ::testing::Test, public Theatre {};

Vec3 forward_of(const Transform& place) {
  return (maths::Rotation(place.rotation) * -maths::z_axis).vec3();
}

TEST_F(Scene, AMeshAloneHasAViewAndDaylight) {
  folder.write("magnetar.toml", "[window]\nwidth = 800\nheight = 600\n");
  begin(R"("a": {"components": {"Mesh": {"shape": "Torus"}}},
           "lamp": {"components": {"Light": {"intensity": 3, "color": [1, 0.5, 0, 1]}}})");
  EXPECT_EQ(seen.screen, Vec2(800, 600));
  EXPECT_THAT(seen.camera.place.now.position, is_at(0, 3, 8));
  EXPECT_THAT(forward_of(seen.camera.place.now), is_at(0, -0.3511F, -0.9363F));
  ASSERT_THAT(seen.instances, SizeIs(1));
  EXPECT_EQ(seen.resources.meshes.at(seen.batches.at(0).mesh),
            frame::primitive(frame::Primitive::torus));
  ASSERT_THAT(seen.lights, SizeIs(2));
  EXPECT_EQ(seen.lights[0].kind, frame::Light::Kind::point);
  EXPECT_EQ(seen.lights[0].color, Vec3(3, 1.5, 0));
  EXPECT_LT(forward_of(seen.lights[1].place.now).y, -0.5);
  EXPECT_GT(seen.lights[1].shadow_distance, 0);
}

TEST_F(Scene, HasItsOwnLightsAndSky) {
  begin(R"("old": {"components": {"Sky": {"fog": 0.5}}},
    "new": {"components": {"Sky": {"fog": 0.25, "bloom": 2, "top_color": [1, 0, 0, 1]}}},
    "sun": {"components": {"Transform": {"rotation": [0, 1, 0, 1]},
            "Light": {"kind": "Directional", "direction": [0, -3, -4], "shadow_distance": 20}}},
    "moon": {"components": {"Light": {"kind": "Directional"}}},
    "off": {"components": {"Light": {"enabled": false}}},
    "torch": {"components": {"Light": {"kind": "Spot", "outer_angle": 0.25, "range": 7}}})");
  EXPECT_EQ(seen.environment.zenith, Vec3(1, 0, 0));
  EXPECT_EQ(seen.environment.bloom, 2);
  ASSERT_THAT(seen.lights, SizeIs(3));
  EXPECT_THAT(forward_of(seen.lights[0].place.now), is_at(-0.8F, -0.6F, 0));
  EXPECT_EQ(seen.lights[0].shadow_distance, 20);
  EXPECT_EQ(seen.lights[1].shadow_distance, 0);
  EXPECT_EQ(seen.lights[2].inner_angle, 0.25);
  EXPECT_EQ(seen.lights[2].range, 7);
  set("new", "Sky.enabled", false);
  watch();
  EXPECT_EQ(seen.environment.fog, 0.5);
}

// The screen is 1280 by 720. `eye` sees a right angle, so at 10 m a metre is 36 units. `map` looks
// down on 72 m, so a metre is 10.
TEST_P(SceneNodes, CamerasSwitchAndRelateTheScreenToTheWorld) {
  blueprint("Main", sketch(R"(
    seen: world_to_screen; point = [1, 7, 0]
    behind: world_to_screen; point = [0, 0, 11]
    ray: screen_to_ray; position = [1000, 360]
    floor: screen_to_plane; position = [640, 540]
    sky: screen_to_plane; position = [640, 0]
    begin_play
    > print screen_size()
    > assert; condition ~ active_camera() == find_by_name('eye')
    > assert_near; actual < seen; expected ~ make_vec2(676, 288); tolerance = 0.01
    > print $seen.is_in_front
    > print $behind.is_in_front
    > print $ray.origin
    > assert_near; actual < ray.direction; expected ~ normalize(make_vec3(1, 0, -1))
    > assert_near; actual < floor; expected ~ make_vec3(0, 0, 0)
    > print $floor.is_hit
    > print $sky.is_hit
    > assert_near; actual < sky; expected ~ make_vec3(0, 0, -697); tolerance = 0.2
    > delay; seconds = 0.02
    > call:Camera.activate; target ~ find_by_name('map')
    > assert_near; actual < floor; expected ~ make_vec3(0, 0, 18)
    > assert_near; actual < seen; expected ~ make_vec2(650, 360); tolerance = 0.01
    > delay; seconds = 0.02
    > destroy; target ~ active_camera()
    > print get_name(active_camera()))"));
  begin(R"("main": {"components": {"Main": {}, "Camera": {"priority": 3}}},
    "map": {"components": {"Transform": {"position": [0, 20, 0], "rotation": [-1, 0, 0, 1]},
            "Camera": {"orthographic": true, "height": 72, "exposure": 2}, "Mesh": {}}},
    "eye": {"components": {"Transform": {"position": [0, 5, 10]},
            "Camera": {"priority": 3, "field_of_view": 1.5707963}}},
    "off": {"components": {"Camera": {"priority": 9, "enabled": false}}})");
  EXPECT_EQ(seen.camera.height, 0);
  watch();
  set("map", "Transform.position", Vec3(0, 30, 0));
  watch();
  EXPECT_EQ(seen.camera.height, 72);
  EXPECT_EQ(seen.camera.exposure, 2);
  EXPECT_EQ(seen.camera.place.before.position, Vec3(0, 30, 0));
  set("map", "Transform.position", Vec3(0, 40, 0));
  watch();
  EXPECT_EQ(seen.camera.place.before.position, Vec3(0, 30, 0));
  EXPECT_EQ(seen.camera.place.now.position, Vec3(0, 40, 0));
  watch();
  EXPECT_EQ(seen.camera.place.before.position, Vec3(0, 5, 10));
  EXPECT_EQ(printed, "(1280, 720)\ntrue\nfalse\n(0, 5, 10)\ntrue\nfalse\neye\n");
  EXPECT_EQ(logged, "");
}

TEST_P(SceneNodes, AFamilyGlidesJumpsAndHidesTogether) {
  blueprint("Main", sketch(R"(
    begin_play
    > delay; seconds = 0.01
    > set:Transform.position; value = [1, 0, 0]
    > delay; seconds = 0.01
    > set:Transform.position; value = [50, 0, 0]
    > skip_interpolation
    > delay; seconds = 0.01
    > set_visible; visible = false
    > print is_visible(find_by_name('hand'))
    > delay; seconds = 0.01
    > set:Transform.position; value = [9, 0, 0]
    > set_visible
    > print is_visible(find_by_name('hand'))
    > delay; seconds = 0.01
    > destroy)"));
  begin(R"("body": {"components": {"Main": {}, "Sky": {}, "Mesh": {"visible": false},
                     "Transform": {"rotation": [0, 1, 0, 0], "scale": [2, 2, 2]}},
    "children": {"arm": {"components": {"Transform": {"position": [1, 0, 0]}},
      "children": {"hand": {"components": {"Transform": {"position": [0, 1, 0]},
                                           "Mesh": {}, "Light": {}}}}}}})");
  const auto expect_motion = [&](float from, float to) {
    ASSERT_THAT(seen.instances, SizeIs(1));
    ASSERT_THAT(seen.lights, SizeIs(1));
    for (const auto& place : {seen.instances[0].place, seen.lights[0].place,
                              visuals::published_place(world(), world().find("body/arm/hand"))}) {
      EXPECT_THAT(place.before.position, is_at(from, 2, 0));
      EXPECT_THAT(place.now.position, is_at(to, 2, 0));
      EXPECT_EQ(place.now.scale, Vec3(2, 2, 2));
    }
  };
  expect_motion(-2, -2);
  watch();
  expect_motion(-2, -1);
  watch();
  expect_motion(48, 48);
  watch();
  EXPECT_EQ(seen.instances.size() + seen.lights.size(), 0);
  watch();
  expect_motion(7, 7);
  EXPECT_EQ(game->world_hash(), hash_unwatched());
  watch();
  EXPECT_THAT(seen.instances, SizeIs(0));
  EXPECT_EQ(printed, lines("false true"));
  EXPECT_EQ(logged, "");
}

TEST_F(Scene, NothingGlidesFromAnotherEntityOrWorld) {
  begin(R"("a": {"components": {"Mesh": {}}})");
  const auto saved = saves.path() / "start.json";
  game->save(saved).value();
  const auto add = [&](float x) {
    const Entity entity = world().create();
    world().add<visuals::Mesh>(entity);
    world().change<Transform>(entity)->position.x = x;
    return entity;
  };
  const Entity first = add(5);
  watch();
  world().destroy(first);
  game->tick();
  EXPECT_EQ(static_cast<std::uint32_t>(add(6)), static_cast<std::uint32_t>(first));
  look();
  EXPECT_EQ(seen.instances.at(1).place.before.position.x, 6);

  // Removing one moves another within the pool.
  const Entity last = add(7);
  watch();
  world().destroy(world().find("a"));
  world().change<Transform>(last)->position.x = 8;
  watch();
  EXPECT_EQ(seen.instances.at(0).place.before.position.x, 7);

  game->load_save(saved).value();
  set("a", "Transform.position", Vec3(3, 0, 0));
  look();
  game->load_save(saved).value();
  watch();
  EXPECT_EQ(seen.instances.at(0).place.before.position.x, 0);
}

TEST_F(Scene, MaterialsShareBatchesUnlessTheyMustDiffer) {
  begin(R"("bare": {"components": {"Mesh": {}}},
    "red": {"components": {"Mesh": {}, "Material": {"color": [1, 0, -1, 1], "metallic": 2,
            "roughness": 0.25, "emissive": [0, 1, 0.5, 1], "emissive_strength": 4}}},
    "glass": {"components": {"Mesh": {}, "Material": {"color": [1, 1, 1, 0.5]}}},
    "pane": {"components": {"Mesh": {}, "Material": {"blend": "Transparent"}}},
    "sign": {"components": {"Mesh": {"shape": "Quad", "casts_shadow": false},
             "Material": {"unlit": true, "two_sided": true, "tiling": [2, 3], "blend": "CutOut"}}})");
  const std::uint8_t pixel[] = {1, 2, 3, 4};
  const auto texture = make_texture(world(), {1, 1, pixel}).value();
  set("sign", "Material.color_map", texture);
  set("sign", "Material.emissive_map", texture);
  watch();
  ASSERT_THAT(seen.instances, SizeIs(5));
  ASSERT_THAT(seen.batches, SizeIs(3));
  EXPECT_THAT(seen.resources.meshes, SizeIs(2));
  EXPECT_THAT(seen.resources.textures, SizeIs(1));
  const frame::Instance& red = seen.instances[1];
  EXPECT_EQ(red.batch, seen.instances[0].batch);
  EXPECT_EQ(red.color, Color(1, 0, 0, 1));
  EXPECT_EQ(red.emissive, Vec3(0, 4, 2));
  EXPECT_EQ(Vec2(red.metallic, red.roughness), Vec2(1, 0.25));
  EXPECT_EQ(seen.instances[2].batch, seen.instances[3].batch);
  EXPECT_EQ(seen.batches[seen.instances[2].batch].blend, frame::Blend::transparent);
  EXPECT_EQ(seen.batches[2], (frame::Batch{.mesh = 1,
                                           .color_map = 0,
                                           .emissive_map = 0,
                                           .tiling = {2, 3},
                                           .blend = frame::Blend::cut_out,
                                           .is_two_sided = true,
                                           .is_unlit = true,
                                           .casts_shadow = false}));

  const Vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  set("red", "Mesh.model", make_mesh(world(), {corners}).value());
  watch();
  const frame::Instance& made = seen.instances.at(1);
  EXPECT_THAT(seen.resources.meshes.at(seen.batches[made.batch].mesh)->indices, SizeIs(3));
  EXPECT_EQ(made.roughness, 0.25);
}

TEST_F(Scene, BadValuesAreReportedOnceAndLeftOut) {
  begin(R"("a": {"components": {"Mesh": {}, "Material": {"color": [1, 0, 0, 1]}, "Light": {},
                 "Camera": {}, "Sky": {}, "ParticleEmitter": {"rate": 600}}},
           "lost": {"components": {"Mesh": {}}, "children": {"b": {"components": {"Mesh": {}}}}})");
  for (int tick = 0; tick < 3; ++tick) {
    set("a", "Material.roughness", double{NAN});
    set("a", "Light.range", -1.0 - tick);
    set("a", "Camera.near_distance", 1000.0);
    set("a", "Sky.fog", 1e300);
    set("a", "ParticleEmitter.gravity", Vec3(0, INFINITY, 0));
    set("lost", "Transform.scale", Vec3(1, NAN, 1));
    game->tick();
  }
  for (const char* fault : {"Material: its roughness", "Light: its range", "Sky: its fog",
                            "Camera: its far_distance must be above its near_distance",
                            "ParticleEmitter: its gravity"}) {
    EXPECT_THAT(logged, HasSubstr(std::string("entity 'a': ") + fault));
    EXPECT_EQ(logged.find(fault), logged.rfind(fault));
  }
  look();
  ASSERT_THAT(seen.instances, SizeIs(1));
  EXPECT_EQ(seen.instances[0].color, Color(1, 1, 1, 1));
  EXPECT_EQ(seen.lights.at(0).kind, frame::Light::Kind::directional);
  EXPECT_EQ(seen.camera.near, 0.1F);
  EXPECT_EQ(seen.environment.fog, 0);
  EXPECT_THAT(seen.particles, SizeIs(0));

  game.reset();
  scene(R"("a": {"components": {"Camera": {"field_of_view": 60}}})");
  EXPECT_EQ(load("Main.scene.json"), nullptr);
  EXPECT_THAT(logged, HasSubstr("field_of_view must be above 0 and at most 3.1, in radians"));
}

TEST_P(SceneNodes, ACrowdThatChangesColourIsOneBatchAndAllocatesNothing) {
  asset("Spark", "prefab", R"("components": {"Mesh": {}, "Material": {}, "Pulse": {},
      "ParticleEmitter": {"rate": 60, "lifetime": 0.05, "variation": 0}})");
  blueprint("Pulse", sketch(R"(
    on_tick
    > set:Material.color make_color(to_float(tick_count()), 0, 0, 1)
    > set:Transform.position make_vec3(to_float(tick_count()), 0, 0))"));
  blueprint("Main", sketch(R"(
    begin_play
    > for_loop; end = 300; body > make
    make: spawn; prefab = "Spark")"));
  begin(R"("main": {"components": {"Main": {}}})");
  watch(10);
  const std::size_t allocations = allocation_count();
  watch(5);
  EXPECT_EQ(allocation_count(), allocations);
  ASSERT_THAT(seen.instances, SizeIs(300));
  EXPECT_THAT(seen.batches, SizeIs(1));
  EXPECT_EQ(seen.instances.back().color.r, 15);
  EXPECT_EQ(seen.instances.back().place.before.position.x, 14);
}

}  // namespace
}  // namespace magnetar::testing
