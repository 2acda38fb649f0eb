#include "json/canonical.hpp"

#include <gtest/gtest.h>

#include "json/parsing.hpp"
#include "json/write.hpp"

namespace magnetar::json {
namespace {

using testing::parsed;

void expect_layout(std::string_view canonical) {
  EXPECT_EQ(write_canonical(parsed(write_line(parsed(canonical)))), canonical);
}

TEST(Canonical, LaysOutABlueprint) {
  expect_layout(R"({
  "format": "blueprint/1",
  "was": ["Tür"],
  "variables": {
    "rate": {"type": "float", "default": 1.50}
  },
  "nodes": {
    "nodes": {"type": "from_a_plugin", "next": {"then": "functions"}},
    "functions": {"type": "print", "values": {"value": "猫"}}
  },
  "functions": {
    "twice": {
      "params": {"n": "int"},
      "returns": {"result": "int"},
      "locals": {
        "sum": "int"
      },
      "nodes": {
        "start": {"type": "entry"}
      }
    },
    "idle": {
      "locals": {}
    }
  },
  "layout": {
    "nodes": [0, 0],
    "functions": [200, 0]
  },
  "unknown": {"nodes": {"a": 1e3}}
}
)");
}

TEST(Canonical, LaysOutAPrefab) {
  expect_layout(R"({
  "format": "prefab/1",
  "components": {
    "Transform": {"position": [0, 1, 0]},
    "Tree": {"children": ["a field, not entities"]}
  },
  "children": {
    "lamp": {"components": {"Light": {}}}
  }
}
)");
}

TEST(Canonical, ExpandsOnlyEntitiesWithChildren) {
  expect_layout(R"({
  "format": "scene/1",
  "entities": {
    "components": {"prefab": "X", "components": {"Door": {"speed": 2}}, "children": {}},
    "gate": {
      "prefab": "X",
      "components": {
        "Door": {"speed": 2}
      },
      "children": {
        "post": {
          "children": {
            "lamp": {"prefab": "Lamp"}
          }
        }
      }
    }
  }
}
)");
}

TEST(Canonical, LaysOutOtherDocumentsPlainly) {
  expect_layout("{\n  \"a\": {\n    \"b\": [1]\n  }\n}\n");
}

TEST(Canonical, LeavesCommentsWhereTheyAre) {
  constexpr std::string_view text = R"(// A door.
{
  "format": "blueprint/1",
  "variables": {
    // None yet.
  },
  "nodes": {
    /* Two
       lines. */
    "a": {"type": "main"}, // beside
    "b": {"type": "add" /* or max */, /* ahead */ "values": {/* none */}},
    "c": {
      "type": "delay", // not too long
      "values": {"seconds": 1}
    }
    // "d": {"type": "print"}
  }
}
// The end.
)";
  EXPECT_EQ(write_canonical(parsed(text)), text);
}

}  // namespace
}  // namespace magnetar::json
