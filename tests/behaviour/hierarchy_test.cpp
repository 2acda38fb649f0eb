#include <gmock/gmock.h>

#include "core/files.hpp"
#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

MAGNETAR_ON_EVERY_BACKEND(Hierarchies);

// The car is turned half round and doubled, so its wheel is at (10, 0, 0) + 2 * (-1, 0, -3).
constexpr const char* street = R"(
  "main": {"components": {"Main": {}}},
  "car": {"components": {"Transform": {"position": [10, 0, 0], "rotation": [0, 1, 0, 0], "scale": [2, 2, 2]}},
          "children": {"wheel": {"components": {"Transform": {"position": [1, 0, 3]}}, "children": {"nut": {}}},
                       "door": {}}})";

TEST_P(Hierarchies, PlacesFollowParentsAndAreKeptOrNotWhenThoseChange) {
  blueprint("Main", sketch(R"(
    var car entity
    var wheel entity
    local: get:Transform.position; target ~ wheel
    begin_play
    > set:car find_by_name('car')
    > set:wheel get_child('wheel', car)
    > print world_position(get_child('wheel/nut', car))
    > print world_rotation(wheel)
    > print world_transform(wheel).scale
    > print get_name(get_root(get_child('nut', wheel)))
    > print get_parent(wheel) == car and not is_valid(get_parent(car))
    > set_world_position; value = [10, 4, 2]; target ~ wheel
    > print $local
    > set_world_rotation; value = [0, 0, 0, 1]; target ~ wheel
    > print forward_vector(world_rotation(wheel))
    > set_parent; target ~ wheel
    > print $local
    > set_parent; parent ~ car; stay_in_place = false; target ~ wheel
    > print world_position(wheel)
    > print get_name(get_children(car)[0])
    > set_world_transform; value = {"position": [0, 0, 0]}; target ~ wheel
    > print $local
    > set_parent; parent ~ wheel
    > destroy; target ~ car
    > print is_valid(self()))"));
  scene(street);
  EXPECT_TRUE(play("Main.scene.json", 1)) << logged;
  EXPECT_EQ(printed,
            "(8, 0, -6)\n(0, 1, 0, 0)\n(2, 2, 2)\ncar\ntrue\n(0, 2, -1)\n(0, 0, -1)\n(10, 4, 2)\n"
            "(-10, 8, -4)\ndoor\n(5, 0, 0)\nfalse\n");
}

TEST_P(Hierarchies, ACycleOrANaNIsAnErrorThatChangesNothing) {
  blueprint("Main", sketch(R"(
    main
    > loop: set_parent; parent ~ find_by_name('nut'); target ~ find_by_name('car')
    begin_play
    > own: set_parent; parent ~ self()
    on_tick
    > far: set_world_position; value = [0, "nan", 0]
    end_play
    > print is_valid(get_parent(find_by_name('car')))
    > print world_position()
    > lost: print world_position(find_by_name('bus')))"));
  scene(street);
  EXPECT_FALSE(play("Main.scene.json", 1));
  EXPECT_EQ(printed, "false\n(0, 0, 0)\n");
  for (const char* part :
       {"Main.bp.json", "node 'loop': entity 'car' cannot be a child of entity 'car/wheel/nut'",
        "node 'own': entity 'main' cannot be a child of entity 'main'",
        "node 'far': the value holds a NaN", "invalid entity: the target is null"}) {
    EXPECT_THAT(logged, HasSubstr(part));
  }
}

TEST_P(Hierarchies, ANaNThatIsWrittenDirectlyIsNamedInItsTurnOrAtExit) {
  blueprint("Main", sketch("on_tick\n> set:Transform.position make_vec3(0.0 / 0.0, 0, 0)"));
  scene(street);
  constexpr const char* warning =
      "Main.scene.json: warning: entity 'main': its Transform holds a NaN";
  for (const bool exits : {false, true}) {
    const std::unique_ptr<Game> game = start();
    for (int i = 0; i < 315; ++i) game->world().create();
    for (int tick = 0; tick < (exits ? 1 : 10); ++tick) game->tick();
    if (exits) game->finish();
    EXPECT_THAT(std::exchange(logged, {}), HasSubstr(warning));
  }
}

TEST_P(Hierarchies, EntitiesAreFoundByNameAndTagOldestFirst) {
  asset("Orc", "prefab", R"("components": {"Tags": {"tags": ["enemy", "green"]}})");
  blueprint("Main", sketch(R"(
    begin_play
    > far: spawn_at; prefab = "Orc"; position = [9, 0, 0]
    > near: spawn_at; prefab = "Orc"; position = [1, 0, 0]; parent ~ self()
    > print find_all_by_name('Orc')
    > print find_all_by_tag('enemy')
    > print find_nearest_by_tag('enemy') == $near and find_by_name('Orc') == $far
    > set_name; name = "Orc"
    > add_tag; tag = "enemy"
    > print find_by_name('Orc') == self() and find_by_tag('enemy') == self()
    > print find_nearest_by_tag('enemy') == $near
    > set_name; name = "Elf"
    > remove_tag; tag = "enemy"; target < near
    > print has_tag('green', $near) and not has_tag('enemy', $near)
    > destroy; target < far
    > print find_by_name('Orc') == $near and not has_tag('enemy', $far)
    > print find_all_by_tag('enemy')
    > print is_valid(find_by_name('main')) or is_valid(find_by_name('')) or is_valid(find_by_tag('red')))"));
  scene(
      R"("main": {"components": {"Main": {}}}, "boss": {"prefab": "Orc", "components": {"Transform": {"position": [5, 0, 0]}}})");
  EXPECT_TRUE(play("Main.scene.json")) << logged;
  EXPECT_EQ(printed,
            "[entity 3, entity 4]\n[entity 2, entity 3, entity 4]\ntrue\ntrue\ntrue\ntrue\ntrue\n"
            "[entity 1, entity 2]\nfalse\n");
}

class SavedHierarchies : public ::testing::Test, public Stage {
 public:
  SavedHierarchies() : Stage(every_mode[1]) {
    blueprint("Main", sketch("var n int"));
    scene(street);
  }

  std::filesystem::path file = saves.path() / "game.json";
};

TEST_F(SavedHierarchies, KeepNamesFilesAndTheOrderOfChildren) {
  const std::unique_ptr<Game> game = start();
  World& world = game->world();
  const std::uint64_t untouched = game->world_hash();
  world.set_parent(world.find("car/wheel"), Entity::none, false).value();
  world.set_parent(world.find("car/wheel"), world.find("car"), false).value();
  const std::uint64_t reordered = game->world_hash();
  EXPECT_NE(reordered, untouched);
  world.set_name(world.find("car"), "\xff van");
  EXPECT_NE(game->world_hash(), reordered);
  ASSERT_TRUE(game->save(file));

  const std::unique_ptr<Game> other = start();
  ASSERT_TRUE(other->load_save(file));
  EXPECT_EQ(other->world_hash(), game->world_hash());
  other->world().report_warning(world.find("main"), "here");
  EXPECT_EQ(logged, "Main.scene.json: warning: entity 'main': here\n");
}

TEST_F(SavedHierarchies, WithACycleOrTwoParentsAreRefused) {
  const std::unique_ptr<Game> game = start();
  ASSERT_TRUE(game->save(file));
  const std::string text = *read_bytes(file);
  for (const auto& [child, reason] :
       {std::pair{"entity 2", "make a cycle"}, {"entity 5", "two parents"}}) {
    const std::string nut = R"("children": [{"entity": "entity 4"}])";
    std::string edited = text;
    edited.replace(text.find(nut), nut.size(),
                   fmt::format(R"("children": [{{"entity": "{}"}}])", child));
    saves.write("game.json", edited);
    EXPECT_THAT(game->load_save(file).error_or(""), HasSubstr(reason));
  }
}

TEST_F(SavedHierarchies, MayBeAHundredThousandDeep) {
  const std::unique_ptr<Game> game = start();
  World& world = game->world();
  const Entity root = world.create();
  Entity tip = root;
  for (int i = 0; i < 100'000; ++i) {
    const Entity link = world.create();
    world.change<Transform>(link)->position.x = 1;
    world.set_parent(link, std::exchange(tip, link), false).value();
  }
  EXPECT_EQ(world.world_transform(tip).position.x, 100'000);
  EXPECT_FALSE(world.set_parent(root, tip));
  world.destroy(root);
  game->tick();
  EXPECT_EQ(world.serial_of(tip), 0);
}

}  // namespace
}  // namespace magnetar::testing
