// `magnetar run --watch` as a user meets it, with no window.

#include <fmt/format.h>

#include <fstream>

#include "core/files.hpp"
#include "watch/watched_project.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

std::string counter(std::string_view word) {
  return fmt::format(R"(
    var count int = 0
    begin_play
    > hello: print 'begun'
    on_tick
    > add: set:count count + 1
    > say: print concat('{} ', to_string(count))
    end_play
    > bye: print 'ended')",
                     word);
}

class Watching : public WatchedProject {
 public:
  void begin_on_vm(const std::string& path = ".") {
    begin({path, "--headless", "--backend", "vm"});
  }
};

TEST_F(Watching, TakesEditsHoweverTheyAreSavedAndRunsOnOverErrors) {
  fs::remove(folder.path() / "magnetar.toml");
  const fs::path file = folder.path() / "Main.bp.json";
  write_graph("Main", counter("one"));
  begin_on_vm("Main.bp.json");
  await("one 2");

  write_graph("Main", counter("two"));
  await("reloaded Main.bp.json in ");
  const int count = await_number("two ");
  EXPECT_GT(count, 2);

  write_graph("Main", counter("three") + "\n> slip: prnt");
  EXPECT_THAT(await("error"), AllOf(StartsWith("Main.bp.json:"), HasSubstr("prnt")));
  await("not reloaded");
  await("two ");

  fs::rename(file, folder.path() / "Main.bp.json~");
  fs::rename(folder.write("sed4Xq1", graph(counter("four"))), file);
  await("four ");

  const std::string text = graph(counter("five"));
  std::ofstream stream(file);
  stream << text.substr(0, 40) << std::flush;
  for (int ticks = 0; ticks < 6; ++ticks) await("four ");
  stream << text.substr(40);
  stream.close();
  EXPECT_GT(await_number("five "), count + 6);

  EXPECT_EQ(interrupt(), 0);
  EXPECT_THAT(said, AllOf(EndsWith("\nended\n"), Not(HasSubstr("three "))));
  EXPECT_EQ(said.find("begun"), said.rfind("begun"));
  EXPECT_EQ(said.find("error"), said.rfind("error")) << said;
}

TEST_F(Watching, FollowsPrefabsScenesAndSettings) {
  const auto write_prefab = [&](const char* word) {
    folder.write(
        "Crier.prefab.json",
        fmt::format(R"({{"format": "prefab/1", "components": {{"Cry": {{"word": "{}"}}}}}})",
                    word));
  };
  write_graph("Cry", R"(
    var word string = ""
    var count int = 0
    on_tick
    > add: set:count count + 1
    > say: print concat(word, to_string(count)))");
  write_prefab("oyez ");
  write_scene(R"("a": {"prefab": "Crier"})");
  begin_on_vm();
  await("oyez 2");

  write_prefab("hark ");
  EXPECT_GT(await_number("hark "), 2);
  write_scene(R"("a": {"prefab": "Crier"}, "b": {"components": {"Cry": {"word": "new "}}})");
  EXPECT_EQ(await_number("new "), 1);

  folder.write("magnetar.toml", "seed = ");
  await("magnetar.toml:1");
  await("not restarted");
  const int count = await_number("hark ");
  folder.write("magnetar.toml", "seed = 2");
  await("restarted, with the world carried over");
  EXPECT_GT(await_number("hark "), count);
  EXPECT_EQ(interrupt(), 0) << said;
}

TEST_F(Watching, WaitsUntilAProjectLoads) {
  write_graph("Main", "begin_play\n> prnt");
  const Finished counted =
      run_magnetar(folder.path(), {"run", ".", "--watch", "--headless", "--ticks", "1"});
  EXPECT_EQ(counted.status, 1);
  EXPECT_EQ(counted.err, run_magnetar(folder.path(), {"run", ".", "--headless"}).err);

  begin_on_vm();
  await("waiting for a change");
  write_graph("Main", "begin_play\n> print 'at last'\n> quit");
  await("at last");
  EXPECT_EQ(finish(), 0);
}

TEST_F(Watching, ReportsAHangAndPlaysAgainAfterTheNextChange) {
  write_graph("Main", "begin_play\n> spin: while_loop; condition = true");
  const Words flags{".", "--headless", "--backend", "vm", "--step-budget", "0", "--patience", "2"};
  begin(flags);
  await("waiting for a change");
  EXPECT_THAT(said, AllOf(HasSubstr("hung"), HasSubstr("Main.begin_play")));
  write_graph("Main", counter("well"));
  EXPECT_EQ(await_number("well "), 1);
  EXPECT_EQ(interrupt(), 0);
}

TEST_F(Watching, GivesACollisionShapeItsNewModelButNotABrokenOne) {
  const auto write_floor = [&](int height, const char* face) {
    folder.write("art/floor.obj",
                 fmt::format("v -9 {0} 9\nv 9 {0} 9\nv 0 {0} -9\nf {1}\n", height, face));
  };
  write_floor(1, "1 2 3");
  write_graph("Probe", R"(
    on_tick
    > ray: ray_cast; origin = [0, 10, 0]; direction = [0, -1, 0]; hit > say
    say: print concat('floor at ', to_string(to_int(10.5 - $ray.distance))))");
  write_scene(R"("floor": {"components": {"Collider": {"shape": "Mesh", "model": "floor"}}},
                 "probe": {"components": {"Probe": {}}})");
  begin_on_vm();
  await("floor at 1");
  write_floor(2, "1 2 9");
  await("art/floor.obj: error: is damaged");
  await("the old one stays");
  await("floor at ");
  EXPECT_EQ(await_number("floor at "), 1);
  write_floor(3, "1 2 3");
  await("reloaded art/floor.obj");
  await("floor at 3");
}

TEST_F(Watching, SwapsInNativeCodeByDefault) {
  write_graph("Main", counter("tick"));
  begin({".", "--headless"});
  await("all classes now run as native code");
  EXPECT_EQ(interrupt(), 0);
}

TEST_F(Watching, TakesTheFlagsOfRunAndEndsWithTheSameWorld) {
  write_graph("Main", counter("tick") + "\n> words: print game_arguments()");
  const auto run = [&](Words flags) {
    flags.insert(flags.begin(), {"run", ".", "--headless", "--backend", "vm", "--print-hash"});
    flags.append_range(Words{"--", "--watch", "a b"});
    const Finished finished = run_magnetar(folder.path(), flags);
    EXPECT_EQ(finished.status, 0);
    EXPECT_EQ(finished.err, "");
    return finished.out;
  };
  EXPECT_EQ(run({"--watch", "--ticks", "0"}), run({"--ticks", "0"}));
  EXPECT_EQ(run({"--watch", "--ticks", "3", "--save", ".a"}),
            run({"--ticks", "3", "--save", ".b"}));
  EXPECT_EQ(read_text(folder.path() / ".a").value(), read_text(folder.path() / ".b"));
  EXPECT_EQ(run({"--watch", "--ticks", "2", "--load", ".a"}),
            run({"--ticks", "2", "--load", ".b"}));
}

TEST_F(Watching, EndsWithItsReplay) {
  write_graph("Main", counter("tick"));
  const Finished recorded =
      run_magnetar(folder.path(), {"run", ".", "--headless", "--ticks", "4", "--record", ".a"});
  begin({".", "--headless", "--backend", "vm", "--replay", ".a"});
  EXPECT_EQ(finish(), 0);
  EXPECT_EQ(said, recorded.out);
}

TEST_F(Watching, RefusesWhatDoesNotGoWithIt) {
  const std::pair<Words, const char*> calls[] = {
      {{"run", ".", "--watch", "--record", "a"}, "--record does not go with --watch, since"},
      {{"run", ".", "--profile", "a", "--watch"}, "--profile does not go with --watch, since"},
      {{"run", ".", "--patience", "1"}, "--patience requires --watch"},
      {{"run", ".", "--watch", "--patience", "nan"}, "'nan' is not a number from 0"},
      {{"run", ".", "--watch", "--memory-cap", "0"}, "--memory-cap"},
      {{"serve", "."}, "there is nobody to serve"}};
  for (const auto& [words, complaint] : calls) {
    const Finished finished = run_magnetar(folder.path(), words);
    EXPECT_EQ(finished.status, 2) << complaint;
    EXPECT_THAT(finished.err, HasSubstr(complaint));
  }
  EXPECT_THAT(run_magnetar("/", {"--help"}).out, Not(HasSubstr("serve")));
}

// Each build takes seconds, so one project goes through all of this.
TEST_F(Watching, RebuildsChangedCppCarriesTheWorldOverAndReportsACrash) {
  folder.write("src/tally.hpp", R"(#pragma once
    #include <magnetar/subsystem.hpp>
    struct Tally : magnetar::Subsystem {
      void tick(magnetar::World&) override { ++ticks; }
      void save(magnetar::SubsystemState& state) const override { state.write("ticks", ticks); }
      void load(magnetar::World&, const magnetar::SubsystemState& state) override {
        ticks = state.read<std::int64_t>("ticks").value_or(0);
      }
      std::int64_t ticks = 0;
    };
    const char* word();
    void stumble();
    inline std::string tally(const magnetar::Context& context, std::int64_t count) {
      return word() + std::to_string(count) + (count == context.world.require<Tally>().ticks + 1 ? "" : " astray");
    }
    MAGNETAR_DECLARE(subsystem<Tally>("tally", ""));
    MAGNETAR_DECLARE(data_node<tally>("tally", "").inputs("count"));
    MAGNETAR_DECLARE(execution_node<stumble>("stumble", ""));)");
  const auto write_source = [&](const char* word) {
    folder.write("src/tally.cpp", fmt::format(R"(const char* word() {{ return {}; }}
      int* volatile nowhere = (int*)64;
      void stumble() {{ *nowhere = 1; }})",
                                              word));
  };
  const std::string nodes = R"(
    var count int = 0
    on_tick
    > add: set:count count + 1
    > say: print tally(count))";
  write_source(R"("old ")");
  write_graph("Main", nodes);
  begin_on_vm();
  await("old 2");

  write_source("slip");
  await("src/tally.cpp:1:");
  await("not restarted");
  const int count = await_number("old ");
  write_source(R"("new ")");
  EXPECT_GT(await_number("new "), count);
  EXPECT_THAT(said, AllOf(Not(HasSubstr("astray")), Not(HasSubstr("native"))));

  said.clear();
  write_graph("Main", nodes + "\n> fall: stumble");
  await("waiting for a change");
  EXPECT_THAT(said, AllOf(HasSubstr("SIGSEGV"), HasSubstr("stumble()"), HasSubstr("'fall'")));
  const Finished counted = run_magnetar(
      folder.path(), {"run", ".", "--watch", "--headless", "--backend", "vm", "--ticks", "9"});
  EXPECT_EQ(counted.status, 1);
  EXPECT_THAT(counted.err, HasSubstr("SIGSEGV"));

  write_graph("Main", nodes);
  EXPECT_EQ(await_number("new "), 1);
  EXPECT_EQ(interrupt(), 0);
}

}  // namespace
}  // namespace magnetar::testing
