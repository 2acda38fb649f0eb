#include "support/nodes/sample_types.hpp"
#include "support/scripted.hpp"

namespace magnetar {
namespace {

using ::testing::HasSubstr;

MAGNETAR_SCRIPTED_ON_EVERY_BACKEND(CppNodes);

TEST_P(CppNodes, DataNodesTakeDefaultsAndConvertAtTheBoundary) {
  script.add("default", "scaled", {{"value", "=4"}});
  script.on("begin_play").say("{default}").say("scaled(4, 5)");
  script.say("shout('hey')").say("shout('a text of some length, ', words)");
  script.say("shift_byte(5)").say("shift_byte(300)").say("shift_byte(-300)");
  script.set("cell", "1234").say("cell");
  EXPECT_TRUE(play_main(R"("words": {"type": "array<string>", "default": ["b", "c"]},
                           "cell": {"type": "Cell"})"))
      << logged;
  EXPECT_EQ(printed, "40\n20\nhey!\na text of some length, bc\n1005\n1127\n872\n{x: 34, y: 12}\n");
}

TEST_P(CppNodes, CanBeTemplatesAndUseATypeThatIsNamedLikeOneOfTheEngines) {
  script.on("begin_play")
      .say("opposite(Site.North)")
      .say("count_sites(sites)")
      .say("southern(300)");
  EXPECT_TRUE(play_main(R"("sites": {"type": "array<Site>", "default": ["South", "South"]})"))
      << logged;
  EXPECT_EQ(printed, "South\n2\n255S\n");
}

TEST_P(CppNodes, OutputsAreDefaultsUntilAssigned) {
  script.on("begin_play").say("split_digit(42).tens").say("split_digit(42).units");
  script.say("split_digit(0)").say("{digits.tens}");
  script.run("each", "for_each", {{"array", "=[-70, 31]"}}).from("each", "body");
  script.run("digits", "keep_digits", {{"number", "{each.element}"}});
  script.say("concat({digits.sign}, to_string({digits.tens}))");
  script.from("each", "completed").say("{digits.units}").say("{digits.any}");
  EXPECT_TRUE(play_main()) << logged;
  EXPECT_EQ(printed, "4\n2\nfalse\n0\nminus-7\n3\n1\ntrue\n");
}

TEST_P(CppNodes, ChangePlacesAndSeeInputsAsTheyWere) {
  script.on("begin_play").run("", "bump_twice", {{"counter", "n"}, {"by", "n"}}).say("n");
  script.set("copy", "xs").run("", "bump_twice", {{"counter", "xs[1]"}}).say("xs").say("copy");
  script.run("", "bump_twice", {{"counter", "map_get(scores, 'new', 10)"}}).say("scores");
  script.run("", "trade", {{"a", "xs[0]"}, {"b", "n"}}).say("xs").say("n");
  script.run("", "trade", {{"a", "xs[0]"}, {"b", "xs[1]"}}).say("xs");
  EXPECT_TRUE(play_main(R"("n": {"type": "int", "default": 5}, "copy": {"type": "array<int>"},
      "xs": {"type": "array<int>", "default": [1, 2]}, "scores": {"type": "map<string,int>"})"))
      << logged;
  EXPECT_EQ(printed, "15\n[1, 4]\n[1, 2]\n{new: 12}\n[15, 4]\n1\n[4, 15]\n");
}

TEST_P(CppNodes, KeepOnePlaceWhileAnotherGrowsTheSameMap) {
  script.on("begin_play").run("loop", "for_loop", {{"first", "=1"}, {"end", "=40"}});
  script.from("loop", "body")
      .run("", "trade",
           {{"a", "map_get(m, 0, 0)"}, {"b", "map_get(m, {loop.index}, {loop.index})"}});
  script.from("loop", "completed")
      .set("sum", "0")
      .run("each", "for_each", {{"array", "map_values(m)"}});
  script.from("each", "body").set("sum", "sum + {each.element}");
  script.from("each", "completed").say("sum").say("map_get(m, 0, 0)");
  EXPECT_TRUE(play_main(R"("m": {"type": "map<int,int>"}, "sum": {"type": "int"})")) << logged;
  EXPECT_EQ(printed, "780\n39\n");
}

TEST_P(CppNodes, FlowNodesTakeTheExitThatTheyReturn) {
  script.on("begin_play").run("each", "for_each", {{"array", "=[3, 0, -3, 99, 1]"}});
  script.from("each", "body").run("sign", "by_sign", {{"number", "{each.element}"}});
  for (const std::string exit : {"negative", "zero", "positive"}) {
    script.from("sign", exit).say("'" + exit + "'");
  }
  EXPECT_FALSE(play_main());
  EXPECT_EQ(printed, "positive\nzero\nnegative\n");
  EXPECT_THAT(logged, HasSubstr("node 'sign': its C++ code chose execution output 3"));
}

TEST_P(CppNodes, LoopsNestBreakAndStartAfresh) {
  script.on("begin_play").run("outer", "repeat_turns", {{"times", "=3"}}).from("outer", "body");
  script.run("inner", "repeat_turns", {{"times", "=5"}}).from("inner", "body");
  script.run("test", "branch", {{"condition", "{inner.turn} > {outer.turn}"}});
  script.from("test", "true").to("inner.break");
  script.from("test", "false").say("{outer.turn} * 10 + {inner.turn}");
  script.from("inner", "completed").say("'-'");
  script.from("outer", "completed").say("'done'");
  EXPECT_TRUE(play_main()) << logged;
  EXPECT_EQ(printed, "0\n-\n10\n11\n-\n20\n21\n22\n-\ndone\n");
}

TEST_P(CppNodes, EachTurnOfALoopIsAStep) {
  options.step_budget = 2;
  script.on("begin_play").run("loop", "repeat_turns", {{"times", "=3"}});
  script.from("loop", "body").say("{loop.turn}");
  EXPECT_FALSE(play_main());
  EXPECT_EQ(printed, "0\n1\n");
  EXPECT_THAT(logged, HasSubstr("node 'loop': the budget of 2 steps"));
}

TEST_P(CppNodes, GenericNodesWorkOnALargeAlignedStruct) {
  static_assert(sizeof(sample::Slab) >= 200 && alignof(sample::Slab) == 64);
  testing::Script inner;
  inner.on("entry").run("", "return", {{"result", "last_or(slabs, given)"}});
  script.on("begin_play").run("call", "call:pick", {{"flag", "=true"}, {"given", "slab"}});
  script.say("{call}").run("", "push_twice", {{"array", "slabs"}, {"value", "{call}"}});
  script.run("", "bump_twice", {{"counter", "slabs[1].last"}});
  script.run("", "push_twice", {{"array", "slabs"}, {"value", "slabs[1]"}});
  script.say("array_length(slabs)").say("last_or(slabs, slab)");
  script.say("alike(slabs[0], slab)").say("alike(slabs[3], slab)");
  EXPECT_TRUE(play_main(R"("odd": {"type": "bool"}, "slabs": {"type": "array<Slab>"},
                           "slab": {"type": "Slab", "default": {"last": 9}})",
                        R"("pick": {"params": {"flag": "bool", "given": "Slab"},
                                    "returns": {"result": "Slab"}, )" +
                            inner.text() + "}"))
      << logged;
  EXPECT_EQ(printed, "{first: 1, last: 9}\n4\n{first: 1, last: 11}\ntrue\nfalse\n");
}

TEST_P(CppNodes, ValuesThatAreNotPlainAreCopiedAndEndedProperlyEvenAfterAnError) {
  const std::int64_t alive = sample::Census::alive;
  script.on("begin_play").run("loop", "for_loop", {{"end", "=9"}}).from("loop", "body");
  script.run("", "push_twice", {{"array", "parcels"}, {"value", "last_or(parcels, parcel)"}});
  script.run("", "exclaim", {{"text", "parcels[{loop.index} * 2 + 1].label"}});
  script.from("loop", "completed").run("each", "for_each", {{"array", "parcels"}});
  script.from("each", "body").say("parcels[17].label").say("parcels[99].label");
  EXPECT_FALSE(play_main(R"("parcel": {"type": "Parcel"}, "parcels": {"type": "array<Parcel>"})"));
  EXPECT_EQ(printed, "none!!!!!!!!!\n");
  EXPECT_EQ(sample::Census::alive, alive);
  EXPECT_EQ(sample::Census::misplaced, 0);
}

TEST_P(CppNodes, StructsAndEnumsWorkInFormulasAndAsKeys) {
  script.on("begin_play").say("mood").say("mood == Mood.Calm").say("cell.x + cell.y");
  script.run("", "map_set", {{"map", "by_mood"}, {"key", "Mood.Sleepy"}, {"value", "=2"}});
  script.say("by_mood").say("map_get(by_mood, Mood.Angry, 0)");
  script.run("", "map_set", {{"map", "by_cell"}, {"key", "cell_of(403)"}, {"value", "'new'"}});
  script.run("", "map_set", {{"map", "by_cell"}, {"key", "cell_of(1)"}, {"value", "'other'"}});
  script.say("map_values(by_cell)").say("cell == cell_of(403)");
  EXPECT_TRUE(play_main(R"("mood": {"type": "Mood"},
      "cell": {"type": "Cell", "default": {"x": 3, "y": 4}},
      "by_mood": {"type": "map<Mood,int>", "default": [["Angry", 1]]},
      "by_cell": {"type": "map<Cell,string>", "default": [[{"x": 3, "y": 4}, "old"]]})"))
      << logged;
  EXPECT_EQ(printed, "Calm\ntrue\n7\n{Angry: 1, Sleepy: 2}\n1\n[new, other]\ntrue\n");
}

TEST_P(CppNodes, AStructCanBeSetToAPartOfItself) {
  script.on("begin_play").run("", "exclaim", {{"text", "tree.branches[0].name"}});
  script.set("tree", "tree.branches[0]").say("tree.name");
  script.run("", "exclaim", {{"text", "tree.branches[0].name"}});
  script.set("tree", "first_branch(tree)").say("tree.name");
  EXPECT_TRUE(play_main(R"("tree": {"type": "Tree", "default": {"branches": [
      {"name": "a bough with a long name", "branches": [{"name": "a twig with a long name"}]}]}})"))
      << logged;
  EXPECT_EQ(printed, "a bough with a long name!\na twig with a long name!\n");
  EXPECT_EQ(sample::Census::misplaced, 0);
}

TEST_P(CppNodes, AnExceptionEndsOnlyItsActivation) {
  script.add("odd", "insist", {{"number", "=0"}}).add("usual", "insist", {{"number", "=-1"}});
  script.on("main").say("select(true, 1, {odd})").say("{odd}").say("'unreached'");
  script.on("begin_play").say("{usual}");
  script.on("end_play").say("insist(2)").run("pop", "call:Tank.burst").say("'unreached'");
  EXPECT_FALSE(play_main());
  EXPECT_EQ(printed, "1\n2\n");
  EXPECT_THAT(logged, HasSubstr("node 'odd': its C++ code threw an exception"));
  EXPECT_THAT(logged, HasSubstr("node 'usual': the number is negative"));
  EXPECT_THAT(logged, HasSubstr("node 'pop': tank has burst"));
}

}  // namespace
}  // namespace magnetar
