// What a build does to its folder, and how little it does the second time.

#include "ship/shipyard.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;
using ::testing::UnorderedElementsAre;

class Rebuild : public Shipyard {
 protected:
  Rebuild() {
    write("magnetar.toml", "name = \"Choir\"\n");
    write_scene(1);
    write_graph("Alto.bp.json", "var note int\n begin_play\n > print note");
    write_bass("low");
    write_graph("Tenor.bp.json", "begin_play\n > sung: call:Bass.sing\n > print $sung");
  }

  void write_scene(int note) const {
    write("Main.scene.json", R"({"format": "scene/1", "entities": {"choir": {"components":
      {"Alto": {"note": )" + std::to_string(note) +
                                 R"(}, "Bass": {}, "Tenor": {}}}}})");
  }
  void write_bass(const std::string& word) const {
    write_graph("Bass.bp.json",
                "fn sing\n result result string\n entry\n > return; result = \"" + word + "\"");
  }

  [[nodiscard]] Words compiled() const {
    const Finished built = build(out, {"--server"});
    EXPECT_EQ(built.status, 0) << built.err;
    return lines_after("compiling ", built.err);
  }
  [[nodiscard]] std::string song() const { return run_shipped(out / "choir-server", {}).out; }
};

TEST_F(Rebuild, CompilesOnlyWhatChangedAndKeepsTheLastGoodGame) {
  out = project / "shipped";
  EXPECT_THAT(compiled(), UnorderedElementsAre("Alto.bp.json", "Bass.bp.json", "Tenor.bp.json",
                                               StartsWith("the list")));
  EXPECT_THAT(song(), StartsWith("1\nlow\n"));

  // Neither the game's saves nor a stray asset in its folder are taken for the project's.
  folder.write(out / ".saves/score.txt", "9");
  write_scene(2);
  EXPECT_THAT(compiled(), IsEmpty());
  EXPECT_THAT(song(), StartsWith("2\nlow\n"));
  EXPECT_EQ(read_bytes(out / ".saves/score.txt"), "9");
  const Path stray = folder.write(out / "data/Broken.bp.json", "{");
  EXPECT_EQ(run_on_vm({}).out, song());
  const Finished refused = build(out);
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err, HasSubstr("it holds 'data/Broken.bp.json', which no build has made"));
  EXPECT_TRUE(fs::remove(stray));

  write_graph("Alto.bp.json", "var note int\n begin_play\n > print note * 10\n > print 0");
  EXPECT_THAT(compiled(), ElementsAre("Alto.bp.json"));
  write_bass("deep");
  write(".magnetar-building-killed/game/choir-server", "half");
  EXPECT_THAT(compiled(), UnorderedElementsAre("Bass.bp.json", "Tenor.bp.json"));
  EXPECT_FALSE(fs::exists(project / ".magnetar-building-killed"));
  const std::string good = song();
  EXPECT_THAT(good, StartsWith("20\n0\ndeep\n"));

  // One fails in a graph, and one in the C++ compiler.
  const Words before = files_in(project / "shipped");
  write_graph("Bass.bp.json", "wrong: no_such_node");
  const Finished failed = build(out, {"--server"});
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.err, AllOf(HasSubstr("Bass.bp.json"), HasSubstr("node 'wrong'")));
  write_bass("low");
  const Finished toolless = run_program("/", {"/usr/bin/env", "MAGNETAR_CXX=/bin/false",
                                              MAGNETAR_COMMAND, "build", project, "--out", out});
  EXPECT_EQ(toolless.status, 1);
  EXPECT_THAT(toolless.err, HasSubstr("the C++ compiler failed"));
  EXPECT_EQ(files_in(out), before);
  EXPECT_EQ(song(), good);

  // Earlier versions are kept, unless they are damaged.
  EXPECT_THAT(compiled(), IsEmpty());
  for (const auto& file : fs::directory_iterator(project / ".magnetar/ship/objects")) {
    if (file.path().extension() == ".cpp" && read_bytes(file).value().contains("Alto.bp.json"))
      folder.write(Path(file).replace_extension(".o"), "damaged");
  }
  EXPECT_THAT(compiled(), ElementsAre("Alto.bp.json"));
  EXPECT_THAT(song(), StartsWith("20\n0\nlow\n"));
}

TEST_F(Rebuild, RefusesAFolderThatItDidNotMake) {
  const Path letter = folder.write(out / "letter.txt", "Dear Sam");
  for (const auto& [to, reason] : {std::pair{out, "it holds 'letter.txt', which no build has made"},
                                   {letter, "it is a file"},
                                   {project, "which no build has made"}}) {
    const Finished refused = build(to);
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, AllOf(StartsWith(to.string()), HasSubstr(reason)));
  }
  EXPECT_EQ(read_bytes(letter), "Dear Sam");
  EXPECT_EQ(build("").status, 2);
}

}  // namespace
}  // namespace magnetar::testing
