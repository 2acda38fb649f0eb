#include "blueprint/nodes/io_steps.hpp"
#include "host/settings.hpp"

namespace magnetar::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::StartsWith;

Permissions read(std::string_view text, Diagnostics& diagnostics) {
  const TemporaryFolder folder;
  host::Settings settings;
  host::read_project_settings(locate(folder.write("magnetar.toml", text)).value(), settings,
                              diagnostics);
  return settings.permissions;
}

std::string problems_of(std::string_view lines) {
  Diagnostics diagnostics;
  read("[permissions]\n" + std::string(lines), diagnostics);
  return diagnostics.text();
}

TEST(PermissionSettings, AreFlagsOrLists) {
  Diagnostics diagnostics;
  const Permissions given = read(
      "[permissions]\nfiles = {read = true, write = ['a', 'b']}\nnetwork = false\n"
      "environment = ['LANG']\nprocesses = true",
      diagnostics);
  EXPECT_EQ(diagnostics.text(), "");
  EXPECT_TRUE(given.readable.is_total);
  EXPECT_FALSE(given.writable.is_total);
  EXPECT_THAT(given.writable.items, ElementsAre("a", "b"));
  EXPECT_FALSE(given.network.has_host("localhost", 80));
  EXPECT_TRUE(given.environment.has_name("LANG"));
  EXPECT_FALSE(given.environment.has_name("lang"));
  EXPECT_TRUE(given.processes);
}

TEST(PermissionSettings, MistakesHavePositions) {
  EXPECT_EQ(problems_of("netwrok = true"),
            "magnetar.toml:2:1: warning: unknown permission 'netwrok'\n  hint: did you mean "
            "'network'?\n");
  EXPECT_THAT(problems_of("files.wirte = []"),
              StartsWith("magnetar.toml:2:7: warning: unknown permission 'files.wirte'"));
  EXPECT_THAT(problems_of("files = ['a']"), StartsWith("magnetar.toml:2:9: error: files must be"));
  EXPECT_THAT(problems_of("processes = 1"),
              StartsWith("magnetar.toml:2:13: error: processes must be"));
  EXPECT_THAT(problems_of("network = 'a'"),
              StartsWith("magnetar.toml:2:11: error: network must be"));
  EXPECT_THAT(problems_of("network = ['a', 'https://b/']"),
              StartsWith("magnetar.toml:2:17: error: this item of network is not a host"));
  EXPECT_THAT(problems_of("environment = [7]"), StartsWith("magnetar.toml:2:16: error: this item"));
  Diagnostics diagnostics;
  read("permissions = true", diagnostics);
  EXPECT_THAT(diagnostics.text(),
              StartsWith("magnetar.toml:1:15: error: permissions must be a table"));
}

TEST(PermissionSettings, HostsMatchByWholeLabelsAndPort) {
  const Grant hosts{.items = {"One.test", "*.two.test", "localhost:8080", "[::1]"}};
  EXPECT_TRUE(hosts.has_host("ONE.test", 443));
  EXPECT_FALSE(hosts.has_host("a.one.test", 443));
  EXPECT_FALSE(hosts.has_host("one.test.other.test", 443));
  EXPECT_TRUE(hosts.has_host("a.b.two.test", 80));
  EXPECT_FALSE(hosts.has_host("two.test", 80));
  EXPECT_FALSE(hosts.has_host("nottwo.test", 80));
  EXPECT_FALSE(hosts.has_host("other.test\uFF0F.two.test", 80));
  EXPECT_TRUE(hosts.has_host("localhost", 8080));
  EXPECT_FALSE(hosts.has_host("localhost", 8081));
  EXPECT_TRUE(hosts.has_host("[::1]", 1));
  for (const char* bad : {"", "*", ".a", "a:", "a:0", "a:65536", "a/b", "::1"}) {
    EXPECT_FALSE(HostPattern::parse(bad)) << bad;
  }
}

}  // namespace
}  // namespace magnetar::testing
