#include "support/allocation_count.hpp"
#include "support/nodes/sample_nodes.hpp"
#include "support/scripted.hpp"

namespace magnetar {
namespace {

MAGNETAR_SCRIPTED_ON_EVERY_BACKEND(CppAllocation);

TEST_P(CppAllocation, ASteadyTickAllocatesNothing) {
  testing::Script body;
  body.on("entry").set("text", "concat('a text of some length ', to_string(tick_count() * 0.5))");
  script.on("on_tick").set("xs", "=[1]").run("loop", "repeat_turns", {{"times", "=20"}});
  script.from("loop", "body").run("", "push_twice", {{"array", "xs"}, {"value", "{loop.turn}"}});
  script.from("loop", "completed").set("m", "=[]");
  script.run("", "map_set", {{"map", "m"}, {"key", "cell_of(1)"}, {"value", "xs"}});
  script.run("", "meddle_then_bump", {{"counter", "xs[0]"}}).run("", "call:Tank.pour");
  script.set("Transform.position", "make_vec3(1, 2, 3)").say("text");
  script.on("on_knock").set("text", "{on_knock.who}");
  write_main(R"("text": {"type": "string"}, "xs": {"type": "array<int>"},
                "m": {"type": "map<Cell,array<int>>"})",
             R"("meddle": {)" + body.text() + "}");
  int lines = 0;
  options.print = [&](std::string_view) { ++lines; };
  const std::size_t at_first = testing::allocation_count();
  const auto game = load("Main.scene.json");
  ASSERT_NE(game, nullptr) << logged;
  if (testing::allocation_count() == at_first) GTEST_SKIP() << "a sanitizer has taken over new";

  World& world = game->world();
  const auto tick = [&](int count) {
    for (int i = 0; i < count; ++i) {
      game->tick();
      world.send(world.find("it"), sample::on_knock, 1, "me");
      std::ignore = world.read<String>(world.find("it"), "Main.text");
    }
  };
  game->start();
  tick(5);
  const std::size_t before = testing::allocation_count();
  tick(100);
  EXPECT_EQ(testing::allocation_count(), before);
  EXPECT_EQ(lines, 105) << logged;
}

}  // namespace
}  // namespace magnetar
