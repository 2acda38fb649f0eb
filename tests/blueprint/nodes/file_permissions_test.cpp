#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>

#include "blueprint/nodes/io/disk.hpp"
#include "blueprint/nodes/io/open_folder.hpp"
#include "blueprint/nodes/io_steps.hpp"
#include "core/files.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
namespace io = nodes::io;
using ::testing::HasSubstr;

MAGNETAR_ON_EVERY_BACKEND(FilePermissions);

const auto unreadable = HasSubstr("add files.read = ");
const auto unwritable = HasSubstr("add files.write = ");
const auto protected_file = HasSubstr("belongs to a project");
const auto stays = HasSubstr("the game's own folders");

// For a line of a sketch.
std::string at(std::string_view node, const fs::path& path) {
  return fmt::format(R"({}; path = "{}")", node, path.string());
}

TEST_P(FilePermissions, ALooseBlueprintReadsNoSubfolders) {
  folder.write("near.txt", "asset");
  folder.write("letters/a.txt", "secret");
  expect_steps(*this, {{at("file_read", "project:/near.txt"), "", "ok"},
                       {at("file_read", "project:/letters/a.txt"), "", unreadable},
                       {at("folder_list", "project:/letters"), "", unreadable}});
}

TEST_P(FilePermissions, ByDefaultOnlyAssetsAndSavesAreInReach) {
  permit(*this, "");
  const fs::path outside = saves.write("outside/secret", "secret").parent_path();
  const fs::path own = saves.write("saves/own", "own").parent_path();
  saves.write("saves-too/secret", "secret");
  folder.write("art/a.txt", "asset");
  folder.write("art/.hidden", "secret");
  folder.write(".git/config", "secret");
  fs::create_symlink("../.git/config", folder.path() / "art/git");
  fs::create_directory_symlink(outside, own / "out");
  fs::create_symlink("../outside/new", own / "dangling");
  fs::create_symlink(folder.path() / "art/a.txt", own / "asset");
  fs::create_symlink("own", own / "near");
  fs::create_symlink("loop", own / "loop");
  fs::create_directory(own / "tree");
  fs::create_directory_symlink(outside, own / "tree/out");
  fs::create_hard_link(folder.path() / "art/a.txt", own / "hard");
  ASSERT_EQ(::mkfifo((own / "pipe").c_str(), 0600), 0);
  expect_steps(
      *this,
      {
          {at("file_read", "../outside/secret"), "",
           R"('../outside/secret' is not among the files that the game may read: add files.read = ["its folder"] under [permissions] in magnetar.toml)"},
          {at("file_read", outside / "secret"), "", unreadable},
          {at("file_read", "../saves-too/secret"), "", unreadable},
          {at("file_read_bytes", "out/secret"), "", unreadable},
          {at("file_exists", "out/none"), "", unreadable},
          {at("file_info", "out/secret/x"), "", unreadable},
          {at("folder_list", ".."), "", unreadable},
          {at("folder_list", "out"), "", unreadable},
          {at("file_read", "project:/.git/config"), "", unreadable},
          {at("file_read", "project:/art/.hidden"), "", unreadable},
          {at("file_read", "project:/art/git"), "", unreadable},
          {at("folder_list; recursive = true", "project:"), "files folders",
           "ok | [Main.bp.json, art/a.txt, art/git, magnetar.toml] | [art]"},
          {at("folder_list; recursive = true", "tree"), "files folders", "ok | [out] | []"},
          {at("file_read", "near"), "text", "ok | own"},
          {at("file_read", "asset"), "text", "ok | asset"},
          {at("file_read", own / "own"), "text", "ok | own"},
          {at("file_write; text = \"\"", "out/secret"), "", unwritable},
          {at("file_write; text = \"\"", "dangling"), "", unwritable},
          {at("file_append; text = \"\"", "../outside/new"), "", unwritable},
          {at("folder_create", "out/new"), "", unwritable},
          {at("file_delete", "out/secret"), "", unwritable},
          {at("file_write; text = \"\"", "project:/art/a.txt"), "", protected_file},
          {at("file_append; text = \"x\"", "asset"), "", protected_file},
          {at("file_append; text = \"x\"", "hard"), "", HasSubstr("is a hard link")},
          {at("file_write; text = \"x\"", "hard"), "", "ok"},
          {at("file_write; text = \"\"", "magnetar.toml"), "", protected_file},
          {R"(file_copy; from = "out/secret"; to = "x")", "", unreadable},
          {R"(file_copy; from = "own"; to = "out/new")", "", unwritable},
          {R"(file_move; from = "own"; to = "out/new")", "", unwritable},
          {R"(file_move; from = "project:/art/a.txt"; to = "x")", "", protected_file},
          {at("folder_delete; with_contents = true", ""), "", stays},
          {at("folder_delete; with_contents = true", "out"), "", HasSubstr("cannot be deleted")},
          {at("folder_delete; with_contents = true", "tree"), "", "ok"},
          {at("file_delete", "out"), "", "ok"},
          {at("file_read", "pipe"), "", "'pipe' is not an ordinary file"},
          {at("file_append; text = \"\"", "pipe"), "", "'pipe' is not an ordinary file"},
          {at("file_read", "loop"), "", "'loop' is not an ordinary file"},
          {at("file_read", "own\\u0000.txt"), "", "'own\uFFFD.txt' is no path: it holds a NUL"},
          {at("file_read", "projet:/a"), "", HasSubstr("has an unknown start")},
          {at("file_read", std::string(5000, 'a')), "", HasSubstr("...' is too long for a path")},
          {at("path_absolute", "own"), "", HasSubstr(R"(add environment = ["HOME"])")},
      });
  EXPECT_EQ(read_bytes(outside / "secret"), "secret");
  EXPECT_EQ(read_bytes(folder.path() / "art/a.txt"), "asset");
  EXPECT_FALSE(fs::exists(outside / "new"));
  EXPECT_EQ(std::ranges::count(logged, '\n'), 3) << "one line for each setting:\n" << logged;
}

TEST_P(FilePermissions, ListedFoldersAreInReach) {
  const ScopedVariable home("HOME", saves.path());
  saves.write("shelf/book", "words");
  saves.write("other/book", "words");
  folder.write(".config/a", "hidden");
  permit(*this,
         fmt::format(
             "files.read = ['~/shelf', '.config']\nfiles.write = ['{}']\nenvironment = ['HOME']",
             (saves.path() / "desk").string()));
  expect_steps(
      *this,
      {
          {"folder_list", "files", "ok | []"},
          {at("file_read", "~/shelf/book"), "text", "ok | words"},
          {at("file_read", "project:/.config/a"), "text", "ok | hidden"},
          {at("file_read", "~/shelf/../other/book"), "", unreadable},
          {at("file_delete", "~/shelf/book"), "", unwritable},
          {R"(file_copy; from = "~/shelf/book"; to = "~/desk/book")", "", "ok"},
          {at("file_read", saves.path() / "desk/book"), "text", "ok | words"},
          {R"(file_move; from = "~/desk"; to = "desk")", "", stays},
          {at("path_absolute", "a/../b"), "result", "ok | " + (options.save_folder / "b").string()},
          {at("path_absolute", "project:/"), "result", "ok | " + folder.path().string()},
      });
  EXPECT_FALSE(fs::exists(options.save_folder));
}

TEST_P(FilePermissions, EvenWithAllFilesTheProjectStaysAsItIs) {
  permit(*this, "files = true");
  options.save_folder = folder.path() / ".saves";
  fs::create_directory_symlink(folder.path(), saves.path() / "project");
  expect_steps(
      *this,
      {
          {at("file_write; text = \"free\"", saves.path() / "any"), "", "ok"},
          {at("file_read", saves.path() / "any"), "text", "ok | free"},
          {at("file_write; text = \"\"", "slot"), "", "ok"},
          {at("file_write; text = \"\"", "../magnetar.toml"), "", protected_file},
          {at("file_write; text = \"\"", saves.path() / "project/New.bp.json"), "", protected_file},
          {at("file_write; text = \"\"", "project:/.magnetar/native/x.so"), "", protected_file},
          {at("file_delete", "project:/Main.bp.json"), "", protected_file},
          {R"(file_move; from = "project:/"; to = "taken")", "", protected_file},
      });
  EXPECT_TRUE(fs::exists(folder.path() / ".saves/slot"));
}

TEST(FileRules, AFolderThatHoldsTheProjectCannotBeMoved) {
  const TemporaryFolder top;
  top.write("games/mine/magnetar.toml", "");
  const io::PathRoots roots(
      {.project_folder = top.path() / "games/mine", .save_folder = top.path()});
  const io::FileRules rules(roots);
  EXPECT_THAT(rules.find("games", io::FileRules::Use::rearrange).error().text, stays);
  EXPECT_THAT(rules.find("games/mine/a", io::FileRules::Use::write).error().text, protected_file);
  EXPECT_TRUE(rules.find("games/other", io::FileRules::Use::rearrange));
}

TEST(Disk, AFileCanBeMovedToAnotherFileSystem) {
  if (!fs::is_directory("/dev/shm")) GTEST_SKIP() << "there is no file system in memory";
  const TemporaryFolder near;
  const ScopedVariable in_memory("TMPDIR", "/dev/shm");
  const TemporaryFolder far;
  const io::Place from{"from", near.write("from", "new")};
  const io::Place to{"to", far.write("to", "old")};
  EXPECT_EQ(io::disk::move(from, to, false).error().text, "'to' already exists");
  EXPECT_TRUE(io::disk::move(from, to, true));
  EXPECT_EQ(read_bytes(to.real), "new");
  EXPECT_FALSE(fs::exists(from.real));
}

TEST(FileRules, ALinkSwappedInAfterTheCheckIsNotFollowed) {
  const TemporaryFolder top;
  const fs::path secret = top.write("outside/file", "secret");
  const fs::path inner = top.write("saves/inner/file", "own").parent_path();
  const io::PathRoots roots(
      {.project_folder = top.path() / "project", .save_folder = top.path() / "saves"});
  const io::FileRules rules(roots);
  const io::Place file = rules.find("inner/file", io::FileRules::Use::write).value();
  const io::Patience patience({}, 0);
  ASSERT_EQ(io::disk::read(file, 100, patience), "own");
  EXPECT_TRUE(io::walk_to_folder(inner, false));

  const auto expect_no_way_through = [&] {
    EXPECT_FALSE(io::disk::read(file, 100, patience));
    EXPECT_FALSE(io::disk::write(file, "changed"));
    EXPECT_FALSE(io::disk::append(file, "changed"));
    EXPECT_FALSE(io::disk::create_folder(file));
    std::ignore = io::disk::delete_file(file);
    EXPECT_EQ(read_bytes(secret), "secret");
  };
  fs::remove(file.real);
  fs::create_symlink(secret, file.real);
  expect_no_way_through();
  fs::remove(inner);
  fs::create_directory_symlink(secret.parent_path(), inner);
  expect_no_way_through();
  EXPECT_FALSE(io::open_folder(inner));
  EXPECT_FALSE(io::walk_to_folder(inner, false));
  EXPECT_FALSE(io::walk_to_folder(inner / "new", true));
}

}  // namespace
}  // namespace magnetar::testing
