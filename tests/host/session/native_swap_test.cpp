#include <cstdlib>

#include "host/session/live_stage.hpp"
#include "support/busy_game.hpp"
#include "support/seeded.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

class NativeSwap : public ::testing::Test, public LiveStage {
 public:
  void say(std::string_view word) const {
    graph("Thing", fmt::format("on_tick\n> print '{}'", word));
    scene(R"("it": {"components": {"Thing": {}}})");
  }
  // Does not wait for the compiler.
  void edit(std::string_view word) const {
    obey(live::Edit{
        .documents = {
            {"Thing.bp.json", fmt::format(R"({{"format": "blueprint/1", {}}})",
                                          sketch(fmt::format("on_tick\n> print '{}'", word)))}}});
    while (session->tend()) {
    }
  }
};

TEST_F(NativeSwap, AtRandomTicksEndsWithTheHashOfAnUndisturbedRun) {
  constexpr int ticks = 400;
  write_busy_game(*this);
  const std::unique_ptr<Game> undisturbed = start();
  run_ticks(*undisturbed, ticks);
  const std::string expected = take_printed();

  open();
  std::mt19937_64 random = seeded(7);
  std::map<std::string, int> ticks_in;
  for (int tick = 0; tick < ticks; ++tick) {
    if (random() % 3 == 0) obey(live::UseNative{random() % 2 == 0});
    if (random() % 8 == 0) obey(live::Debug{.breaks_on_error = random() % 4 == 0});
    step(1);
    obey(live::AskWaiting{});
    ASSERT_GT(last<live::Waiting>().count, 0U);
    ++ticks_in[tier_of("Director")];
  }
  for (const char* tier : {"bytecode", "native", "debugged"}) EXPECT_GT(ticks_in[tier], 20) << tier;
  EXPECT_EQ(printed, expected);
  EXPECT_EQ(session->game()->world_hash(), undisturbed->world_hash());
  EXPECT_EQ(logged, "");
}

TEST_F(NativeSwap, RunsOnTheVmAtOnceAndLetsTheNewerEditWin) {
  say("first");
  open();
  step(1);
  obey(live::UseNative{});
  edit("second");
  edit("third");
  EXPECT_EQ(tier_of("Thing"), "bytecode");
  obey(live::Step{1});
  session->tick();
  await_native();
  EXPECT_EQ(tier_of("Thing"), "native");
  step(1);
  EXPECT_EQ(printed + logged, lines("first third third"));
}

TEST_F(NativeSwap, KeepsTheLibraryOfAClassThatAnEditHasNotTouched) {
  options.backend = Backend::native;
  say("word");
  open();
  step(1);
  obey(live::Edit{.documents = {{"Other.bp.json", R"({"format": "blueprint/1"})"}}});
  while (session->tend()) {
  }
  EXPECT_FALSE(session->is_building());
  EXPECT_EQ(tier_of("Thing"), "native");
}

TEST_F(NativeSwap, StaysOnTheVmWithNoCompilerAndSaysSoOnce) {
  setenv("MAGNETAR_CXX", "/no/such/compiler", 1);
  options.backend = Backend::native;
  say("first");
  open();
  step(1);
  say("second");
  EXPECT_TRUE(reload());
  step(1);
  unsetenv("MAGNETAR_CXX");
  EXPECT_EQ(printed, lines("first second"));
  EXPECT_EQ(tier_of("Thing"), "bytecode");
  EXPECT_THAT(
      logged,
      HasSubstr("blueprints stay on the VM: cannot run the C++ compiler /no/such/compiler"));
  EXPECT_EQ(logged.find("stay on the VM"), logged.rfind("stay on the VM"));
  EXPECT_FALSE(session->had_errors());
}

}  // namespace
}  // namespace magnetar::testing
