#include "json/diagnostic_json.hpp"

#include <gtest/gtest.h>

#include "json/write.hpp"

namespace magnetar::json {
namespace {

TEST(DiagnosticJson, HasEveryPart) {
  EXPECT_EQ(write_line(to_json({Severity::error, {"f", {4, 5}, "g", "n", "p"}, "m", "h"})),
            R"({"severity": "error", "file": "f", "line": 4, "column": 5, "graph": "g", )"
            R"("node": "n", "pin": "p", "message": "m", "hint": "h"})");
}

TEST(DiagnosticJson, LeavesOutAnUnknownPosition) {
  EXPECT_EQ(write_line(to_json({Severity::warning, {.file = "f"}, "m"})),
            R"({"severity": "warning", "file": "f", "graph": "", "node": "", "pin": "", )"
            R"("message": "m", "hint": ""})");
}

}  // namespace
}  // namespace magnetar::json
