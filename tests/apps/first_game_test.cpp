// What docs/first-game.md makes.

#include <gmock/gmock.h>

#include "apps/example.hpp"
#include "core/files.hpp"

namespace magnetar::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class FirstGame : public Example {
 public:
  FirstGame() : Example("first-game") {}

  [[nodiscard]] std::string scene_after(std::vector<std::string> flags) const {
    flags.insert(flags.end(), {"--snapshot", "scene.json"});
    std::ignore = play(flags);
    return read_text(folder.path() / "scene.json").value();
  }
};

TEST_F(FirstGame, ItsRecordingWinsOnBothBackEndsAndTheRoundBeginsAgain) {
  const auto is_under_way = AllOf(HasSubstr("Collect the gold"), HasSubstr(R"("class": "Coin")"));
  const auto is_won = AllOf(HasSubstr("You win!"), Not(HasSubstr(R"("class": "Coin")")));
  for (const char* backend : {"vm", "native"}) {
    const auto after = [&](const char* ticks) {
      return scene_after({"--replay", "round.input.json", "--backend", backend, "--ticks", ticks});
    };
    EXPECT_THAT(after("400"), is_under_way) << backend;
    EXPECT_THAT(after("466"), is_won) << backend;
    EXPECT_THAT(after("600"), is_under_way) << backend;
  }
  EXPECT_THAT(scene_after({"--ticks", "466"}), is_under_way) << "it is the input that wins";
}

TEST_F(FirstGame, StartsFromWhatNewMakes) {
  const TemporaryFolder fresh;
  ASSERT_EQ(run_magnetar(fresh.path(), {"new", "first-game"}).status, 0);
  const auto from = [](const std::filesystem::path& file, const char* start, const char* end) {
    const std::string text = read_text(file).value();
    return text.substr(text.find(start), text.find(end) - text.find(start));
  };
  for (const auto& [file, start, end] : {std::tuple("magnetar.toml", "start_scene", "invert"),
                                         {"Main.scene.json", R"("sky")", R"("greeter": {)"}}) {
    EXPECT_EQ(from(folder.path() / file, start, end),
              from(fresh.path() / "first-game" / file, start, end));
  }
}

}  // namespace
}  // namespace magnetar::testing
