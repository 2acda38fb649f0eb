#include "apps/command.hpp"
#include "authoring/workbench.hpp"
#include "core/files.hpp"
#include "json/canonical.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using namespace authoring;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Refactoring : public ::testing::Test, public Workbench {
 public:
  Refactoring() { folder.write("magnetar.toml", "start_scene = 'Main'  # first\n"); }

  [[nodiscard]] std::string text_of(const std::string& file) const {
    return read_bytes(folder.path() / file).value_or("");
  }
  [[nodiscard]] std::map<std::string, std::string> all_texts() const {
    std::map<std::string, std::string> texts;
    for (const AssetIndex index(folder.path(), true); const AssetFile& asset : index.files())
      texts[asset.file] = text_of(asset.file);
    return texts;
  }
  std::string played() {
    printed.clear();
    EXPECT_TRUE(play(".", 2)) << logged;
    return printed;
  }
  // Renames each, and expects a project that works with no former names.
  void rename_all(std::initializer_list<std::pair<const char*, const char*>> names) {
    for (const auto& [name, new_name] : names) {
      ASSERT_EQ(rename(name, new_name), "") << name;
      EXPECT_TRUE(warnings.empty()) << to_text(warnings[0]);
      EXPECT_EQ(analyse(), "") << name;
      forget_former_names();
      ASSERT_EQ(analyse(), "") << name;
    }
  }
  void expect_refusal(const char* name, const char* new_name, const char* why) {
    const auto before = all_texts();
    EXPECT_THAT(rename(name, new_name), HasSubstr(why)) << name << " to " << new_name;
    EXPECT_EQ(all_texts(), before);
  }
  std::vector<std::string> references(const char* name) {
    const ProjectNames names(view());
    std::vector<std::string> found;
    for (const Reference& one : names.references_to(*names.named(name).value()))
      found.push_back(one.place.file + ' ' + one.text);
    return found;
  }
};

TEST_F(Refactoring, AFileIsFollowedAsWindowsAndMacOsSpellIt) {
  folder.write("rooms/Tu\u0308r.BP.JSON", R"({"format": "blueprint/1"})");
  scene(R"("a": {"components": {"Tür": {}}}, "b": {"components": {"rooms\\Tür": {}}})");
  rename_all({{"Tür", "Gate"}});
  EXPECT_THAT(text_of("Main.scene.json"),
              AllOf(HasSubstr(R"("Gate")"), HasSubstr(R"("rooms/Gate")")));
}

TEST_F(Refactoring, AVariableIsFollowedEverywhereAndItsNamesakesAreLeftAlone) {
  blueprint("Door", sketch(R"(var speed int = 4
    begin_play
    > print speed + 1
    > print; value < text
    > print 'speed'
    > call:hide; speed = 7
    text: format; text : "é {{speed}} {speed}"
    fn hide
    param speed int
    entry
    > print speed)"));
  blueprint("Gate", R"("extends": "Door", "defaults": {"speed": 5})");
  blueprint("Lift",
            sketch("var speed int = 9\nbegin_play\n> print speed + $far\nfar: get:Gate.speed"));
  asset("Way", "prefab", R"("children": {"in": {"components": {"Door": {"speed": 1}}}})");
  scene(R"("a": {"prefab": "Way", "children": {"in": {"components": {"Door": {"speed": 2}}}}},
           "b": {"components": {"Gate": {}, "Lift": {"speed": 20}}})");
  EXPECT_THAT(references("Gate.speed"),
              ::testing::UnorderedElementsAre("Door.bp.json speed", "Door.bp.json speed + 1",
                                              "Door.bp.json é {{speed}} {speed}",
                                              "Gate.bp.json speed", "Lift.bp.json get:Gate.speed",
                                              "Main.scene.json speed", "Way.prefab.json speed"));
  rename_all({{"Door.speed", "pace"}});
  EXPECT_EQ(played(), "3\né {speed} 2\nspeed\n7\n6\né {speed} 5\nspeed\n7\n25\n");
  EXPECT_THAT(text_of("Main.scene.json"), HasSubstr(R"("Lift": {"speed": 20})"));
}

TEST_F(Refactoring, AFunctionTakesItsOverridesItsInterfaceAndTheirPinsAlong) {
  const std::string use = "\nfn use\nparam by int\nresult result int\nentry\n";
  asset("Usable", "interface",
        R"("functions": {"use": {"params": {"by": "int"}, "returns": {"result": "int"}}})");
  blueprint("Door", sketch("with implements [\"Usable\"]" + use + "> return; result ~ by * 2"));
  blueprint("Gate", sketch("with extends \"Door\"" + use +
                           "> up: call_parent:use\n> return; result ~ $up + by"));
  blueprint("Main", sketch(R"(begin_play
    > it: call:Usable.use; by = 3
    > print; value < it
    > print use(4) + use(1).result
    fn use
    with pure true
    param by int
    result result int
    entry
    > return; result ~ -by)"));
  scene(R"("a": {"components": {"Gate": {}, "Main": {}}})");
  rename_all({{"Gate.use.by", "force"}, {"Usable.use.result", "done"}, {"Door.use", "work"}});
  EXPECT_THAT(text_of("Main.bp.json"),
              AllOf(HasSubstr("it.done"), HasSubstr("use(4) + use(1).result")));
  rename_all(
      {{"Main.use.result", "less"}, {"Main.use", "negated"}, {"Usable", "Tool"}, {"Door", "Way"}});
  EXPECT_THAT(text_of("Main.bp.json"), HasSubstr("negated(4).less + negated(1).less"));
  EXPECT_EQ(played(), "9\n-5\n");
}

TEST_F(Refactoring, EventsDispatchersAndMacrosFollow) {
  blueprint("Bell", sketch("on: event:ring; params : {\"n\": \"int\"}\n> print; value < on.n"));
  blueprint("Main", sketch(R"(with dispatchers {"rang": {"params": {"n": "int"}}}
    begin_play
    > bind:rang; handler : "hear"
    > broadcast:rang; n = 1
    > send_event; name = "ring"; params : {"n": "int"}; n = 2
    > macro:twice; n = 3
    > print 'end'
    heard: event:hear; params : {"n": "int"}
    > print; value < heard.n
    rung: event:ring; params : {"n": "int"}
    > print -$rung.n
    macro twice
    param n int
    entry
    > print n * 2
    > return)"));
  scene(R"("a": {"components": {"Bell": {}, "Main": {}}})");
  const std::string before = played();
  expect_refusal("Main.hear", "ring", "taken");
  expect_refusal("Bell.ring.n", "target", "a pin 'target' of their own");
  rename_all({{"Bell.ring.n", "times"},
              {"Bell.ring", "chime"},
              {"Main.rang.n", "m"},
              {"Main.rang", "has rung"},
              {"Main.hear", "listen"},
              {"Main.twice.then", "done"},
              {"Main.twice.n", "k"},
              {"Main.twice", "double"}});
  EXPECT_EQ(played(), before);
  EXPECT_THAT(text_of("Main.bp.json"), HasSubstr("event:chime"));
  blueprint("Horn", sketch("event:toot"));
  expect_refusal("Horn.toot", "chime", "would start the events of both");
}

TEST_F(Refactoring, FieldsValuesAndRowsGoByTheTypesThatTheCompilerFinds) {
  asset("Spirit", "enum", R"("values": ["Calm", "Cross"])");
  asset("Sea", "enum", R"("values": ["Rough", "Calm"])");
  asset("Item", "struct",
        R"("fields": {"size": "int", "mood": {"type": "Spirit", "default": "Cross"}})");
  asset("Box", "struct", R"("fields": {"size": "int", "items": "map<Spirit, array<Item>>"})");
  asset("Things", "alias", R"("type": "array<Item>")");
  asset("Shop", "table", R"("row": "Item", "rows": {"axe": {"size": 8, "mood": "Calm"}})");
  blueprint("Main", sketch(R"(var things Things = [{"size": 2}, {"size": 1, "mood": "Calm"}]
    var box Box = {"size": 30, "items": [["Calm", [{"size": 400}]]]}
    var sea Sea = "Calm"
    begin_play
    > array_sort_by_field; array ~ things; field = "size"
    > print select(true, things, things)[0].size + box.size + $axe.size
    > print map_get(box.items, 'Calm', things)[0].size
    > print things[0].mood == Spirit.Calm and sea == 'Calm'
    > print; value < same
    > switch; value ~ things[0].mood; Calm > calm
    calm: print; value < parts.size
    same: equals; a ~ things[0].mood; b = "Calm"
    row: row:Shop; name = "axe"
    axe: break:Item; value < row
    made: make:Item; size = 6
    parts: break:Item; value < made)"));
  scene(R"("a": {"components": {"Main": {"sea": "Calm"}}})");
  ASSERT_EQ(played(), lines("39 400 true true 6"));
  rename_all({{"Item.size", "weight"},
              {"Spirit.Calm", "default"},
              {"Shop.axe", "old axe"},
              {"Spirit", "Temper"},
              {"Item", "Thing"},
              {"Things", "Pile"},
              {"Shop", "Store"}});
  EXPECT_EQ(played(), lines("39 400 true true 6"));
  EXPECT_THAT(text_of("Main.bp.json"), AllOf(HasSubstr("[0].weight + box.size"),
                                             HasSubstr("Temper.default and sea == 'Calm'")));
}

TEST_F(Refactoring, BatchExpressionsFollow) {
  blueprint("Cell", R"("variables": {"heat": {"type": "float", "default": 2}})");
  blueprint("Main", sketch(R"(begin_play
    > run_batch; with : ["h = Cell.heat", "Cell"]; text : "h += Cell.heat # heat"
    > print; value < heat
    heat: get:Cell.heat)"));
  scene(R"("a": {"components": {"Main": {}, "Cell": {}}})");
  rename_all({{"Cell.heat", "core heat"}, {"Cell", "Pile"}});
  EXPECT_THAT(text_of("Main.bp.json"), HasSubstr("h += Pile.`core heat` # heat"));
  EXPECT_EQ(played(), "4\n");
}

TEST_F(Refactoring, APrefabsChildIsFollowedIntoOverridesPathsAndItsGraph) {
  blueprint("Lock", sketch("var pins int\nvar door entity"));
  blueprint("Brain", sketch("begin_play\n> print; value < pins\npins: get:Lock.pins; target < "
                            "it\nit: find_child; path = \"lock\""));
  blueprint("Main", sketch("begin_play\n> print; value < it\nit: is_valid; value < far\nfar: "
                           "find_by_name; name = \"lock\""));
  asset("Gate", "prefab",
        R"("graph": "Brain", "children": {"lock": {"components": {"Lock": {}}}})");
  scene(
      R"("a": {"prefab": "Gate", "children": {"lock": {"components": {"Lock": {"pins": 5}}}, "own": {}}},
           "lock": {"components": {"Lock": {"door": "a/lock"}}})");
  expect_refusal("Gate.lock", "own", "taken by the entity Main.a/own");
  ASSERT_EQ(rename("Gate.lock", "bolt"), "");
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_THAT(to_text(warnings[0]),
              AllOf(HasSubstr("Main.bp.json"), HasSubstr("as the game runs")));
  EXPECT_THAT(text_of("Main.scene.json"),
              HasSubstr(R"("lock": {"components": {"Lock": {"door": "a/bolt")"));
  EXPECT_EQ(played(), "5\n");
}

TEST_F(Refactoring, FilesThatMoveOrShareAStemAreStillFound) {
  asset("Egg", "prefab", R"("components": {"Hen": {}})");
  asset("old/Egg", "prefab", R"("components": {})");
  blueprint("Hen", sketch("begin_play\n> print 'cluck'"));
  blueprint("Main", sketch(R"(begin_play
    > spawn; prefab = "Egg"
    > spawn; prefab = "old/Egg.prefab.json"
    > spawn; prefab ~ 'Egg'
    read: file_read; path = "project:/notes.txt")"));
  folder.write("notes.txt", "");
  scene(R"("a": {"components": {"Main": {}}})");
  expect_refusal("Main", "Hall", "write one of: Main.bp.json, Main.scene.json");
  ASSERT_EQ(rename("Egg.prefab.json", "hen's/Egg"), "");
  EXPECT_THAT(to_text(warnings.at(0)), HasSubstr("saved games know it as 'Egg'"));
  rename_all({{"old/Egg", "Shell"}, {"notes.txt", "a/b"}, {"scene:Main", "levels/Hall"}});
  EXPECT_THAT(text_of("Main.bp.json"),
              AllOf(HasSubstr(R"("hen's/Egg")"), HasSubstr("old/Shell.prefab.json"),
                    HasSubstr("project:/a/b.txt")));
  EXPECT_EQ(text_of("magnetar.toml"), "start_scene = 'Hall'  # first\n");
  EXPECT_EQ(played(), "cluck\ncluck\n");

  folder.write("magnetar.toml", "");
  scene("");
  rename_all({{"scene:Main", "Yard"}});
  EXPECT_EQ(text_of("magnetar.toml"), "start_scene = \"Yard\"\n");
}

TEST_F(Refactoring, RefusesWhatWouldChangeAMeaning) {
  asset("Spirit", "enum", R"("values": {"Calm": {"was": ["Quiet"]}, "Cross": {}})");
  blueprint("Base", sketch("var size int"));
  blueprint("Heir", sketch("with extends \"Main\"\nvar depth int\nfn dive\nentry"));
  blueprint("Main", sketch(R"(with extends "Base"
    var health int
    begin_play
    > print Spirit.Calm
    > print; value < sum
    sum: formula; text : "health + own"; own = 1
    fn show
    with pure true
    param gap int
    result result int
    local spare int
    entry
    > return; result ~ health + gap + spare + size)"));
  scene("");
  ASSERT_EQ(analyse(), "");
  expect_refusal("Main.health", "size", "taken by the variable Base.size");
  expect_refusal("Main.health", "depth", "taken by the variable Heir.depth");
  expect_refusal("Main.show", "dive", "taken by the function Heir.dive");
  expect_refusal("Main.show.spare", "gap", "taken");
  expect_refusal("Main.show.spare", "size", "graph 'show'");
  expect_refusal("Main.health", "gap", "would mean the parameter 'gap' instead of the variable");
  expect_refusal("Main.health", "own", "node 'sum'");
  expect_refusal("Main.health", "Spirit", "would mean the variable 'Spirit'");
  expect_refusal("Main.health", "hit points", "cannot be written in the formula");
  expect_refusal("Main.health", "a.b", "a dot");
  expect_refusal("Main.health", "", "needs a name");
  expect_refusal("Spirit.Cross", "Quiet", "still stands for the value Spirit.Calm");
  expect_refusal("Spirit", "vec3", "taken");
  expect_refusal("Base", "Heir", "there already");
  expect_refusal("Base", "far/Heir", "has a 'Heir' already");
  expect_refusal("Base", "Transform", "taken");
  expect_refusal("Base", "../Out", "hidden");
  expect_refusal("Transform.position", "place", "declared in C++");
  expect_refusal("Main.helth", "life", "did you mean 'Main.health'");
  folder.write("Far.scene.json", "{\n\"format\": ");
  expect_refusal("Main.health", "life", "because of Far.scene.json:2");
  asset("Far", "scene", R"("conflicts": [])");
  expect_refusal("Base", "Root", "unsettled merge");
}

TEST_F(Refactoring, AMacroThatServesTwoStructsIsLeftToTheFormerName) {
  asset("A", "struct", R"("fields": {"size": {"type": "int", "default": 1}})");
  asset("B", "struct", R"("fields": {"size": {"type": "int", "default": 2}})");
  blueprint("Main", sketch(R"(var a A
    var b B
    begin_play
    > macro:show; it ~ a
    > macro:show; it ~ b
    macro show
    param it any
    entry
    > print it.size
    > return)"));
  scene(R"("a": {"components": {"Main": {}}})");
  ASSERT_EQ(rename("A.size", "width"), "");
  EXPECT_THAT(to_text(warnings.at(0)), HasSubstr("several meanings"));
  EXPECT_EQ(played(), "1\n2\n");
}

TEST_F(Refactoring, WarnsOfNamesThatAreWorkedOutAndOfANewOrderOfTicks) {
  blueprint("Bell",
            sketch("on_tick\non: event:ring; params : {\"n\": \"int\"}\n> print; value < on.n"));
  blueprint("Main", sketch(R"(on_tick
    begin_play
    > send_event; name ~ select(true, 'ring', ''); params : {"n": "int"}; n = 2)"));
  scene(R"("a": {"components": {"Bell": {}, "Main": {}}})");
  for (const auto& [name, new_name, warning] :
       {std::tuple("Bell.ring.n", "m", "'n' may or may not"),
        {"Bell.ring", "chime", "'ring', '')' may or may not"},
        {"Bell", "Zither", "Zither now ticks after Main"}}) {
    ASSERT_EQ(rename(name, new_name), "");
    ASSERT_EQ(warnings.size(), 1) << name;
    EXPECT_THAT(warnings[0].message, HasSubstr(warning));
  }
  EXPECT_EQ(played(), "2\n");
}

TEST_F(Refactoring, OnlyTheNamesInAFileChange) {
  folder.write("Spirit.enum.json",
               "\xEF\xBB\xBF{ \"format\":\"enum/1\",\r\n\t\"values\": [ \"Calm\", /* é */ "
               "\"Cr\\u006fss\", ], // moods\r\n}");
  folder.write("Main.bp.json", R"({"format": "blueprint/1", // mood
  "variables": {"mood" /* mood */ : "Spirit", "b":{ "type":"Spirit" , "default":"Calm" }},
  "functions": {"f": {
        "params": {}}}})");
  for (const auto& [name, new_name] : {std::pair("Spirit.Calm", "Still"),
                                       {"Main.mood", "a"},
                                       {"Main.b", "c"},
                                       {"Main.c", "b"},
                                       {"Main.f", "g"},
                                       {"Spirit", "Air"}})
    ASSERT_EQ(rename(name, new_name), "");
  EXPECT_EQ(text_of("Air.enum.json"),
            "\xEF\xBB\xBF{ \"format\":\"enum/1\", \"was\": [\"Spirit\"],\r\n\t\"values\": { "
            "\"Still\": {\"was\": [\"Calm\"]}, /* é */ \"Cross\": {}, }, // moods\r\n}");
  EXPECT_EQ(text_of("Main.bp.json"), R"({"format": "blueprint/1", // mood
  "variables": {"a" /* mood */ : {"type": "Air", "was": ["mood"]}, "b":{ "type":"Air" , "default":"Still", "was": ["c"] }},
  "functions": {"g": {
        "was": ["f"],
        "params": {}}}})");

  folder.write("Air.enum.json",
               json::write_canonical(*parse_json(R"({"format": "enum/1", "values": ["Still"]})")));
  ASSERT_EQ(rename("Air", "Wind"), "");
  EXPECT_EQ(text_of("Wind.enum.json"),
            json::write_canonical(*parse_json(text_of("Wind.enum.json"))));
}

TEST_F(Refactoring, TheCommandsListRenameAndLeaveSavedGamesWorking) {
  asset("Spirit", "enum", R"("values": ["Calm", "Cross"])");
  blueprint("Door", sketch(R"(var mood Spirit
    begin_play
    > set:mood; value = "Cross"
    > call:nap; time = 0.1
    fn nap
    param time float
    entry
    > delay; seconds ~ time
    > print mood
    > print time)"));
  scene(R"("a": {"components": {"Door": {}}})");
  const auto run = [&](std::vector<std::string> words) {
    return run_magnetar(folder.path(), std::move(words));
  };
  ASSERT_EQ(run({"run", ".", "--headless", "--ticks", "2", "--save", "old.save"}).err, "");
  EXPECT_EQ(run({"references", ".", "Door.mood"}).out,
            "Door.bp.json:7:33: graph 'nap', node 'n6_value': mood\n"
            "Door.bp.json:17:8: node 'n2': set:mood\n"
            "Door.bp.json:22:15: definition: mood\n");
  const auto before = all_texts();
  const Json report =
      parse_json(run({"rename", ".", "Door", "ways/Gate", "--dry-run", "--json"}).out).value();
  EXPECT_EQ(all_texts(), before);
  EXPECT_THAT(names_at(report, "changed"), ElementsAre("Door.bp.json", "Main.scene.json"));
  EXPECT_EQ(text_at(report.find("moved")->items.at(0), "to"), "ways/Gate.bp.json");
  EXPECT_EQ(text_at(report.find("references")->items.at(0), "file"), "Main.scene.json");
  const Finished refused = run({"rename", ".", "Door.mood", "a:b", "--json"});
  EXPECT_EQ(refused.status, 1);
  EXPECT_EQ(parse_json(refused.out)->find("diagnostics")->items.size(), 1);
  EXPECT_EQ(run({"rename", ".", "Door"}).status, 2);

  for (const auto& [name, new_name] : {std::pair("Door.mood", "air"),
                                       {"Door.nap.time", "span"},
                                       {"Door.nap", "rest"},
                                       {"Spirit.Cross", "Wild"},
                                       {"Spirit", "Air"},
                                       {"Door", "ways/Gate"}})
    EXPECT_EQ(run({"rename", ".", name, new_name}).status, 0) << name;
  const Finished loaded = run({"run", ".", "--headless", "--load", "old.save"});
  EXPECT_EQ(loaded.out + loaded.err, "Wild\n0.1\n");
}

}  // namespace
}  // namespace magnetar::testing
