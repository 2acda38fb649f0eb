#include <gmock/gmock.h>

#include "authoring/settings/toml_text.hpp"
#include "json/write.hpp"
#include "support/seeded.hpp"

namespace magnetar::testing {
namespace {

using namespace authoring;
using ::testing::HasSubstr;

// With no value, the setting is removed.
std::string changed(const std::string& text, const Path& path, std::string_view value = {}) {
  const Outcome<std::string> result = with_setting(text, path, parse_json(value));
  return result ? *result : "refused: " + result.error().message;
}

TEST(SettingsText, ChangesAValueAndNothingElse) {
  EXPECT_EQ(changed("name  =  'Zoë'   # é\nseed=0x10", {"name"}, R"("Ada")"),
            "name  =  'Ada'   # é\nseed=0x10");
  EXPECT_EQ(changed("a='x'", {"a"}, R"("it's\n\u007f")"), R"(a="it's\n\u007f")");
  EXPECT_EQ(changed("seed = 0x10\n", {"seed"}, "16"), "seed = 0x10\n");
  EXPECT_EQ(changed("g = [ 0.0, -9_0e-1 ,0 ] # down\n", {"g"}, "[0, -9, 2]"),
            "g = [ 0.0, -9_0e-1 ,2 ] # down\n");
  EXPECT_EQ(
      changed("\"a.b\" . 'c' = \"\"\"x\"#\n\"\"\"\"\nd = 1979-05-27 07:32:00 # t\n", {"d"}, "1"),
      "\"a.b\" . 'c' = \"\"\"x\"#\n\"\"\"\"\nd = 1 # t\n");
  EXPECT_EQ(changed("[[a]]\nx = 1\n[[a]]\nx = 2\n", {"a"}, R"([{"x": 1}, {"x": 3}])"),
            "[[a]]\nx = 1\n[[a]]\nx = 3\n");
}

TEST(SettingsText, AddsInTheStyleOfWhatIsThere) {
  EXPECT_EQ(changed("", {"seed"}, "1"), "seed = 1\n");
  EXPECT_EQ(changed("# Mine.\n\n# Size.\n[window]\n", {"seed"}, "1"),
            "# Mine.\n\nseed = 1\n\n# Size.\n[window]\n");
  EXPECT_EQ(changed("a = 1", {"window", "width"}, "2"), "a = 1\n\n[window]\nwidth = 2\n");
  EXPECT_EQ(changed("[w]\n  a = 1 # one\n\n# Next.\n[x]\n", {"w", "b c"}, "2"),
            "[w]\n  a = 1 # one\n  \"b c\" = 2\n\n# Next.\n[x]\n");
  EXPECT_EQ(changed("w.a = 1\nz = 2\n", {"w", "b"}, "2"), "w.a = 1\nw.b = 2\nz = 2\n");
  EXPECT_EQ(changed("w = { a = 1 }\n", {"w", "b", "c"}, "2"), "w = { a = 1, b.c = 2 }\n");
  EXPECT_EQ(changed("[i.axes.x]\na = 1\n\n[p]\n", {"i", "axes", "y"}, "{}"),
            "[i.axes.x]\na = 1\n\n[i.axes.y]\n\n[p]\n");
  EXPECT_EQ(changed("k = [\n  'A', # left\n  'B' # right\n]\n", {"k"}, R"(["A", "B", "C"])"),
            "k = [\n  'A', # left\n  'B', # right\n  \"C\"\n]\n");
}

TEST(SettingsText, RemovesAndRenamesButKeepsEveryComment) {
  EXPECT_EQ(changed("a = 1\nb = 2\n", {"a"}), "b = 2\n");
  EXPECT_EQ(changed("a = [\n  '#', # why\n] # so\nb = 2\n", {"a"}), "# why\n# so\nb = 2\n");
  EXPECT_EQ(changed("k = ['A', 'B', 'C']", {"k"}, R"(["B"])"), "k = ['B']");
  EXPECT_EQ(changed("w = { a = 1, b = 2 }", {"w", "b"}), "w = { a = 1 }");
  EXPECT_EQ(changed("[a.x]\nn = 1\n[b]\n[a.x.y]\nn = 2\n", {"a", "x"}), "[b]\n");
  EXPECT_EQ(
      changed("[t]\nx.a = 1\ny = 2\nx.b = 3 # c\n", {"t"}, R"({"z": {"a": 1, "b": 3}, "y": 2})"),
      "[t]\nz.a = 1\ny = 2\nz.b = 3 # c\n");
}

TEST(SettingsText, RefusesWhatIsDamagedOrCannotBeWritten) {
  EXPECT_EQ(read_toml("a = 1\nb = [").error().location.position.line, 2);
  EXPECT_THAT(changed("a = [", {"b"}, "1"), HasSubstr("refused"));
  EXPECT_THAT(changed("a = [1]", {"a"}, "[null]"), HasSubstr("cannot hold a none"));
}

// A table that has been emptied may go, and members may come in any order.
std::string normal(const Json& value) {
  std::vector<std::string> parts;
  for (const Json& item : value.items) {
    const std::string part = normal(item);
    if (value.kind == json::Kind::array || part != "{}") parts.push_back(item.key + "=" + part);
  }
  if (value.kind == json::Kind::object) std::ranges::sort(parts);
  const std::string inside = parts | std::views::join_with(',') | std::ranges::to<std::string>();
  return value.kind == json::Kind::object ? "{" + inside + "}"
         : value.is_container()           ? "[" + inside + "]"
                                          : json::write_line(value);
}

TEST(SettingsText, AnyChangeReadsBackAsMadeAndLosesNoComment) {
  const std::string original = R"(# 1
a = 1 # 2
b.a = { a.a = 1, c = [{ a = 2 }, 3], a.b = 'x' }
b.c = [ # 3
  1 # 4
  , [2, 3], # 5
  4, # 6
]

[c.a.b] # 7
a = "x"
[[c.b]]
a = 1 # 8
[c.b.c]
[[c.b]]
[c]
"c".a = true)";
  constexpr const char* values[] = {"",
                                    "",
                                    "7",
                                    R"("t")",
                                    "[]",
                                    "[1, 4]",
                                    "[[2], 9, 4, 5]",
                                    "{}",
                                    R"({"a": 1, "d e": {"b": [2]}})",
                                    R"([{"a": 5}])"};
  for (const std::uint64_t seed : seeds_or(0, 300)) {
    auto random = seeded(seed);
    std::string text = original;
    for (int step = 0; step < 4; ++step) {
      Path path(1 + random() % 3);
      for (std::string& key : path) key = std::string(1, "abc"[random() % 3]);
      const std::optional<Json> value = parse_json(values[random() % std::size(values)]);
      SCOPED_TRACE(fmt::format("seed {}, step {}:\n{}", seed, step, text));
      Json wanted = read_toml(text).value().root;
      const Path owner(path.begin(), path.end() - 1);
      if (value) put(object_at(wanted, owner), path.back(), *value);
      if (!value && find(wanted, owner) != nullptr) erase(*find(wanted, owner), path.back());

      const Outcome<std::string> result = with_setting(text, path, value);
      ASSERT_TRUE(result) << result.error().message;
      text = *result;
      ASSERT_EQ(normal(read_toml(text).value().root), normal(wanted)) << text;
      ASSERT_EQ(std::ranges::count(text, '#'), 8) << text;
    }
  }
}

}  // namespace
}  // namespace magnetar::testing
