#include <gmock/gmock.h>

#include "apps/command.hpp"
#include "core/files.hpp"
#include "json/read.hpp"
#include "support/sketch.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

class ProjectCommands : public ::testing::Test {
 public:
  [[nodiscard]] Finished magnetar(std::vector<std::string> arguments) const {
    return run_magnetar(folder.path(), std::move(arguments));
  }
  [[nodiscard]] json::Value document(const char* file) const {
    Diagnostics diagnostics;
    return json::parse(read_bytes(folder.path() / file).value(), file, diagnostics).value();
  }

  TemporaryFolder folder;
};

TEST_F(ProjectCommands, NewMakesACleanProjectThatRuns) {
  const std::string name = "games/Ö \"quoted\" \\ 'game'";
  EXPECT_EQ(magnetar({"new", name + "/"}).status, 0);
  const Finished run = magnetar({"run", name, "--time-scale", "50"});
  EXPECT_EQ(run.out, "Hello from Magnetar\nI have walked to (0, 0, -3)\n");
  EXPECT_EQ(run.err,
            "magnetar: warning: there is no display, so the game has no window: neither X11 nor "
            "Wayland answers\n  hint: --headless needs none\n");
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(magnetar({"fmt", name, "--check"}).err, "");
  EXPECT_EQ(read_bytes(folder.path() / name / ".gitignore"), ".magnetar/\n.saves/\n");
}

TEST_F(ProjectCommands, NewOverwritesNothing) {
  folder.write(".gitignore", ".saves/\r\n*.tmp");
  EXPECT_EQ(magnetar({"new", "."}).status, 0);
  EXPECT_EQ(read_bytes(folder.path() / ".gitignore"), ".saves/\r\n*.tmp\n.magnetar/\n");

  folder.write("mine/Main.scene.json", "mine");
  const Finished again = magnetar({"new", "mine"});
  EXPECT_EQ(again.status, 1);
  EXPECT_THAT(again.err, HasSubstr("mine/Main.scene.json: error: it is there already"));
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "mine/magnetar.toml"));
  EXPECT_THAT(magnetar({"new", ".gitignore/below"}).err, HasSubstr("the folder cannot be made"));
}

TEST_F(ProjectCommands, AProfileHasScopesClassesAndNodesAndChangesNoResult) {
  folder.write("Main.bp.json", R"({"format": "blueprint/1", )" + sketch(R"(
    var total int
    begin_play
    > add:Velocity
    > delay; seconds = 0.02
    > print total
    on_tick
    > light: call:work
    fn work
    entry
    > heavy: set:total total + string_length(string_upper(string_repeat('é', 100000))))") +
                                   "}");
  const std::vector<std::string> run{"run", "Main.bp.json", "--headless", "--ticks",
                                     "3",   "--print-hash"};
  const std::string expected = magnetar(run).out;
  for (const char* backend : {"vm", "native"}) {
    std::vector<std::string> profiled = run;
    profiled.insert(profiled.end(),
                    {"--backend", backend, "--profile", "p.json", "--snapshot", "s.json"});
    const Finished finished = magnetar(profiled);
    EXPECT_EQ(finished.out, expected);
    EXPECT_THAT(finished.err, HasSubstr(R"(node "heavy_value" of "Main", in "work")"));
    EXPECT_EQ(document("s.json").find("tick")->text, "3");

    const json::Value profile = document("p.json");
    const auto names_in = [&](const char* list, const char* key) {
      std::multiset<std::string> names;
      for (const json::Value& row : profile.find(list)->items) names.insert(row.find(key)->text);
      return names;
    };
    EXPECT_THAT(names_in("classes", "class"), ::testing::ElementsAre("Main", "Velocity"));
    EXPECT_THAT(names_in("nodes", "node"), ::testing::IsSupersetOf({"light", "heavy_value"}));
    const std::multiset<std::string> spans = names_in("traceEvents", "name");
    EXPECT_EQ(spans.count("tick"), 3);
    EXPECT_THAT(spans, ::testing::IsSupersetOf({"logging", "config folders", "settings", "workers",
                                                "subsystems", "context", "Main"}));
  }
}

TEST_F(ProjectCommands, BadRunFlagsAreRefused) {
  folder.write("Main.bp.json", R"({"format": "blueprint/1"})");
  for (const auto& [flag, value] : {std::pair{"--workers", "-1"},
                                    {"--workers", "9999"},
                                    {"--time-scale", "0"},
                                    {"--time-scale", "1,5"},
                                    {"--time-scale", "nan"}}) {
    EXPECT_EQ(magnetar({"run", ".", flag, value}).status, 2) << flag << value;
  }
  for (const char* flag : {"--profile", "--snapshot"}) {
    const Finished run = magnetar({"run", ".", "--headless", flag, "no/such.json"});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, HasSubstr("no/such.json: error: the file cannot be written"));
  }
}

}  // namespace
}  // namespace magnetar::testing
