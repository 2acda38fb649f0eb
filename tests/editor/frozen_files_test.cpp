// What the editor of an earlier release wrote still opens.

#include "core/files.hpp"
#include "editor/launcher/recent_projects.hpp"
#include "editor/play/stored_wishes.hpp"
#include "editor/preferences/theme_file.hpp"
#include "editor/profiler/trace.hpp"
#include "editor/studio.hpp"
#include "support/frozen.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::Key;

class EditorRelease01 : public Studio {};

TEST_F(EditorRelease01, ItsPreferencesAndThemeAreTaken) {
  fs::copy(frozen("0.1/config"), variables().at("XDG_CONFIG_HOME"), fs::copy_options::recursive);
  open("");
  const editor::Preferences& preferences = desk->preferences;
  EXPECT_EQ(preferences.get("theme").toString(), "Dusk");
  Diagnostics diagnostics;
  const auto dusk = editor::read_theme(
      read_text(frozen("0.1/config/magnetar/themes/Dusk.theme.json")).value(), "", diagnostics);
  EXPECT_EQ(diagnostics.text(), "");
  EXPECT_EQ(dusk.value().accent.name(), "#ff8a3d");

  const Target vault{.root = "/tmp/vault"};
  EXPECT_THAT(editor::recent_projects(preferences), ::testing::Contains("/tmp/vault"));
  EXPECT_TRUE(preferences.trusts(vault));
  EXPECT_FALSE(preferences.trusts(desk->workspace.target()));
  EXPECT_EQ(preferences.picks().at("print"), 1);
  EXPECT_THAT(editor::load_wishes(preferences, vault).breakpoints,
              ElementsAre(Key(live::NodeName{"Greeter.bp.json", ":events", "greet"})));
}

TEST(EditorRelease01Files, ItsProfileIsReadWhole) {
  const editor::Capture capture = editor::read_capture(frozen("0.1/editor/profile.json")).value();
  EXPECT_EQ(capture.note, "");
  const auto tick = std::ranges::find(capture.scopes, "tick", &editor::Capture::Scope::name);
  ASSERT_NE(tick, capture.scopes.end());
  EXPECT_EQ(tick->count, 2);
  EXPECT_NEAR(tick->total, 234'102, 2);
  EXPECT_EQ(capture.nodes.at(0).at.node, "sword");
  EXPECT_NEAR(capture.nodes.at(0).total, 4'827'649, 2);
}

}  // namespace
}  // namespace magnetar::testing
