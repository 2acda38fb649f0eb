#include "host/session/live_stage.hpp"
#include "support/busy_game.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;
using Phase = live::Status::Phase;

class Session : public ::testing::Test, public LiveStage {
 public:
  void open_counter() {
    graph("Thing", "var n int\non_tick\n> count: set:n n + 1\nend_play\n> print 'bye'");
    scene(R"("it": {"components": {"Thing": {}}})");
    open();
  }
};

TEST_F(Session, PlaysPausesStepsAndStops) {
  open_counter();
  EXPECT_EQ(last<live::Status>().phase, Phase::ready);
  session->tick();
  obey(live::Play{});
  EXPECT_EQ(last<live::Status>().phase, Phase::playing);
  session->tick();
  obey(live::Pause{});
  session->tick();
  EXPECT_EQ(last<live::Status>().tick, 1);
  step(3);
  EXPECT_EQ(last<live::Status>().phase, Phase::paused);
  EXPECT_EQ(last<live::Status>().tick, 4);
  obey(live::Stop{});
  EXPECT_TRUE(session->has_ended());
  EXPECT_EQ(printed, lines("bye"));
  EXPECT_EQ(last<live::Ended>().tick, 4);
  EXPECT_FALSE(last<live::Ended>().had_errors);
}

TEST_F(Session, LoadsOnceAnErrorHasBeenMended) {
  graph("Thing", "on_tick\n> nonsense");
  scene(R"("it": {"components": {"Thing": {}}})");
  EXPECT_THROW(open(), std::runtime_error);
  obey(live::Play{});
  EXPECT_EQ(last<live::Refused>().why, "the game is not loaded");
  graph("Thing", "on_tick\n> print 'well'");
  ASSERT_TRUE(reload()) << noted;
  step(1);
  EXPECT_EQ(printed, lines("well"));
}

TEST_F(Session, TakesDocumentsThatAreNotOnDiskAndNoneFromOutsideTheProject) {
  open_counter();
  for (const char* file :
       {"../Thing.bp.json", "/Thing.bp.json", "notes.txt", ".hidden/A.bp.json", ""}) {
    obey(live::Edit{.documents = {{file, "{}"}}});
    EXPECT_FALSE(last<live::Edited>().is_taken) << file;
  }
  obey(live::Edit{5,
                  {{"Thing.bp.json", R"({"format": "blueprint/1", "variables": {"m": "bool"}})"}}});
  EXPECT_EQ(last<live::Edited>().number, 5U);
  EXPECT_EQ(property("it", "Thing", "m"), "false");
  obey(live::AskCatalogue{});
  EXPECT_THAT(last<live::CatalogueText>().json, HasSubstr("get:Thing.m"));
}

TEST_F(Session, SendsWatchedPropertiesWhenTheyChange) {
  open_counter();
  obey(live::Watch{{entity("it"), Entity{999}}});
  step(2);
  EXPECT_EQ(last<live::Properties>().tick, 2);
  EXPECT_EQ(last<live::Properties>().components.at(1).values.at(0),
            (live::NamedValue{"n", "int", "2"}));
  obey(live::SetProperty{entity("it"), "Thing", "n", "40"});
  EXPECT_EQ(last<live::Properties>().components.at(1).values.at(0).value, "40");
}

TEST_F(Session, RefusesAPropertyThatDoesNotFit) {
  open_counter();
  const Entity it = entity("it");
  for (const auto& [order, why] : std::vector<std::pair<live::SetProperty, std::string>>{
           {{Entity{99}, "Thing", "n", "1"}, "no such entity"},
           {{it, "Nothing", "n", "1"}, "entity 'it' has no Nothing"},
           {{it, "Thing", "m", "1"}, "Thing has no 'm'"},
           {{it, "Thing", "n", "[1"}, "is not JSON"},
           {{it, "Thing", "n", ""}, "is not JSON"},
           {{it, "Thing", "n", "1.5"}, "does not fit 'n', which is int"},
           {{it, "Transform", "position", R"(["nan", 0, 0])"}, "NaN"}}) {
    obey(order);
    EXPECT_THAT(last<live::Refused>().why, HasSubstr(why));
  }
  EXPECT_EQ(property("it", "Thing", "n"), "0");
}

TEST_F(Session, ProfilesNodesOnRequest) {
  open_counter();
  step(1);
  obey(live::FinishProfile{});
  EXPECT_EQ(last<live::Refused>().why, "no profile has been started");
  obey(live::StartProfile{});
  step(20);
  obey(live::FinishProfile{});
  EXPECT_THAT(last<live::ProfileText>().summary, HasSubstr("Thing"));
  EXPECT_THAT(last<live::ProfileText>().json, HasSubstr("count"));
  obey(live::StartProfile{});
  obey(live::Stop{});
  EXPECT_EQ(last<live::Ended>().tick, 21);
  EXPECT_FALSE(last<live::Ended>().had_errors) << logged;
}

TEST_F(Session, HandsItsWorldToAnother) {
  write_busy_game(*this);
  const std::unique_ptr<Game> undisturbed = start();
  run_ticks(*undisturbed, 30);
  open();
  obey(live::AskState{});
  EXPECT_FALSE(last<live::State>().save);
  step(13);
  obey(live::AskState{});
  const std::string save = last<live::State>().save.value_or("");
  open();
  obey(live::Restore{save.substr(0, save.size() / 2)});
  EXPECT_THAT(last<live::Refused>().why, HasSubstr("error"));
  obey(live::Restore{save});
  EXPECT_EQ(last<live::Status>().tick, 13);
  step(17);
  EXPECT_EQ(session->game()->world_hash(), undisturbed->world_hash());
}

TEST_F(Session, MergesWhatHasBeenAuthoredSinceIntoAWorldThatItIsHanded) {
  const auto write = [&](int number, std::string_view more) {
    blueprint("Thing",
              fmt::format(R"("variables": {{"a": "int", "b": {{"type": "int", "default": {}}},
                                       "cached": {{"type": "int", "transient": true}}}})",
                          number));
    scene(fmt::format(R"({} "it": {{"components": {{"Thing": {{"a": {}}}}}}})", more, number));
  };
  write(1, R"("old": {},)");
  open();
  step(1);
  set("it", "Thing", "cached", "7");
  obey(live::AskState{});
  live::State state = last<live::State>();
  write(2, R"("new": {},)");
  open();
  obey(live::Restore{state.save.value_or(""), state.documents});
  const auto values = [&] {
    return property("it", "Thing", "a") + property("it", "Thing", "b") +
           property("it", "Thing", "cached");
  };
  EXPECT_EQ(logged + values(), "227");
  EXPECT_EQ(entity("old"), Entity::none);
  EXPECT_NE(entity("new"), Entity::none);

  state.documents.back().text = R"({"format": "blueprint/1", "variables": {"a": "GoneFromCpp"}})";
  obey(live::Restore{state.save.value_or(""), state.documents});
  EXPECT_THAT(logged,
              HasSubstr("changes to scenes, prefabs and defaults have not reached the world"));
  EXPECT_EQ(values(), "117");
}

}  // namespace
}  // namespace magnetar::testing
