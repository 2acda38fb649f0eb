// The section "Files as people save them" of docs/formats.md, through the command.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <functional>

#include "apps/command.hpp"
#include "core/files.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using ::testing::HasSubstr;

std::string with_line_ends(const std::string& text, const char* end) {
  std::string changed;
  for (const char letter : text) changed += letter == '\n' ? end : std::string(1, letter);
  return changed;
}

std::string as_utf16(const std::string& text, bool is_big) {
  std::string bytes;
  for (const char16_t unit : fs::path(std::u8string(text.begin(), text.end())).u16string()) {
    for (const int shift : {is_big ? 8 : 0, is_big ? 0 : 8})
      bytes += static_cast<char>(unit >> shift);
  }
  return bytes;
}

using Saving = std::function<std::string(const std::string&)>;

const std::pair<const char*, Saving> savings[] = {
    {"a mark", [](const std::string& text) { return "\uFEFF" + text; }},
    {"CRLF", [](const std::string& text) { return with_line_ends(text, "\r\n"); }},
    {"CR", [](const std::string& text) { return with_line_ends(text, "\r"); }},
    {"trailing spaces", [](const std::string& text) { return with_line_ends(text, " \t\n\n"); }},
    {"no last line end", [](const std::string& text) { return text.substr(0, text.size() - 1); }},
    {"UTF-16",
     [](const std::string& text) {
       return as_utf16("\uFEFF" + with_line_ends(text, "\r\n"), false);
     }},
    {"UTF-16, big-endian with no mark",
     [](const std::string& text) { return as_utf16(text, true); }}};

// Every kind of asset, the settings and a recording, and a game that is saved from them.
TEST(FilesAsSaved, GiveTheGameThatCleanOnesDo) {
  const TemporaryFolder folder;
  const fs::path clean = folder.path() / "clean";
  fs::copy(MAGNETAR_SOURCE_FOLDER "/tests/compatibility/0.1/project", clean);
  const auto play = [&](const fs::path& project, const char* flag) {
    const Finished run =
        run_magnetar(project, {"run", ".", "--headless", "--ticks", "30", "--print-hash",
                               "--replay", "visit.input.json", flag, "game.save.json"});
    EXPECT_EQ(run.err, "");
    return run.out;
  };
  play(clean, "--save");
  const std::string expected = play(clean, "--load");
  ASSERT_THAT(expected, HasSubstr("round 1 after 2 naps"));

  for (const auto& [name, save] : savings) {
    const fs::path project = folder.path() / fmt::format("Zoë's \"{}\"; $a\\b 猫", name);
    for (const fs::directory_entry& file : fs::directory_iterator(clean)) {
      if (!file.is_regular_file()) continue;
      const std::string own = file.path().filename();
      folder.write(project / own, save(read_bytes(file).value()));
      for (const std::string& litter : {"._" + own, own + "~", own + ".orig", "#" + own + "#"})
        folder.write(project / litter, "\0\5\26\7"s);
    }
    EXPECT_EQ(play(project, "--load"), expected) << name;
  }
}

struct Slip {
  const char* file;
  const char* text;
  const char* message;
  int status = 1;
};

constexpr const char* empty_class = R"({"format": "blueprint/1"})";

const Slip slips[] = {
    {"magnetar.toml", "seed = 1\n<<<<<<< HEAD\nname = 'a'\n=======\nname = 'b'\n>>>>>>> x\n",
     "magnetar.toml:2:1: error: this is a git conflict marker"},
    {"magnetar.toml", "seed = 1\nseed = 2", "hint: a key or table is there twice"},
    {"magnetar.toml", R"(start_scene = "a\Main")", "hint: part folders with /"},
    {"magnetar.toml", "name = “Mine”", "hint: use straight quotes"},
    {"magnetar.toml", "name\u00A0= 'Mine'", "hint: the line has an invisible character"},
    {"magnetar.toml", "tick_rate = 59,94", "hint: write a number with a decimal point"},
    {"magnetar.toml", "// mine", "hint: a comment starts with #"},
    {"magnetar.toml", "name = 'Zo\xEB'", "is not valid UTF-8 at line 1, column 11"},
    {"magnetar.toml", "start_scene = 'Levels/one'", "'levels/One'? Letter case matters"},
    {"A.alias.json", R"({"format": "alias/1", "type": "Types/ÄRGER"})",
     "did you mean 'types/Ärger'? Letter case matters"},
    {"A.alias.json", R"({"format": "alias/1", "type": "ref<door>"})",
     "did you mean 'Door'? Letter case matters"},
    {"A.prefab.json",
     R"({"format": "prefab/1", "components": {"Mesh": {"model": "Art/Ship.obj"}}})",
     "did you mean 'art/ship.obj'? Letter case matters"},
    {"A.table.json", R"({"format": "table/1", "row": "Ärger", "rows": {"a": {"wieght": 1}}})",
     "warning: row 'a': Ärger has no field 'wieght'\n  hint: did you mean 'weight'?", 0},
    {"Gate.bp.json.txt", empty_class, "warning: it is no asset, since its name ends in .txt", 0},
    {"Door.BP.json", empty_class, "Door.bp.json: error: it has the name of Door.BP.json"},
    {"T\xFCr.bp.json", empty_class, R"(T\xfcr.bp.json: error: its path is not UTF-8)"},
    {"T\xFCr.png", "", R"(T\xfcr.png: warning: its path is not UTF-8)", 0},
};

class FileSlips : public ::testing::Test {
 public:
  void start_afresh() const {
    fs::remove_all(project);
    folder.write(project / "magnetar.toml", "");
    folder.write(project / "Door.bp.json", empty_class);
    folder.write(project / "levels/One.scene.json", R"({"format": "scene/1"})");
    folder.write(project / "types/Ärger.struct.json",
                 R"({"format": "struct/1", "fields": {"weight": "float"}})");
    folder.write(project / "art/ship.obj", "");
  }
  [[nodiscard]] Finished check() const { return run_magnetar(project, {"check", "."}); }

  TemporaryFolder folder;
  fs::path project = folder.path() / "game";
};

TEST_F(FileSlips, AreNamedByTheirCause) {
  start_afresh();
  ASSERT_EQ(check().err, "");
  for (const Slip& slip : slips) {
    start_afresh();
    folder.write(project / slip.file, slip.text);
    const Finished checked = check();
    EXPECT_THAT(checked.err, HasSubstr(slip.message));
    EXPECT_EQ(checked.status, slip.status) << slip.message;
  }
}

TEST_F(FileSlips, InLinksAreNamedToo) {
  start_afresh();
  fs::create_symlink(folder.write("shared/Gate.bp.json", empty_class), project / "Gate.bp.json");
  EXPECT_EQ(check().err, "");
  fs::create_symlink("gone", project / "Lost.bp.json");
  EXPECT_THAT(check().err, HasSubstr("Lost.bp.json: error: is a link to "));
  fs::create_directory_symlink("art", project / "same_art");
  fs::create_directory_symlink("../shared", project / "library");
  EXPECT_THAT(check().err, HasSubstr("library: warning: it is a link to a folder"));
  EXPECT_THAT(check().err, ::testing::Not(HasSubstr("same_art")));
}

TEST_F(FileSlips, InTheSettingsNameAreNamedToo) {
  for (const char* name : {"Magnetar.toml", "magnetar.toml.txt"}) {
    start_afresh();
    fs::rename(project / "magnetar.toml", project / name);
    EXPECT_THAT(check().err, HasSubstr(name + ": warning: it is not read as the settings"s));
  }
}

}  // namespace
}  // namespace magnetar::testing
