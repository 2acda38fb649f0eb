#include <gmock/gmock.h>

#include "json/parsing.hpp"
#include "json/read.hpp"

namespace magnetar::json {
namespace {

using ::testing::HasSubstr;
using testing::parsed;

std::string format_errors(const std::string& text) {
  Diagnostics diagnostics;
  const bool accepted = check_format(parsed(text), "scene", 2, "f", diagnostics);
  EXPECT_NE(accepted, diagnostics.has_errors());
  return diagnostics.text();
}

std::string errors_for(const std::string& format) {
  return format_errors(R"({"format": ")" + format + R"("})");
}

TEST(JsonFormat, AcceptsEveryNumberUpToTheNewest) {
  EXPECT_EQ(errors_for("scene/1"), "");
  EXPECT_EQ(errors_for("scene/2"), "");
}

TEST(JsonFormat, RefusesANewerOneByName) {
  EXPECT_THAT(errors_for("scene/3"), HasSubstr(R"("scene/3" is newer than "scene/2")"));
  EXPECT_THAT(errors_for("scene/99999999999999999999"), HasSubstr("is newer"));
}

TEST(JsonFormat, RefusesAnythingElse) {
  for (const char* format : {"prefab/1", "scene", "scene/", "scene/0", "scene/-1", "scene/1.5"}) {
    EXPECT_THAT(errors_for(format), HasSubstr(R"(expected the format "scene/2")")) << format;
  }
  EXPECT_THAT(format_errors(R"({"format": 1})"), HasSubstr("found the number 1"));
  EXPECT_THAT(format_errors("{}"), HasSubstr(R"(hint: add "format": "scene/2")"));
  EXPECT_THAT(format_errors("[]"), HasSubstr("a scene must be an object, not a list"));
}

TEST(JsonKeys, UnknownOnesAreWarningsWithASuggestion) {
  Diagnostics diagnostics;
  warn_of_unknown_keys(parsed(R"({"type": 1, "wries": 2, "zzz": 3})"), {"type", "wires"},
                       {.file = "f", .node = "n"}, diagnostics);
  EXPECT_EQ(diagnostics.text(),
            "f:1:13: warning: node 'n': unknown key 'wries' has no effect\n"
            "  hint: did you mean 'wires'?\n"
            "f:1:25: warning: node 'n': unknown key 'zzz' has no effect\n"
            "  hint: the keys here are type, wires\n");
}

}  // namespace
}  // namespace magnetar::json
