#include <sys/resource.h>

#include <csignal>

#include <set>
#include "authoring/documents/reread.hpp"
#include "authoring/workbench.hpp"
#include "core/files.hpp"
#include "json/canonical.hpp"
#include "support/seeded.hpp"

namespace magnetar::testing {
namespace {

using namespace authoring;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr std::string_view original =
    "// A door.\n{ \"format\": \"blueprint/1\",\n\n  \"mine\": [1.50,], /* kept */ }";

class Documents : public ::testing::Test {
 public:
  Documents() { folder.write(file, original); }

  [[nodiscard]] Document open() const { return {folder.path(), file, journals.path()}; }
  [[nodiscard]] std::string on_disk() const { return read_bytes(folder.path() / file).value(); }
  static void set_doc(Document& document, const std::string& text) {
    document
        .edit("Describe " + text,
              [&](Json& root) {
                put(root, "doc", Json::string(text));
                return Outcome<void>();
              })
        .value();
  }
  [[nodiscard]] Document restored() const {
    Document document = open();
    for (const Journal::Orphan& orphan : Journal::orphans_in(journals.path()))
      document.restore(orphan);
    return document;
  }
  [[nodiscard]] std::filesystem::path journal() const {
    return *std::filesystem::directory_iterator(journals.path());
  }

  TemporaryFolder folder;
  TemporaryFolder journals;
  const std::string file = "Door.bp.json";
};

TEST(Delta, GivesTheOtherTextAndKeepsOnlyWhatDiffers) {
  std::mt19937_64 dice = seeded(8);
  const auto any_text = [&] {
    std::string text(dice() % 30, ' ');
    for (char& c : text) c = "ab\n"[dice() % 3];
    return text;
  };
  for (int i = 0; i < 2000; ++i) {
    const std::string from = any_text();
    const std::string to = any_text();
    ASSERT_EQ(Delta::between(from, to).apply(from), to);
  }
  std::string lines;
  for (int i = 0; i < 1000; ++i) lines += std::to_string(i) + '\n';
  const Delta delta = Delta::between(lines, "first\n" + lines + "last\n");
  ASSERT_EQ(delta.pieces.size(), 2);
  EXPECT_EQ(delta.pieces[0].added + delta.pieces[1].added, "first\nlast\n");
  EXPECT_EQ(delta.apply("short"), std::nullopt);
}

TEST_F(Documents, KeepCommentsAndUnknownKeysAndUndoToTheAuthorsOwnBytes) {
  Document document = open();
  set_doc(document, "Opens.");
  EXPECT_THAT(document.text(),
              AllOf(HasSubstr("// A door."), HasSubstr("/* kept */"), HasSubstr("[1.50]")));
  EXPECT_EQ(document.undo_label(), "Describe Opens.");
  document.undo();
  EXPECT_EQ(document.text(), original);
  EXPECT_FALSE(document.is_modified());
  EXPECT_TRUE(is_empty(journals.path()));
}

TEST_F(Documents, TakeNoStepForAChangeThatFailsOrChangesNothing) {
  Document document = open();
  EXPECT_TRUE(document.edit("Nothing", [](Json&) { return Outcome<void>(); }));
  EXPECT_FALSE(document.edit("Half", [](Json& root) -> Outcome<void> {
    put(root, "doc", Json::string("x"));
    return problem("no", "");
  }));
  EXPECT_FALSE(document.edit("Twice", [](Json& root) {
    root.add("mine", {});
    return Outcome<void>();
  }));
  EXPECT_EQ(document.text(), original);
  EXPECT_THAT(document.undo_label(), IsEmpty());
}

TEST_F(Documents, AsPeopleSaveThemReadLikeCleanOnesAndAreNotRewrittenUnasked) {
  std::string wide = "\xFF\xFE";
  for (const char c : std::string_view("{\r\n\"format\": \"blueprint/1\"\r\n}\r\n"))
    wide += {c, '\0'};
  folder.write(file, wide);
  Document document = open();
  ASSERT_NE(document.json(), nullptr) << document.fault();
  set_doc(document, "x");
  document.undo();
  EXPECT_TRUE(document.save());
  EXPECT_EQ(on_disk(), wide);
}

TEST_F(Documents, ThatAreDamagedSayWhereAndCanBeRepairedAsText) {
  for (const auto& [text, why] : {std::pair("{\n\"format\" 1}", "Door.bp.json:2:"),
                                  {R"({"format": "blueprint/2"})", "blueprint/2"},
                                  {"", "Door.bp.json"}}) {
    folder.write(file, text);
    Document document = open();
    EXPECT_EQ(document.json(), nullptr);
    EXPECT_THAT(document.fault(), HasSubstr(why));
    EXPECT_FALSE(document.edit("Any", [](Json&) { return Outcome<void>(); }));
    document.set_text("Typing", std::string(original));
    EXPECT_NE(document.json(), nullptr);
  }
}

TEST_F(Documents, ThatAreNoTextAreLeftAlone) {
  folder.write(file, "\x80\x81");
  Document document = open();
  EXPECT_FALSE(document.is_readable());
  document.set_text("Typing", "{}");
  EXPECT_TRUE(document.save());
  EXPECT_EQ(on_disk(), "\x80\x81");
  folder.write(file, original);
  document.look_at_disk();
  EXPECT_EQ(document.text(), original);
  EXPECT_THAT(document.undo_label(), IsEmpty());
}

TEST_F(Documents, ReloadWhenCleanAndOtherwiseOverwriteNeitherSide) {
  const std::string theirs = R"({"format": "blueprint/1", "doc": "theirs"})";
  Document document = open();
  folder.write(file, theirs);
  document.look_at_disk();
  EXPECT_EQ(document.text(), theirs);
  EXPECT_FALSE(document.is_modified());

  set_doc(document, "mine");
  const std::string mine = document.text();
  folder.write(file, original);
  EXPECT_FALSE(document.save());
  EXPECT_TRUE(document.is_in_conflict());
  EXPECT_EQ(on_disk(), original);
  document.take_disks();
  EXPECT_EQ(document.text(), original);
  document.undo();
  EXPECT_EQ(document.text(), mine);

  folder.write(file, theirs);
  document.look_at_disk();
  document.keep_own();
  EXPECT_TRUE(document.save());
  EXPECT_EQ(on_disk(), mine);
}

TEST_F(Documents, ThatAreDeletedOnDiskStayAndSurviveAKill) {
  {
    Document document = open();
    remove(folder.path() / file);
    document.look_at_disk();
    EXPECT_TRUE(document.is_modified());
  }
  EXPECT_TRUE(restored().save());
  EXPECT_EQ(on_disk(), original);
}

TEST_F(Documents, ComeBackFromTheirJournalWithTheirHistoryButNotWhileItsWriterLives) {
  std::string last;
  {
    Document document = open();
    for (const char* text : {"one", "two", "three"}) set_doc(document, text);
    document.undo();
    last = document.text();
    EXPECT_THAT(Journal::orphans_in(journals.path()), IsEmpty());
  }
  std::ignore = restored();
  Document document = restored();
  EXPECT_EQ(document.text(), last);
  EXPECT_EQ(on_disk(), original);
  while (!document.undo_label().empty()) document.undo();
  EXPECT_EQ(document.text(), original);
  EXPECT_TRUE(is_empty(journals.path()));
}

TEST_F(Documents, WhoseJournalIsCutAnywhereComeBackAsTheyWereAfterSomeEdit) {
  std::vector<std::string> texts{std::string(original)};
  {
    Document document = open();
    for (const char* text : {"one", "two"}) {
      set_doc(document, text);
      texts.push_back(document.text());
    }
  }
  const std::string whole = read_bytes(journal()).value();
  std::size_t reached = 0;
  for (std::size_t length = 0; length <= whole.size(); ++length) {
    for (const auto& old : std::filesystem::directory_iterator(journals.path())) remove(old);
    journals.write("cut.journal", whole.substr(0, length));
    const std::size_t found = std::ranges::find(texts, restored().text()) - texts.begin();
    ASSERT_TRUE(found == reached || found == reached + 1) << length;
    reached = found;
  }
  EXPECT_EQ(reached, 2);
}

TEST_F(Documents, RestoredOverAFileThatHasChangedSinceAreInConflict) {
  {
    Document document = open();
    set_doc(document, "mine");
  }
  folder.write(file, R"({"format": "blueprint/1"})");
  const Document document = restored();
  EXPECT_TRUE(document.is_in_conflict());
  EXPECT_THAT(document.text(), HasSubstr("mine"));
}

TEST_F(Documents, WithNoRoomOnDiskSaySoAndLoseNothing) {
  Document document = open();
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{300, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  set_doc(document, std::string(1000, 'x'));
  const bool is_saved = document.save().has_value();
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_FALSE(is_saved);
  EXPECT_EQ(on_disk(), original);
  EXPECT_THAT(document.journal_fault(), Not(IsEmpty()));
  set_doc(document, "with room");
  EXPECT_THAT(document.journal_fault(), IsEmpty());
  EXPECT_THAT(read_bytes(journal()).value(), HasSubstr("with room"));
}

TEST_F(Documents, ThatBecomeUnreadableOnDiskStayAndAreNotSavedOverItUnasked) {
  Document document = open();
  for (const std::string& theirs : {std::string("\x80\0\xFF", 3), std::string("\x81\0\xFF", 3)}) {
    const std::string mine = document.text();
    folder.write(file, theirs);
    document.look_at_disk();
    EXPECT_EQ(document.text(), mine);
    EXPECT_NE(document.disk_fault(), "");
    EXPECT_FALSE(document.save());
    EXPECT_EQ(on_disk(), theirs);
    document.keep_own();
  }
  EXPECT_TRUE(document.save());
  EXPECT_EQ(on_disk(), original);
}

TEST_F(Documents, ThatTwoWindowsHadEditedComeBackWithBothVersions) {
  std::set<std::string> versions;
  {
    Document one = open();
    Document other = open();
    set_doc(one, "one");
    set_doc(other, "other");
    versions = {one.text(), other.text()};
  }
  std::ignore = restored();
  Document document = restored();
  const std::string shown = document.text();
  document.undo();
  EXPECT_EQ((std::set{shown, document.text()}), versions);
  EXPECT_TRUE(document.save());
  EXPECT_TRUE(is_empty(journals.path()));
}

TEST(Rereading, ReadsOnlyWhatDiffersAndSaysSoWhenItCannot) {
  const auto scene = [](const std::string& entities) {
    return json::write_canonical(
        *authoring::parse_json(R"({"format": "scene/1", "entities": {)" + entities + "}}"));
  };
  const std::string before =
      scene(R"("a": {}, "b": {"children": {"x": {}, "y": {"prefab": "P"}}}, "c": {})");
  const auto rereads = [&](const std::string& after) {
    json::Value root = *authoring::parse_json(before);
    root.items[0].position.line = 77;
    return authoring::reread(root, before, after) && root.items[0].position.line == 77 &&
           json::write_canonical(root) == after;
  };
  EXPECT_TRUE(
      rereads(scene(R"("a": {}, "b": {"children": {"x": {}, "y": {"prefab": "Q"}}}, "c": {})")));
  EXPECT_TRUE(rereads(
      scene(R"("a": {}, "b": {"children": {"x": {}, "y": {"prefab": "P"}}}, "c": {}, "d": {})")));
  EXPECT_TRUE(rereads(scene(R"("b": {"children": {"x": {}, "y": {"prefab": "P"}}}, "c": {})")));
  EXPECT_TRUE(rereads(scene(R"("a": {}, "b": {}, "c": {})")));
  std::string twice = before;
  twice.replace(twice.find("\"c\""), 3, "\"a\"");
  EXPECT_FALSE(rereads(twice));
  EXPECT_FALSE(rereads(before.substr(0, before.size() - 8)));
  EXPECT_FALSE(rereads(""));
}

}  // namespace
}  // namespace magnetar::testing
