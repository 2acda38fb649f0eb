#include <gmock/gmock.h>

#include "apps/command.hpp"
#include "support/sketch.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

class SavingCommand : public ::testing::Test {
 public:
  void write_main(std::string_view text) const {
    folder.write("Main.bp.json", R"({"format": "blueprint/1", )" + sketch(text) + "}");
  }
  [[nodiscard]] Finished run(const std::vector<std::string>& flags) const {
    std::vector<std::string> arguments{"run", "Main.bp.json", "--headless"};
    arguments.append_range(flags);
    return run_magnetar(folder.path(), arguments);
  }

  TemporaryFolder folder;
};

TEST_F(SavingCommand, AWaitGoesOnInANewProcessOnTheOtherBackEnd) {
  write_main(R"(
    begin_play
    > draw: random_int; min = 1000; max = 9999
    > print $draw.result
    > delay; seconds = 2
    > print $draw.result
  )");
  for (const auto& [from, to] : {std::pair("vm", "native"), std::pair("native", "vm")}) {
    const Finished first = run({"--backend", from, "--ticks", "60", "--save", "game.json"});
    ASSERT_EQ(first.status, 0) << first.err;
    ASSERT_EQ(first.out.size(), 5);
    EXPECT_EQ(run({"--backend", to, "--load", "game.json", "--ticks", "59"}).out, "");
    const Finished second = run({"--backend", to, "--load", "game.json", "--ticks", "60"});
    EXPECT_EQ(second.out, first.out);
    EXPECT_EQ(second.err, "");
    EXPECT_EQ(second.status, 0);
  }
  EXPECT_EQ(run({"--load", "game.json", "--print-hash"}).out, run({"--print-hash"}).out.substr(5));
}

TEST_F(SavingCommand, AFailedLoadRunsNothingAndAFailedSaveIsAnError) {
  write_main("begin_play\n> print 'begin'\nend_play\n> print 'end'");
  const Finished load = run({"--load", "none.json", "--save", "game.json"});
  EXPECT_EQ(load.status, 1);
  EXPECT_EQ(load.out, "");
  EXPECT_EQ(load.err, "none.json: error: the file does not exist\n");
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "game.json"));

  const Finished save = run({"--save", "none/game.json"});
  EXPECT_EQ(save.status, 1);
  EXPECT_EQ(save.out, lines("begin end"));
  EXPECT_THAT(save.err, HasSubstr("its folder does not exist"));
}

TEST_F(SavingCommand, SlotsGoToTheSaveFolderAndWhatFollowsTwoDashesToTheGame) {
  write_main("begin_play\n> save_slot; slot = \"one\"; value = 1\n> print game_arguments()");
  EXPECT_EQ(run({"--save-folder", "my saves", "--", "--ticks", "soon", "check"}).out,
            "[--ticks, soon, check]\n");
  EXPECT_TRUE(std::filesystem::exists(folder.path() / "my saves" / "one.save.json"));
  EXPECT_EQ(run({"stray"}).status, 2);
}

}  // namespace
}  // namespace magnetar::testing
