#include "support/nodes/sample_nodes.hpp"
#include "support/scripted.hpp"

namespace magnetar {
namespace {

using sample::Tank;
using ::testing::HasSubstr;
using testing::Script;

MAGNETAR_SCRIPTED_ON_EVERY_BACKEND(CppWorld);

struct Undeclared {};

template <class T>
std::string error_of(const World::Result<T>& result) {
  return result ? "no error" : result.error();
}

std::string meddle(const Script& body) { return R"("meddle": {)" + body.text() + "}"; }

TEST_P(CppWorld, CallsFunctionsAndSaysWhatIsWrongWithACall) {
  Script body;
  body.on("entry").say("'ran'").run("", "return", {{"sum", "a + xs[b]"}, {"text", "to_string(b)"}});
  write_main(R"("xs": {"type": "array<int>", "default": [10, 20]})",
             R"("sum": {"params": {"a": "float", "b": {"type": "int", "default": 1}},
                        "returns": {"sum": "float", "text": "string"}, )" +
                 body.text() + "}");
  const auto game = load("Main.scene.json");
  ASSERT_NE(game, nullptr) << logged;
  World& world = game->world();
  const Entity it = world.find("it");

  EXPECT_THAT(error_of(world.call(it, "sum")), HasSubstr("Component.member"));
  EXPECT_THAT(error_of(world.call(it, "Mian.sum")), HasSubstr("'Main'"));
  EXPECT_THAT(error_of(world.call(it, "Main.sun")), HasSubstr("'sum'"));
  EXPECT_THAT(error_of(world.call(it, "Main.sum", "text")),
              HasSubstr("expected float, got string"));
  EXPECT_THAT(error_of(world.call(it, "Main.sum", 1, 0.5)), HasSubstr("expected int, got float"));
  EXPECT_THAT(error_of(world.call(it, "Main.sum", 1, 1, 1)), HasSubstr("2 parameters"));
  EXPECT_THAT(error_of(world.call<int>(it, "Main.sum")), HasSubstr("expected int, got float"));
  EXPECT_THAT(error_of(world.call(it, "Main.sum", Undeclared())), HasSubstr("not declared"));
  EXPECT_THAT(error_of(world.call(Entity::none, "Main.sum")), HasSubstr("not valid"));
  EXPECT_THAT(error_of(world.call(world.create(), "Main.sum")), HasSubstr("has no Main"));
  EXPECT_EQ(printed, "");

  EXPECT_EQ(world.call<double>(it, "Main.sum", 0.5, 0), 10.5);
  EXPECT_EQ((world.call<float, std::string>(it, "Main.sum", 2)),
            (std::tuple<float, std::string>(22, "1")));
  EXPECT_FALSE(game->had_errors());
  EXPECT_THAT(error_of(world.call(it, "Main.sum", 0, 2)), HasSubstr("index 2 is out of range"));
  EXPECT_TRUE(game->had_errors());
}

TEST_P(CppWorld, ReadsAndWritesVariablesAndFields) {
  script.on("begin_play").say("speed").say("xs").say("mood").say("{get:Tank.tiny}");
  write_main(
      R"("speed": {"type": "float"}, "xs": {"type": "array<int>"}, "mood": {"type": "Mood"})");
  const auto game = load("Main.scene.json");
  ASSERT_NE(game, nullptr) << logged;
  World& world = game->world();
  const Entity it = world.find("it");
  EXPECT_TRUE(world.write(it, "Main.speed", 3));
  EXPECT_TRUE(world.write(it, "Main.xs", std::vector{1, 300}));
  EXPECT_TRUE(world.write(it, "Main.mood", sample::Mood::sleepy));
  EXPECT_TRUE(world.write(it, "Tank.tiny", 300));
  EXPECT_THAT(error_of(world.write(it, "Main.speed", "fast")), HasSubstr("expected float"));
  EXPECT_THAT(error_of(world.write(it, "Main.mood", 3)), HasSubstr("expected Mood"));
  EXPECT_THAT(error_of(world.write(it, "Main.sped", 1)), HasSubstr("'speed'"));
  EXPECT_THAT(error_of(world.read<int>(it, "Main.speed")), HasSubstr("expected int"));
  EXPECT_EQ(world.read<std::vector<std::uint8_t>>(it, "Main.xs"),
            (std::vector<std::uint8_t>{1, 255}));
  EXPECT_EQ(world.read<std::string>(it, "Tank.title"), "tank");
  game->start();
  EXPECT_EQ(printed, "3\n[1, 300]\nSleepy\n127\n");
}

TEST_P(CppWorld, SendsEventsToEntitiesThatAreNotDestroyed) {
  script.on("on_knock").say("concat({on_knock.who}, to_string({on_knock.times}))");
  write_main();
  const auto game = load("Main.scene.json");
  ASSERT_NE(game, nullptr) << logged;
  World& world = game->world();
  const Entity it = world.find("it");
  world.send(it, sample::on_knock, 3, "a visitor with a long name ");
  world.send(world.create(), sample::on_knock, 4, "");
  world.send(Entity::none, sample::on_knock, 5, "");
  EXPECT_THROW(world.send(it, Event<>{"on_ring"}), std::invalid_argument);
  EXPECT_THROW(world.send(it, Event<bool>{"on_knock"}, true), std::invalid_argument);
  world.destroy(it);
  world.send(it, sample::on_knock, 6, "");
  EXPECT_EQ(printed, "a visitor with a long name 3\n");
}

TEST_P(CppWorld, AddsComponentsAtOnceAndRemovesThemAfterTheTick) {
  script.on("on_tick").say("{get:Tank.level}");
  write_main();
  const auto game = load("Main.scene.json");
  ASSERT_NE(game, nullptr) << logged;
  World& world = game->world();
  const Entity it = world.find("it");
  game->start();
  EXPECT_EQ(world.add<Undeclared>(it), nullptr);
  EXPECT_EQ(world.add<Tank>(Entity::none), nullptr);
  EXPECT_EQ(world.add<Tank>(it), world.get<Tank>(it));
  world.change<Tank>(it)->level = 7;
  world.remove<Tank>(it);
  world.remove<Tank>(it);
  world.remove<Transform>(it);
  game->tick();
  EXPECT_EQ(world.get<Tank>(it), nullptr);
  EXPECT_NE(world.get<Transform>(it), nullptr);
  game->tick();
  EXPECT_THAT(logged, HasSubstr("the entity has no Tank component"));
  ASSERT_NE(world.add<Tank>(it), nullptr);
  game->tick();
  EXPECT_EQ(printed, "7\n0\n");
}

TEST_P(CppWorld, ANodeKeepsItsInputsWhileItCallsBackIntoTheGraph) {
  Script body;
  body.on("entry").set("rows", "=[]").set("text", "'another text of some length'").set("n", "2");
  script.on("begin_play").run("", "exclaim", {{"text", "rows[0][0]"}});
  script.run("", "exclaim", {{"text", "text"}}).say("n * 10");
  script.run("read", "meddle_then_read", {{"words", "rows[0]"}, {"text", "text"}, {"number", "n"}});
  script.say("{read}").say("n * 10");
  EXPECT_TRUE(play_main(R"("n": {"type": "int", "default": 1},
      "text": {"type": "string", "default": "a text of some length"},
      "rows": {"type": "array<array<string>>", "default": [["the first of the words", "b"]]})",
                        meddle(body)))
      << logged;
  EXPECT_EQ(printed, "10\nthe first of the words! b a text of some length! 1\n20\n");
}

TEST_P(CppWorld, ANodeKeepsItsPlaceWhileTheGraphGrowsAndCopiesTheArray) {
  Script body;
  body.on("entry").run("grow", "for_loop", {{"end", "=50"}});
  body.from("grow", "body").run("", "array_push", {{"array", "xs"}, {"value", "=0"}});
  body.from("grow", "completed").set("copy", "xs").set("at", "1");
  script.on("begin_play").run("", "meddle_then_bump", {{"counter", "xs[at]"}});
  script.say("xs[0]").say("copy[0]").say("array_length(xs)");
  EXPECT_TRUE(play_main(R"("xs": {"type": "array<int>", "default": [5]}, "at": {"type": "int"},
                           "copy": {"type": "array<int>"})",
                        meddle(body)))
      << logged;
  EXPECT_EQ(printed, "6\n5\n51\n");
}

TEST_P(CppWorld, APlaceThatACallBackRemovesIsAnError) {
  Script body;
  body.on("entry").set("xs", "=[]");
  script.on("begin_play").run("", "meddle_then_bump", {{"counter", "xs[0]"}});
  EXPECT_FALSE(play_main(R"("xs": {"type": "array<int>", "default": [5]})", meddle(body)));
  EXPECT_THAT(logged, HasSubstr("index 0 is out of range"));
}

TEST_P(CppWorld, EndlessRecursionThroughCppMeetsTheDepthLimit) {
  Script body;
  body.on("entry").set("calls", "calls + 1").run("", "meddle_then_bump", {{"counter", "n"}});
  script.on("begin_play").run("", "call:meddle");
  script.on("end_play").say("calls");
  EXPECT_FALSE(play_main(R"("n": {"type": "int"}, "calls": {"type": "int"})", meddle(body)));
  EXPECT_EQ(printed, "1000\n");
  EXPECT_THAT(logged, HasSubstr("the call depth limit of 1000 is exceeded"));
}

}  // namespace
}  // namespace magnetar
