#include "support/on_every_backend.hpp"

namespace magnetar {
namespace {

MAGNETAR_ON_EVERY_BACKEND(Formula);

TEST_P(Formula, ReadsItsOwnPinBeforeAVariableOfThatName) {
  blueprint("Main", R"(
    "variables": {"a": {"type": "int", "default": 1}, "b": {"type": "int", "default": 20}},
    "nodes": {
      "start": {"type": "begin_play", "next": {"then": "say"}},
      "sum": {"type": "formula", "text": "a + b", "values": {"a": 3}},
      "say": {"type": "print", "wires": {"value": "sum"}}})");
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, "23\n");
}

}  // namespace
}  // namespace magnetar
