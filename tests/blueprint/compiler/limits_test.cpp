// The limits on what a project's files may hold. Each is met, and then passed by one.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "host/tools.hpp"
#include "support/compiled.hpp"
#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

// `pattern` for each number from `first` up to `end`, as {0}, with the one before as {1}.
std::string repeated(std::string_view pattern, int end, int first = 0) {
  std::string text;
  for (int i = first; i < end; ++i) text += fmt::format(fmt::runtime(pattern), i, i - 1);
  return text;
}

class FileLimits : public ::testing::Test, public Stage {
 protected:
  FileLimits() : Stage(every_mode[1]) {}

  [[nodiscard]] Diagnostics check() const {
    Diagnostics diagnostics;
    host::check(folder.path(), every_library(), host::Listing::none, true, diagnostics);
    return diagnostics;
  }
  void expect_none() const { EXPECT_EQ(check().text(), ""); }
  void expect_one(std::string_view place, std::string_view message) const {
    const Diagnostics diagnostics = check();
    ASSERT_EQ(diagnostics.all().size(), 1) << diagnostics.text().substr(0, 1000);
    EXPECT_THAT(diagnostics.text(), ::testing::AllOf(HasSubstr(place), HasSubstr(message)));
  }
};

TEST_F(FileLimits, NodesOfAGraph) {
  blueprint("Main", R"("nodes": {)" + repeated(R"("n{}": {{"type": "self"}},)", 200'001) + "}");
  expect_one("Main.bp.json:1:", "the graph has 200001 nodes, and the limit is 200000");
}

TEST_F(FileLimits, NestingOfMacros) {
  const std::string macros = "macro m0\n" + repeated("macro m{}\nmacro:m{}\n", 100, 1);
  blueprint("Main", sketch("macro:m99\n" + macros));
  expect_none();
  blueprint("Main", sketch("macro:m100\nmacro m100\nmacro:m99\n" + macros));
  expect_one("Main.bp.json", "macros nest deeper than the limit of 100");
}

TEST_F(FileLimits, NodesMadeByOneMacroThatManyGraphsUse) {
  const std::string macro = "macro wide\nwith pure true\n" + repeated("self\n", 1000);
  for (const char* use : {"macro:wide\n", "fn f{}\nentry\nmacro:wide\n"}) {
    blueprint("Main", sketch(repeated(use, 201) + macro));
    expect_one("Main.bp.json", "the class's macros make more than the limit of 200000 nodes");
  }
}

TEST_F(FileLimits, OperationsOfAClass) {
  blueprint("Main", sketch("var n int\nsum: formula; text : \"n" + repeated(" + n", 2000) + "\"\n" +
                           "begin_play\n" + repeated("> set:n; value < sum\n", 1001)));
  expect_one("Main.bp.json", "the class compiles to more than the limit of 2000000 operations");
}

TEST_F(FileLimits, OnlyTheFirstErrorsGetASuggestion) {
  blueprint("Main", sketch(repeated("var speed{0} int\nget:sped{0}\n", 101)));
  const Diagnostics diagnostics = check();
  ASSERT_EQ(diagnostics.all().size(), 101);
  EXPECT_EQ(diagnostics.all()[99].hint, "did you mean 'speed99'?");
  EXPECT_EQ(diagnostics.all()[100].hint, R"(add it to "variables")");
}

TEST_F(FileLimits, LengthOfAFormula) {
  for (const char* type : {"formula", "format"}) {
    const auto write = [&](std::size_t length) {
      blueprint("Main", fmt::format(R"("nodes": {{"long": {{"type": "{}", "text": "{:{}}"}}}})",
                                    type, 1, length));
    };
    write(1 << 20);
    expect_none();
    write((1 << 20) + 1);
    expect_one("node 'long'", "the text is longer than the limit of 1 MiB");
  }
}

TEST_F(FileLimits, AncestorsOfAClassWhicheverIsReadFirst) {
  for (const int step : {1, -1}) {
    const auto name = [&](int depth) { return fmt::format("C{}", 500 + (step * depth)); };
    const auto write = [&](int depth) {
      blueprint(name(depth), depth == 0 ? "" : fmt::format(R"("extends": "{}")", name(depth - 1)));
    };
    for (int depth = 0; depth <= 100; ++depth) write(depth);
    expect_none();
    write(101);
    expect_one(".bp.json:1:", "more than the limit of 100 ancestors");
    std::filesystem::remove(folder.path() / (name(101) + ".bp.json"));
  }
}

TEST_F(FileLimits, ContainersInATypeThroughAliases) {
  asset("A0", "alias", R"("type": "int")");
  for (int i = 1; i <= 32; ++i)
    asset(fmt::format("A{}", i), "alias", fmt::format(R"("type": "array<A{}>")", i - 1));
  expect_none();
  asset("Twice", "alias", R"("type": "map<A16,A16>")");
  expect_one("Twice.alias.json", "the type nests more than the limit of 32 containers");
}

TEST_F(FileLimits, ContainersInATypeThatIsInferred) {
  const auto write = [&](int depth) {
    blueprint("Main", sketch("a0: self\n" + repeated("a{}: make_array; 0 < a{}\n", depth + 1, 1)));
  };
  write(32);
  expect_none();
  write(1000);
  expect_one("node 'a33'", "the type nests more than the limit of 32 containers");
}

TEST_F(FileLimits, NestingOfStructs) {
  const auto write = [&](int depth) {
    asset(fmt::format("S{}", depth), "struct",
          fmt::format(R"("fields": {{"inner": "{}"}})",
                      depth == 1 ? "int" : fmt::format("S{}", depth - 1)));
  };
  for (int depth = 1; depth <= 100; ++depth) write(depth);
  expect_none();
  write(101);
  expect_one("S101.struct.json", "structs nest deeper than the limit of 100");
}

TEST_F(FileLimits, SizesOfAStructAndOfAnInstance) {
  asset("Row", "struct", R"("fields": {)" + repeated(R"("f{}": "int",)", 128) + "}");
  const std::string rows = repeated(R"("r{}": "Row",)", 64);
  const std::string grids = repeated(R"("g{}": "Grid",)", 64);
  asset("Grid", "struct", R"("fields": {)" + rows + "}");
  blueprint("Main", R"("variables": {)" + grids + "}");
  expect_none();
  blueprint("Main", R"("variables": {)" + grids + R"("more": "int"})");
  expect_one("Main.bp.json", "an instance takes 4194312 bytes, and the limit is 4 MiB");
  asset("Grid", "struct", R"("fields": {)" + rows + R"("more": "int"})");
  expect_one("Grid.struct.json", "the struct takes 65544 bytes, and the limit is 64 KiB");
}

TEST_F(FileLimits, ValuesOfAnEnum) {
  asset("Kind", "enum", R"("values": [)" + repeated(R"("V{}",)", 10'000) + "]");
  expect_none();
  asset("Kind", "enum", R"("values": [)" + repeated(R"("V{}",)", 10'002) + "]");
  expect_one("Kind.enum.json", "the enum has more than the limit of 10000 values");
}

TEST_F(FileLimits, NestingOfPrefabs) {
  asset("P0", "prefab", "");
  for (int i = 1; i <= 201; ++i)
    asset(fmt::format("P{}", i), "prefab", fmt::format(R"("prefab": "P{}")", i - 1));
  scene(R"("top": {"prefab": "P199"})");
  EXPECT_NE(load("Main.scene.json"), nullptr) << logged;
  scene(R"("top": {"prefab": "P200"})");
  EXPECT_EQ(load("Main.scene.json"), nullptr);
  EXPECT_THAT(logged, HasSubstr("prefabs nest more than 200 deep"));
}

TEST_F(FileLimits, EntitiesOfAPrefabAndOfAScene) {
  // 1 + 271 * 369 is 100,000.
  const std::string rows = repeated(R"("r{}": {{"prefab": "Row"}},)", 271);
  asset("Row", "prefab", R"("children": {)" + repeated(R"("c{}": {{}},)", 368) + "}");
  asset("Town", "prefab", R"("children": {)" + rows + "}");
  scene(repeated(R"("t{}": {{"prefab": "Town"}},)", 40) + R"("more": {})");
  expect_one("Main.scene.json", "the scene would hold more than the limit of 4000000 entities");
  asset("Town", "prefab", R"("children": {)" + rows + R"("more": {}})");
  expect_one("Town.prefab.json", "the prefab would hold more than the limit of 100000 entities");
}

TEST_F(FileLimits, NestingOfSettings) {
  scene("");
  const auto complaints_about = [&](const std::string& toml) {
    folder.write("magnetar.toml", toml);
    return check().text();
  };
  const std::string dots(20, '.');
  EXPECT_EQ(complaints_about(fmt::format(
                "# {0}\n[window] # it's {0}\ntitle = \"\"\"\\\"{0}\"{0}\"\"\"\" # \"{0}\n", dots)),
            "");
  EXPECT_THAT(complaints_about(repeated("a.", 15) + "a = 1.5"), Not(HasSubstr("limit")));
  for (const char* part : {"a.", "'a' . ", R"("=".)"}) {
    EXPECT_THAT(complaints_about("\n[" + repeated(part, 100'000) + "a]"),
                ::testing::ContainsRegex("magnetar.toml:2:.*more than the limit of 16 parts"));
  }
  EXPECT_THAT(complaints_about("a = " + std::string(100'000, '[')), HasSubstr("depth of 256"));
}

}  // namespace
}  // namespace magnetar::testing
