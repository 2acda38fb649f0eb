#include "core/files.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <thread>

#include "core/descriptor.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using ::testing::ElementsAre;
using ::testing::StartsWith;

class Files : public ::testing::Test {
 protected:
  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> found;
    for (const auto& entry : fs::directory_iterator(folder_.path())) {
      found.push_back(entry.path().filename());
    }
    return found;
  }

  testing::TemporaryFolder folder_;
};

TEST_F(Files, BytesAreReadAsTheyAre) {
  const std::string bytes = "\xFF\0\r\n"s + std::string(200'000, 'x');
  EXPECT_EQ(read_bytes(folder_.write("a", bytes)), bytes);
  EXPECT_EQ(read_bytes(folder_.write("empty", "")), "");
}

TEST_F(Files, TextIsDecoded) {
  EXPECT_EQ(read_text(folder_.write("a", "\uFEFFone\r\ntwo")), "one\ntwo");
}

TEST_F(Files, ReadingSaysWhyItFailed) {
  EXPECT_EQ(read_text(folder_.path() / "missing").error(), "does not exist");
  EXPECT_EQ(read_text(folder_.path()).error(), "is a folder, not a file");
  EXPECT_EQ(read_text(folder_.write("a", "") / "b").error(), "cannot be read: Not a directory");
}

TEST_F(Files, AFilePastTheLimitIsRefusedUnread) {
  const fs::path sparse = folder_.write("sparse", "");
  fs::resize_file(sparse, (std::size_t{256} << 20) + 1);
  EXPECT_EQ(read_text(sparse).error(), "is larger than the limit of 256 MiB");
  fs::resize_file(sparse, (std::size_t{2} << 30) + 1);
  EXPECT_EQ(read_bytes(sparse).error(), "is larger than the limit of 2048 MiB");
}

TEST_F(Files, OfDevicesOnlyTheNullOneIsRead) {
  EXPECT_EQ(read_text("/dev/zero").error(), "is a device, not a file");
  EXPECT_EQ(read_text("/dev/null"), "");
}

TEST_F(Files, APipeIsReadOnlyIfSomethingWritesToIt) {
  const fs::path pipe = folder_.path() / "pipe";
  ASSERT_EQ(::mkfifo(pipe.c_str(), S_IRUSR | S_IWUSR), 0);
  EXPECT_EQ(read_text(pipe).error(), "is a pipe that nothing writes to");
  for (const std::string text : {"", "some text"}) {
    int ends[2];
    ASSERT_EQ(::pipe(ends), 0);
    const Descriptor reading(ends[0]);
    const std::jthread writer([&] { EXPECT_TRUE(Descriptor(ends[1]).write_all(text)); });
    EXPECT_EQ(read_text("/dev/fd/" + std::to_string(ends[0])), text);
  }
}

TEST_F(Files, WritingCreatesThenReplacesAndLeavesNothingElse) {
  const fs::path file = folder_.path() / "a";
  ASSERT_TRUE(write_atomically(file, "the first text"));
  ASSERT_TRUE(write_atomically(file, "second"));
  EXPECT_EQ(read_bytes(file), "second");
  EXPECT_THAT(names(), ElementsAre("a"));
}

TEST_F(Files, ANewFileGetsOrdinaryPermissionsAndMayHaveTheLongestName) {
  const fs::path file = folder_.path() / std::string(255, 'n');
  ASSERT_TRUE(write_atomically(file, ""));
  EXPECT_EQ(fs::status(file).permissions(), fs::status(folder_.write("plain", "")).permissions());
}

TEST_F(Files, WritingKeepsPermissions) {
  const fs::path file = folder_.write("a", "old");
  const fs::perms permissions = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions(file, permissions);
  ASSERT_TRUE(write_atomically(file, "new"));
  EXPECT_EQ(fs::status(file).permissions(), permissions);
}

TEST_F(Files, WritingFollowsALinkEvenToAFileNotYetThere) {
  const fs::path link = folder_.path() / "link";
  fs::create_symlink("target", link);
  ASSERT_TRUE(write_atomically(link, "old"));
  ASSERT_TRUE(write_atomically(link, "new"));
  EXPECT_TRUE(fs::is_symlink(link));
  EXPECT_EQ(read_bytes(folder_.path() / "target"), "new");
}

TEST_F(Files, WritingRefusesAReadOnlyFile) {
  const fs::path file = folder_.write("a", "old");
  fs::permissions(file, fs::perms::owner_read);
  EXPECT_EQ(write_atomically(file, "new").error(), "is read-only");
  EXPECT_EQ(read_bytes(file), "old");
}

TEST_F(Files, WritingSaysWhyItFailed) {
  const fs::path pipe = folder_.path() / "pipe";
  ASSERT_EQ(::mkfifo(pipe.c_str(), S_IRWXU), 0);
  fs::create_symlink("loop", folder_.path() / "loop");
  EXPECT_EQ(write_atomically(pipe, "").error(), "is not an ordinary file");
  EXPECT_EQ(write_atomically(folder_.path(), "").error(), "is a folder, not a file");
  EXPECT_EQ(write_atomically(folder_.path() / "missing/a", "").error(),
            "cannot be written: its folder does not exist");
  EXPECT_THAT(write_atomically(folder_.path() / "loop", "").error(),
              StartsWith("cannot be written"));
}

TEST_F(Files, AWriteThatFailsHalfwayKeepsTheOldBytesAndLeavesNoDraft) {
  const fs::path file = folder_.write("a", "old");
  const auto write_beyond_a_size_limit = [&] {
    const rlimit limit{.rlim_cur = 100, .rlim_max = 100};
    std::signal(SIGXFSZ, SIG_IGN);
    ::setrlimit(RLIMIT_FSIZE, &limit);
    std::_Exit(write_atomically(file, std::string(1000, 'x')) ? 0 : 1);
  };
  EXPECT_EXIT(write_beyond_a_size_limit(), ::testing::ExitedWithCode(1), "");
  EXPECT_EQ(read_bytes(file), "old");
  EXPECT_THAT(names(), ElementsAre("a"));
}

TEST_F(Files, WritersAtOnceNeverMixTheirBytes) {
  constexpr std::size_t size = 100'000;
  const fs::path file = folder_.path() / "a";
  const auto write_and_read = [&](char letter) {
    for (int turn = 0; turn < 5; ++turn) {
      ASSERT_TRUE(write_atomically(file, std::string(size, letter)));
      const std::string seen = read_bytes(file).value();
      EXPECT_TRUE(seen == std::string(size, seen.at(0)));
    }
  };
  std::vector<std::jthread> writers;
  for (const char letter : "abcd"s) writers.emplace_back(write_and_read, letter);
  writers.clear();
  EXPECT_THAT(names(), ElementsAre("a"));
}

}  // namespace
}  // namespace magnetar
