#include "blueprint/nodes/failing_lines.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_ON_EVERY_BACKEND(JsonNodes);

constexpr std::string_view variables = R"(
    "doc": {"type": "string", "default":
        "{\"players\": [{\"name\": \"Zoë\", \"at\": [1, 2, 3]}, null], \"a.b\": 2.50, \"on\": true}"},
    "scores": {"type": "map<string,array<int>>", "default": [["b", [1]], ["a", []]]},
    "names": {"type": "map<int,string>", "default": [[1, "one"]]},
    "seen": {"type": "set<int>", "default": [2, 1]},
    "cells": {"type": "map<string,Cell>"},
    "cell": {"type": "Cell", "default": {"x": 1, "y": 2}})";

TEST_P(JsonNodes, WriteAndReadAnyValue) {
  expect_results(
      {
          {R"(to_json('a"\n'))", R"("a\"\n")"},
          {"to_json(2.0)", "2.0"},
          {"to_json(Mood.Angry)", R"("Angry")"},
          {"to_json(self())", "null"},
          {"to_json(scores)", R"({"b": [1], "a": []})"},
          {"to_json(names)", R"([[1, "one"]])"},
          {"to_json(seen)", "[2, 1]"},
          {"to_json(cell, true)", "{\n  \"x\": 1,\n  \"y\": 2\n}"},
          {"json_get(to_json(scores), '', scores).found", "true"},
          {"json_get('[[2, \"two\"]]', '', names)", "{2: two}"},
          {R"(json_get('{"k": {"y": 5, "extra": 1}}', '', cells))", "{k: {x: 0, y: 5}}"},
          {R"(json_get('{"x": 9, "y": "no"}', '', cell))", "{x: 1, y: 2}"},
          {"is_json('[1, /* two */ 2,]')", "true"},
          {"is_json('')", "false"},
          {R"(is_json('"\\ud800"'))", "false"},
          {R"(is_json('[1,\n  x]').error)", "line 2, column 3: 'x' is not a value"},
          {"is_json(string_repeat('[', 100000))", "false"},
          {"is_json(string_pad_left('1', 67108865)).error", "JSON may be at most 64 MiB long"},
          {R"(json_format('{"a":[1.50], /* gone */ "b":{}}'))",
           "{\n  \"a\": [\n    1.50\n  ],\n  \"b\": {}\n}"},
          {R"(json_format('[1,\n2]', false))", "[1, 2]"},
          {"json_format('[').success", "false"},
      },
      variables);
}

TEST_P(JsonNodes, SayWhyTheyCouldNotRead) {
  blueprint("Main", sketch(R"(
    good: from_json; json = "[1, 2]"; types : {"T": "array<int>"}
    bad: from_json; json = "[1, true]"; types : {"T": "array<int>"}
    begin_play
    > print $good.result
    > print $good.success
    > print $bad.success
    > print $bad.result
    > print $bad.error)"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, "[1, 2]\ntrue\nfalse\n[]\nitem 1: expected int, got true\n");
}

TEST_P(JsonNodes, ReadAndChangeWhatLiesAtAPath) {
  expect_results(
      {
          {"json_get(doc, 'players[0].name', '')", "Zoë"},
          {"json_get(doc, 'players[0].at', make_vec3(0, 0, 0))", "(1, 2, 3)"},
          {R"(json_get(doc, '["a.b"]', 0.0))", "2.5"},
          {R"(json_get(doc, '["a.b"]', -1))", "-1"},
          {"json_get(doc, 'on', false).found", "true"},
          {"json_get(doc, 'players[2].name', 'nobody')", "nobody"},
          {"json_get('{', '', 0).found", "false"},
          {R"(json_get('{"]\\"": 4}', '["]\\""]', 0))", "4"},
          {"json_part(doc, 'players[0].at')", "[1, 2, 3]"},
          {"json_part(doc, 'on.off').found", "false"},
          {"json_has(doc, 'players[1]')", "true"},
          {"json_has(doc, '[0]')", "false"},
          {"json_kind(doc)", "Object"},
          {"json_kind(doc, 'players')", "Array"},
          {"json_kind(doc, 'players[1]')", "Null"},
          {"json_kind(doc, 'players[0].name')", "String"},
          {"json_kind(doc, 'on')", "Bool"},
          {"json_kind('1')", "Number"},
          {"json_kind(doc, 'off')", "Missing"},
          {"json_length(doc, 'players')", "2"},
          {"json_length(doc, 'on')", "0"},
          {"json_keys(doc)", "[players, a.b, on]"},
          {"json_keys(doc, 'players')", "[]"},
          {R"(json_items('[1, "a", {"b": 2}]')[2])", R"({"b": 2})"},
          {"json_set('', 'a.b[0]', cell)", R"({"a": {"b": [{"x": 1, "y": 2}]}})"},
          {R"(json_set('{"a": 1, "b": 2}', 'a', 'x'))", R"({"a": "x", "b": 2})"},
          {"json_set('[1]', '[1]', 2)", "[1, 2]"},
          {"json_set('[1]', '[1]', 2).success", "true"},
          {"json_set('[1]', '[999999999999]', 2).success", "false"},
          {R"(json_set('{"a":1}', 'a.b', 2))", R"({"a":1})"},
          {"json_set('{', 'a', 2).success", "false"},
          {"json_set_part('{}', 'a', '[null]')", R"({"a": [null]})"},
          {"json_set_part('{}', 'a', '[').success", "false"},
          {R"(json_remove('{"a": [1, 2], "b": 3}', 'a[0]'))", R"({"a": [2], "b": 3})"},
          {R"(json_remove('{"a": 1}', 'a'))", "{}"},
          {R"(json_remove('{"a": 1}', 'b.c').found)", "false"},
      },
      variables);
}

TEST_P(JsonNodes, RefuseBadPathsAndWhatCouldNotBeReadAgain) {
  expect_failures(
      *this,
      {
          {"print json_has('{}', 'a..b')", "'a..b' is not a path"},
          {"print json_has('{}', 'a[-1]')", "is not a path"},
          {"print json_has('{}', 'a[1')", "is not a path"},
          {R"(print json_has('{}', '["a\\'))", "is not a path"},
          {"print json_has('{}', string_repeat('[0]', 257))", "at most 256 steps"},
          {"print json_set_part('', string_repeat('[0]', 256), '[]')", "nest at most 256 deep"},
          {"print json_remove('{}', '')", "the path is empty"},
          {"print to_json(string_repeat('a', 67108864))", "at most 64 MiB"},
      });
}

}  // namespace
}  // namespace magnetar::testing
