// Whenever a process is killed or runs out of room, files hold the old content or the new, whole.

#include "apps/mishaps.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/resource.h>

#include <map>

#include "apps/command.hpp"
#include "authoring/documents/document.hpp"
#include "authoring/json_edits.hpp"
#include "core/files.hpp"
#include "core/held_folder.hpp"
#include "project/renaming_plan.hpp"
#include "support/sketch.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AnyOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Contents = std::map<std::string, std::string>;

std::string blueprint(std::string_view graph) {
  return R"({"format": "blueprint/1", )" + sketch(graph) + "}";
}

class TracedProject : public ::testing::Test {
 public:
  void SetUp() override {
    if (!suffer(Mishap::killed, 0, [] { return 0; })) GTEST_SKIP() << "tracing is forbidden here";
  }

  void restore() const {
    for (const fs::path& entry : fs::directory_iterator(folder.path())) fs::remove_all(entry);
    for (const auto& [file, bytes] : old) folder.write(file, bytes);
  }

  // Apart from what is hidden.
  [[nodiscard]] Contents contents() const {
    Contents found;
    for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
      const std::string file = entry.path().lexically_relative(folder.path());
      if (entry.is_regular_file() && !('/' + file).contains("/."))
        found[file] = read_bytes(entry).value();
    }
    return found;
  }

  [[nodiscard]] std::vector<std::string> litter() const {
    std::vector<std::string> found;
    for (const fs::path& entry : fs::recursive_directory_iterator(folder.path())) {
      if (entry.filename().native().starts_with(".magnetar-")) found.push_back(entry);
    }
    return found;
  }

  [[nodiscard]] std::function<int()> command(std::vector<std::string> arguments) const {
    return command_in(folder.path(), std::move(arguments));
  }
  [[nodiscard]] Finished run(std::vector<std::string> arguments) const {
    return run_magnetar(folder.path(), std::move(arguments));
  }

  TemporaryFolder folder;
  Contents old{{"magnetar.toml", ""},
               {"Door.bp.json", blueprint("var speed int = 2\n on_tick\n > set:speed speed + 1")},
               {"Key.bp.json", blueprint("var door ref<Door>\n begin_play\n > print door")},
               {"Main.scene.json", R"({"format": "scene/1", "entities": {"a": {"components":
                 {"Door": {"speed": 3}, "Key": {"door": "a"}}}}})"}};
};

class Mishaps : public TracedProject, public ::testing::WithParamInterface<Mishap> {
 public:
  // Has it strike at each call in turn, and then checks what is left.
  void try_each_call(const std::function<int()>& work, const std::function<void()>& check) {
    restore();
    const Aftermath unharmed = suffer(GetParam(), INT_MAX, work).value();
    ASSERT_EQ(unharmed.status, 0) << unharmed.said;
    fresh = contents();
    for (int call = 0; !HasFailure(); ++call) {
      restore();
      last = suffer(GetParam(), call, work).value();
      SCOPED_TRACE(fmt::format("at call {}, after it said: {}", call, last.said));
      ASSERT_TRUE(last.has_happened || call > 2);
      if (!last.has_happened) return;
      if (GetParam() == Mishap::disk_full) check_report();
      check();
    }
  }

  void check_report() const {
    EXPECT_THAT(litter(), IsEmpty());
    if (last.status == 0) {
      EXPECT_EQ(contents(), fresh);
    } else {
      EXPECT_EQ(last.status, 1);
      EXPECT_THAT(last.said, HasSubstr("No space left on device"));
    }
  }

  void expect_each_file_whole(const std::function<int()>& work) {
    try_each_call(work, [&] {
      ASSERT_NE(old, fresh);
      ASSERT_EQ(contents().size(), old.size());
      for (const auto& [file, bytes] : contents())
        EXPECT_THAT(bytes, AnyOf(old.at(file), fresh.at(file))) << file;
    });
  }

  Contents fresh;
  Aftermath last;
};

INSTANTIATE_TEST_SUITE_P(, Mishaps, ::testing::Values(Mishap::killed, Mishap::disk_full),
                         [](const auto& test) {
                           return test.param == Mishap::killed ? "killed" : "disk_full";
                         });

TEST_P(Mishaps, LeaveASavedGameWholeAndTheBytecodeUsable) {
  old["game.json"] = "an earlier save";
  try_each_call(command({"run", ".", "--headless", "--ticks", "2", "--save", "game.json"}), [&] {
    EXPECT_THAT(contents(), AnyOf(old, fresh));
    const Finished next = run({"run", ".", "--headless", "--ticks", "1"});
    EXPECT_EQ(next.out + next.err, "entity 1\n");
  });
}

TEST_P(Mishaps, LeaveFormattedFilesWhole) { expect_each_file_whole(command({"fmt", "."})); }

TEST_P(Mishaps, LeaveAMergedFileWhole) {
  old["base.json"] = blueprint("var a int");
  old["ours.json"] = blueprint("var a int\n var b int");
  old["theirs.json"] = blueprint("var a float");
  expect_each_file_whole(command({"merge", "base.json", "ours.json", "theirs.json"}));
}

TEST_P(Mishaps, LeaveADocumentOfTheEditorWhole) {
  const TemporaryFolder journals;
  expect_each_file_whole([&] {
    authoring::Document document(folder.path(), "Door.bp.json", journals.path());
    std::ignore = document.edit("Describe", [](json::Value& root) {
      authoring::put(root, "doc", json::Value::string("It opens."));
      return Outcome<void>();
    });
    const Outcome<void> saved = document.save();
    if (!saved) std::fputs(saved.error().message.c_str(), stderr);
    return saved ? 0 : 1;
  });
}

TEST_P(Mishaps, LeaveAllOfARenameOrNone) {
  try_each_call(command({"rename", ".", "Door", "rooms/Gate"}), [&] {
    if (GetParam() == Mishap::killed) EXPECT_EQ(run({"check", "."}).status, 0);
    EXPECT_THAT(contents(), AnyOf(old, fresh));
    EXPECT_THAT(litter(), IsEmpty());
  });
}

class KilledRename : public TracedProject {
 public:
  void kill_once_a_file_has_changed() const {
    restore();
    for (int call = 0; contents() == old; ++call) {
      restore();
      ASSERT_TRUE(
          suffer(Mishap::killed, call, command({"rename", ".", "Door", "Gate"}))->has_happened);
    }
  }
};

TEST_F(KilledRename, IsNotFinishedOverLaterEditsOrOnceTheOldFilesAreBack) {
  kill_once_a_file_has_changed();
  folder.write("Main.scene.json", R"({"format": "scene/1", "entities": {}})");
  const Contents edited = contents();
  EXPECT_THAT(run({"check", "."}).err, HasSubstr("cannot be finished"));
  EXPECT_EQ(contents(), edited);

  for (const auto& [file, bytes] : old) folder.write(file, bytes);
  EXPECT_THAT(run({"check", "."}).err, ::testing::Not(HasSubstr("rename")));
  EXPECT_EQ(contents(), old);
  EXPECT_THAT(litter(), IsEmpty());
}

TEST_F(KilledRename, IsToldFromOneThatRunsAndReachesNothingOutsideTheProject) {
  const TemporaryFolder elsewhere;
  const fs::path outside = elsewhere.write("mine", "text");
  restore();
  {
    const HeldFolder held = HeldFolder::make(folder.path(), renaming_folder_prefix).value();
    const RenamingPlan plan{
        .moves = {{"gone", "Key.bp.json"}, {outside.lexically_relative(folder.path()), "taken"}}};
    ASSERT_TRUE(plan.write(held));
    EXPECT_THAT(run({"check", "."}).err, ::testing::Not(HasSubstr("rename")));
  }
  EXPECT_THAT(run({"check", "."}).err, HasSubstr("cannot be finished"));
  EXPECT_EQ(read_bytes(outside), "text");
}

using SizeLimit = TracedProject;

TEST_F(SizeLimit, IsAnErrorLikeAFullDisk) {
  restore();
  const Aftermath limited = *suffer(Mishap::killed, INT_MAX, [&] {
    const rlimit limit{.rlim_cur = 150, .rlim_max = 150};
    ::setrlimit(RLIMIT_FSIZE, &limit);
    return command({"fmt", "Door.bp.json"})();
  });
  EXPECT_EQ(limited.status, 1);
  EXPECT_THAT(limited.said, HasSubstr("cannot be written: File too large"));
  EXPECT_EQ(contents(), old);
  EXPECT_THAT(litter(), IsEmpty());
}

}  // namespace
}  // namespace magnetar::testing
