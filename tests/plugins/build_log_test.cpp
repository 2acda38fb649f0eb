#include "host/plugin/build_log.hpp"

#include <gtest/gtest.h>

namespace magnetar::host {
namespace {

std::string read(std::string_view log) {
  std::string text;
  for (const Diagnostic& found : read_build_log(log, "/my game", "/my game/src"))
    text += to_text(found);
  return text;
}

TEST(BuildLog, GivesEachMessageOnceWithItsPlaceInTheProject) {
  const std::string once = R"(FAILED: [code=1] a.o
In file included from /my game/.magnetar/src/build/x/a.cpp:3:
/my game/.magnetar/src/build/x/../../../../src/a.hpp:4:7: fatal error: 'b.hpp' file not found
    4 |   log("x: error: y");
      |       ^
/my game/src/a.cpp:9:1: warning: it does not return a value [-Wreturn-type]
)";
  EXPECT_EQ(read(once + once),
            "src/a.hpp:4:7: error: 'b.hpp' file not found\n"
            "src/a.cpp:9:1: warning: it does not return a value [-Wreturn-type]\n");
}

TEST(BuildLog, PutsAnErrorInTheEnginesTemplatesWhereTheyAreUsed) {
  EXPECT_EQ(read(R"(/engine/declare.hpp:99:5: error: a field must own its text
/engine/other.hpp:3:1: note: in instantiation of function template specialization
/my game/src/a.hpp:12:30: note: in instantiation of function template specialization
/my game/src/b.hpp:1:1: note: declared here
)"),
            "src/a.hpp:12:30: error: a field must own its text\n");
}

TEST(BuildLog, ReadsTheLinkerAndCMake) {
  EXPECT_EQ(
      read("/bin/ld: cannot find -lsky: No such file\nclang++: error: linker command failed\n"),
      "error: /bin/ld: cannot find -lsky: No such file\nerror: linker command failed\n");
  EXPECT_EQ(
      read("CMake Error at CMakeLists.txt:3 (oops):\n  Unknown CMake\n  command.\n\n-- Done\n"),
      "src/CMakeLists.txt:3: error: Unknown CMake command.\n");
}

}  // namespace
}  // namespace magnetar::host
