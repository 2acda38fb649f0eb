#include <fcntl.h>
#include <sys/stat.h>

#include "blueprint/nodes/io_steps.hpp"
#include "blueprint/runtime/runtime.hpp"
#include "core/files.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;
using ::testing::HasSubstr;

MAGNETAR_ON_EVERY_BACKEND(FileNodes);

TEST_P(FileNodes, WriteAndReadTextLinesAndBytes) {
  permit(*this, "");
  folder.write("data/windows.txt", "\xEF\xBB\xBFone\r\ntwo\r\n");
  folder.write("data/wide.txt", "\xFF\xFE\xE9\0\r\0\n\0b\0"sv);
  folder.write("data/latin.txt", "caf\xE9");
  expect_steps(
      *this,
      {
          {R"(file_write; path = "notes/a.txt"; text = "old text")", "", "ok"},
          {R"(file_write; path = "notes/a.txt"; text = "né")", "", "ok"},
          {R"(file_append; path = "saves:/notes/a.txt"; text = "e")", "", "ok"},
          {R"(file_read; path = "saves:notes/../notes/a.txt")", "text", "ok | née"},
          {R"(file_append; path = "logs/new.txt"; text = "first")", "", "ok"},
          {R"(file_write_lines; path = "lines"; lines = ["a", "", "b"])", "", "ok"},
          {R"(file_read_lines; path = "lines")", "lines", "ok | [a, , b]"},
          {R"(file_write_lines; path = "empty"; lines = [])", "", "ok"},
          {R"(file_read_lines; path = "empty")", "lines", "ok | []"},
          {R"(file_write_bytes; path = "raw"; bytes = [0, 255, 13, 10])", "", "ok"},
          {R"(file_read_bytes; path = "raw")", "bytes", "ok | [0, 255, 13, 10]"},
          {R"(file_read; path = "project:/data/windows.txt")", "text", "ok | one\ntwo\n"},
          {R"(file_read_lines; path = "project:data/windows.txt")", "lines", "ok | [one, two]"},
          {R"(file_read_lines; path = "project:/data/wide.txt")", "lines", "ok | [é, b]"},
          {R"(file_read; path = "project:/data/latin.txt")", "", HasSubstr("is not valid UTF-8")},
          {R"(file_read; path = "project:\\data\\windows.txt")", "text", "ok | one\ntwo\n"},
          {R"(file_read; path = "project:/Data/wide.txt")", "",
           "'project:/Data/wide.txt' does not exist, but there is a 'data'. Letter case matters"},
          {R"(file_read; path = "nothing")", "text", "'nothing' does not exist | "},
          {R"(file_read; path = "notes")", "", "'notes' is a folder, not a file"},
          {R"(file_write; path = "notes"; text = "")", "", "'notes' is a folder, not a file"},
          {R"(file_write; path = "raw/x"; text = "")", "",
           "'raw/x' cannot be written: Not a directory"},
          {R"(file_read_bytes; path = "raw"; max_bytes = 4; timeout = 0)", "", "ok"},
          {R"(file_read_bytes; path = "raw"; max_bytes = 3)", "bytes",
           "'raw' gives more than 3 bytes: raise max_bytes | []"},
          {R"(file_read; path = "lines"; timeout = 1e-12)", "",
           "'lines' took more than 1e-12 s: raise timeout"},
      });
  EXPECT_EQ(read_bytes(options.save_folder / "lines"), "a\n\nb\n");
  EXPECT_EQ(read_bytes(options.save_folder / "logs/new.txt"), "first");
  EXPECT_EQ(logged, "");
}

TEST_P(FileNodes, ExamineAndRearrangeFilesAndFolders) {
  const fs::path locked = saves.write("saves/locked", "12345");
  const fs::path secret = saves.write("saves/private", "");
  fs::permissions(locked, fs::perms(0444));
  fs::permissions(secret, fs::perms(0600));
  const timespec times[] = {{1000, 0}, {1000, 500'000'000}};
  ASSERT_EQ(::utimensat(AT_FDCWD, locked.c_str(), times, 0), 0);
  expect_steps(
      *this,
      {
          {R"(file_info; path = "locked")", "size modified is_folder is_read_only mode",
           "ok | 5 | 1000.5 | false | true | 292"},
          {R"(file_info; path = "")", "size is_folder is_read_only", "ok | 0 | true | false"},
          {R"(file_info; path = "no/such")", "", "'no/such' does not exist"},
          {R"(file_write; path = "locked"; text = "")", "", "'locked' is read-only"},
          {R"(file_append; path = "locked"; text = "")", "", "'locked' is read-only"},
          {R"(file_write; path = "private"; text = "new")", "", "ok"},
          {R"(folder_create; path = "a/b")", "", "ok"},
          {R"(folder_create; path = "a/b/")", "", "ok"},
          {R"(folder_create; path = "locked")", "", "'locked' cannot be made: Not a directory"},
          {R"(folder_exists; path = "a/b")", "exists", "ok | true"},
          {R"(folder_exists; path = "locked")", "exists", "ok | false"},
          {R"(file_exists; path = "locked")", "exists", "ok | true"},
          {R"(file_exists; path = "a")", "exists", "ok | false"},
          {R"(file_exists; path = "locked/x")", "exists", "ok | false"},
          {R"(file_copy; from = "locked"; to = "a/b/c")", "", "ok"},
          {R"(file_read; path = "a/b/c")", "text", "ok | 12345"},
          {R"(file_copy; from = "private"; to = "a/b/c")", "", "'a/b/c' already exists"},
          {R"(file_copy; from = "private"; to = "a/b/c"; overwrite = true)", "", "ok"},
          {R"(file_copy; from = "locked"; to = "big"; max_bytes = 4)", "",
           "'locked' gives more than 4 bytes: raise max_bytes"},
          {R"(file_copy; from = "locked"; to = "a/z")", "", "ok"},
          {R"(folder_list)", "files folders", "ok | [locked, private] | [a]"},
          {R"(folder_list; path = "a"; recursive = true; max_entries = 3)", "files folders",
           "ok | [b/c, z] | [b]"},
          {R"(folder_list; path = "a"; recursive = true; max_entries = 2)", "",
           "'a' has more than 2 entries: raise max_entries"},
          {R"(folder_list; path = "a"; timeout = 1e-12)", "", HasSubstr("raise timeout")},
          {R"(folder_list; path = "none")", "", "'none' does not exist"},
          {R"(file_move; from = "a/b/c"; to = "a/z")", "", "'a/z' already exists"},
          {R"(file_move; from = "a/b/c"; to = "a/z"; overwrite = true)", "", "ok"},
          {R"(file_move; from = "a/b/c"; to = "a/y")", "", "'a/b/c' does not exist"},
          {R"(file_move; from = "a"; to = "far/away")", "", "ok"},
          {R"(file_read; path = "far/away/z")", "text", "ok | new"},
          {R"(file_delete; path = "far")", "", "'far' is a folder, not a file"},
          {R"(file_delete; path = "locked")", "", "ok"},
          {R"(file_delete; path = "locked")", "", "'locked' does not exist"},
          {R"(folder_delete; path = "far/away/b")", "", "ok"},
          {R"(folder_delete; path = "far")", "", "'far' is not empty: set with_contents"},
          {R"(folder_delete; path = "far"; with_contents = true)", "", "ok"},
          {R"(folder_list; recursive = true)", "files folders", "ok | [private] | []"},
      });
  EXPECT_EQ(fs::status(secret).permissions(), fs::perms(0600));
}

TEST_P(FileNodes, WritesLandInOrderEvenIfTheGameEndsAtOnce) {
  auto game = start_sketch(*this, R"(
      begin_play
      > loop: for_loop; first = 0; end = 200; body > split
      split: fork; started > add
      add: file_append; path = "log"; text ~ to_string($loop.index)
      > print 1)");
  game->finish();
  game.reset();
  std::string expected;
  for (int i = 0; i < 200; ++i) expected += std::to_string(i);
  EXPECT_EQ(read_bytes(options.save_folder / "log"), expected);
  EXPECT_EQ(printed, "");
}

TEST_P(FileNodes, AJobThatIsGoneFailsAndIsNotRepeated) {
  const auto game = start_sketch(*this, R"(
      begin_play
      > add: file_append; path = "log"; text = "once"; failed > why
      why: print $add.error
      > read: file_read; path = "log"
      > print $read.text
      > file_write_bytes; path = "log"; bytes = [1, 256])");
  runtime::Runtime& runtime = runtime::Runtime::of({game->world(), Entity::none});
  runtime.jobs->abandon_all();
  runtime.raise(Signal(runtime.world.last_signal));
  ASSERT_TRUE(tick_until_idle(*game));
  EXPECT_EQ(printed, "this was under way when the game was saved, and its result is lost\nonce\n");
  EXPECT_THAT(logged, HasSubstr("element 1 is 256, but a byte is from 0 to 255"));
}

}  // namespace
}  // namespace magnetar::testing
