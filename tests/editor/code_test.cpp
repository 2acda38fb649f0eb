// Editing text, and C++ with a real clangd.

#include <QClipboard>
#include <QLabel>
#include <QListWidget>
#include <QTextBlock>
#include <csignal>

#include "core/files.hpp"
#include "editor/code/clangd/clangd.hpp"
#include "editor/code/code_page.hpp"
#include "editor/code/text/highlighter.hpp"
#include "editor/messages/problems.hpp"
#include "editor/pages/code_view.hpp"
#include "editor/studio.hpp"
#include "editor/widgets/hover_card.hpp"

namespace magnetar::testing {
namespace {

using editor::Language;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

class EditorCode : public Studio {
 public:
  void open_text(const std::string& file) {
    if (!window) open("");
    desk->show({file});
    settle();
  }
  [[nodiscard]] editor::CodeView& view() const {
    return dynamic_cast<editor::CodePage&>(*window->pages->current()).view();
  }
  // What follows the cursor in its line.
  [[nodiscard]] QString ahead() const {
    return view().textCursor().block().text().mid(view().textCursor().positionInBlock());
  }
  [[nodiscard]] QPoint at_text(const QString& part) const {
    QTextCursor cursor(view().document());
    cursor.setPosition(static_cast<int>(view().characters().indexOf(part)) + 1);
    return view().viewport()->mapToGlobal(view().cursorRect(cursor).center());
  }
  [[nodiscard]] editor::Clangd& clangd() const {
    for (QObject* child : window->findChildren<QObject*>()) {
      if (auto* found = dynamic_cast<editor::Clangd*>(child)) return *found;
    }
    throw std::runtime_error("the window has no Clangd");
  }
  void await_status(const QString& part,
                    std::source_location where = std::source_location::current()) {
    await([&] { return find<QLabel>("code status")->text().contains(part); }, where);
  }
  void await_offer(const QString& start) {
    await([&] { return find<QListWidget>("popup")->currentItem()->text().startsWith(start); });
  }
  // A program of the test's own.
  [[nodiscard]] QString script(const std::string& name, const std::string& text) const {
    const std::filesystem::path file = home.write(name, "#!/bin/sh\n" + text);
    permissions(file, std::filesystem::perms::owner_all);
    return qt(file.native());
  }
};

// Each token as the first letter of its kind's name and its text, but for keys, which have "K".
std::string tokens_in(Language language, const QString& text) {
  QStringList all;
  editor::Carry carry;
  for (const QString& line : text.split('\n')) {
    for (const editor::Token& token : scan_line(language, line, carry))
      all << "csnktfdKb"[std::to_underlying(token.kind)] +
                 (':' + line.mid(token.start, token.length));
  }
  return all.join(' ').toStdString();
}

TEST(EditorTokens, KnowWhatIsOnlyTextAndCarryItOverLines) {
  EXPECT_EQ(tokens_in(Language::cpp,
                      "#include <map>\nif (f(1'000, '\"', \"a\\\"//\")) /* {\n} */ Vec3 v;"),
            "d:#include s:<map> k:if b:( f:f b:( n:1'000 s:'\"' s:\"a\\\"//\" b:) b:) c:/* { c:} "
            "*/ t:Vec3");
  EXPECT_EQ(tokens_in(Language::cpp, "R\"x()\"\n)x\" int"), "s:R\"x()\" s:)x\" t:int");
  EXPECT_EQ(tokens_in(Language::json, R"("a": "b" // c)"), R"(K:"a" s:"b" c:// c)");
  EXPECT_EQ(tokens_in(Language::toml, "[a.b]\nc.d = 'e\\' # f"), "k:[a.b] K:c.d s:'e\\' c:# f");
  EXPECT_EQ(tokens_in(Language::cmake, "set(ALL ${b}) # c"), "f:set b:( d:ALL t:${b} b:) c:# c");
  EXPECT_EQ(tokens_in(Language::markdown, "# A\n```\n# b\n``` `c`"),
            "K:# A s:``` s:# b s:``` s:`c`");
}

TEST_F(EditorCode, IsAnEditorWithoutClangd) {
  project.write("src/a.cpp", "\xEF\xBB\xBF// a\u2029b\r\n");
  open_text("src/a.cpp");
  await_status("trust");
  EXPECT_EQ(clangd().child(), nullptr);
  const std::string first = text();

  press("ctrl+End");
  type("int f() {\nif (a) {\none(\"{\");\n}\ntwo();\n}");
  const std::string typed = first + "int f() {\n  if (a) {\n    one(\"{\");\n  }\n  two();\n}";
  EXPECT_EQ(text(), typed);
  const QString all = view().characters();
  EXPECT_EQ(editor::partner_of(*view().document(), static_cast<int>(all.size()) - 1),
            all.indexOf('{'));
  press("ctrl+l");
  answer("3");
  press("shift+Down shift+Down shift+Down Tab ctrl+slash alt+Down");
  EXPECT_THAT(text(), EndsWith("{\n  two();\n    // if (a) {\n    //   one(\"{\");\n    // }\n}"));
  press("alt+Up ctrl+slash shift+Tab");
  EXPECT_EQ(text(), typed);
  press("ctrl+Home ctrl+z");
  EXPECT_THAT(text(), HasSubstr("\n    if (a)")) << "each command is one step";
  EXPECT_GT(view().position().line, 2) << "and the cursor goes to it";
  press("ctrl+y ctrl+Home ctrl+f");
  type("O\n");
  EXPECT_EQ(find<QLabel>("matches")->text(), "2 of 2");
  press("ctrl+r");
  click(at("Regular expression"));
  fill("Find", R"((\w+)\(\);)");
  fill("Replace with", R"(return \1;)");
  press("Escape ctrl+s");
  EXPECT_EQ(on_disk("src/a.cpp"),
            "\xEF\xBB\xBF// a\u2029b\r\nint f() {\r\n  if (a) {\r\n    one(\"{\");\r\n  }\r\n  "
            "return two;\r\n}");

  type("x");
  project.write("src/a.cpp", "theirs\n");
  click(at_button("Load from Disk"));
  EXPECT_EQ(view().exact_text(), "theirs\n");

  project.write("noise.bin", std::string("abc\0def", 7));
  open_text("noise.bin");
  EXPECT_THAT(banners().toStdString(), HasSubstr("is not text"));
  EXPECT_EQ(desk->workspace.find("noise.bin"), nullptr);

  project.write("Main.table.json", "{\"needle\": 1}");
  open_text("Main.table.json");
  press("ctrl+f");
  type("need");
  EXPECT_EQ(find<QPlainTextEdit>()->textCursor().selectedText(), "need");
}

TEST_F(EditorCode, CompletesExplainsAndFindsWithARealClangdThatMayCrash) {
  // Outside src/, so that nothing is built, and so no build says how they are compiled.
  project.write(
      "my tools/lamp.h",
      "#pragma once\nstruct Lamp {\n  // In <b>watts</b>.\n  int power;\n};\nvoid light();");
  project.write("my tools/lamp.cpp", "#include \"lamp.h\"\nvoid light() {}");
  project.write("my tools/main.cpp", R"(#include <magnetar/entity.hpp>
#include "lamp.h"
/* 😀 */ int twice(int value) { return value * 2; }
magnetar::Entity nobody;
int use(Lamp lamp) {
  /* 😀 */ return twice(lamp.powder);
})");
  open("");
  desk->workspace.set_trust(true);
  EXPECT_EQ(clangd().child(), nullptr) << "no C++ is open yet";
  open_text("my tools/main.cpp");
  await_status("1 problem");
  EXPECT_EQ(view().marks()[0].part.selectedText(), "powder");
  move_to(at_text("powder"));
  EXPECT_THAT(find<editor::HoverCard>()->text().toStdString(), HasSubstr("No member named"));

  double_click(at_text("powder"));
  press("BackSpace BackSpace");
  type(".");
  await_offer("power");
  type("po\n");
  EXPECT_THAT(text(), HasSubstr("twice(lamp.power);\n}"));
  await_status("no problems");
  press("Left ctrl+i");
  EXPECT_THAT(find<editor::HoverCard>()->text().toStdString(), HasSubstr("In &lt;b&gt;watts"));

  click(at_text("twice(lamp"), "1", "ctrl");
  await([&] { return view().position().line == 3; });
  EXPECT_THAT(ahead().toStdString(), StartsWith("twice(int"));
  press("ctrl+End Return");
  type("int four = twice(");
  EXPECT_THAT(find<editor::HoverCard>()->text().toStdString(), HasSubstr("value"));

  ASSERT_EQ(::kill(static_cast<pid_t>(clangd().child()->processId()), SIGKILL), 0);
  await([&] { return !clangd().is_ready(); });
  type("lamp);");
  await([&] {
    return view().marks().size() == 1 && view().marks()[0].part.selectedText() == "lamp";
  });

  click(at_text("Entity"));
  press("F12");
  await([&] { return window->pages->current()->key().ends_with("magnetar/entity.hpp"); });
  await([&] { return ahead().startsWith("Entity"); });
  EXPECT_TRUE(view().isReadOnly());
  press("alt+Left");
  EXPECT_EQ(window->pages->current()->key(), "my tools/main.cpp");

  // It learns of the body a moment after the header is opened.
  open_text("my tools/lamp.h");
  press("ctrl+End Left Left Left Left");
  await([&] {
    press("F12");
    return window->pages->find_page("my tools/lamp.cpp") != nullptr;
  });
  desk->workspace.set_trust(false);
  EXPECT_EQ(clangd().child(), nullptr);
}

TEST_F(EditorCode, OutlivesAServerThatIsMissingMadOrMute) {
  project.write("a.cpp", "");
  open_text("a.cpp");
  desk->preferences.set("code/clangd", qt((home.path() / "none").native()));
  desk->workspace.set_trust(true);
  await_status("is no program");
  desk->preferences.set("code/clangd",
                        script("mad", "printf 'Content-Length: 3\\r\\n\\r\\n}{['; exec cat"));
  await_status("does not speak the protocol. To try again");
  type("int a;");
  EXPECT_EQ(text(), "int a;");

  QString why;
  editor::ServerLink link({{}, [&](const QString& said) { why = said; }},
                          std::chrono::milliseconds(50));
  link.start(script("mute", "exec sleep 600"), {});
  link.request("initialize", {}, [](const QJsonValue&) { ADD_FAILURE(); });
  await([&] { return !why.isEmpty(); });
  EXPECT_EQ(why, "has stopped answering");
}

TEST_F(EditorCode, ANewComponentIsBuiltAtEachSaveAndItsErrorsLeadToTheirPlace) {
  open("");
  desk->workspace.set_trust(true);
  command("new c++ component");
  answer("health bar");
  ASSERT_NE(QApplication::activePopupWidget(), nullptr) << "that is no name";
  press("ctrl+a");
  answer("HealthBar");
  await([&] { return desk->workspace.vocabulary()->node("call:HealthBar.reset") != nullptr; });
  ASSERT_EQ(window->pages->current()->key(), "src/health_bar.hpp");
  await_status("no problems");

  // clangd sees into declarations.
  press("ctrl+End");
  QApplication::clipboard()->setText(
      "inline double luck() { return 7; }\nMAGNETAR_DECLARE(data_node<luck>(\"luck\", "
      "\"é😀\").efects());");
  press("ctrl+v");
  await([&] { return !view().marks().empty(); });
  EXPECT_THAT(view().marks()[0].message.toStdString(), HasSubstr("efects"));

  press("ctrl+Home ctrl+s");
  click(at_item(window->problems->findChild<QTreeWidget*>(), "efects"));
  EXPECT_EQ(ahead(), "efects());");
  press("BackSpace shift+End");
  type(");");
  press("ctrl+s");
  await([&] { return desk->workspace.vocabulary()->node("luck") != nullptr; });
  EXPECT_THAT(desk->workspace.analysis().diagnostics, IsEmpty());
}

TEST_F(EditorCode, ANewComponentJoinsTheHeadersOfAProjectsOwnCMakeLists) {
  project.write("src/CMakeLists.txt",
                "# magnetar_plugin(HEADERS)\nmagnetar_plugin(NAME a\n  HEADERS a.hpp)\n");
  open("");
  command("new c++ component");
  answer("HUDText");
  EXPECT_EQ(on_disk("src/CMakeLists.txt"),
            "# magnetar_plugin(HEADERS)\nmagnetar_plugin(NAME a\n  HEADERS hud_text.hpp a.hpp)\n");
  EXPECT_THAT(on_disk("src/hud_text.hpp"), HasSubstr("struct HUDText {"));
}

TEST(EditorText, ThatNoBuildHasSeenGetsThePluginsFlags) {
  const TemporaryFolder folder;
  folder.write(".magnetar/src/build/compile_commands.json", R"([
    {"directory": "/b", "file": "/tool.cpp", "command": "c++ -DTOOL -o t.o -c /tool.cpp"},
    {"directory": "/b", "file": "/b/a_library/plugin.cpp",
     "command": "c++ -DNAME=\\\"a\\\" -I\"/my game\" -o p.o -c /b/a_library/plugin.cpp"}])");
  const editor::CompileCommands commands({folder.path()});
  EXPECT_EQ(commands.for_file("/new.cpp").words.join('|'), R"(c++|-DNAME="a"|-I/my game|/new.cpp)");
  EXPECT_EQ(commands.for_file("/tool.cpp").words.join('|'), "c++|-DTOOL|/tool.cpp");
}

TEST(EditorText, IsSavedInTheEncodingAndWithTheLineEndsThatItHad) {
  using namespace std::string_literals;
  const TemporaryFolder folder;
  const auto saved = [&](const std::string& old, const std::string& text) {
    const std::filesystem::path file = folder.write("a.txt", old);
    editor::Document document(folder.path(), "a.txt");
    document.set_text("Typing", text);
    EXPECT_TRUE(document.save());
    EXPECT_EQ(read_text(file), text);
    return read_bytes(file).value();
  };
  EXPECT_EQ(saved("a\r\nb\nc\r\n", "a\nnew\nb\nc\n"), "a\r\nnew\r\nb\nc\r\n");
  EXPECT_EQ(saved("a\rb\nc\n", "a\n\nb\n"), "a\r\rb\n");
  EXPECT_EQ(saved("\xFF\xFEx\0\r\0\n\0"s, "x\né\n"), "\xFF\xFEx\0\r\0\n\0\xE9\0\r\0\n\0"s);
  EXPECT_EQ(saved("x\0y\0\n\0"s, "z\n"), "z\0\n\0"s);
  EXPECT_EQ(saved("\xFE\xFF\0x\0\n"s, "y\n"), "\xFE\xFF\0y\0\n"s);
}

}  // namespace
}  // namespace magnetar::testing
