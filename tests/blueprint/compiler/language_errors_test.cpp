#include <fmt/format.h>
#include <gmock/gmock.h>

#include "host/tools.hpp"
#include "support/compiled.hpp"
#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

struct File {
  std::string name;
  std::string kind;
  std::string members;
};

// Each mistake gets one report, which holds `wanted`.
void expect_error(std::string_view wanted, std::string_view main,
                  const std::vector<File>& others = {}) {
  const Stage stage(every_mode[1]);
  stage.blueprint("Main", sketch(main));
  for (const File& file : others) {
    file.kind == "bp" ? stage.blueprint(file.name, file.members)
                      : stage.asset(file.name, file.kind, file.members);
  }
  Diagnostics diagnostics;
  host::check(stage.folder.path(), every_library(), host::Listing::none, true, diagnostics);
  EXPECT_THAT(diagnostics.text(), HasSubstr(wanted));
  EXPECT_EQ(diagnostics.all().size(), 1) << diagnostics.text();
  EXPECT_TRUE(diagnostics.has_errors()) << wanted;
}

constexpr std::string_view nothing = "var n int";

TEST(LanguageErrors, APureFunctionChangesNothing) {
  const std::string head =
      "var n int\nvar xs array<int>\nfn other\nfn f\nwith pure true\nresult r int\nentry\n> it: ";
  expect_error("node 'it': 'f' is pure, but set:n changes a variable", head + "set:n 1");
  expect_error("array_push changes a variable", head + "array_push; array ~ xs");
  expect_error("array_pop changes a variable", head + "array_pop; array ~ xs");
  expect_error("delay may wait", head + "delay");
  expect_error("call:other calls what is not pure", head + "call:other");
  for (const std::string type : {"print", "random_int", "do_once", "fork", "destroy", "log"}) {
    expect_error(type + " has effects", head + type);
  }
  expect_error("gives nothing", "fn f\nwith pure true");
}

TEST(LanguageErrors, BackgroundWorkKeepsAwayFromTheWorld) {
  expect_error("is not pure", "background:f\nfn f");
  for (const std::string reading :
       {"tick_count()", "g()", "to_int(($at).x)\nat: get:Transform.position"}) {
    expect_error("reads the world",
                 "background:f\nfn g\nwith pure true\nresult result int\nentry\n> return; result ~ "
                 "tick_count()\n"
                 "fn f\nwith pure true\nresult r int\nentry\n> return; r ~ " +
                     reading);
  }
}

TEST(LanguageErrors, Macros) {
  expect_error("the macro 'a' is recursive: a -> b -> a", "macro a\nmacro:b\nmacro b\nmacro:a");
  expect_error("the macro 'a' is recursive", "begin_play\n> macro:a\nmacro a\nentry\n> macro:a");
  expect_error("in a cycle through 'a', 'use'\n",
               "a: reroute; value < use\nuse: macro:m; x < a\nmacro m\nparam x any\nresult result "
               "any\nin: entry\nreturn; result < in.x");
  expect_error("has no macro 'retyr'", "begin_play\n> macro:retyr\nmacro retry");
  expect_error("node 'use', pin 'x': the macro 'a' has no input 'x'",
               "use: macro:a; x = 1\nmacro a");
  expect_error("node 'use', pin 'x': expected int, got the text",
               "use: macro:a; x = \"no\"\nmacro a\nparam x int");
  expect_error("has no execution input 'stop'",
               "begin_play; then > use.stop\nuse: macro:a\nmacro a");
  expect_error("an event cannot be in a macro", "macro:a\nmacro a\nbegin_play");
  expect_error("unknown variable 'n'", "var n int\nmacro:L.a",
               {{"L", "library", sketch("macro a\nget:n")}});

  std::string doubling = "macro:m0\nmacro m30";
  for (int i = 0; i < 30; ++i)
    doubling += fmt::format("\nmacro m{0}\nwith pure true\nmacro:m{1}\nmacro:m{1}", i, i + 1);
  expect_error("macros make more than the limit of 200000 nodes", doubling);
}

TEST(LanguageErrors, Inheritance) {
  const File base{"Base", "bp", sketch(R"(
    with variables {"hidden": {"type": "int", "private": true}, "open": "int"}
    get:hidden
    fn secret
    with private true
    fn f
    param n int)")};
  const std::string child = "with extends \"Base\"\n";
  expect_error("would inherit from itself", "with extends \"Main\"");
  expect_error("would inherit from itself", "with extends \"Other\"",
               {{"Other", "bp", R"("extends": "Main")"}});
  expect_error("Transform is no blueprint", "with extends \"Transform\"");
  expect_error("unknown component 'Bsae'", "with extends \"Bsae\"\nget:open", {base});
  expect_error("'hidden' is private to Base", child + "get:hidden", {base});
  expect_error("'hidden' is private to Base", "set:Base.hidden", {base});
  expect_error("'secret' is private to Base", "call:Base.secret", {base});
  expect_error("cannot override the private function Base.secret", child + "fn secret", {base});
  expect_error("'f' does not match Base.f", child + "fn f\nparam n float", {base});
  expect_error("the variable 'open' is inherited from Base", child + "var open int", {base});
  expect_error("it inherits no variable 'opne'", child + R"(with defaults {"opne": 1})", {base});
  expect_error("there is no parent to call", "call_parent:f");
  expect_error("Base.bp.json", child + "var n int", {{"Base", "bp", sketch("get:missing")}});
  expect_error("expected ref<Main>, got ref<Base>",
               child + "var m ref<Main>\nvar b ref<Base>\nset:b m\nset:m b", {base});
}

TEST(LanguageErrors, InterfacesLibrariesAndEvents) {
  const File usable{"Usable", "interface", R"("functions": {"use": {"params": {"by": "entity"}}})"};
  expect_error("it implements Usable, but has no 'use'", R"(with implements ["Usable"])", {usable});
  expect_error("it needs a public function use(by: entity)", "with implements [\"Usable\"]\nfn use",
               {usable});
  expect_error("Usable is an interface, which no entity has", nothing,
               {usable, {"P", "prefab", R"("components": {"Usable": {}})"}});
  expect_error("a library has none", nothing, {{"L", "library", sketch("fn f\nentry\n> do_once")}});
  const std::string bell = "with dispatchers {\"rung\": {\"params\": {\"n\": \"int\"}}}\n";
  expect_error("it needs a \"handler\"", bell + "bind:rung");
  expect_error("the handler f(n: string) does not fit rung(n: int)",
               bell + "bind:rung; handler : \"f\"\nfn f\nparam n string");
  expect_error("'rung' is a dispatcher", bell + "call:rung");
  expect_error("'f' is a function", "cancel:f\nfn f");
  expect_error("only a custom event can be marked", "begin_play; test : true");
  expect_error("unknown overlap 'restrat'", "begin_play; overlap : \"restrat\"");
  expect_error("from outside that loop",
               "begin_play\n> loop: for_loop; body > split\nsplit: fork; started > loop.break");
  expect_error(
      "both 'a' and 'b' say that they were 'c'",
      R"(with variables {"a": {"type": "int", "was": ["c"]}, "b": {"type": "int", "was": ["c"]}})");
}

TEST(LanguageErrors, TypesAndTables) {
  const File item{"Item", "struct", R"("fields": {"weight": "float"})"};
  expect_error(
      "would contain itself, through A, B", "var a A",
      {{"A", "struct", R"("fields": {"b": "B"})"}, {"B", "struct", R"("fields": {"a": "A"})"}});
  expect_error("the alias A stands for itself", "var a A = [1]\nprint a[0]",
               {{"A", "alias", R"("type": "array<A>")"}});
  expect_error("field 'x': unknown type 'flaot'", "make:A; x = 1",
               {{"A", "struct", R"("fields": {"x": "flaot"})"}});
  expect_error("A cannot be a key", nothing,
               {{"A", "struct", R"("fields": {"s": "set<A>", "x": "float"})"}});
  expect_error("an enum needs a value",
               "var a array<A> = [\"X\"]\nswitch; value ~ a[0]; X > b\nb: print",
               {{"A", "enum", R"("values": [])"}});
  expect_error("the value 'X' is listed twice", nothing,
               {{"A", "enum", R"("values": ["X", "X"])"}});
  expect_error("one of the language's own types", nothing, {{"int", "struct", R"("fields": {})"}});
  expect_error("row 'a': expected Item", nothing,
               {item, {"T", "table", R"("row": "Item", "rows": {"a": [1]})"}});
  expect_error("the table has no row 'b'", "row:T; name = \"b\"",
               {item, {"T", "table", R"("row": "Item", "rows": {"a": {}})"}});
  expect_error("is a copy, so changing it is lost",
               "set_member:Item.weight; struct < made\nmade: make:Item", {item});
}

TEST(LanguageErrors, SwitchesAndFormats) {
  expect_error("pin 'one': expected int", "switch; value = 1; one > a\na: print");
  expect_error("it is the same case as '1'", "switch; value = 1; 1 > a; 1.0 > a\na: print");
  expect_error("switch does not work on float", "switch; value = 1.5");
  expect_error("Easing has no value 'Liner'", "switch; value ~ Easing.Linear; Liner > a\na: print");
  expect_error("it overlaps '0..5'", "switch_range; 0..5 > a; 4..9 > a\na: print");
  expect_error("no range that holds a number", "switch_range; 5..1 > a\na: print");
  expect_error("column 4: this brace encloses no name", "format; text : \"né {\"");
  expect_error("unknown name 'scroe'", "var score int\nformat; text : \"{scroe}\"");
  expect_error("lerp does not work on string", "lerp; from = \"a\"");
}

TEST(Catalogue, ListsLibrariesMacrosAndTables) {
  const Stage stage(every_mode[1]);
  stage.asset("L", "library",
              sketch("macro pick\nwith exits [\"a\", \"b\"]\nparam x any\nresult n int"));
  stage.asset("T", "table", R"("row": "transform")");
  Diagnostics diagnostics;
  const std::string listing =
      host::list_nodes(stage.folder.path(), every_library(), host::Style::text, diagnostics);
  EXPECT_THAT(listing, HasSubstr("macro:L.pick(x: T) -> n: int [a, b]"));
  EXPECT_THAT(listing, HasSubstr("row:T(name: string) -> found: bool, result: transform"));
}

TEST(Catalogue, MarksTheCallsThatMayWait) {
  const Stage stage(every_mode[1]);
  stage.blueprint("Main", sketch(R"(
    event:Nap
    > delay
    fn slow
    entry
    > call:Other.relay
    fn forks
    entry
    > fork; started > nap
    nap: delay
    > call:slow
    fn starts
    entry
    > call:Nap
    fn overridden)"));
  stage.blueprint("Other", sketch("fn relay\nentry\n> call:Main.slow\n> delay"));
  stage.blueprint("Child", sketch("with extends \"Main\"\nfn overridden\nentry\n> delay"));
  Diagnostics diagnostics;
  const std::string listing =
      host::list_nodes(stage.folder.path(), every_library(), host::Style::text, diagnostics);
  for (const auto& [name, waits] : {std::pair("slow", true),
                                    {"overridden", true},
                                    {"forks", false},
                                    {"starts", false},
                                    {"Nap", false}}) {
    EXPECT_THAT(listing, HasSubstr(fmt::format("call:Main.{}(target: entity = self) [then]{}\n",
                                               name, waits ? " waits" : "")));
  }
}

}  // namespace
}  // namespace magnetar::testing
