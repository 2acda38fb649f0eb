#include <fmt/format.h>

#include "blueprint/nodes/io_steps.hpp"
#include "core/files.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::EndsWith;
using ::testing::HasSubstr;

MAGNETAR_ON_EVERY_BACKEND(ProcessNodes);

fs::path write_program(const TemporaryFolder& folder, const std::string& name,
                       std::string_view text) {
  fs::path file = folder.write(name, text);
  fs::permissions(file, fs::perms::owner_all);
  return file;
}

// Whether the process whose id the file holds has ended, even if nobody has reaped it.
bool has_ended(const fs::path& file) {
  const std::string id = read_bytes(file).value();
  const auto facts = read_bytes(fmt::format("/proc/{}/stat", std::stoi(id)));
  return !facts || facts->contains(") Z ");
}

TEST_P(ProcessNodes, RunProgramsAndCommands) {
  permit(*this, "processes = true\nenvironment = ['GREETING', 'GONE', 'PATH']");
  const ScopedVariable gone("GONE", "here");
  const fs::path tool = write_program(folder, "tools/count", "#!/bin/sh\necho $# \"$1\"");
  write_program(folder, "tools/unmarked", "echo needs a shell");
  write_program(saves, "bin/count", "#!/bin/sh\necho wrong");
  const std::string large(200'000, 'x');
  expect_steps(
      *this,
      {
          {R"(run_program; program = "printf"; arguments = ["<%s>", "a b", "$HOME", "*", "", "`x`|y"])",
           "exit_code output error_output", "ok | 0 | <a b><$HOME><*><><`x`|y> | "},
          {fmt::format(R"(run_program; program = "cat"; input = "{}")", large), "output",
           "ok | " + large},
          {fmt::format(R"(run_program; program = "true"; input = "{}")", large), "", "ok"},
          {R"(run_program; program = "project:/tools/count"; arguments = ["a b", "c"])", "output",
           "ok | 2 a b\n"},
          {R"(run_program; program = "pwd")", "output",
           "ok | " + options.save_folder.string() + "\n"},
          {R"(run_program; program = "ls"; folder = "project:/tools")", "output",
           "ok | count\nunmarked\n"},
          {R"(run_program; program = "ls"; folder = "none")", "", "'none' is not a folder"},
          {R"(run_program; program = "false")", "exit_code", "'false' ended with exit code 1 | 1"},
          {R"(run_program; program = "echo hi")", "exit_code",
           "'echo hi' is not a program on the PATH | -1"},
          {R"(run_program; program = "project:/tools/unmarked")", "",
           EndsWith("cannot be started: Exec format error")},
          {R"(run_program; program = "project:/Main.bp.json")", "", EndsWith("is not a program")},
          {R"(run_program; program = "echo"; arguments = ["a\u0000b"])", "",
           EndsWith("holds a NUL")},
          {R"(run_program; program = "printf"; arguments = ["a\\377"])", "output", "ok | a\uFFFD"},
          {R"(run_program; program = "yes"; max_bytes = 4)", "exit_code output",
           "'yes' gives more than 4 bytes: raise max_bytes | -1 | y\ny\n"},
          {R"(run_shell_command; command = "printf %s \"$1\" | tr a-z A-Z"; arguments = ["a&&b"])",
           "output", "ok | A&&B"},
          {R"(run_shell_command; command = "printf a && printf b >&2 && exit 3")",
           "exit_code output error_output", EndsWith("ended with exit code 3 | 3 | a | b")},
          {R"(run_shell_command; command = "kill -TERM $$")", "exit_code",
           EndsWith("was ended by signal 15 | 143")},
          {R"(run_shell_command; command = "exec >&- 2>&- && sleep 600"; timeout = 0.05)",
           "exit_code", EndsWith("took more than 0.05 s: raise timeout | -1")},
          {R"(set_env; name = "GREETING"; value = "hello")", "", "ok"},
          {R"(unset_env; name = "GONE")", "", "ok"},
          {R"(run_shell_command; command = "echo $GREETING ${GONE-unset}")", "output",
           "ok | hello unset\n"},
          {fmt::format(R"(set_env; name = "PATH"; value = "{}::{}")",
                       fs::relative(saves.path() / "bin").string(), tool.parent_path().string()),
           "", "ok"},
          {R"(find_program; program = "count")", "path", "ok | " + tool.string()},
          {R"(find_program; program = "sh")", "", "'sh' is not a program on the PATH"},
      });
}

TEST_P(ProcessNodes, NeedTheirPermission) {
  const auto refused = HasSubstr("add processes = true under [permissions] in magnetar.toml");
  permit(*this, "files = true\nenvironment = true\nprocesses = false");
  expect_steps(*this, {
                          {R"(run_program; program = "touch"; arguments = ["ran"])", "", refused},
                          {R"(run_shell_command; command = "touch ran")", "", refused},
                          {R"(find_program; program = "sh")", "", refused},
                      });
  EXPECT_FALSE(fs::exists(options.save_folder));
  EXPECT_THAT(logged, refused);
}

TEST_P(ProcessNodes, TicksGoOnAndAWholeGroupIsStopped) {
  permit(*this, "processes = true");
  auto game = start_sketch(*this, R"(
      event:Run
      > run: run_shell_command; command = "sleep 600 &\necho $! > draft && mv draft id\nwait"; timeout < get_limit; failed > why
      why: print $run.error
      get_limit: get:limit
      var limit float = 0
      event:Stop
      > cancel:Run)");
  World& world = game->world();
  const Entity main = entity_of(*game);
  const fs::path id = options.save_folder / "id";
  const auto run = [&] {
    fs::remove(id);
    return world.call(main, "Main.Run") &&
           tick_until(*game, [&] { return fs::exists(id) || !game->is_busy(); });
  };

  ASSERT_TRUE(run());
  for (int i = 0; i < 100; ++i) game->tick();
  EXPECT_FALSE(has_ended(id));
  ASSERT_TRUE(world.call(main, "Main.Stop"));
  EXPECT_TRUE(eventually([&] { return has_ended(id); }));
  EXPECT_EQ(printed, "");

  // A busy machine may not start the shell's own child within a short time-out.
  double limit = 0.1;
  do {
    ASSERT_TRUE(world.write(main, "Main.limit", limit *= 2));
    ASSERT_TRUE(run() && tick_until_idle(*game));
  } while (!fs::exists(id) && limit < 20);
  EXPECT_THAT(printed, HasSubstr("raise timeout"));
  EXPECT_TRUE(eventually([&] { return has_ended(id); }));

  ASSERT_TRUE(world.write(main, "Main.limit", 0.0));
  ASSERT_TRUE(run());
  game.reset();
  EXPECT_TRUE(eventually([&] { return has_ended(id); }));
}

}  // namespace
}  // namespace magnetar::testing
