#include <gmock/gmock.h>

#include <algorithm>
#include <thread>

#include "engine/saves/slot_files.hpp"
#include "json/write.hpp"
#include "support/busy_game.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;

class SaveNodes : public ::testing::TestWithParam<Mode>, public Stage {
 protected:
  explicit SaveNodes(Mode mode = GetParam()) : Stage(mode) {}

  // Plays until nothing waits, and gives what was printed.
  std::string played(const std::string& text) {
    blueprint("Main", sketch(text));
    printed.clear();
    const std::unique_ptr<Game> game = load();
    if (game == nullptr) return logged;
    for (game->start(); game->is_busy(); std::this_thread::yield()) game->tick();
    game->finish();
    EXPECT_FALSE(game->had_errors()) << logged;
    return printed;
  }
};

INSTANTIATE_TEST_SUITE_P(, SaveNodes, ::testing::ValuesIn(every_mode),
                         [](const auto& test) { return test.param.name; });

class SaveNodesOnce : public SaveNodes {
 protected:
  SaveNodesOnce() : SaveNodes(every_mode[1]) {}
};

TEST_P(SaveNodes, LoadGameGoesBackToSaveGameWhichLeavesThroughLoaded) {
  EXPECT_EQ(played(R"(
    var gold int
    begin_play
    > fork; started > keep; then > late
    late: set:gold 5
    keep: save_game; slot = "quick"; loaded > back
    > set:gold 99
    > print 'saved'
    > missing: load_game; slot = "slow"; failed > why
    why: print $missing.error
    > load_game; slot = "quick"
    back: print gold
  )"),
            "saved\nthere is no slot 'slow'\n5\n");
  EXPECT_EQ(logged, "");
}

TEST_P(SaveNodes, SlotsAreSavedLoadedListedAndDeleted) {
  asset("Loot", "struct", R"("fields": {"gold": "int", "names": "array<string>"})");
  EXPECT_EQ(played(R"(
    var loot Loot = {"gold": 4, "names": ["axe"]}
    var none Loot
    begin_play
    > empty: list_slots
    > print $empty.result
    > save_slot; slot = "Loot"; value ~ loot
    > save_slot; slot = "best"; value = 12
    > read: load_slot; slot = "Loot"; fallback ~ none
    > print $read.result
    > all: list_slots
    > print $all.result
    > before: slot_exists; slot = "best"
    > delete_slot; slot = "best"
    > delete_slot; slot = "best"
    > after: slot_exists; slot = "best"
    > print $before.result and not $after.result
    > lost: load_slot; slot = "best"; fallback = 7; failed > say
    say: print concat($lost.error, to_string($lost.result))
  )"),
            "[]\n{gold: 4, names: [axe]}\n[Loot, best]\ntrue\nthere is no slot 'best'7\n");
}

TEST_F(SaveNodesOnce, AnyNameStaysInTheFolderAndListsBack) {
  std::vector<std::string> names{"../up",
                                 "/root",
                                 ".",
                                 "..",
                                 "a/b",
                                 "a\\b",
                                 "Case",
                                 "case",
                                 "%41",
                                 "A",
                                 " ",
                                 "é",
                                 "e\u0301",
                                 "セーブ",
                                 std::string("\0", 1),
                                 "~",
                                 std::string(300, 'x'),
                                 std::string(301, 'x')};
  json::Value list = json::Value::array();
  for (const std::string& name : names) list.push(json::Value::string(name));
  std::ranges::sort(names);
  std::string expected;
  for (const std::string& name : names) expected += fmt::format("{0}={0}\n", name);
  saves.write("saves/Notes.save.json", "");
  EXPECT_EQ(played(fmt::format(R"(
    var names array<string> = {}
    begin_play
    > each: for_each; array ~ names; body > keep; completed > all
    keep: save_slot; slot < each.element; value < each.element
    all: list_slots
    > found: for_each; array < all; body > read
    read: load_slot; slot < found.element; fallback = ""
    > print concat(concat($found.element, '='), $read.result)
  )",
                               json::write_line(list))),
            expected);
  EXPECT_EQ(std::ranges::distance(fs::recursive_directory_iterator(saves.path())),
            names.size() + 2);
}

TEST_F(SaveNodesOnce, WritesReachTheDiskInOrder) {
  EXPECT_EQ(played(R"(
    begin_play
    > each: for_loop; end = 50; body > split; completed > read
    split: fork; started > keep
    keep: save_slot; slot = "n"; value < each.index
    read: load_slot; slot = "n"; fallback = 0
    > print $read.result
  )"),
            "49\n");
}

TEST_F(SaveNodesOnce, ASlotMigratesButIsNotReadAsAnotherType) {
  asset("Loot", "struct", R"("fields": {"gold": "int", "junk": "int"})");
  EXPECT_EQ(played(R"(
    var loot array<Loot> = [{"gold": 4, "junk": 2}]
    begin_play
    > save_slot; slot = "loot"; value ~ loot
    > save_game; slot = "game"
  )"),
            "");
  fs::remove(folder.path() / "Loot.struct.json");
  asset("Haul", "struct",
        R"("was": ["Loot"], "fields": {"coins": {"type": "float", "was": ["gold"]}})");
  asset("Debt", "struct", R"("fields": {"gold": "int"})");
  saves.write("saves/torn.save.json", R"({"format": "slot/1", "ty)");
  EXPECT_THAT(
      played(R"(
    var haul array<Haul>
    var debt array<Debt>
    begin_play
    > a: load_slot; slot = "loot"; fallback ~ haul
    > print $a.result
    > b: load_slot; slot = "loot"; fallback ~ debt; failed > say_b
    say_b: print $b.error
    > c: load_slot; slot = "game"; fallback = 0; failed > say_c
    say_c: print $c.error
    > d: load_game; slot = "loot"; failed > say_d
    say_d: print $d.error
    > e: load_slot; slot = "torn"; fallback = 0; failed > say_e
    say_e: print $e.error
  )"),
      AllOf(HasSubstr("[{coins: 4}]\nthe slot 'loot' holds a value of type array<Loot>, which "
                      "does not fit array<Debt>\n"),
            HasSubstr("it holds a saved game, not one value"),
            HasSubstr("it holds one value, not a saved game"), HasSubstr("torn.save.json:1:")));
  EXPECT_THAT(logged, HasSubstr("Haul.junk: it is gone, so the saved 2 is dropped"));
}

TEST_F(SaveNodesOnce, FailWithTheReason) {
  saves.write("saves", "a file where the folder should be");
  EXPECT_THAT(
      played(R"(
    begin_play
    > a: save_game; slot = "a"; failed > say_a
    say_a: print concat('a: ', $a.error)
    > b: save_slot; slot = ""; value = 1; failed > say_b
    say_b: print $b.error
    > c: list_slots; failed > say_c
    say_c: print $c.error
    end_play
    > save_slot; slot = "late"; value = 1
  )"),
      ::testing::MatchesRegex(
          "a: .*saves cannot be made: .*\na slot needs a name\n.*saves cannot be listed.*"));
  EXPECT_THAT(logged, AllOf(HasSubstr("warning: "), HasSubstr("cannot be made")));
}

TEST_F(SaveNodesOnce, AMissingSlotThatNobodyWaitsForIsNoWarning) {
  EXPECT_EQ(played("end_play\n> load_slot; slot = \"best\"; fallback = 0"), "");
  EXPECT_EQ(logged, "");
}

TEST_F(SaveNodesOnce, AGameCanSaveItselfAsItEnds) {
  EXPECT_EQ(played("end_play\n> save_game; slot = \"auto\"; loaded > back\nback: print 'back'"),
            "");
  const std::unique_ptr<Game> game = load();
  ASSERT_TRUE(loads_from(*game, options.save_folder / saves::file_name_of("auto")));
  game->tick();
  EXPECT_EQ(printed, "back\n");
}

TEST_F(SaveNodesOnce, ALoadRepeatsNoWriteAndNoLoad) {
  blueprint("Main", sketch(R"(
    begin_play
    > fork; started > keep; then > other
    keep: save_slot; slot = "n"; value = 1
    > print 'kept'
    other: load_game; slot = "none"; failed > say
    say: print $other.error
  )"));
  const fs::path file = saves.path() / "game.json";
  std::unique_ptr<Game> game = load();
  game->start();
  ASSERT_TRUE(saves_to(*game, file));
  game.reset();
  ASSERT_TRUE(fs::remove(options.save_folder / "n.save.json"));
  game = load();
  ASSERT_TRUE(loads_from(*game, file));
  game->tick();
  game.reset();
  EXPECT_EQ(printed, "kept\na game was loaded in the meantime\n");
  EXPECT_TRUE(fs::is_empty(options.save_folder));
}

}  // namespace
}  // namespace magnetar::testing
