// Each build takes seconds, so a test follows one project through many steps.

#include <chrono>
#include <future>

#include "apps/command.hpp"
#include "plugins/plugin_stage.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr const char* building = "building the C++ in src/\n";

class ProjectCode : public ::testing::Test {
 public:
  void write(const std::string& file, std::string_view text) const {
    folder.write(project / file, text);
  }
  void write_graph(const std::string& formula) const {
    write("Main.bp.json", fmt::format(R"({{"format": "blueprint/1", {}}})",
                                      sketch("begin_play\n> print " + formula)));
  }
  [[nodiscard]] Finished run(const std::string& file = "", const char* backend = "vm") const {
    return run_magnetar("/", {"run", project / file, "--headless", "--backend", backend});
  }
  static void expect(const Finished& finished, std::string_view out, std::string_view err) {
    EXPECT_EQ(finished.status, 0);
    EXPECT_EQ(finished.out, out);
    EXPECT_EQ(finished.err, err);
  }

  TemporaryFolder folder;
  fs::path project = folder.path() / "my game (1)";
};

TEST_F(ProjectCode, OfTheExampleIsBuiltOnceAndRunsOnBothBackEndsWhereverItIsMoved) {
  copy_example_assets(project);
  copy_folder(fs::path(example_folder) / "src", project / "src");
  auto other = std::async(std::launch::async, [&] { return run("", "native"); });
  const Finished first = run();
  const Finished second = other.get();
  EXPECT_EQ(first.out, example_output);
  EXPECT_EQ(second.out, example_output);
  EXPECT_EQ(first.err + second.err, building);

  const fs::path before = std::exchange(project, folder.path() / "moved here");
  fs::rename(before, project);
  expect(run(), example_output, "");
  expect(run("", "native"), example_output, "");
  expect(run_magnetar(project, {"check", "."}), "", "");
  EXPECT_THAT(run_magnetar(project, {"nodes", "."}).out, HasSubstr("for_each_bucket(water: Water"));
  write("Rain.bp.json", fmt::format(R"({{"format": "blueprint/1", {}}})",
                                    sketch("event:is_dry; test : true\n> print rainfall()")));
  expect(run_magnetar(project, {"test", "."}), "pass Rain.is_dry\n1 passed, 0 failed\n", "");

  replace_in(project / "src/CMakeLists.txt", "HEADERS weather.hpp", "HEADERS whether.hpp");
  const Finished broken = run();
  EXPECT_EQ(broken.status, 1);
  EXPECT_THAT(broken.err,
              HasSubstr("src/CMakeLists.txt:6: error: The header 'whether.hpp' is not in " +
                        project.string()));
}

TEST_F(ProjectCode, NeedsNoCMakeListsAndFollowsEveryChange) {
  const InstalledPlugin weather("weather", project);
  write("magnetar.toml", R"(plugins = ["weather"])");
  write_graph("concat(answer(), puddle())");
  write("src/my nodes/answer.hpp", R"(#pragma once
      #include "weather/weather.hpp"
      int number();
      inline std::string answer() { return std::to_string(number()); }
      inline std::string puddle() { return weather::water_to_text({}); }
      MAGNETAR_DECLARE(data_node<answer>("answer", ""));
      MAGNETAR_DECLARE(data_node<puddle>("puddle", ""));)");
  write("src/private.hpp", "#error it declares nothing, so it is not compiled by itself\n");
  write("src/number.cpp", "int number() {\n  return sevn;\n}\n");
  const Finished broken = run_magnetar(project, {"check", "."});
  EXPECT_EQ(broken.status, 1);
  EXPECT_THAT(broken.err,
              AllOf(StartsWith(building), HasSubstr(".magnetar/src/build.log"),
                    HasSubstr("\nsrc/number.cpp:2:10: error: use of undeclared identifier")));

  EXPECT_THAT(broken.err, ::testing::Not(HasSubstr("Main.bp.json")));

  write("src/number.cpp", "int other() { return 1; }\nMAGNETAR_DECLARE(other);\n");
  EXPECT_THAT(run("Main.bp.json").err,
              HasSubstr("src/number.cpp:2: warning: a declaration outside a header"));
  write("src/number.cpp", "");
  EXPECT_THAT(run("Main.bp.json").err, HasSubstr("it uses 'number()', which nothing defines"));

  write("shared/number.inc", "7");
  write("src/number.cpp", "int number() { return\n#include \"../shared/number.inc\"\n; }\n");
  expect(run("Main.bp.json", "native"), "70 litres\n", building);
  write("shared/number.inc", "8");
  expect(run("Main.bp.json", "native"), "80 litres\n", building);
  expect(run("Main.bp.json"), "80 litres\n", "");

  for (const fs::path& kept : fs::directory_iterator(project / ".magnetar/src/plugins"))
    fs::resize_file(kept / "libsrc.so", 100);
  expect(run("Main.bp.json"), "80 litres\n", building);

  write("shared/number.inc", "9");
  fs::last_write_time(project / "shared/number.inc",
                      fs::file_time_type::clock::now() - std::chrono::hours(1));
  expect(run("Main.bp.json"), "90 litres\n", building);
}

TEST_F(ProjectCode, IsLeftAloneBesideALooseFileOrWithNoCpp) {
  write_graph("1");
  write("src/main.cpp", "#error someone else's\n");
  expect(run("Main.bp.json"), "1\n", "");

  write("magnetar.toml", "");
  fs::rename(project / "src/main.cpp", project / "src/notes.txt");
  write("src/.hidden.cpp", "#error an editor's\n");
  expect(run("Main.bp.json"), "1\n", "");
  EXPECT_FALSE(fs::exists(project / ".magnetar/src"));
}

TEST_F(ProjectCode, SaysWhyItCannotBeBuilt) {
  write("magnetar.toml", "");
  write("src/main.cpp", "");
  const Finished finished = run_program(
      project, {"/usr/bin/env", "MAGNETAR_CXX=/no/compiler", MAGNETAR_COMMAND, "nodes", "."});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("cannot run the C++ compiler /no/compiler: No such file"));

  fs::remove_all(project / ".magnetar");
  write(".magnetar", "a file where the folder should be");
  EXPECT_THAT(run_magnetar(project, {"nodes", "."}).err, HasSubstr("cannot be written"));

  fs::rename(project, folder.path() / "a;b");
  EXPECT_THAT(run_magnetar(folder.path(), {"nodes", "a;b"}).err,
              StartsWith("src: error: CMake cannot build in a folder whose path has such as ;"));
}

TEST_F(ProjectCode, IsBuiltWhateverItsPathHolds) {
  project = folder.path() / "a;b \"c\" d\\e|[f <g> ${h} \xFC";
  const InstalledPlugin weather("weather", project);
  write("magnetar.toml", R"(plugins = ["weather"])");
  write_graph("puddle()");
  write("src/puddle.hpp", R"(#pragma once
      #include "weather/weather.hpp"
      inline std::string puddle() { return weather::water_to_text({}); }
      MAGNETAR_DECLARE(data_node<puddle>("puddle", ""));)");
  expect(run_program(project, {"/usr/bin/env", "XDG_CACHE_HOME=" + folder.path().string(),
                               MAGNETAR_COMMAND, "run", ".", "--headless", "--backend", "native"}),
         "0 litres\n", building);
}

}  // namespace
}  // namespace magnetar::testing
