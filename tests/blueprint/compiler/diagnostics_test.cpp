#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "host/tools.hpp"
#include "json/read.hpp"
#include "json/write.hpp"
#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

Diagnostics check_file(const std::string& name, const std::string& text) {
  const Stage stage(every_mode[0]);
  stage.blueprint("Other", sketch("var n int\nfn poke\nparam by int"));
  stage.folder.write("Loop.prefab.json",
                     R"({"format": "prefab/1", "children": {"a": {"prefab": "Loop"}}})");
  Diagnostics diagnostics;
  host::check(stage.folder.write(name, text), stage.options.libraries, host::Listing::none, true,
              diagnostics);
  return diagnostics;
}

std::string document(std::string_view graph) {
  return R"({"format": "blueprint/1", )" + sketch(graph) + "}";
}

struct Mistake {
  const char* name;
  const char* graph;
  const char* node;
  const char* pin;
  const char* message;
  const char* hint;
  const char* function = event_graph;
};

// clang-format off
constexpr Mistake mistakes[] = {
    {"unknown_node", "begin_play\n> a: pritn\n> print $a", "a", "", "unknown node type", "'print'"},
    {"unknown_input", "a: print; valeu = 1", "a", "valeu", "no such input", "'value'"},
    {"unknown_output", "t: on_tick\n> a: print; value < t.delta", "a", "value", "no output 'delta'", "delta_time"},
    {"unknown_exit", "a: branch; then > b\nb: print", "a", "then", "no such execution output", "true"},
    {"unknown_entry", "begin_play\n> l: for_loop; body > a\na: print; then > l.brake", "a", "then", "'brake'", "break"},
    {"sequence_exit", "a: sequence; first > b\nb: print", "a", "first", "no such execution output", "0, 1"},
    {"dangling_data", "total: add\na: negate; value < totl\nprint $a", "a", "value", "no such node", "'total'"},
    {"dangling_exit", "a: begin_play; then > lop\nloop: for_loop", "a", "then", "no such node", "'loop'"},
    {"misspelt_place", "var g array<int>\na: array_push; arry ~ g", "a", "arry", "no such input", "'array'"},
    {"malformed_place", R"(a: array_push; wires : {"array": 5})", "a", "array", "must name a node", "values"},
    {"malformed_formula_wire", R"(a: formula; text : "x"; wires : {"x": 5})", "a", "x", "must name a node", "values"},
    {"malformed_exit", "begin_play\n> a: sequence; next : {\"0\": [\"l\"], \"1\": \"p\"}\nl: for_loop\np: print $l.index", "a", "0", "one target", "sequence"},
    {"misspelt_entry", "fn f\na: entri\n> print", "a", "", "unknown node type", "'entry'", "f"},
    {"runs_data", "a: begin_play; then > b\nb: add", "a", "then", "data node", "wire its output"},
    {"runs_event", "a: begin_play; then > b\nb: on_tick", "a", "then", "starts a chain", "call"},
    {"unknown_variable", "var speed int\na: get:sped\nprint $a + 1", "a", "", "unknown variable", "'speed'"},
    {"unknown_component", "a: get:Othr.n", "a", "", "unknown component", "'Other'"},
    {"unknown_field", "a: set:Transform.positon", "a", "", "no field", "'position'"},
    {"unknown_function", "a: call:Other.pok; by = 1", "a", "", "no function", "'poke'"},
    {"unknown_prefab", "a: spawn; prefab = \"Lop\"", "a", "prefab", "unknown prefab", "'Loop'"},
    {"unknown_entity", "a: destroy; target = \"door\"", "a", "target", "no entity 'door'", "prefab"},
    {"unknown_type", "var v flaot\nbegin_play\n> set:v v + 1", "", "", "flaot", "'float'", ""},
    {"float_key", "var v map<float,int>", "", "", "key", "", ""},
    {"wrong_default", "var v int = \"1\"", "", "", "expected int", "whole number", ""},
    {"wrong_literal", "a: for_loop; end = 2.5", "a", "end", "expected int", "whole number"},
    {"huge_literal", "a: for_loop; end = 9223372036854775808", "a", "end", "expected int", "64 bits"},
    {"short_vector", "a: break_vec3; value = [1, 2]", "a", "value", "expected vec3", "[x, y, z]"},
    {"narrowing", "a: for_loop; end ~ 2.0", "a", "end", "expected int, got float", "to_int"},
    {"container_widening", "var i array<int>\nvar f array<float>\na: set:f i", "a", "value", "array<float>", "never convert"},
    {"adds_text", "a: add; a = \"x\"; b = \"y\"\nprint $a * 2", "a", "a", "not on string", "concat"},
    {"not_an_array", "a: for_each; array ~ 1\nprint $a.element + 1", "a", "array", "got int", "array"},
    {"data_cycle", "b: negate; value < c\na: negate; value < b\nc: negate; value < a\nprint $c", "a", "value", "'a', 'b', 'c'", "variable"},
    {"formula_cycle", "a: formula; text : \"x + 1\"; x < a", "a", "text", "cycle through 'a'", "variable"},
    {"formula_syntax", "a: formula; text : \"1 +\"", "a", "text", "column 4", ""},
    {"formula_chain", "a: formula; text : \"1 < 2 < 3\"", "a", "text", "chain", "and"},
    {"formula_name", "var speed int\na: formula; text : \"sped * 2\"", "a", "text", "unknown name", "'speed'"},
    {"formula_name_twice", "var speed int\na: formula; text : \"sped * sped\"", "a", "text", "unknown name", "'speed'"},
    {"formula_member", "var v vec2\na: formula; text : \"v.z\"", "a", "text", "no member 'z'", ""},
    {"formula_arity", "a: formula; text : \"min(1)\"", "a", "text", "takes 2", ""},
    {"formula_effect", "a: formula; text : \"print(1)\"", "a", "text", "cannot call", "data nodes"},
    {"formula_without_text", "a: formula", "a", "text", "needs its text", "text"},
    {"formula_null_text", "a: formula; text : null", "a", "text", "needs its text", "text"},
    {"formula_text_not_text", "a: formula; text : 5", "a", "", "\"text\"", ""},
    {"changes_element", "var g array<array<int>>\nbegin_play\n> e: for_each; array ~ g; body > a\na: array_push; array < e.element", "a", "array", "copy", "get node"},
    {"changes_choice", "var g array<int>\na: array_push; array ~ select(true, g, g)", "a", "array", "copy", "get node"},
    {"changes_literal", "a: array_push; array = [1]", "a", "array", "needs a place", "get node"},
    {"reenters_loop", "begin_play\n> a: for_loop; body > b\nb: print; then > a", "a", "", "before it has finished", "end that chain"},
    {"reenters_sequence", "begin_play\n> a: sequence; 0 > a; 1 > b\nb: print", "a", "", "before it has finished", "end that chain"},
    {"break_after", "begin_play\n> l: for_loop; completed > a\na: print; then > l.break", "a", "then", "outside", "body"},
    {"break_from_other_event", "begin_play\n> l: for_loop\na: on_tick; then > l.break", "a", "then", "outside", "body"},
    {"break_from_shared_tail", "begin_play\n> l: for_loop; body > a; completed > a\na: print; then > l.break", "a", "then", "outside", "body"},
    {"break_from_sequence", "begin_play\n> a: sequence; 0 > o.reset; 1 > l.break\nl: for_loop\no: do_once", "a", "1", "outside", "body"},
    {"reads_other_event", "t: on_tick\nbegin_play\n> a: print; value < t.delta_time", "a", "value", "cannot reach", "variable"},
    {"two_starts", "b: on_tick\na: on_tick", "b", "", "already started by node 'a'", "sequence"},
    {"entry_outside", "a: entry", "a", "", "only a function", "event"},
    {"event_inside", "fn f\nentry\na: on_tick", "a", "", "cannot be in a function", "top-level", "f"},
    {"no_entry", "fn f\nprint", "", "", "no entry", "entry", "f"},
    {"wrong_result", "fn f\nresult r int\nentry\n> a: return; r ~ 'x'", "a", "r", "expected int", "", "f"},
};
// clang-format on

// The diagnostics in no order, and without the lines that they are on.
std::multiset<std::string> without_positions(const Diagnostics& diagnostics) {
  std::multiset<std::string> texts;
  for (Diagnostic diagnostic : diagnostics.all()) {
    diagnostic.location.position = {};
    texts.insert(to_text(diagnostic));
  }
  return texts;
}

void reverse_nodes(json::Value& value) {
  if (value.key == "nodes") std::ranges::reverse(value.items);
  for (json::Value& item : value.items) reverse_nodes(item);
}

class OneMistake : public ::testing::TestWithParam<Mistake> {};
INSTANTIATE_TEST_SUITE_P(, OneMistake, ::testing::ValuesIn(mistakes),
                         [](const auto& test) { return test.param.name; });

TEST_P(OneMistake, GivesOneReportWhateverTheOrderOfNodes) {
  const Mistake& mistake = GetParam();
  const Diagnostics diagnostics = check_file("Main.bp.json", document(mistake.graph));
  ASSERT_EQ(diagnostics.all().size(), 1) << diagnostics.text();
  const Diagnostic& found = diagnostics.all()[0];
  EXPECT_EQ(found.severity, Severity::error);
  EXPECT_EQ(found.location.file, "Main.bp.json");
  EXPECT_NE(found.location.position.line, 0);
  EXPECT_EQ(found.location.graph, mistake.function);
  EXPECT_EQ(found.location.node, mistake.node);
  EXPECT_EQ(found.location.pin, mistake.pin);
  EXPECT_THAT(found.message, HasSubstr(mistake.message));
  EXPECT_THAT(found.hint, HasSubstr(mistake.hint));
  EXPECT_NE(found.hint, "");

  Diagnostics ignored;
  json::Value reversed = json::parse(document(mistake.graph), "", ignored).value_or(json::Value());
  reverse_nodes(reversed);
  EXPECT_EQ(without_positions(check_file("Main.bp.json", json::write_line(reversed))),
            without_positions(diagnostics));
}

TEST(CompileErrors, ComeAllTogether) {
  const Diagnostics diagnostics = check_file("Main.bp.json", document(R"(
    var v flaot
    t: on_tick
    begin_play
    > a: pritn
    > b: for_loop; end = "x"; body > b; completed > c
    c: print; value < t.delta_time
    d: negate; value < d
    fn f
    entry
    > e: branch; condition ~ 1
    fn without_entry
    g: print; x = 1)"));
  std::multiset<std::string> nodes;
  for (const Diagnostic& found : diagnostics.all()) nodes.insert(found.location.node);
  EXPECT_THAT(nodes, ::testing::ElementsAre("", "", "a", "b", "b", "c", "d", "e", "g"));
}

TEST(CompileErrors, ADamagedFileSaysWhereAndWhat) {
  const auto report = [](const char* name, const char* text) {
    return check_file(name, text).text();
  };
  EXPECT_THAT(report("A.bp.json", "{\"format\": \"blueprint/1\",\n  \"nodes\": ?}"),
              HasSubstr("A.bp.json:2:12: error"));
  EXPECT_THAT(report("A.bp.json", R"({"format": "blueprint/1",
                                      "nodes": {"a": {"type": "main"}, "a": {"type": "print"}}})"),
              ::testing::ContainsRegex("A.bp.json:2:.*[Dd]uplicate"));
  EXPECT_THAT(report("A.bp.json", "{\n<<<<<<< HEAD\n}"), HasSubstr("conflict"));
  EXPECT_THAT(report("A.prefab.json", R"({"format": "prefab/2"})"), HasSubstr("prefab/2"));
  EXPECT_THAT(report("A.scene.json", R"({"format": "scene/1", "entitys": {}})"),
              ::testing::ContainsRegex("warning.*entitys.*\n.*entities"));
}

TEST(CompileErrors, AMistakeInASceneNamesItsEntity) {
  const std::pair<const char*, const char*> wrong_entities[] = {
      {R"({"prefab": "Lop"})", "entity 'e': unknown prefab 'Lop'"},
      {R"({"prefab": ""})", "entity 'e': the prefab's name is empty"},
      {R"({"prefab": "Loop"})", "would contain itself"},
      {R"({"components": {"Othr": {}}})", "entity 'e': unknown component 'Othr'"},
      {R"({"components": {"Other": {"n": "1"}}})", "entity 'e': Other.n: expected int"},
      {R"({"components": {"Other": {"m": 1}}})", "warning: entity 'e': Other has no field 'm'"},
      {R"({"children": {"c": 1}})", "entity 'e/c'"},
      {R"({"components": []})", "entity 'e'"}};
  for (const auto& [entity, message] : wrong_entities) {
    const Diagnostics diagnostics = check_file(
        "A.scene.json", fmt::format(R"({{"format": "scene/1", "entities": {{"e": {}}}}})", entity));
    EXPECT_EQ(diagnostics.all().size(), 1) << diagnostics.text();
    EXPECT_THAT(diagnostics.text(), HasSubstr(message));
  }
}

}  // namespace
}  // namespace magnetar::testing
