#include "core/diagnostics.hpp"

#include <gtest/gtest.h>

namespace magnetar {
namespace {

std::string text_at(Location location) {
  return to_text({.location = std::move(location), .message = "m"});
}

TEST(Diagnostics, SayWhereWhatAndWhatToDo) {
  EXPECT_EQ(to_text({Severity::error, {"Door.bp.json", {4, 5}, "open", "a", "b"}, "bad", "fix it"}),
            "Door.bp.json:4:5: error: graph 'open', node 'a', pin 'b': bad\n  hint: fix it\n");
}

TEST(Diagnostics, LeaveOutWhatIsUnknown) {
  EXPECT_EQ(text_at({}), "error: m\n");
  EXPECT_EQ(text_at({.file = "f"}), "f: error: m\n");
  EXPECT_EQ(text_at({.file = "f", .position = {.line = 3}}), "f:3: error: m\n");
  EXPECT_EQ(text_at({.file = "f", .graph = event_graph, .node = "n"}), "f: error: node 'n': m\n");
}

TEST(Diagnostics, KeepUsersTextOnItsLine) {
  EXPECT_EQ(
      to_text({Severity::warning, {.file = "a\nb", .node = "\x1b[2J"}, "é\u2028\xFF", "\r\t"}),
      "a\\nb: warning: node '\\u001b[2J': é\\u2028\\xff\n  hint: \\r\\t\n");
}

TEST(Diagnostics, CountOnlyErrorsAndKeepTheirOrder) {
  Diagnostics diagnostics;
  diagnostics.warning({}, "first");
  EXPECT_FALSE(diagnostics.has_errors());
  diagnostics.error({}, "second");
  EXPECT_EQ(diagnostics.error_count(), 1U);
  EXPECT_EQ(diagnostics.text(), "warning: first\nerror: second\n");
}

}  // namespace
}  // namespace magnetar
