// `magnetar render`, which is run with an empty environment, and so with no display.

#include <gmock/gmock.h>

#include <QImage>
#include <QXmlStreamReader>
#include <map>

#include "apps/command.hpp"
#include "authoring/schemas/file_shapes.hpp"
#include "core/files.hpp"
#include "editor/look/theme.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;

class EditorPictures : public ::testing::Test {
 protected:
  Finished render(const std::string& file, const std::string& out,
                  const std::vector<std::string>& flags = {}) const {
    std::vector<std::string> words{"render", file, "--out", out};
    words.append_range(flags);
    return run_magnetar(folder_.path(), words);
  }

  [[nodiscard]] std::string bytes_of(const std::string& file) const {
    return read_bytes(folder_.path() / file).value_or("");
  }

  [[nodiscard]] QImage image_of(const std::string& file) const {
    return QImage::fromData(QByteArray::fromStdString(bytes_of(file)), "PNG");
  }

  // It must be well-formed.
  [[nodiscard]] std::vector<std::string> texts_in(const std::string& file) const {
    std::vector<std::string> texts;
    QXmlStreamReader reader(QByteArray::fromStdString(bytes_of(file)));
    while (!reader.atEnd()) {
      if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text")
        texts.push_back(reader.readElementText().toStdString());
    }
    EXPECT_FALSE(reader.hasError()) << reader.errorString().toStdString();
    return texts;
  }

  TemporaryFolder folder_;
};

// Manual.* and FirstGame.* run these graphs.
TEST_F(EditorPictures, TheManualsAreOfItsExamples) {
  const fs::path root = MAGNETAR_SOURCE_FOLDER;
  const fs::path docs = root / "docs";
  const std::map<std::string, std::string> sources{
      {"race.svg", "docs/Race.bp.json"},
      {"first-game-player.svg", "examples/first-game/Player.bp.json"},
      {"first-game-coin.svg", "examples/first-game/Coin.bp.json"},
      {"first-game-rules.svg", "examples/first-game/Rules.bp.json"}};
  for (const auto& entry : fs::directory_iterator(docs)) {
    if (entry.path().extension() != ".svg") continue;
    const std::string name = entry.path().filename();
    ASSERT_TRUE(sources.contains(name)) << name << " is of no tested example";
    EXPECT_EQ(render(root / sources.at(name), name, {"--theme", "light"}).err, "");
    EXPECT_EQ(texts_in(name), texts_in(entry.path()))
        << "./dev magnetar render " << sources.at(name) << " --theme light --out docs/" << name;
  }
  EXPECT_THAT(texts_in("race.svg"),
              IsSupersetOf({"Race.bp.json", "laps: int = 3", "Events", "For Loop", "Completed",
                            "Function metres", "(lap + 1) * 400"}));

  ASSERT_EQ(render(docs / "Race.bp.json", "one.svg", {"--graph", "metres"}).status, 0);
  EXPECT_THAT(texts_in("one.svg"),
              ::testing::UnorderedElementsAre("Entry", "Lap", "sum", "(lap + 1) * 400", "Return",
                                              "Result"));
}

TEST_F(EditorPictures, APngHasTheCanvassPlacesAndColoursAndTheCompilersTypes) {
  folder_.write("A.bp.json", R"({"format": "blueprint/1", "nodes": {
    "b": {"type": "begin_play", "next": {"then": "p"}},
    "f": {"type": "formula", "text": "1 < 2"},
    "p": {"type": "print", "wires": {"value": "f"}}},
    "layout": {"b": [-300, -100], "f": [-300, 0], "p": [100, -100]}})");
  for (const bool is_dark : {true, false}) {
    const int scale = is_dark ? 1 : 2;
    const Finished run = render("A.bp.json", "a.PNG",
                                {"--graph", ":events", "--theme", is_dark ? "dark" : "light",
                                 "--scale", std::to_string(scale)});
    ASSERT_EQ(run.status, 0) << run.err;
    const QImage image = image_of("a.PNG");
    const editor::Theme theme = editor::built_in_theme(is_dark);
    // The picture starts 20 ahead of the first node.
    const auto color_at = [&](int x, int y) {
      return image.pixelColor((x + 320) * scale, (y + 120) * scale).name().toStdString();
    };
    EXPECT_EQ(color_at(-310, -110), theme.canvas.name().toStdString());
    EXPECT_EQ(color_at(-296, -90), theme.event_title.name().toStdString());
    EXPECT_EQ(color_at(104, -90), theme.action_title.name().toStdString());
    EXPECT_EQ(color_at(112, -36), theme.bool_pin.name().toStdString());
  }
}

TEST_F(EditorPictures, ErrorsAndAwkwardTextAreDrawn) {
  folder_.write("Odd.bp.json", R"({"format": "blueprint/1", "doc": "<b>a</b> & ]]>",
    "variables": {"bad": "nosuch"}, "dispatchers": {"d": {}}, "functions": {"bare": {}}, "nodes": {
    "b": {"type": "begin_play", "next": {"then": "p"}},
    "p": {"type": "print", "values": {"value": "</text>\u0007\uffff"}, "next": {"then": "u"}},
    "q": {"type": "print", "values": {"value": "1234567890123456789012345😀 is cut in two"}},
    "u": {"type": "frobnicate", "next": {"then": "m"}},
    "m": {"type": "macro:m"},
    "c": {"type": "comment", "text": "one\ntwo"}},
    "macros": {"m": {"nodes": {
      "in": {"type": "entry", "next": {"then": "w"}},
      "w": {"type": "delay", "values": {"seconds": [1]}}, "out": {"type": "return"}}}}})");
  const Finished run = render("Odd.bp.json", "odd.svg");
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("Odd.bp.json: warning: it is drawn with its errors"));
  const std::vector<std::string> texts = texts_in("odd.svg");
  EXPECT_THAT(texts, IsSupersetOf({"<b>a</b> & ]]>", "error: variable 'bad': unknown type 'nosuch'",
                                   "unknown node type 'frobnicate'", "one", "two", "No nodes",
                                   "dispatches d"}));
  EXPECT_THAT(texts, Contains(HasSubstr("</text>")));
  EXPECT_THAT(texts, Contains("1234567890123456789012345…"));
  // At the macro's use, and within it.
  EXPECT_THAT(texts, Contains("expected float, got a list").Times(2));

  folder_.write("Bare.library.json", R"({"format": "library/1"})");
  ASSERT_EQ(render("Bare.library.json", "bare.svg").status, 0);
  EXPECT_THAT(texts_in("bare.svg"), ::testing::ElementsAre("Bare.library.json"));
}

TEST_F(EditorPictures, AVastGraphMakesASmallFile) {
  folder_.write("Far.bp.json", R"({"format": "blueprint/1",
    "nodes": {"a": {"type": "begin_play", "next": {"then": "b"}}, "b": {"type": "print"}},
    "layout": {"a": [0, 0], "b": [1e30, 5000]}})");
  const Finished run = render("Far.bp.json", "far.png");
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("pixels are too many for a PNG"));
  EXPECT_EQ(image_of("far.png").width(), 32'000);
  EXPECT_EQ(render("Far.bp.json", "far.svg").err, "");
  EXPECT_THAT(texts_in("far.svg"), IsSupersetOf({"Begin Play", "Print"}));
  EXPECT_LT(bytes_of("far.svg").size(), 10'000U);
}

TEST_F(EditorPictures, AProjectsCodeIsLeftAloneUnlessItIsTrusted) {
  folder_.write("magnetar.toml", "");
  folder_.write("src/game.cpp", "#error it was built\n");
  folder_.write("A.bp.json", R"({"format": "blueprint/1", "nodes": {"n": {"type": "exclaim"}}})");
  const Finished wary = render("A.bp.json", "a.svg");
  EXPECT_EQ(wary.status, 0);
  EXPECT_THAT(wary.err, HasSubstr("--trust, which lets the project build and run its C++"));
  EXPECT_THAT(texts_in("a.svg"), Contains("exclaim"));
  EXPECT_FALSE(fs::exists(folder_.path() / ".magnetar"));

  const Finished trusting = render("A.bp.json", "b.svg", {"--trust"});
  EXPECT_EQ(trusting.status, 1);
  EXPECT_THAT(trusting.err, HasSubstr("it was built"));
  EXPECT_THAT(wary.err, Not(HasSubstr("it was built")));
}

TEST_F(EditorPictures, AFailureSaysWhyAndLeavesTheOldPicture) {
  folder_.write("A.bp.json", R"({"format": "blueprint/1", "functions": {"open": {}}})");
  folder_.write("Cut.bp.json", R"({"format": "blueprint/1", "nodes": {)");
  folder_.write("A.scene.json", R"({"format": "scene/1"})");
  folder_.write("a.svg", "old");
  folder_.write("folder.svg/file", "");
  const auto fails = [](const Finished& run, int status, const char* why) {
    EXPECT_EQ(run.status, status) << why;
    EXPECT_THAT(run.err, HasSubstr(why));
  };
  fails(render("Cut.bp.json", "a.svg"), 1, "Cut.bp.json:1:");
  fails(render("Gone.bp.json", "a.svg"), 2, "no such file");
  fails(render("A.scene.json", "a.svg"), 2, "it has no graphs");
  fails(render("A.bp.json", "a.svg", {"--graph", "opne"}), 2, "did you mean 'open'?");
  fails(render("A.bp.json", "a.svg", {"--scale", "nan"}), 2, "from 0.1 to 8");
  fails(render("A.bp.json", "A.bp.json"), 2, "must end in .svg or .png");
  fails(render("A.bp.json", "folder.svg"), 2, "it is a folder");
  fails(render("A.bp.json", "gone/a.png"), 2, "there is no folder gone");
  fails(render("A.bp.json", std::string(300, 'a') + ".png"), 1, "File name too long");
  EXPECT_EQ(bytes_of("a.svg"), "old");
}

TEST(EditorThemes, TheirSchemaNamesEveryColour) {
  authoring::schemas::Parts parts;
  authoring::schemas::add_file_shapes(parts);
  std::vector<std::string> offered;
  for (const auto& color :
       authoring::find(parts.at("theme"), {"properties", "colors", "properties"})->items)
    offered.push_back(color.key);
  std::vector<std::string> known;
  for (const editor::ThemeColor& color : editor::theme_colors()) known.emplace_back(color.name);
  EXPECT_THAT(offered, ::testing::UnorderedElementsAreArray(known));
}

}  // namespace
}  // namespace magnetar::testing
