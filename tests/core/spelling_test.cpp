#include "core/spelling.hpp"

#include <gmock/gmock.h>

#include "support/temporary_folder.hpp"

namespace magnetar {
namespace {

using ::testing::ElementsAre;

TEST(Spelling, PlainIsComposedAndHasSlashes) {
  EXPECT_EQ(plain_spelling("Rooms\\Tu\u0308r"), "Rooms/Tür");
  EXPECT_EQ(plain_spelling("\u1112\u1161\u11AB"), "한");
  EXPECT_EQ(plain_spelling("a\\T\xFCr"), "a/T\xFCr");
  EXPECT_EQ(caseless_spelling("A\u0308RGER\\Дверь.PNG"), "ärger/дверь.png");
}

TEST(Spelling, ASuffixIsInAnyCaseButIsNoWholeName) {
  EXPECT_TRUE(has_suffix("Door.BP.Json", ".bp.json"));
  EXPECT_FALSE(has_suffix(".bp.json", ".bp.json"));
}

TEST(Spelling, APathMeansTheNearestFilesThatAreThere) {
  const testing::TemporaryFolder folder;
  for (const char* file : {"Maps/a.png", "Maps/A.png", "Maps/e\u0301.png", "Maps/É.png"})
    folder.write(file, "");
  const auto find = [&](const char* path) { return find_in_any_spelling(folder.path(), path); };
  EXPECT_THAT(find("maps/a.png"), ElementsAre("Maps/a.png"));
  EXPECT_THAT(find("maps/a.PNG"), ElementsAre("Maps/A.png", "Maps/a.png"));
  EXPECT_THAT(find("Maps/é.png"), ElementsAre("Maps/e\u0301.png"));
  EXPECT_THAT(find("Maps/b.png"), ElementsAre());
}

}  // namespace
}  // namespace magnetar
