#include <QLabel>
#include <QLineEdit>

#include "core/files.hpp"
#include "editor/launcher/launcher.hpp"
#include "editor/launcher/recent_projects.hpp"
#include "editor/studio.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class EditorLauncher : public Studio {
 public:
  void TearDown() override {
    launcher.reset();
    Studio::TearDown();
  }
  void show_launcher() {
    launcher.emplace(MAGNETAR_COMMAND, [this](const fs::path& path) { opened.push_back(path); });
    launcher->show();
    await([&] {
      launcher->activateWindow();
      return launcher->isActiveWindow();
    });
  }
  [[nodiscard]] std::string outlook() {
    return find<QLabel>("launcher/outlook")->text().toStdString();
  }

  std::optional<editor::Launcher> launcher;
  std::vector<fs::path> opened;
};

TEST_F(EditorLauncher, MakesATrustedProjectOnlyWhereThereIsNothing) {
  home.write("games/Theirs/src/theirs.cpp", "");
  open("");
  show_launcher();
  fill("launcher/location", "games");
  EXPECT_THAT(outlook(), HasSubstr("full path"));
  fill("launcher/name", "Theirs");
  fill("launcher/location", qt((home.path() / "games").native()));
  EXPECT_THAT(outlook(), HasSubstr("there already"));
  fill("launcher/name", "../up");
  EXPECT_THAT(outlook(), HasSubstr("has no /"));
  fill("launcher/location", qt((home.path() / "games/Theirs/src/theirs.cpp").native()));
  fill("launcher/name", "Below a File");
  await([&] { return outlook().contains("the folder cannot be made"); });
  EXPECT_THAT(opened, ElementsAre());

  click(at("launcher/template/blank"));
  fill("launcher/name", ".");
  fill("launcher/location", qt((home.path() / "games").native()));
  click(at("launcher/name"));
  press("ctrl+a");
  type("--help $HOME");
  click(at("launcher/create"));
  await([&] { return !launcher->isVisible(); });
  const fs::path made = home.path() / "games/--help $HOME";
  EXPECT_THAT(opened, ElementsAre(made));
  EXPECT_TRUE(desk->preferences.trusts(locate(made).value()));
  const auto scene = authoring::parse_json(read_bytes(made / "Main.scene.json").value()).value();
  EXPECT_THAT(authoring::members_at(scene, "entities") | std::views::transform(&json::Value::key) |
                  std::ranges::to<std::vector>(),
              ElementsAre("camera", "sun"));
  for (const Words& words :
       {Words{"check", "."}, {"fmt", ".", "--check"}, {"run", ".", "--headless"}}) {
    const Finished finished = run_magnetar(made, words);
    EXPECT_EQ(finished.err, "");
    EXPECT_EQ(finished.status, 0);
  }
}

TEST_F(EditorLauncher, ListsRecentProjectsAndOpensOthersWithoutTrustingThem) {
  editor::Preferences before;
  editor::note_recent_project(before, qt((home.path() / "gone").native()));
  open("");
  command("open project");
  const QString own = "launcher/recent/" + qt(project.path().filename().native());
  EXPECT_LT(at(own).y(), at("launcher/recent/gone").y());
  click(at("launcher/recent/gone"));
  click(at_button("Remove from the List"));
  EXPECT_EQ(editor::recent_projects(desk->preferences), QStringList{qt(project.path().native())});
  find("launcher")->close();

  show_launcher();
  press("Return");
  EXPECT_THAT(opened, ElementsAre(project.path()));
  const fs::path other = home.write("other/magnetar.toml", "").parent_path();
  show_launcher();
  click(at("launcher/open"));
  find<QLineEdit>("fileNameEdit")->setText(qt(other.native()));
  click(at_button("Choose"));
  EXPECT_THAT(opened, ElementsAre(project.path(), other));
  EXPECT_FALSE(desk->preferences.trusts(locate(other).value()));
}

TEST_F(EditorLauncher, IsWhatEditShowsOutsideAProjectAndThenBecomesTheEditor) {
  {
    editor::Preferences preferences;
    editor::note_recent_project(preferences, qt(project.path().native()));
  }
  const Running editor(home.path(), {MAGNETAR_COMMAND, "edit"}, variables());
  const auto await_window = [&](const std::string& title) {
    return desktop->xdotool({"search", "--sync", "--onlyvisible", "--name", title});
  };
  desktop->xdotool({"windowfocus", "--sync", await_window("^Projects"), "key", "Return"});
  EXPECT_NE(await_window('^' + project.path().filename().string()), "");
}

}  // namespace
}  // namespace magnetar::testing
