#include <fmt/format.h>
#include <pwd.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cstdlib>

#include "blueprint/nodes/io_steps.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

MAGNETAR_ON_EVERY_BACKEND(SystemNodes);

auto needs(std::string_view variable) {
  return HasSubstr(fmt::format(R"(add environment = ["{}"] under [permissions])", variable));
}

TEST_P(SystemNodes, PlainFactsNeedNoPermission) {
  utsname names{};
  struct sysinfo facts{};
  ASSERT_EQ(::uname(&names), 0);
  ASSERT_EQ(::sysinfo(&facts), 0);
  options.arguments = {"--level", "two words"};
  const auto game = start_sketch(*this, fmt::format(R"(
      name: system_name
      begin_play
      > print $name.result
      > print $name.family
      > print $name.version
      > print system_architecture()
      > print process_id()
      > print game_arguments()
      > print system_cpu_count() >= 1 and system_cpu_count() <= {}
      > memory: system_memory
      > print $memory.total
      > print $memory.available > 0 and $memory.available < $memory.total
      > up: system_uptime
      > print $up.result)",
                                                    ::sysconf(_SC_NPROCESSORS_CONF)));
  const std::string expected =
      fmt::format("linux\nunix\n{}\nx86_64\n{}\n[--level, two words]\ntrue\n{}\ntrue\n",
                  names.release, ::getpid(), facts.totalram * facts.mem_unit);
  ASSERT_THAT(printed, ::testing::StartsWith(expected));
  // The system rounds its own figure up.
  const double uptime = std::stod(printed.substr(expected.size()));
  EXPECT_GE(uptime, facts.uptime - 1);
  ASSERT_EQ(::sysinfo(&facts), 0);
  EXPECT_LE(uptime, facts.uptime);
}

TEST_P(SystemNodes, TheEnvironmentAndTheUserAreHiddenByDefault) {
  const ScopedVariable secret("SECRET", "secret");
  expect_steps(*this,
               {
                   {R"(get_env; name = "SECRET"; fallback = "none")", "value found",
                    ::testing::AllOf(needs("SECRET"), ::testing::EndsWith(" | none | false"))},
                   {R"(set_env; name = "A"; value = "b")", "", needs("A")},
                   {R"(unset_env; name = "A")", "", needs("A")},
                   {"list_env", "", HasSubstr("add environment = true")},
                   {"system_host_name", "", needs("HOSTNAME")},
                   {"system_user_name", "", needs("USER")},
                   {"system_home_folder", "", needs("HOME")},
                   {"system_temp_folder", "", needs("TMPDIR")},
                   {"executable_path", "", needs("HOME")},
               });
}

TEST_P(SystemNodes, ListedVariablesCanBeReadAndChangedForTheGameAlone) {
  const ScopedVariable secret("SECRET", "secret");
  const ScopedVariable user("USER", "ada");
  const ScopedVariable home("HOME", "/home/caf\xE9");
  const ScopedVariable temporary("TMPDIR", std::nullopt);
  const ScopedVariable host("HOSTNAME", std::nullopt);
  utsname names{};
  ASSERT_EQ(::uname(&names), 0);
  const passwd* account = ::getpwuid(::geteuid());
  permit(*this, "environment = ['USER', 'HOME', 'TMPDIR', 'HOSTNAME']");
  expect_steps(
      *this,
      {
          {R"(get_env; name = "USER")", "value found", "ok | ada | true"},
          {R"(get_env; name = "TMPDIR"; fallback = "none")", "value found", "ok | none | false"},
          {R"(get_env; name = "SECRET")", "", needs("SECRET")},
          {R"(get_env; name = "USER=a")", "", "'USER=a' is not a variable's name"},
          {"system_user_name", "result", "ok | ada"},
          {"system_host_name", "result", fmt::format("ok | {}", names.nodename)},
          {"system_home_folder", "result", "ok | /home/caf\uFFFD"},
          {"system_temp_folder", "result", "ok | /tmp"},
          {"executable_path", "result",
           "ok | " + std::filesystem::canonical("/proc/self/exe").string()},
          {R"(set_env; name = "TMPDIR"; value = "/scratch")", "", "ok"},
          {R"(set_env; name = "TMPDIR"; value = "a\u0000")", "", "'TMPDIR' cannot hold a NUL"},
          {"system_temp_folder", "result", "ok | /scratch"},
          {R"(unset_env; name = "HOME")", "", "ok"},
          {"system_home_folder", "", "'HOME' is not set"},
          {"list_env", "variables", "ok | {TMPDIR: /scratch, USER: ada}"},
          {R"(unset_env; name = "USER")", "", "ok"},
          {"system_user_name", "result",
           HasSubstr(account != nullptr ? fmt::format("ok | {}", account->pw_name)
                                        : "has no name")},
      });
  EXPECT_EQ(std::getenv("TMPDIR"), nullptr);
  EXPECT_STREQ(std::getenv("USER"), "ada");
}

}  // namespace
}  // namespace magnetar::testing
