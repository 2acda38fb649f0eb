#include <gmock/gmock.h>

#include "core/files.hpp"
#include "json/read.hpp"
#include "json/write.hpp"
#include "support/busy_game.hpp"
#include "support/seeded.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

class DamagedSave : public ::testing::Test, public Stage {
 public:
  DamagedSave() : Stage(every_mode[1]) {}

  void SetUp() override {
    write_busy_game(*this);
    options.step_budget = 10'000;
    game = load("Main.scene.json");
    ASSERT_NE(game, nullptr) << logged;
    game->start();
    run_ticks(*game, 22);
    ASSERT_TRUE(saves_to(*game, saves.path() / "whole.json"));
    whole = *read_bytes(saves.path() / "whole.json");
    saved_hash = game->world_hash();
    game->tick();
  }

  // Empty if it loads, and then the game must be able to go on and be saved.
  std::string error_of(std::string_view text) {
    const std::uint64_t before = game->world_hash();
    const auto loaded = game->load_save(saves.write("game.json", text));
    if (!loaded) {
      EXPECT_EQ(game->world_hash(), before) << text;
      return loaded.error();
    }
    run_ticks(*game, 12);
    return "";
  }

  std::string with(std::string_view from, std::string_view to) const {
    return std::string(whole).replace(whole.find(from), from.size(), to);
  }

  std::unique_ptr<Game> game;
  std::string whole;
  std::uint64_t saved_hash = 0;
};

void gather(json::Value& value, std::vector<json::Value*>& all) {
  for (json::Value& item : value.items) {
    all.push_back(&item);
    gather(item, all);
  }
}

TEST_F(DamagedSave, CutShortIsRefused) {
  for (std::size_t length = 0; length + 1 < whole.size(); length += 7) {
    ASSERT_THAT(error_of(whole.substr(0, length)), HasSubstr("the save is damaged")) << length;
  }
}

TEST_F(DamagedSave, WithAByteChangedIsRefusedOrPlays) {
  std::mt19937_64 random = seeded(3);
  int refused = 0;
  for (int round = 0; round < 1000; ++round) {
    std::string text = whole;
    text[random() % text.size()] =
        random() % 4 == 0 ? static_cast<char>(random()) : whole[random() % whole.size()];
    refused += error_of(text).empty() ? 0 : 1;
  }
  EXPECT_GT(refused, 500);
}

// These stay JSON, and mostly put a value where one with its key was, so they reach every check.
TEST_F(DamagedSave, WithItsPartsMixedUpIsRefusedOrPlays) {
  Diagnostics diagnostics;
  const json::Value original = *json::parse(whole, "", diagnostics);
  std::mt19937_64 random = seeded(4);
  int played = 0;
  for (int round = 0; round < 1500; ++round) {
    json::Value document = original;
    for (auto changes = 1 + random() % 3; changes > 0; --changes) {
      std::vector<json::Value*> all;
      gather(document, all);
      json::Value& target = *all[random() % all.size()];
      const auto choice = random() % 8;
      if (choice == 0 && !target.items.empty()) {
        target.items.erase(target.items.begin() + static_cast<int>(random() % target.items.size()));
        continue;
      }
      if (choice > 2)
        std::erase_if(all, [&](json::Value* other) { return other->key != target.key; });
      json::Value source =
          choice == 1 ? json::Value::integer(static_cast<std::int64_t>(random()) >> random() % 64)
                      : *all[random() % all.size()];
      source.key = target.key;
      target = std::move(source);
    }
    played += error_of(json::write_line(document)).empty() ? 1 : 0;
  }
  EXPECT_GT(played, 250);
  EXPECT_LT(played, 1450);
}

TEST_F(DamagedSave, SaysWhereAndWhy) {
  EXPECT_THAT(error_of(with("save/1", "save/2")), HasSubstr(R"(the format "save/2" is newer)"));
  EXPECT_THAT(error_of(with(R"("birth": 0)", R"("birth": "old")")),
              HasSubstr(R"(game.json:10:28: error: the save is damaged: expected a whole number)"));
  EXPECT_THAT(error_of(with(R"("due")", R"("dew")")), HasSubstr(R"("dew" has no meaning here)"));
  EXPECT_THAT(error_of(with("bindings", "findings")), HasSubstr(R"("bindings" is missing)"));
  EXPECT_THAT(error_of(with("entity 1\"", "entity 2\"")), HasSubstr("entity 2 is listed twice"));
  EXPECT_THAT(game->load_save(saves.path() / "none.json").error_or(""),
              HasSubstr("none.json: error: the file does not exist"));
}

TEST_F(DamagedSave, WithATweenThatStartedOutsideTheGameGoesOn) {
  blueprint("Main", sketch(R"(
    begin_play
    > glide: tween; from = 0.0; to = 6.0; seconds = 0.1; easing = "Linear"; update > say
    say: print round($glide.value))"));
  game = load();
  ASSERT_NE(game, nullptr) << logged;
  game->start();
  ASSERT_TRUE(saves_to(*game, saves.path() / "whole.json"));
  whole = *read_bytes(saves.path() / "whole.json");
  const auto printed_if_it_started = [&](const std::string& tick) {
    printed.clear();
    EXPECT_EQ(error_of(with(R"("started": 0)", R"("started": )" + tick)), "");
    return printed;
  };
  EXPECT_EQ(printed_if_it_started("-9223372036854775808"), printed_if_it_started("0"));
  EXPECT_THAT(printed_if_it_started("9223372036854775807"), ::testing::EndsWith("5\n6\n"));
}

TEST_F(DamagedSave, IsNotOneThatAnEditorHasLaidOutAnew) {
  Diagnostics diagnostics;
  std::string text = "\uFEFF// { \"[\n";
  for (const char letter : json::write_expanded(*json::parse(whole, "", diagnostics), 99)) {
    text += letter == '\n' ? " /* } */\r\n" : std::string(1, letter);
  }
  ASSERT_TRUE(loads_from(*game, saves.write("game.json", text)));
  EXPECT_EQ(game->world_hash(), saved_hash);
}

}  // namespace
}  // namespace magnetar::testing
