#include "blueprint/nodes/failing_lines.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_ON_EVERY_BACKEND(DebuggingNodes);

TEST_P(DebuggingNodes, LogApartFromTheOutput) {
  blueprint("Main", sketch(R"(
    begin_play
    > log 'ready'
    > log 1; level = "Debug"
    > log 2.5; level = "Warning"
    > log make_vec3(1, 2, 3); level = "Error"
    > name: inspect 'a\tb'; label = "name"
    > inspect string_to_bytes('a')
    > print string_length($name)
    > print_if 'yes'; condition = true
    > print_if 'no'; condition = false
    > print type_name(string_split(''))
    > memory: memory_usage
    > print $memory > 1000000 and $memory.peak >= $memory)"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("3 yes array<string> true"));
  EXPECT_EQ(logged,
            "info: ready\ndebug: 1\nwarning: 2.5\nerror: (1, 2, 3)\n"
            "name: string = \"a\\tb\"\nvalue: array<int> = [97]\n");
}

TEST_P(DebuggingNodes, AssertsThatHoldGoOn) {
  blueprint("Main", sketch(R"(
    begin_play
    > assert; condition = true
    > assert_false; condition = false
    > assert_equal; actual ~ string_split('a,b'); expected = ["a", "b"]
    > assert_not_equal; actual = 1; unwanted = 2
    > assert_near; actual ~ 0.1 + 0.2; expected = 0.3
    > assert_near; actual ~ 1.0 / 0.0; expected ~ 2.0 / 0.0
    > assert_near; actual ~ make_vec3(1, 2, 3); expected = [1, 2, 3.5]; tolerance = 0.5
    > assert_less; actual = 9007199254740992; limit = 9007199254740993
    > assert_greater; actual = 1.5; limit = 1
    > assert_in_range; actual = 3; min = 3; max = 3
    > print 'done')"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("done"));
}

TEST_P(DebuggingNodes, AssertsThatFailShowTheValues) {
  expect_failures(
      *this,
      {
          {"assert; condition = false", "node 'line0': assertion failed: the condition is false"},
          {R"(assert_false; condition = true; message = "the door")",
           "the door: the condition is true"},
          {R"(assert_equal; actual = "a "; expected = "a")", R"(expected "a", got "a ")"},
          {R"(assert_equal; actual ~ string_repeat('é', 5000); expected = "")", R"(éé"...)"},
          {"assert_not_equal; actual = 1; unwanted = 1", "expected anything but 1"},
          {"assert_near; actual = 1; expected = 1.5", "expected 1.5 give or take 0.0001, got 1"},
          {"assert_near; actual ~ make_vec3(1, 2, 3); expected = [1, 2, 4]", "got (1, 2, 3)"},
          {"assert_near; actual ~ 0.0 / 0.0; expected = 0", "got nan"},
          {"assert_less; actual = 2; limit = 2", "expected less than 2, got 2"},
          {"assert_greater; actual = 2; limit = 2", "expected more than 2, got 2"},
          {"assert_in_range; actual = 4; min = 1; max = 3", "expected from 1 to 3, got 4"},
          {"assert_in_range; actual ~ 0.0 / 0.0; min = 1; max = 3", "got nan"},
          {R"(fail; message = "no spawn point")", "no spawn point"},
          {"fail", "the graph reached a fail node"},
      });
}

}  // namespace
}  // namespace magnetar::testing
