#include "assets/assets.hpp"
#include "core/files.hpp"
#include "import/importing.hpp"
#include "magnetar/libraries/assets.hpp"
#include "magnetar/meshes.hpp"
#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

constexpr std::array<Vec3, 3> corners{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};

MAGNETAR_ON_EVERY_BACKEND(MadeByGraphs);

TEST_P(MadeByGraphs, AreMadeReplacedSavedAndFreed) {
  options.libraries.push_back(libraries::assets());
  blueprint("Maker", sketch(R"(var mesh asset<model>
    var skin asset<texture>
    begin_play
    > shape: make_mesh; positions = [[0, 0, 0], [0, 0, 1], [1, 0, 0]]; colors = [[1, 0, 0, 1], [0, 0.2, 0, 1], [0, 0, 1, 1]]
    > set:mesh; value < shape
    > paint: make_texture; width = 2; height = 1; colors = [[1, 0.5, 0, 0.2], [0.002, 7, -1, 1]]; smooth = false
    > set:skin; value < paint
    fn change
    entry
    > replace_mesh; mesh ~ mesh; positions = [[0, 0, 0], [2, 0, 0], [0, 2, 0], [2, 2, 0]]; indices = [0, 1, 2, 2, 1, 3]
    > replace_texture; texture ~ skin; width = 1; height = 1; colors = [[0.2, 0.4, 1, 1]]; srgb = false
    fn spoil
    entry
    > replace_mesh; mesh ~ mesh; positions = [[0, 0, 0]]; indices = [0, -1, 0]
    fn finish
    entry
    > free_mesh; mesh ~ mesh
    > free_texture; texture ~ skin)"));
  scene(R"("maker": {"components": {"Maker": {}}})");
  const std::unique_ptr<Game> game = start();
  World& world = game->world();
  auto& all = world.require<assets::Assets>();
  const auto call = [&](const char* function) { return world.call(world.find("maker"), function); };
  const auto mesh = world.read<Asset<"model">>(world.find("maker"), "Maker.mesh").value();
  const auto skin = world.read<Asset<"texture">>(world.find("maker"), "Maker.skin").value();

  const std::shared_ptr<const frame::Model> first = all.model(mesh);
  EXPECT_THAT(vertex_at(*first->parts.at(0).mesh, {0, 0, 1}).color, ElementsAre(0, 51, 0, 255));
  EXPECT_THAT(first->parts[0].mesh->vertices[0].normal, is_near({0, 1, 0}));
  EXPECT_THAT(all.texture(skin)->pixels, ElementsAre(255, 188, 0, 51, 7, 255, 0, 255));
  EXPECT_FALSE(all.texture(skin)->is_smooth);
  const std::uint64_t first_hash = game->world_hash();
  ASSERT_TRUE(game->save(saves.path() / "first.json"));

  ASSERT_TRUE(call("Maker.change"));
  EXPECT_NE(game->world_hash(), first_hash);
  EXPECT_EQ(first->parts[0].mesh->indices.size(), 3);
  EXPECT_THAT(all.texture(skin)->pixels, ElementsAre(51, 102, 255, 255));
  EXPECT_EQ(logged, "");
  std::ignore = call("Maker.spoil");
  EXPECT_THAT(logged, HasSubstr("indices[1] is -1, but there are 1 positions"));
  EXPECT_THAT(facing(*all.model(mesh)->parts.at(0).mesh, 1), is_near({0, 0, 4}));

  ASSERT_TRUE(call("Maker.finish"));
  EXPECT_EQ(all.model(mesh), nullptr);
  EXPECT_EQ(all.texture(skin), nullptr);

  const std::unique_ptr<Game> resumed = load("Main.scene.json");
  ASSERT_TRUE(resumed->load_save(saves.path() / "first.json"));
  EXPECT_EQ(resumed->world_hash(), first_hash);
  EXPECT_EQ(resumed->world().require<assets::Assets>().texture(skin)->pixels[1], 188);
  EXPECT_NE(make_mesh(resumed->world(), {corners}).value().id, mesh.id);
}

class MadeByPlugins : public ::testing::Test, public Stage {
 public:
  MadeByPlugins() : Stage(every_mode[1]) {
    options.libraries.push_back(libraries::assets());
    scene("");
    game = start();
  }

  std::unique_ptr<Game> game;
};

TEST_F(MadeByPlugins, AreRefusedWithTheReason) {
  World& world = game->world();
  const std::uint64_t hash = game->world_hash();
  const auto fault = [&](const MeshData& data) { return make_mesh(world, data).error(); };
  EXPECT_EQ(fault({}), "a mesh needs positions, but there are none");
  EXPECT_EQ(fault({std::span(corners).first(2)}),
            "each triangle takes 3 positions, but there are 2");
  EXPECT_EQ(fault({corners, std::array{0U, 1U, 3U}}), "indices[2] is 3, but there are 3 positions");
  EXPECT_EQ(fault({.positions = corners, .uvs = std::array{Vec2()}}),
            "there are 1 uvs for 3 positions");
  EXPECT_THAT(fault({std::array{Vec3(), Vec3{0, NAN}, Vec3()}}),
              HasSubstr("positions[1] holds nan"));
  EXPECT_THAT(make_texture(world, {-1, 1LL << 62}).error(), HasSubstr("must be from 1 to 8192"));
  EXPECT_EQ(make_texture(world, {2, 2, std::array<std::uint8_t, 12>{}}).error(),
            "a texture of 2 by 2 has 4 pixels, but 3 are given");
  EXPECT_EQ(free_mesh(world, {}).error(), "no mesh is given");
  EXPECT_EQ(free_texture(world, {asset_id("sky")}).error(),
            "'sky' is a file, and not from make_texture");
  EXPECT_EQ(game->world_hash(), hash);

  const Asset<"model"> mesh = make_mesh(world, {corners}).value();
  EXPECT_TRUE(free_mesh(world, mesh));
  EXPECT_EQ(replace_mesh(world, mesh, {corners}).error(), "the mesh has been freed");

  options.libraries.pop_back();
  EXPECT_EQ(make_mesh(start()->world(), {corners}).error(),
            "the subsystem 'assets' is not running");
}

TEST_F(MadeByPlugins, HaveAPlaceholderIfTheSaveIsDamaged) {
  const Asset<"model"> mesh = make_mesh(game->world(), {corners}).value();
  ASSERT_TRUE(game->save(saves.path() / "game.json"));
  std::string text = read_bytes(saves.path() / "game.json").value();
  text.erase(text.find("TUdOVFJN") + 120, 4);
  ASSERT_TRUE(game->load_save(saves.write("game.json", text)));
  EXPECT_THAT(logged, HasSubstr("the saved game's mesh '/made/1' is damaged"));
  EXPECT_EQ(game->world().require<assets::Assets>().model(mesh)->parts.at(0).material.name,
            "placeholder");
}

}  // namespace
}  // namespace magnetar::testing
