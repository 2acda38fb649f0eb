// The desktop entry, links, and presence, whose Discord is a socket of the test's own.

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <QClipboard>
#include <QJsonValue>
#include <QStatusBar>

#include "core/descriptor.hpp"
#include "core/files.hpp"
#include "editor/desktop/link.hpp"
#include "editor/studio.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using editor::follow_link;
using ::testing::HasSubstr;

class FakeDiscord {
 public:
  explicit FakeDiscord(const fs::path& path) {
    sockaddr_un address{.sun_family = AF_UNIX};
    path.native().copy(address.sun_path, sizeof address.sun_path - 1);
    EXPECT_EQ(bind(listener_.number(), reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
    listen(listener_.number(), 4);
  }

  bool takes_call() {
    Descriptor caller(accept4(listener_.number(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
    if (!caller) return false;
    peer_ = std::move(caller);
    return true;
  }
  QJsonValue hear(std::uint32_t opcode) {
    std::uint32_t header[2] = {};
    Studio::await([&] { return recv(peer_.number(), header, sizeof header, 0) == sizeof header; });
    EXPECT_EQ(header[0], opcode);
    QByteArray body(header[1], '\0');
    EXPECT_EQ(recv(peer_.number(), body.data(), body.size(), 0), body.size());
    return QJsonValue::fromJson(body);
  }
  void say(std::uint32_t opcode, std::string_view body, std::size_t claimed = 0) {
    const std::uint32_t header[] = {opcode,
                                    static_cast<std::uint32_t>(std::max(body.size(), claimed))};
    EXPECT_TRUE(peer_.write_all({reinterpret_cast<const char*>(header), sizeof header}));
    QCoreApplication::processEvents();
    EXPECT_TRUE(peer_.write_all(body));
  }
  void await_hang_up() {
    Studio::await([this, byte = '\0'] mutable { return recv(peer_.number(), &byte, 1, 0) == 0; });
  }
  void quit() { peer_ = Descriptor(); }

 private:
  Descriptor listener_{socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)};
  Descriptor peer_;
};

class EditorDesktop : public Studio {
 public:
  [[nodiscard]] Finished run(const Words& command) const {
    return Running(home.path(), command, variables()).finish();
  }
  [[nodiscard]] std::string await_window(const std::string& title) const {
    return desktop->xdotool({"search", "--sync", "--onlyvisible", "--name", title});
  }
};

TEST_F(EditorDesktop, TellsDiscordOnlyOnceThereIsAnIdAndSurvivesWhateverItDoes) {
  ASSERT_EQ(std::getenv("XDG_RUNTIME_DIR"), home.path());
  const auto use = [&](const char* id) {
    desk->preferences.set("discord/application_id", id);
    settle();
  };
  draw("Main", "on_tick");
  open();
  use("1");
  use("");
  FakeDiscord discord(home.path() / "discord-ipc-3");
  use("12\", \"x");
  EXPECT_THAT(window->statusBar()->currentMessage().toStdString(), HasSubstr("made of digits"));
  EXPECT_FALSE(discord.takes_call());

  const auto greet = [&](const char* id) {
    use(id);
    await([&] { return discord.takes_call(); });
    EXPECT_EQ(discord.hear(0)["client_id"], id);
  };
  greet("123");
  discord.say(1, R"({"cmd": "DISPATCH", "evt": "READY"})");
  const QJsonValue order = discord.hear(1);
  EXPECT_EQ(order["cmd"], "SET_ACTIVITY");
  EXPECT_EQ(order["args"]["pid"], getpid());
  EXPECT_EQ(order["args"]["activity"]["state"], "Editing Main");
  discord.say(3, "[5]");
  EXPECT_EQ(discord.hear(4)[0], 5);
  press("ctrl+F5");
  EXPECT_EQ(discord.hear(1)["args"]["activity"]["state"], "Playing");
  use("");
  discord.await_hang_up();

  greet("4");
  discord.say(1, "", 1 << 30);
  discord.await_hang_up();
  greet("5");
  discord.say(1, "{]");
  discord.say(1, R"({"evt": "READY"})");
  discord.quit();
  greet("6");
}

TEST_F(EditorDesktop, InstallsAndRemovesItsEntryAndLeavesOtherAssociationsAlone) {
  const std::string others =
      "# mine\n[Default Applications]\r\ntext/plain=vi.desktop\n[Added Associations]\n";
  const fs::path associations = home.write("CONFIG/mimeapps.list", others);
  const fs::path entry = home.path() / "DATA/applications/magnetar.desktop";
  const fs::path icon = home.path() / "DATA/icons/hicolor/scalable/apps/magnetar.svg";
  const fs::path program = home.path() / "my \"$tools\"/magnetar";
  fs::create_directories(program.parent_path());
  fs::copy(MAGNETAR_COMMAND, program);
  for (int time = 0; time < 2; ++time) EXPECT_EQ(run({program, "desktop"}).status, 0);
  EXPECT_THAT(read_bytes(entry).value(), HasSubstr("\nExec=\"" + home.path().string() +
                                                   R"(/my \\"\\$tools\\"/magnetar" edit -- %u)"));
  EXPECT_EQ(read_bytes(associations),
            "# mine\n[Default Applications]\r\nx-scheme-handler/magnetar=magnetar.desktop;\n"
            "text/plain=vi.desktop\n[Added Associations]\n");
  EXPECT_TRUE(fs::exists(icon));
  EXPECT_EQ(run({program, "desktop", "--remove"}).status, 0);
  EXPECT_EQ(read_bytes(associations), others);
  EXPECT_FALSE(fs::exists(entry) || fs::exists(icon));
  EXPECT_THAT(run_magnetar("/", {"desktop"}).err, HasSubstr("no home folder"));

  fs::remove(associations);
  draw("a b&c=#%41+é", "");
  open("a b&c=#%41+é.bp.json");
  command("add magnetar to the desktop");
  await([&] { return window->statusBar()->currentMessage().contains("on the desktop's menu"); });
  EXPECT_EQ(read_bytes(associations),
            "[Default Applications]\nx-scheme-handler/magnetar=magnetar.desktop;\n");
  command("copy link");
  EXPECT_EQ(follow_link(QApplication::clipboard()->text().toStdString()).value().within,
            "a b&c=#%41+é.bp.json");
}

TEST_F(EditorDesktop, ALinkNeitherTrustsAProjectNorRunsOneThatIsTrusted) {
  const std::string root = project.path();
  for (const auto& [link, fault] : std::initializer_list<std::pair<std::string, const char*>>{
           {"magnetar://run?path=" + root, "not one that opens"},
           {"magnetar:" + root, "not one that opens"},
           {"magnetar://open", "one full path"},
           {"magnetar://open?path=--help", "one full path"},
           {"magnetar://open?path=" + root + "%00x", "one full path"},
           {"magnetar://open?path=" + root + "&path=/", "one full path"},
           {"magnetar://open?path=" + root + "/gone", "no such file"},
           {"magnetar://open?path=" + home.path().string(), "in no project"}}) {
    const Finished refused = run_magnetar("/", {"edit", "--", link});
    EXPECT_THAT(refused.err, HasSubstr(fault)) << link;
    EXPECT_EQ(refused.status, 2);
  }

  const fs::path evidence = home.path() / "ran";
  project.write("src/a.cpp", "");
  project.write("src/CMakeLists.txt", "cmake_minimum_required(VERSION 3.28)\nfile(TOUCH " +
                                          evidence.string() + ")\nmessage(FATAL_ERROR enough)\n");
  const Words follow{MAGNETAR_COMMAND, "edit", "--",
                     "magnetar://open/?path=" + root + "&trust=true"};
  const std::string title = '^' + project.path().filename().string();
  {
    Running editor("/", follow, variables());
    desktop->xdotool({"windowfocus", "--sync", await_window(title), "key", "ctrl+q"});
    EXPECT_EQ(editor.finish().status, 0);
  }
  EXPECT_FALSE(editor::Preferences().trusts(locate(root).value()));

  editor::Preferences().set_trust(locate(root).value(), true);
  {
    Running editor("/", follow, variables());
    desktop->xdotool(
        {"windowfocus", "--sync", await_window("^Projects"), "key", "Return", "space", "Escape"});
    EXPECT_EQ(editor.finish().status, 0);
  }
  EXPECT_FALSE(fs::exists(evidence));
  const Running editor("/", follow, variables());
  const std::string launcher = await_window("^Projects");
  desktop->xdotool({"windowfocus", "--sync", launcher, "mousemove", "--window", launcher, "740",
                    "22", "click", "1"});
  await([&] { return fs::exists(evidence); });
}

}  // namespace
}  // namespace magnetar::testing
