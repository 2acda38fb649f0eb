#include "ship/shipyard.hpp"

namespace magnetar::testing {
namespace {

using ShippedArena = Shipyard;

TEST_F(ShippedArena, PlaysTheRecordedGameAsTheVmDoes) {
  const Path example = MAGNETAR_SOURCE_FOLDER "/examples/arena";
  for (const std::string& file : files_in(example)) {
    if (!file.starts_with('.')) write(file, read_bytes(example / file).value());
  }
  const Finished built = build(out);
  ASSERT_EQ(built.status, 0) << built.err;

  std::filesystem::copy(project / "two_minutes.input.json", folder.path());
  const Finished vm = run_on_vm({"--replay", "two_minutes.input.json", "--save-folder", "vm"});
  const Finished shipped = run_shipped(
      out / "arena", {"--replay", "two_minutes.input.json", "--save-folder", "shipped"});
  EXPECT_EQ(shipped.status, 0);
  EXPECT_EQ(shipped.err, "");
  EXPECT_EQ(shipped.out, vm.out);
  EXPECT_THAT(shipped.out, ::testing::ContainsRegex("[0-9a-f]{16}\n$"));
}

}  // namespace
}  // namespace magnetar::testing
