#include "blueprint/nodes/checks.hpp"
#include "support/nodes/sample_types.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_ON_EVERY_BACKEND(ContainerNodes);

TEST_P(ContainerNodes, ReadArrays) {
  constexpr std::string_view variables = R"(
    var xs array<int> = [3, 1, 3, 7]
    var words array<string> = ["a word too long to be short", "b", "a word too long to be short"]
    var odd array<float> = ["nan", 0, -0.0, "nan"])";
  const Checks checks = {
      {"array_is_empty(none)", "true"},
      {"array_is_empty(xs)", "false"},
      {"array_has_index(xs, 3)", "true"},
      {"array_has_index(xs, 4)", "false"},
      {"array_has_index(xs, -1)", "false"},
      {"array_first(xs)", "3"},
      {"array_last(xs)", "7"},
      {"array_get_or(words, 1, 'none')", "b"},
      {"array_get_or(words, least, 'none')", "none"},
      {"array_first(none)", "!the array is empty"},
      {"array_last(none)", "!the array is empty"},
      {"array_contains(words, 'b')", "true"},
      {"array_contains(xs, 2)", "false"},
      {"array_contains(odd, nan)", "false"},
      {"array_contains(odd, 0)", "true"},
      {"array_find(xs, 3)", "0"},
      {"array_find(xs, 3, 1)", "2"},
      {"array_find(xs, 3, least)", "0"},
      {"array_find(xs, 3, most)", "-1"},
      {"array_find(xs, 3).found", "true"},
      {"array_find(xs, 2).found", "false"},
      {"array_find_last(xs, 3)", "2"},
      {"array_find_last(xs, 2)", "-1"},
      {"array_find_last(xs, 7).found", "true"},
      {"array_find_last(none, 1).found", "false"},
      {"array_count(xs, 3)", "2"},
      {"array_count(words, words[0])", "2"},
      {"array_count(none, 0)", "0"},
      {"array_slice(xs, 1, 3)", "[1, 3]"},
      {"array_slice(xs, least, most)", "[3, 1, 3, 7]"},
      {"array_slice(xs, 3, 1)", "[]"},
      {"array_slice(xs, most, least)", "[]"},
      {"array_slice(words, 1, 2)", "[b]"},
      {"array_concat(xs, xs)", "[3, 1, 3, 7, 3, 1, 3, 7]"},
      {"array_concat(none, none)", "[]"},
      {"array_reversed(xs)", "[7, 3, 1, 3]"},
      {"array_reversed(none)", "[]"},
      {"xs", "[3, 1, 3, 7]"},
      {"array_unique(xs)", "[3, 1, 7]"},
      {"array_unique(words)", "[a word too long to be short, b]"},
      {"array_unique(odd)", "[nan, 0, nan]"},
      {"array_length(array_unique(array_filled(200000, nan)))", "200000"},
      {"array_filled(2, 'hi')", "[hi, hi]"},
      {"array_filled(0, x)", "[]"},
      {"array_filled(-1, 0)", "!the length is -1, but cannot be negative"},
      {"array_filled(most, 0)",
       "!9223372036854775807 elements would be larger than the limit of 1 GiB for a container"},
      {"int_range(0, 3)", "[0, 1, 2]"},
      {"int_range(5, 0, -2)", "[5, 3, 1]"},
      {"int_range(3, 3)", "[]"},
      {"int_range(3, 0)", "[]"},
      {"int_range(least, most, most)", "[-9223372036854775808, -1, 9223372036854775806]"},
      {"int_range(most, least, least)", "[9223372036854775807, -1]"},
      {"int_range(0, 1, 0)", "!the step is 0"},
      {"int_range(least, most)",
       "!18446744073709551615 elements would be larger than the limit of 1 GiB for a container"},
  };
  expect_checks(*this, checks, variables);
}

TEST_P(ContainerNodes, ChangeArrays) {
  constexpr std::string_view variables = R"(
    var xs array<int> = [1, 2, 3]
    var before array<int>
    var grid array<array<int>> = [[1, 2], [3]])";
  const Checks checks = {
      {"set:before xs", "array_last(xs)", "3"},
      {"array_pop; array ~ xs", "$it | xs | array_last(xs) | before", "3 | [1, 2] | 2 | [1, 2, 3]"},
      {"array_insert; array ~ xs; index = 0; value ~ xs[1]", "xs", "[2, 1, 2]"},
      {"array_insert; array ~ xs; index = 3; value = 9", "xs", "[2, 1, 2, 9]"},
      {"array_insert; array ~ xs; index = 5", "",
       "!index 5 is out of range: the array has 4 elements"},
      {"array_append; array ~ xs; more ~ xs", "xs", "[2, 1, 2, 9, 2, 1, 2, 9]"},
      {"array_remove; array ~ xs; value = 9", "$it | xs", "true | [2, 1, 2, 2, 1, 2, 9]"},
      {"array_remove; array ~ xs; value = 5", "$it", "false"},
      {"array_remove_all; array ~ xs; value ~ xs[0]", "$it | xs", "4 | [1, 1, 9]"},
      {"array_add_unique; array ~ xs; value = 9", "$it", "false"},
      {"array_add_unique; array ~ xs; value = 4", "$it | xs", "true | [1, 1, 9, 4]"},
      {"array_remove_at; array ~ xs; index = 0", "$it | xs", "1 | [1, 9, 4]"},
      {"array_remove_at; array ~ xs; index = -1", "",
       "!index -1 is out of range: the array has 3 elements"},
      {"array_swap; array ~ xs; a = 0; b = 1", "xs", "[9, 1, 4]"},
      {"array_swap; array ~ xs; a = 0; b = 3", "",
       "!index 3 is out of range: the array has 3 elements"},
      {"array_reverse; array ~ xs", "xs", "[4, 1, 9]"},
      {"array_swap_remove; array ~ xs; index = 0", "$it | xs", "4 | [9, 1]"},
      {"array_resize; array ~ xs; length = 4; fill ~ xs[0]", "xs", "[9, 1, 9, 9]"},
      {"array_resize; array ~ xs; length = 1000000000000", "",
       "!1000000000000 elements would be larger than the limit of 1 GiB for a container"},
      {"set:before xs", "xs", "[9, 1, 9, 9]"},
      {"array_resize; array ~ xs; length = 2", "xs | before", "[9, 1] | [9, 1, 9, 9]"},
      {"array_fill; array ~ xs; value ~ xs[1]", "xs", "[1, 1]"},
      {"array_clear; array ~ before", "before", "[]"},
      {"array_pop; array ~ before", "", "!the array is empty"},
      {"array_swap_remove; array ~ before", "",
       "!index 0 is out of range: the array has 0 elements"},
      {"array_reverse; array ~ grid[0]", "grid", "[[2, 1], [3]]"},
      {"array_append; array ~ grid[1]; more ~ grid[0]", "grid", "[[2, 1], [3, 2, 1]]"},
  };
  expect_checks(*this, checks, variables);
}

TEST_P(ContainerNodes, ChangeWhatIsNextRead) {
  blueprint("Main", sketch(R"(
    var xs array<int> = [1, 2, 3]
    var me entity
    begin_play
    > set:me self()
    > print array_last(xs)
    > array_pop; array < mine
    > print array_last(xs)
    > print array_last($mine)
    > array_pop; array ~ xs
    > print array_last($mine)
    mine: get:Main.xs; target ~ me)"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("3 2 2 1"));
}

TEST_P(ContainerNodes, MoveStructsAsTheirOwnCodeDoes) {
  const auto alive = sample::Census::alive;
  const auto misplaced = sample::Census::misplaced;
  constexpr std::string_view variables = R"(
    var ps array<Parcel> = [{"label": "a"}, {"label": "b"}, {"label": "c"}]
    var before array<Parcel>)";
  const Checks checks = {
      {"set:before ps", "array_length(before)", "3"},
      {"array_insert; array ~ ps; index = 1; value ~ ps[2]",
       "ps[0].label | ps[1].label | ps[2].label | ps[3].label", "a | c | b | c"},
      {"array_remove_at; array ~ ps; index = 0", "$it == before[0] | ps[0].label | ps[1].label",
       "true | c | b"},
      {"array_append; array ~ ps; more ~ ps", "array_length(ps) | ps[4].label", "6 | b"},
      {"array_remove_all; array ~ ps; value ~ ps[0]", "$it | ps[0].label | ps[1].label",
       "4 | b | b"},
      {"array_resize; array ~ ps; length = 3", "ps[2].label", "none"},
      {R"(array_sort_by_field; array ~ ps; field = "label"; descending = true)", "ps[0].label",
       "none"},
      {"array_reverse; array ~ ps", "ps[2].label", "none"},
      {"array_fill; array ~ ps; value ~ ps[2]", "ps[0].label | before[0].label | before[2].label",
       "none | a | c"},
  };
  expect_checks(*this, checks, variables);
  EXPECT_EQ(sample::Census::alive, alive);
  EXPECT_EQ(sample::Census::misplaced, misplaced);
}

TEST_P(ContainerNodes, Sort) {
  constexpr std::string_view variables = R"(
    var fs array<float> = [2, "nan", "-inf", 10, "nan", 0.5]
    var words array<string> = ["pear", "Plum", "apple", ""]
    var cells array<Cell> = [{"x": 2, "y": 1}, {"x": 1, "y": 2}, {"x": 2, "y": 3}, {"x": 1, "y": 4}]
    var places array<transform> = [{"position": [0, 5, 0]}, {"position": [9, -1, 0]}]
    var points array<vec2> = [[3, 0], [1, 2]]
    var moods array<Mood> = ["Sleepy", "Calm", "Angry", "Calm"]
    var flags array<bool> = [true, false, true, false]
    var many array<int>)";
  const Checks checks = {
      {"array_sorted(fs)", "[-inf, 0.5, 2, 10, nan, nan]"},
      {"array_sorted(fs, true)", "[10, 2, 0.5, -inf, nan, nan]"},
      {"fs[0]", "2"},
      {"array_sorted(none)", "[]"},
      {"array_sorted(int_range(3, 0, -1))", "[1, 2, 3]"},
      {"array_sort; array ~ words", "words", "[, Plum, apple, pear]"},
      {"array_sort_by_keys; array ~ words; keys ~ moods", "words", "[Plum, pear, apple, ]"},
      {"array_sort_by_keys; array ~ words; keys ~ flags; descending = true", "words",
       "[Plum, apple, pear, ]"},
      {R"(array_sort_by_field; array ~ cells; field = "x")", "cells",
       "[{x: 1, y: 2}, {x: 1, y: 4}, {x: 2, y: 1}, {x: 2, y: 3}]"},
      {R"(array_sort_by_field; array ~ cells; field = "x"; descending = true)", "cells",
       "[{x: 2, y: 1}, {x: 2, y: 3}, {x: 1, y: 2}, {x: 1, y: 4}]"},
      {R"(array_sort_by_field; array ~ places; field = "position.y")", "places[0].position",
       "(9, -1, 0)"},
      {R"(array_sort_by_field; array ~ points; field = "x")", "points", "[(1, 2), (3, 0)]"},
      {"set:many int_range(0, 500)", "many[499]", "499"},
      {"array_sort_by_keys; array ~ many; keys ~ array_filled(500, nan)",
       "many == int_range(0, 500)", "true"},
      {R"(array_sort_by_field; array ~ cells; field = "q")", "",
       "!Cell has no field 'q': it has x, y"},
      {R"(array_sort_by_field; array ~ points; field = "x.x")", "", "!float has no field 'x'"},
      {R"(array_sort_by_field; array ~ places; field = "scale")", "",
       "!vec3 has no order: sort by a number, string, bool or enum"},
      {"array_sort_by_keys; array ~ words; keys ~ fs", "",
       "!the array and its keys differ in length: 4 and 6"},
  };
  expect_checks(*this, checks, variables);
}

TEST_P(ContainerNodes, KeepMapsInOrder) {
  constexpr std::string_view variables = R"(
    var bag map<string,int> = [["rope", 1], ["coin", 20], ["key", 3]]
    var loot map<string,int> = [["gem", 5], ["rope", 2]]
    var wanted array<string> = ["key", "sword", "rope", "key"]
    var before map<string,int>
    var names map<Cell,string> = [[{"x": 1}, "a"], [{"x": 2}, "b"]])";
  const Checks checks = {
      {"map_length(bag)", "3"},
      {"map_is_empty(bag)", "false"},
      {"map_is_empty(before)", "true"},
      {"map_contains(bag, 'key')", "true"},
      {"map_contains(before, 'key')", "false"},
      {"map_find(bag, 'coin')", "20"},
      {"map_find(bag, 'coin').found", "true"},
      {"map_find(bag, 'gem')", "0"},
      {"map_find(bag, 'gem').found", "false"},
      {"map_keys(bag)", "[rope, coin, key]"},
      {"map_merge(bag, loot)", "{rope: 2, coin: 20, key: 3, gem: 5}"},
      {"map_filter(bag, wanted)", "{rope: 1, key: 3}"},
      {"map_from_arrays(wanted, int_range(0, 4))", "{key: 3, sword: 1, rope: 2}"},
      {"map_from_arrays(wanted, none)", "!the keys and values differ in length: 4 and 0"},
      {"set:before bag", "before == bag", "true"},
      {R"(map_remove; map ~ bag; key = "rope")",
       "$it | bag | map_get(bag, 'key', 0) | map_get(before, 'key', 0) | before",
       "true | {coin: 20, key: 3} | 3 | 3 | {rope: 1, coin: 20, key: 3}"},
      {R"(map_remove; map ~ bag; key = "rope")", "$it", "false"},
      {R"(map_set; map ~ bag; key = "rope"; value = 7)", "bag", "{coin: 20, key: 3, rope: 7}"},
      {"map_remove; map ~ names; key ~ map_keys(names)[0]",
       "names | map_find(names, map_keys(names)[0])", "{{x: 2, y: 0}: b} | b"},
      {"map_clear; map ~ bag", "bag | map_contains(bag, 'key')", "{} | false"},
  };
  expect_checks(*this, checks, variables);
}

TEST_P(ContainerNodes, KeepSetsInOrder) {
  constexpr std::string_view variables = R"(
    var a set<int> = [5, 1, 3]
    var b set<int> = [3, 4, 5]
    var empty set<int>
    var shuffled array<int> = [3, 5, 3, 1])";
  const Checks checks = {
      {"set_length(a)", "3"},
      {"set_is_empty(a)", "false"},
      {"set_is_empty(empty)", "true"},
      {"set_contains(a, 1)", "true"},
      {"set_contains(a, 4)", "false"},
      {"set_to_array(a)", "[5, 1, 3]"},
      {"set_from_array(shuffled)", "{3, 5, 1}"},
      {"set_union(a, b)", "{5, 1, 3, 4}"},
      {"set_intersection(a, b)", "{5, 3}"},
      {"set_difference(a, b)", "{1}"},
      {"set_union(empty, empty)", "{}"},
      {"a", "{5, 1, 3}"},
      {"set_is_subset(empty, a)", "true"},
      {"set_is_subset(a, set_union(b, a))", "true"},
      {"set_is_subset(a, b)", "false"},
      {"set_equals(a, set_from_array(shuffled))", "true"},
      {"set_equals(a, b)", "false"},
      {"set_equals(empty, a)", "false"},
      {"set_add; set ~ a; value = 3", "$it", "false"},
      {"set_remove; set ~ a; value = 5", "$it | a | set_contains(a, 3)", "true | {1, 3} | true"},
      {"set_remove; set ~ empty; value = 5", "$it", "false"},
      {"set_add; set ~ a; value = 5", "$it | a", "true | {1, 3, 5}"},
      {"set_clear; set ~ a", "a", "{}"},
  };
  expect_checks(*this, checks, variables);
}

}  // namespace
}  // namespace magnetar::testing
