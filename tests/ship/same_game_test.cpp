// A shipped game does what the VM does, with nothing of the engine's checkout or tools.

#include <fmt/format.h>

#include "plugins/built_paths.hpp"
#include "ship/shipyard.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::AnyOf;
using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;
using ::testing::StartsWith;

class ShippedGame : public Shipyard {
 protected:
  void write_types() const {
    write("Mood.enum.json", R"({"format": "enum/1", "values": ["Calm", "Wild"]})");
    write("Cargo.struct.json", R"({"format": "struct/1", "fields": {
      "tons": {"type": "float", "default": 1.5}, "mood": "Mood", "within": "array<Cargo>"}})");
    write("Goods.table.json", R"({"format": "table/1", "row": "Cargo",
      "rows": {"tea": {"tons": 4, "mood": "Wild", "within": [{}]}}})");
    write("Hailed.interface.json",
          R"({"format": "interface/1", "functions": {"hail": {"returns": {"result": "string"}}}})");
  }

  void write_boats() const {
    write_graph("Boat.bp.json", R"(
      with implements ["Hailed"]
      var hold map<string,Cargo> = [["salt", {"tons": 2}]]
      fn hail
        result result string
        entry
        > return; result = "boat"
      fn moor
        local knots int = 3
        entry
        > delay; seconds = 0.1
        > print knots)");
    write_graph("boats/Ferry.bp.json", R"(
      with extends "Boat"
      with was ["Barge"]
      fn hail
        result result string
        entry
        > older: call_parent:hail
        > return; result ~ concat('ferry ', $older ))");
    write("ba\u030Atar/Launch.Prefab.json", R"({"format": "prefab/1", "components": {"Barge": {}},
      "children": {"light": {"prefab": "Lantern"}}})");
  }

  void write_cpp() const {
    write("src/tide.hpp", R"(#pragma once
      #include <magnetar/node.hpp>
      #include <magnetar/prefab.hpp>
      namespace harbour {
      double tide(double step);
      MAGNETAR_DECLARE(data_node<tide>("tide", "").inputs("step").effects(magnetar::Effects::none));
      std::int64_t tides_asked();
      MAGNETAR_DECLARE(execution_node<tides_asked>("tides_asked", ""));
      struct Wick { int hidden = 0; std::int64_t length() const { return hidden; } };
      MAGNETAR_DECLARE(component<Wick>("Wick", "").method(data_node<&Wick::length>("length", "")));
      inline void lantern(magnetar::Prefab& root) { root.add<Wick>().hidden = 7; }
      MAGNETAR_DECLARE(prefab<lantern>("Lantern", ""));
      })");
    write("src/tide.cpp", R"(#include "tide.hpp"
      static std::int64_t asked = 0;
      double harbour::tide(double step) { return ++asked, step * 2; }
      std::int64_t harbour::tides_asked() { return asked; })");
  }

  void write_harbour() const {
    write("magnetar.toml", "name = \"Old Harbour\"\nseed = 5\n");
    write_types();
    write_boats();
    write_cpp();
    write("Main.scene.json", R"({"format": "scene/1", "entities": {
      "master": {"components": {"Master": {"ferry": "ferry"}}}, "ferry": {"prefab": "båtar\\Launch"}}})");
    write("Night.scene.json", R"({"format": "scene/1", "entities": {"owl": {}}})");
    write("Gull.prefab.json", R"({"format": "prefab/1", "components": {"Gull": {}, "Wave": {}}})");
    // Its kernel calls a node from C++, one with a constant, and reads another entity.
    write_graph("Wave.bp.json", R"(
      var height float
      var master entity
      begin_play
      > set:master find_by_name('master')
      tick: on_tick
      > set:height height + tide($tick.delta_time ) + ping_pong(height, 0, 3) + $depth
      depth: get:Master.depth; target ~ master)");
    write_graph("Gull.bp.json", R"(
      var height float
      tick: on_tick
      > set:height height * 0.5 + $tick.delta_time)");
    write_graph("Master.bp.json", R"(
      var ferry ref<Boat>
      var depth float = 0.25
      var berths array<int> = [1]
      begin_play
      > flock: for_loop; end = 40; body > gull; completed > hail
      gull: spawn; prefab = "Gull"
      hail: call:Hailed.hail; target ~ ferry
      > print $hail
      > print $tea
      > print $wick
      > call:slip
      > call:Boat.moor; target ~ ferry
      > asked: tides_asked
      > print $asked
      > load_scene; scene = "Night"
      tea: row:Goods; name = "tea"
      wick: call:Wick.length; target ~ find_by_name('light')
      event:slip
      > fall: print berths[4])");
    write_graph("Sums.bp.json", R"(
      begin_play
      > far: background:twice; n = 21
      > print $far
      > read: file_read; path = "project:/notes/tide table.txt"
      > print $read.text
      fn twice
        with pure true
        param n int
        result result int
        entry
        > return; result ~ n * 2)");
    write("notes/tide table.txt", "high at noon");
  }

  void expect_alike(const Path& program, const Words& words) const {
    const Finished vm = run_on_vm(words);
    const Finished shipped = run_shipped(program, words);
    EXPECT_EQ(shipped.out, vm.out);
    EXPECT_EQ(shipped.err, vm.err);
    EXPECT_EQ(shipped.status, vm.status);
  }

  // Every library is the game's own, or part of the C library.
  static void expect_self_contained(const Path& program) {
    const Finished loaded = run_program("/", {"/lib64/ld-linux-x86-64.so.2", "--list", program});
    ASSERT_EQ(loaded.status, 0) << loaded.err;
    EXPECT_THAT(lines_after("\tlib", loaded.out),
                Each(AnyOf(HasSubstr("=> " + (program.parent_path() / "lib").string()),
                           ::testing::ContainsRegex(R"(^(c|m|dl|pthread|rt|resolv)\.so)"))));
    EXPECT_THAT(loaded.out, Not(HasSubstr(MAGNETAR_SOURCE_FOLDER)));
  }

  void write_stage() const {
    write("magnetar.toml", "name = \"Stage\"\nplugins = [\"almanac\"]\n");
    for (const char* plugin : {"almanac", "weather"}) {
      fs::create_directories(project / "plugins");
      fs::copy(Path(MAGNETAR_BUILT_PLUGINS) / plugin, project / "plugins" / plugin,
               fs::copy_options::recursive);
    }
    write("plugins/weather/LICENSE.txt", "Free as rain.");
    write("art/sail.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    fs::copy(MAGNETAR_SOURCE_FOLDER "/examples/arena/sounds/pop.wav", project);
    write("Main.scene.json", R"({"format": "scene/1", "entities": {
      "sail": {"components": {"Mesh": {"model": "sail"}, "Collider": {}, "RigidBody": {}}},
      "eye": {"components": {"Camera": {}, "Cloud": {"size": 2}, "Show": {}}},
      "sign": {"components": {"Text": {"text": "Ahoy"}}}}})");
    write_graph("Show.bp.json", R"(
      begin_play
      > play_sound; sound = "pop"
      > set:Text.text 'Bye'; target ~ find_by_name('sign')
      > print screen_size()
      > count_page
      > print pages_counted())");
  }
};

TEST_F(ShippedGame, DoesWhatTheVmDoesWhereverItIs) {
  write_harbour();
  const Finished built = build(folder.path() / "first");
  ASSERT_EQ(built.status, 0) << built.err;
  EXPECT_THAT(built.err, AllOf(HasSubstr("the subsystems: input\n"), Not(HasSubstr("warning"))));
  fs::rename(folder.path() / "first", out);
  const Path game = out / "old-harbour";
  expect_self_contained(game);
  EXPECT_THAT(files_in(out / "data"), ElementsAre("magnetar.toml", "notes/tide table.txt"));

  // The wait is 6 ticks, so each kernel has run 5 times, and asked for the tide once in each.
  const Finished run = run_shipped(game, {"--ticks", "6"});
  EXPECT_THAT(run.out, StartsWith("ferry boat\n"));
  EXPECT_THAT(run.out, HasSubstr("\n7\n3\n5\n"));
  EXPECT_THAT(run.err, AllOf(StartsWith("Master.bp.json"), HasSubstr("node 'fall")));
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run_shipped(game, {"--ticks", "6", "--no-batch"}).out, HasSubstr("\n7\n3\n200\n"));
  expect_alike(game, {"--ticks", "5"});
  expect_alike(game, {"--ticks", "9"});

  // Each saves in the middle of a call that waits, and the other goes on from there.
  EXPECT_EQ(run_on_vm({"--ticks", "3", "--save", "vm.json"}).out,
            run_shipped(game, {"--ticks", "3", "--save", "shipped.json"}).out);
  const std::string save = read_bytes(folder.path() / "shipped.json").value();
  EXPECT_EQ(save, read_bytes(folder.path() / "vm.json"));
  expect_alike(game, {"--ticks", "4", "--load", "shipped.json"});
  EXPECT_THAT(run_shipped(game, {"--ticks", "4", "--load", "vm.json"}).out, StartsWith("3\n"));

  // The program was linked with its symbols, and shipped without them.
  const Finished symbols =
      run_program("/", {MAGNETAR_NM, "--demangle", project / ".magnetar/ship/client/program"});
  EXPECT_TRUE(symbols.out.contains("harbour::tide(") &&
              symbols.out.contains("magnetar::kernels::"));
  for (const char* part : {"graph", "compiler", "ir", "vm", "codegen", "native", "vectorize",
                           "host", "live", "watch", "import", "ship", "physics", "audio"})
    EXPECT_FALSE(symbols.out.contains(fmt::format("magnetar::{}::", part))) << part;
  EXPECT_EQ(run_program("/", {MAGNETAR_NM, game}).out, "");
  for (const char* library : {"curl", "Jolt", "openal", "assimp", "Qt", "python", "toml"})
    EXPECT_THAT(files_in(out / "lib"), Each(Not(HasSubstr(library))));

  // When these end varies, so the hash does too.
  write("Work.scene.json",
        R"({"format": "scene/1", "entities": {"a": {"components": {"Sums": {}}}}})");
  write("magnetar.toml", "start_scene = \"Work\"\n");
  ASSERT_EQ(build(out).status, 0);
  EXPECT_THAT(run_shipped(out / "zo-s-project", {}).out, StartsWith("42\nhigh at noon\n"));
}

TEST_F(ShippedGame, AsAServerHasNoDevicesAndTheClientsHash) {
  write_stage();
  const Path server = folder.path() / "server";
  const Finished built = build(out);
  ASSERT_EQ(built.status, 0) << built.err;
  EXPECT_THAT(lines_after("licences: warning: ", built.err),
              ElementsAre(HasSubstr("plugin almanac")));
  ASSERT_EQ(build(server, {"--server"}).status, 0);
  for (const Path& program : {out / "stage", server / "stage-server"}) {
    expect_self_contained(program);
    expect_alike(program, {"--ticks", "4"});
    EXPECT_THAT(files_in(program.parent_path() / "data"), Contains("art/sail.obj.cooked"));
  }
  EXPECT_THAT(run_shipped(out / "stage", {"--ticks", "0"}).out, HasSubstr("720"));
  for (const char* library : {"libSDL3", "libopenal", "libfreetype", "libharfbuzz"}) {
    EXPECT_THAT(files_in(out / "lib"), Contains(StartsWith(library)));
    EXPECT_THAT(files_in(server / "lib"), Each(Not(StartsWith(library))));
  }
  EXPECT_TRUE(fs::exists(project / "plugins/weather/libweather_editor.so"));
  EXPECT_THAT(files_in(out), Each(AllOf(Not(HasSubstr("_editor")), Not(HasSubstr("Qt6")))));
  EXPECT_THAT(files_in(out / "licences"),
              IsSupersetOf({"README.txt", "magnetar/LICENSE", "entt/LICENSE",
                            "jolt-physics/LICENSE", "font-ttf-ubuntu/LICENCE.txt",
                            "libfreetype6/docs/FTL.TXT", "plugin-weather/LICENSE.txt"}));

  // Keeping time, it still opens no device, and has nothing to say about that.
  const Finished timed =
      run_program("/", {server / "stage-server", "--ticks", "4", "--print-hash"});
  const Finished vm = run_on_vm({"--ticks", "4"});
  EXPECT_EQ(timed.out, vm.out);
  EXPECT_EQ(timed.err, vm.err);
  EXPECT_EQ(run_shipped(server / "stage-server", {"--screenshot", "x.png"}).status, 2);

  write("art/sail.obj", "f 1 2 3\n");
  write("pop.wav", "RIFF");
  write("Script.ttf", "OTTO");
  const Finished damaged = build(out);
  EXPECT_EQ(damaged.status, 1);
  for (const char* file : {"art/sail.obj", "pop.wav", "Script.ttf"})
    EXPECT_THAT(lines_after(file, damaged.err), Contains(HasSubstr("error"))) << damaged.err;
  fs::remove(project / "art/sail.obj");
  EXPECT_THAT(build(out).err,
              AllOf(HasSubstr("Main.scene.json"), HasSubstr("unknown model 'sail'")));
}

}  // namespace
}  // namespace magnetar::testing
