#include <gmock/gmock.h>

#include "apps/command.hpp"
#include "support/sketch.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

class TestCommand : public ::testing::Test {
 public:
  void write(const std::string& name, std::string_view text) const {
    folder.write(name + ".bp.json", R"({"format": "blueprint/1", )" + sketch(text) + "}");
  }

  TemporaryFolder folder;
};

TEST_F(TestCommand, RunsEachTestInAWorldOfItsOwnOnBothBackEnds) {
  folder.write("magnetar.toml", "");
  write("Checks", R"(
    var n int
    begin_play
    > set:n n + 1
    event:Counts; test : true
    > set:n n + 1
    > delay; seconds = 2
    > assert; condition ~ n == 2 and tick_count() == 120
    event:Fails; test : true
    > print 'so far'
    > delay
    > check: assert; condition ~ n == 2
    event:Hangs; test : true
    > wait:Helper
    event:Polls; test : true
    > wait_until
    event:Varies; test : true
    > id: new_uuid
    > print $id
    event:Helper
    > assert)");
  const Finished all = run_magnetar(folder.path(), {"test", ".", "--ticks", "200"});
  EXPECT_EQ(all.status, 1);
  for (const char* part :
       {"pass Checks.Counts\nFAIL Checks.Fails\n  on vm, it met an error\n    so far\n",
        "node 'check'", "Hangs\n  on vm, it waits for something that can no longer come",
        "Polls\n  on vm, it still waits after 200 ticks",
        "Varies\n  the back ends print differently", "1 passed, 4 failed\n"}) {
    EXPECT_THAT(all.out, HasSubstr(part));
  }
  const Finished one =
      run_magnetar(folder.path(), {"test", ".", "--filter", "Varies", "--backend", "native"});
  EXPECT_EQ(one.status, 0);
  EXPECT_EQ(one.out, "pass Checks.Varies\n1 passed, 0 failed\n");
}

TEST_F(TestCommand, FailsIfThereIsNoTestOrAnyError) {
  write("Main", "event:Helper");
  const Finished none = run_magnetar(folder.path(), {"test", "."});
  EXPECT_EQ(none.status, 1);
  EXPECT_THAT(none.err, HasSubstr("it holds no test"));

  write("Main", "event:Works; test : true\n> prnit");
  const Finished broken = run_magnetar(folder.path(), {"test", "."});
  EXPECT_EQ(broken.status, 1);
  EXPECT_EQ(broken.out, "");
  EXPECT_THAT(broken.err, HasSubstr("unknown node type 'prnit'"));
}

}  // namespace
}  // namespace magnetar::testing
