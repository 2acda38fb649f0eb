#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_ON_EVERY_BACKEND(Definitions);

TEST_P(Definitions, StructsAreMadeBrokenAndChangedInPlace) {
  asset("Rarity", "enum", R"("values": {"Common": {}, "Very rare": {"was": ["Rare"]}})");
  asset("Bag", "alias", R"("type": "array<Item>")");
  asset(
      "Item", "struct",
      R"("fields": {"name": {"type": "string", "default": "a nameless thing of no worth", "was": ["title"]},
      "count": {"type": "int", "default": 1}, "rarity": "Rarity", "holds": "Bag", "class": "vec2"})");
  blueprint("Main", sketch(R"(
    var chest Item = {"title": "chest", "holds": [{"rarity": "Rare"}]}
    var pose transform
    var stock map<string,Item>
    begin_play
    > print chest
    > array_push; array < parts.holds; value < gem
    > set_member:Item.count; struct ~ chest.holds[1]; value = 9
    > set_member:Item.title; struct ~ map_get(stock, 'x', $gem); value = "x"
    > print concat($parts.name, to_string(chest.holds[1].count + $gem_parts.count))
    > print concat(map_get(stock, 'x', chest).name, to_string(chest.holds[1] == $gem))
    > fresh: call:fresh
    > print ($fresh.a).count + ($fresh.b).count
    > switch; value ~ chest.holds[0].rarity; Common > common; Rare > rare
    common: print 'never'
    rare: set_member:transform.scale; struct ~ pose; value = [2, 2, 2]
    > print pose.scale.y
    gem: make:Item; title = "gem"; count ~ 1 + 1
    gem_parts: break:Item; value < gem
    parts: break:Item; value ~ chest
    fn fresh
    result a Item
    result b Item
    local own Item
    entry
    > return; a ~ own)"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed,
            "{name: chest, count: 1, rarity: Common, holds: [{name: a nameless thing of no worth, "
            "count: 1, rarity: Very rare, holds: [], class: (0, 0)}], class: (0, 0)}\n" +
                lines("chest11 xfalse 2 2"));
}

TEST_P(Definitions, TablesHoldRowsByNameAndEditsReachCachedCode) {
  const auto weapon = [&](int range) {
    asset("Weapon", "struct",
          fmt::format(R"("fields": {{"damage": "int", "range": {{"type": "int", "default": {}}}}})",
                      range));
  };
  const auto table = [&](int damage) {
    asset("Weapons", "table",
          fmt::format(
              R"("row": "Weapon", "rows": {{"sword": {{"damage": {}}}, "bow": {{"range": 30}}}})",
              damage));
  };
  blueprint("Main", sketch(R"(
    var wanted string = "axe"
    begin_play
    > print ($sword).damage + ($sword).range
    > print concat(to_string($other.found), to_string($sword.found))
    > print map_keys($all)[1]
    sword: row:Weapons; name = "sword"
    other: row:Weapons; name ~ wanted
    all: table:Weapons)"));
  weapon(1);
  table(10);
  EXPECT_TRUE(play()) << logged;
  table(20);
  EXPECT_TRUE(play()) << logged;
  weapon(2);
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("11 falsetrue bow 21 falsetrue bow 22 falsetrue bow"));
}

TEST_P(Definitions, MayNameOneAnotherAndHideALibrarysType) {
  asset(
      "Rect", "struct",
      R"("fields": {"owner": "ref<Main>", "real": "magnetar/Rect", "rooms": "map<string,Room>"})");
  asset(
      "Room", "struct",
      R"("was": ["Chamber"], "fields": {"bounds": "Rect", "size": {"type": "int", "default": 3}})");
  blueprint("Main", sketch(R"(
    var room Chamber = {"bounds": {"rooms": [["inner", {}]]}}
    begin_play
    > print map_values(room.bounds.rooms)[0].size
    > print room.bounds.owner)"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("3 null 3 null"));
}

}  // namespace
}  // namespace magnetar::testing
