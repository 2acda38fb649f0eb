#include "host/plugin/plugin_library.hpp"
#include "plugins/plugin_stage.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class BadPlugin : public ::testing::Test, public PluginStage {
 protected:
  void expect_refused(const std::string& why, const std::string& hint) {
    EXPECT_THAT(refusal(), AllOf(StartsWith("plugins/almanac/libalmanac.so: error: the plugin "
                                            "'almanac' cannot be loaded: " +
                                            why),
                                 HasSubstr("\n  hint: " + hint), Not(HasSubstr("/proc/")),
                                 Not(HasSubstr("Main.bp.json"))));
  }
};

std::string as_bytes(std::uint64_t number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

TEST_F(BadPlugin, IsNotInstalled) {
  enable(R"("almanak")");
  EXPECT_THAT(refusal(), StartsWith("magnetar.toml:1:12: error: the plugin 'almanak' is not "
                                    "installed\n  hint: did you mean 'almanac'?"));
  enable(R"("tides")");
  EXPECT_THAT(refusal(), HasSubstr(fmt::format("hint: put its folder in plugins/ or {}/plugins/",
                                               options.config_folder.string())));
}

TEST_F(BadPlugin, HasANameThatLeadsElsewhere) {
  for (const std::string& name :
       std::vector<std::string>{"../plugins/almanac", almanac.folder, "..", ".", "", "almanac/"}) {
    enable(fmt::format(R"("{}")", name));
    EXPECT_THAT(refusal(), HasSubstr(fmt::format("'{}' cannot be a plugin's name", name)));
  }
}

TEST_F(BadPlugin, NeedsWhatIsMissingOrItself) {
  replace_in(weather.manifest, R"("needs": [])", R"("needs": ["almanac"])");
  EXPECT_THAT(refusal(), StartsWith("plugins/weather/plugin.json:5:13: error: these plugins need "
                                    "one another in a cycle: almanac -> weather -> almanac\n"));
  fs::remove_all(weather.folder);
  EXPECT_THAT(refusal(), StartsWith("plugins/almanac/plugin.json:5:13: error: the plugin 'almanac' "
                                    "needs 'weather', which is not installed\n"));
}

TEST_F(BadPlugin, HasABadManifest) {
  struct Case {
    const char* from;
    const char* to;
    const char* error;
  };
  const std::string sound = read_bytes(almanac.manifest).value();
  for (const auto& [from, to, error] : std::initializer_list<Case>{
           {R"("2.0",)", R"("2.0")", ":5:3: error: "},
           {"plugin/1", "plugin/2", R"(:2:3: error: the format "plugin/2" is newer)"},
           {R"("name": "almanac",)", "", R"(:1:1: error: "name" is missing)"},
           {R"("almanac")", R"("diary")", ":3:3: error: the plugin 'diary' is in a folder named"},
           {R"("2.0")", "2", R"(:4:3: error: "version" must be text, not the number 2)"},
           {R"(["weather"])", R"("weather")", R"(:5:3: error: "needs" must list names)"},
           {R"("weather")", R"("../x")", ":5:13: error: '../x' cannot be a plugin's name"},
           {R"("include")", R"("/usr")", R"(:6:3: error: "headers" must be a path within)"},
           {"libalmanac", "x/../../weather/libweather", R"(:7:15: error: "file" must be a path)"},
           {R"("sha256": ")", R"("sha256": "0)", R"(:7:40: error: "sha256" must be 64 hex)"}}) {
    write_atomically(almanac.manifest, sound).value();
    replace_in(almanac.manifest, from, to);
    EXPECT_THAT(refusal(), StartsWith(std::string("plugins/almanac/plugin.json") + error));
  }
  fs::remove(almanac.manifest);
  EXPECT_THAT(refusal(), HasSubstr("the plugin's manifest does not exist"));
}

// Had any of it run, the error would be the one that it throws.
TEST_F(BadPlugin, HasTheWrongHash) {
  replace_in(almanac.library, "edition-1", "edition-X");
  expect_refused("its SHA-256 is not the one recorded for it", "it has changed since plugin.json");
}

TEST_F(BadPlugin, HasTheWrongAbi) {
  almanac.patch("edition-1", "edition-X");
  almanac.patch(as_bytes(host::plugin_abi()), as_bytes(0xabc));
  expect_refused(
      fmt::format("it was built for ABI abc, but this program has ABI {:x}", host::plugin_abi()),
      "build it again for this engine");
}

TEST_F(BadPlugin, IsNoLibraryOrNoPlugin) {
  const std::string whole = read_bytes(almanac.library).value();
  almanac.patch(".magnetar.plugin", ".magnetar.plugon");
  expect_refused("it does not say which ABI it was built for", "build it with magnetar_plugin()");
  for (const std::string& bytes : {std::string(), std::string("version 1 of a large file\n"),
                                   whole.substr(0, 64), whole.substr(0, whole.size() - 1)}) {
    almanac.rebuild_as(bytes);
    expect_refused("it is not a whole shared library", "build it with magnetar_plugin()");
  }
  fs::remove(almanac.library);
  expect_refused("its library does not exist", "copy the plugin's whole folder");
}

// The entry point of the plugin that it needs must not be taken for its own.
TEST_F(BadPlugin, HasNoEntryPoint) {
  almanac.patch("magnetar_plugin", "magnetar_plugon");
  expect_refused("it has no entry point 'magnetar_plugin'", "build it with magnetar_plugin()");
}

TEST_F(BadPlugin, UsesAnUndefinedSymbol) {
  almanac.patch("_ZN8magnetar5World3log", "_ZN8magnetar5World3lag");
  expect_refused("it uses 'magnetar::World::lag(std::basic_string_view<", "add the file");
}

TEST_F(BadPlugin, UsesAPluginThatItDoesNotName) {
  enable(R"("weather", "almanac")");
  replace_in(almanac.manifest, R"(["weather"])", "[]");
  EXPECT_THAT(refusal(), AllOf(HasSubstr("weather::"), HasSubstr("or its plugin to NEEDS")));
}

TEST_F(BadPlugin, LinksALibraryThatIsMissing) {
  almanac.patch("libstdc++.so", "libstdc--.so");
  expect_refused("the system cannot load it: libstdc--.so", "a shared library that it links");
}

TEST_F(BadPlugin, ThrowsInItsEntryPoint) {
  almanac.patch("edition-1", "edition-X");
  expect_refused("its entry point failed: a page is torn", "that runs its declarations");
}

}  // namespace
}  // namespace magnetar::testing
