// What earlier releases wrote still opens. The editor's files have a test of this name too.

#include <gmock/gmock.h>

#include <fstream>
#include <map>
#include <regex>
#include <set>

#include "apps/command.hpp"
#include "authoring/graphs/clipboard.hpp"
#include "authoring/workbench.hpp"
#include "core/files.hpp"
#include "core/sha256.hpp"
#include "host/plugin/manifest.hpp"
#include "host/settings.hpp"
#include "support/frozen.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::Contains;
using ::testing::HasSubstr;
using Names = std::set<std::string>;

constexpr std::string_view before_the_save = "30\nround 0 after 1 naps\nopened with 1 at tick 22\n";
constexpr std::string_view after_the_save = R"(the timer fired
opened with 10 at tick 34
round 1 after 2 naps
opened with 1 at tick 46
30
opened with 10 at tick 62
round 2 after 3 naps
drew 444929 and 623804
9007199254740995 0.1 -inf größer "als" 😀 true Cross (1, 2.5, -3) (1, 0.5, 0.25, 1) Chest 18
{position: (0, 0, 0), rotation: (0, 0, 0, 1), scale: (2, 2, 2)} [{name: Kit, weight: 2, parts: [{name: Pin, weight: 0.5, parts: []}]}, {name: Sword, weight: 3, parts: []}] {z: 1, a: 2, m: 3} {3, 1}
a letter 4 (0.5, 0.25) {name: Ring, weight: 0.5, parts: []}
(4, 2, 0) (0, 0, 7) 1 (640, 360)
)";

class Release01 : public ::testing::TestWithParam<const char*> {
 public:
  Release01() { fs::copy(frozen("0.1"), copy.path(), fs::copy_options::recursive); }

  [[nodiscard]] std::string play(std::vector<std::string> flags = {}) const {
    flags.insert(flags.begin(),
                 {"run", "project", "--headless", "--backend", GetParam(), "--save-folder", "saves",
                  "--replay", "project/visit.input.json", "--ticks", "2000000"});
    const Finished run = run_magnetar(copy.path(), flags);
    EXPECT_EQ(run.status, 0);
    EXPECT_EQ(run.err, "");
    return run.out;
  }

  TemporaryFolder copy;
};
INSTANTIATE_TEST_SUITE_P(, Release01, ::testing::Values("vm", "native"),
                         [](const auto& test) { return test.param; });

TEST_P(Release01, ItsProjectPlaysFromTheStartAndFromItsSavedGame) {
  EXPECT_EQ(play(), std::string(before_the_save).append(after_the_save));
  EXPECT_EQ(play({"--load", "saves/game.save.json"}), after_the_save);
}

TEST(Release01Files, TheUsersSettingsAreRead) {
  Diagnostics diagnostics;
  const host::Settings settings =
      host::read_user_settings(frozen("0.1/config/magnetar"), diagnostics);
  EXPECT_EQ(diagnostics.text(), "");
  EXPECT_EQ(settings.workers, 3U);
  EXPECT_EQ(settings.window.width, 1920);
  EXPECT_FALSE(settings.window.vsync);
  ASSERT_EQ(settings.plugins.size(), 1U);
  EXPECT_EQ(settings.plugins[0].name, "almanac");
}

TEST(Release01Files, APluginsManifestIsRead) {
  Diagnostics diagnostics;
  const auto manifest = host::read_plugin_manifest(frozen("0.1/manifest"), "", diagnostics);
  ASSERT_EQ(diagnostics.text(), "");
  EXPECT_EQ(manifest->name, "almanac");
  EXPECT_EQ(manifest->needs.at(0).name, "weather");
  EXPECT_EQ(manifest->library, frozen("0.1/manifest/libalmanac.so"));
  EXPECT_EQ(manifest->headers, frozen("0.1/manifest/include"));
  EXPECT_EQ(manifest->sha256, "2412e963249ea40de99893e49fd8e5587cfa24955f52bfecf06fc3686a6a09a4");
}

TEST(Release01Files, CopiedNodesArePasted) {
  Workbench bench;
  bench.draw("");
  EXPECT_TRUE(bench.edit([](GraphEdit& graph) {
    const std::string clip = read_text(frozen("0.1/editor/copied-nodes.json")).value();
    return paste_nodes(graph, clip, {0, 0}).transform([](const auto&) {});
  }));
  EXPECT_EQ(bench.output(), "Hello from Magnetar\n");
}

TEST(Release01Files, AJournalBringsItsEditsBack) {
  const TemporaryFolder copy;
  fs::copy(frozen("0.1"), copy.path(), fs::copy_options::recursive);
  const auto orphans = authoring::Journal::orphans_in(copy.path() / "editor");
  ASSERT_EQ(orphans.size(), 1U);
  authoring::Document document(copy.path() / "project", orphans[0].file);
  const std::string saved = document.text();
  document.restore(orphans[0]);
  ASSERT_EQ(document.fault(), "");
  for (const char* edit : {"Opens with force.", R"("tick_order": 4)", R"("print": [352, 144])"})
    EXPECT_THAT(document.text(), HasSubstr(edit));
  for (const char* label : {"Add Print", "Set tick_order", "Set doc"}) {
    EXPECT_EQ(document.undo_label(), label);
    document.undo();
  }
  EXPECT_EQ(document.text(), saved);
}

// By their paths within tests/compatibility.
std::map<std::string, std::string> all_samples() {
  std::map<std::string, std::string> samples;
  for (fs::recursive_directory_iterator at(frozen()), end; at != end; ++at) {
    if (at->path().filename() == ".magnetar") at.disable_recursion_pending();
    if (at->is_regular_file() && at.depth() > 0)
      samples[at->path().lexically_relative(frozen())] = read_bytes(at->path()).value();
  }
  return samples;
}

// Such as "scene/1", of those that docs/formats.md says later releases read.
Names promised_tags() {
  const std::regex row(R"(\| `([a-z-]+/\d+)` \|[^|]+\| (Authored|Kept))");
  Names tags;
  std::ifstream page(MAGNETAR_SOURCE_FOLDER "/docs/formats.md");
  std::smatch found;
  for (std::string line; std::getline(page, line);) {
    if (std::regex_search(line, found, row)) tags.insert(found[1]);
  }
  return tags;
}

std::string tag_of(const std::string& text) {
  static const std::regex format(R"re("format": "([a-z-]+/\d+)")re");
  std::smatch found;
  return std::regex_search(text, found, format) ? found.str(1) : "";
}

TEST(FrozenSamples, AreAsTheyWereWritten) {
  std::map<std::string, std::string> listed;
  std::ifstream sums(frozen("SHA256SUMS"));
  for (std::string digest, name; sums >> digest >> name;) listed[name] = digest;
  for (const auto& [name, bytes] : all_samples()) {
    EXPECT_EQ(sha256(bytes), listed[name]) << name << ": see tests/compatibility/README.md";
    listed.erase(name);
  }
  EXPECT_THAT(listed, ::testing::IsEmpty()) << "these are gone";
}

TEST(FrozenSamples, CoverThisReleaseAndEachPromisedFormat) {
  const std::string version = run_magnetar("/", {"--version"}).out;
  std::smatch release;
  ASSERT_TRUE(std::regex_search(version, release, std::regex(R"(\d+\.\d+)")));
  EXPECT_TRUE(fs::is_directory(frozen(release.str()))) << release.str() << " has no samples";

  Names sampled;
  for (const auto& [name, bytes] : all_samples()) sampled.insert(tag_of(bytes));
  EXPECT_THAT(promised_tags(), Contains("blueprint/1"));
  for (const std::string& tag : promised_tags()) EXPECT_THAT(sampled, Contains(tag));
}

// So a new format, or a new number for one, cannot go unpromised by being forgotten.
TEST(FrozenSamples, TheManualListsEachFormatThatTheSourceSpells) {
  const std::string page = read_text(MAGNETAR_SOURCE_FOLDER "/docs/formats.md").value();
  const std::regex spelt(R"re("([a-z][a-z-]+/\d+)\\?")re");
  Names tags;
  for (const char* folder : {MAGNETAR_SOURCE_FOLDER "/src", MAGNETAR_SOURCE_FOLDER "/cmake"}) {
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
      std::ifstream file(entry.is_regular_file() ? entry.path() : "");
      std::smatch found;
      for (std::string line; std::getline(file, line);) {
        if (line.contains('/') && line.contains('"') && !line.starts_with('#') &&
            std::regex_search(line, found, spelt))
          tags.insert(found[1]);
      }
    }
  }
  EXPECT_THAT(tags, Contains("save/1"));
  for (const std::string& tag : tags) EXPECT_TRUE(page.contains('`' + tag + '`')) << tag;
}

}  // namespace
}  // namespace magnetar::testing
