// The watcher is told the time, so nothing here sleeps.

#include "project/watching/file_watcher.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <fstream>

#include "core/files.hpp"
#include "project/watching/changes.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::IsEmpty;
using watching::FileWatcher;
using Method = FileWatcher::Method;
using Names = std::vector<std::string>;

class WatchedFolder : public ::testing::Test {
 public:
  WatchedFolder() {
    write("magnetar.toml", "");
    write("A.bp.json");
    write("deep/er/B.bp.json");
  }

  void write(const std::string& file, std::string_view text = "{}") const {
    folder.write("game/" + file, text);
  }
  void begin(Method method = Method::inotify, const std::string& within = "") {
    watcher.emplace(locate(root / within).value(), method);
    now += 1h;
    ASSERT_THAT(after(0s), IsEmpty());
  }
  Names after(std::chrono::milliseconds time) { return watcher->take(now += time); }
  // One look to notice, and one to find all at rest.
  Names settled() {
    EXPECT_THAT(after(1h), IsEmpty());
    return after(1h);
  }

  TemporaryFolder folder;
  fs::path root = folder.path() / "game";
  std::optional<FileWatcher> watcher;
  FileWatcher::Time now;
};

class EitherWatcher : public WatchedFolder, public ::testing::WithParamInterface<Method> {};
INSTANTIATE_TEST_SUITE_P(, EitherWatcher, ::testing::Values(Method::inotify, Method::polling),
                         [](const auto& info) {
                           return info.param == Method::inotify ? "inotify" : "polling";
                         });

TEST_P(EitherWatcher, FollowsFoldersThatComeMoveAndGo) {
  begin(GetParam());
  write("deep/er/B.bp.json", "[1]");
  write("new/art/sky.png");
  EXPECT_THAT(settled(), ElementsAre("deep/er/B.bp.json", "new/art/sky.png"));
  EXPECT_THAT(settled(), IsEmpty());

  fs::rename(root / "deep", root / "new/moved");
  EXPECT_THAT(settled(), ElementsAre("deep/er/B.bp.json", "new/moved/er/B.bp.json"));
  write("new/moved/er/B.bp.json", "[1, 2]");
  EXPECT_THAT(settled(), ElementsAre("new/moved/er/B.bp.json"));

  fs::rename(root / "new/moved", folder.path() / "outside");
  fs::remove_all(root / "new");
  EXPECT_THAT(settled(), ElementsAre("new/art/sky.png", "new/moved/er/B.bp.json"));
  folder.write("outside/er/B.bp.json", "[]");
  EXPECT_THAT(settled(), IsEmpty());

  fs::remove_all(root);
  EXPECT_THAT(settled(), ElementsAre("A.bp.json", "magnetar.toml"));
  write("A.bp.json");
  EXPECT_THAT(settled(), ElementsAre("A.bp.json"));
}

TEST_P(EitherWatcher, PassesOverCachesBuildsDraftsAndOtherProjects) {
  begin(GetParam());
  for (const char* file :
       {".magnetar/cooked/a", ".git/index", ".A.bp.json.swp", "A.bp.json~", "#A.bp.json#",
        "A.bp.json.tmp", "A.bp.json___jb_tmp___", "out/.magnetar-build", "out/game",
        "src/build/CMakeCache.txt", "src/build/a.cpp", "other/magnetar.toml", "other/C.bp.json"}) {
    write(file);
  }
  write("4913");
  fs::remove(root / "4913");
  ASSERT_EQ(::mkfifo((root / "Pipe.bp.json").c_str(), 0600), 0);
  EXPECT_THAT(settled(), IsEmpty());

  write("deep/magnetar.toml");
  EXPECT_THAT(settled(), ElementsAre("deep/er/B.bp.json")) << "it has left the project";
}

TEST_P(EitherWatcher, FollowsLinksToFilesAndOfFoldersOnlyThoseToCode) {
  const fs::path real = folder.write("shared/L.bp.json", "{}");
  fs::create_symlink(real, root / "L.bp.json");
  fs::create_directory_symlink(real.parent_path(), root / "linked");
  fs::create_directory_symlink(real.parent_path(), root / "src");
  fs::create_directory_symlink(root, root / "deep/loop");
  begin(GetParam());
  ASSERT_TRUE(write_atomically(real, "[1]"));
  folder.write("shared/node.cpp", "int a;");
  EXPECT_THAT(settled(), ElementsAre("L.bp.json", "src/node.cpp"));
  fs::remove(real);
  EXPECT_THAT(settled(), ElementsAre("L.bp.json"));
}

TEST_P(EitherWatcher, KeepsToTheFolderOfALooseFile) {
  fs::remove(root / "magnetar.toml");
  begin(GetParam(), "A.bp.json");
  for (const char* file : {"A.bp.json", "C.bp.json", "deep/er/B.bp.json", "main.cpp"})
    write(file, "[1]");
  EXPECT_THAT(settled(), ElementsAre("A.bp.json", "C.bp.json"));
}

TEST_F(WatchedFolder, WaitsForAFileThatIsMissingOrHalfWritten) {
  begin();
  const auto expect_waiting = [&] {
    EXPECT_THAT(after(0s), IsEmpty());
    EXPECT_THAT(after(2 * FileWatcher::short_rest), IsEmpty());
  };
  write("deep/er/B.bp.json", "[1]");
  fs::rename(root / "A.bp.json", root / "A.bp.json~");
  expect_waiting();
  write("A.bp.json", "");
  expect_waiting();
  write("A.bp.json", R"({"format": )");
  expect_waiting();
  write("A.bp.json", R"({"format": 1})");
  EXPECT_THAT(after(0s), IsEmpty());
  EXPECT_THAT(after(FileWatcher::short_rest), ElementsAre("A.bp.json", "deep/er/B.bp.json"));

  write("A.bp.json", "{a slip");
  expect_waiting();
  EXPECT_THAT(after(FileWatcher::long_rest), ElementsAre("A.bp.json"));
}

TEST_F(WatchedFolder, WaitsForAWriterButDoesNotLetItHoldUpOthers) {
  begin();
  std::ofstream slow(root / "ship.glb");
  slow << "glTF" << std::flush;
  write("A.bp.json", "[1]");
  EXPECT_THAT(after(0s), IsEmpty());
  EXPECT_THAT(after(FileWatcher::long_rest), IsEmpty());
  EXPECT_THAT(after(FileWatcher::longest_delay), ElementsAre("A.bp.json"));
  slow.close();
  EXPECT_THAT(after(0s), IsEmpty());
  EXPECT_THAT(after(FileWatcher::short_rest), ElementsAre("ship.glb"));
}

TEST_F(WatchedFolder, MissesNothingWhenTheKernelsQueueOverflows) {
  const int most = std::stoi(read_text("/proc/sys/fs/inotify/max_queued_events").value());
  if (most > 1 << 17) GTEST_SKIP() << "the queue is too long to fill";
  begin();
  // Two of the same in a row would be merged.
  std::ofstream drafts[] = {std::ofstream(root / ".a"), std::ofstream(root / ".b")};
  for (int i = 0; i <= most; ++i) drafts[i % 2] << 'x' << std::flush;
  write("A.bp.json", "[1]");
  EXPECT_THAT(settled(), ElementsAre("A.bp.json"));
}

TEST_F(WatchedFolder, SortsWhatHasReallyChanged) {
  write("A.bp.json", "{\n}");
  write("src/node.cpp", "int a;");
  begin();
  const Names files = watcher->files();
  watching::Contents contents(locate(root).value(), files);
  write("A.bp.json", "\xEF\xBB\xBF{\r\n}");
  watching::Changes changes = contents.read(files);
  EXPECT_THAT(changes.documents, IsEmpty());
  EXPECT_THAT(changes.code, IsEmpty());

  write("A.bp.json", std::string_view("\xFF\xFE[\0]\0", 6));
  write("Bad.bp.json", "\xC3(");
  fs::remove(root / "deep/er/B.bp.json");
  write("magnetar.toml", "seed = 1");
  write("plugins/weather/libweather.so");
  write("src/icon.png");
  write("src/node.cpp", "int b;");
  changes = contents.read(settled());
  EXPECT_THAT(changes.documents, ElementsAre(FieldsAre("A.bp.json", "[]"),
                                             FieldsAre("deep/er/B.bp.json", std::nullopt)));
  EXPECT_THAT(changes.code,
              ElementsAre("magnetar.toml", "plugins/weather/libweather.so", "src/node.cpp"));
  EXPECT_THAT(changes.media, ElementsAre("src/icon.png"));
  EXPECT_TRUE(changes.have_media_come_or_gone);
  EXPECT_FALSE(contents.read(changes.media).have_media_come_or_gone);
  EXPECT_THAT(changes.unreadable.text(), ::testing::StartsWith("Bad.bp.json: error: "));
}

}  // namespace
}  // namespace magnetar::testing
