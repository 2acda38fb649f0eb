#include "differential/types.hpp"

#include <algorithm>

namespace magnetar::testing::differential {

// No pattern joins two values of any length, or a loop would double one until memory ran out.
const RandomType& type_of(char letter) {
  // clang-format off
  static const std::vector<RandomType> types{
      {'i', "int", {"3", "0", "1", "-2", "11"},
       {"0", "1", "2", "3", "(-1)", "7", "8", "(-5)", "9223372036854775807", "4294967296"},
       {"($i + $i)", "($i + 1)", "($i - $i)", "($i * $i)", "($i / $i)", "($i % $i)", "($i * $i + $i)",
        "($i + $i + $i)", "($i / 4)", "($i % 3)", "($i / 7)", "($i % 8)", "(-$i)", "abs($i)",
        "min($i, $i)", "max($i, $i)", "to_int($f)", "$a[#]", "array_length($a)", "map_get($m, $s, $i)",
        "tick_count()", "(tick_count() + $i)", "array_length(map_values($m))", "array_get_or($a, $i, $i)",
        "array_find($a, $i)", "map_find($m, $s)", "set_length($t)", "string_length($s)", "enum_to_int($k)",
        "clamp($i, -2, 9)", "bit_xor($i, $i)", "array_last($a)", "+$p.count", "+$c.x", "+$c.y",
        "+scaled($i, $i)", "+split_digit($i).tens", "+last_or($a, $i)", "+{get:Tank.level}",
        "+{get:Tank.medium}", "+{get:Tank.tiny}", "+{call:Tank.room}", "+insist($i)"},
       {"&a[#]", "map_get(&m, $s, $i)", "+&p.count", "+&c.x", "+&c.y", "+{get:Tank.level}",
        "+{get:Tank.tiny}"}},
      {'f', "float", {"1.5", "0.0", "-0.25"}, {"0.0", "(-0.0)", "0.1", "1.0", "(-2.5)", "1e308", "3.0"},
       {"($f + $f)", "($f - $f)", "($f * $f)", "($f / $f)", "($f % $f)", "($f * $f + $f)",
        "($f - $f * $f)", "(($f - $f) * $f)", "($f + ($f - $f))", "($i + $f)", "(-$f)", "abs($f)",
        "min($f, $f)", "max($f, $f)", "sqrt($f)", "sin($f)", "cos($f)", "floor($f)", "to_float($i)",
        "$v.x", "$v.z", "break_vec3($v).y", "lerp($f, $f, $f)", "game_time()", "+{get:Tank.ratio}"}},
      {'b', "bool", {"true", "false"}, {"true", "false"},
       {"($i < $i)", "($i <= $i)", "($i == $i)", "($i != $i)", "($i > $i)", "($f < $f)", "($f >= $f)",
        "($f == $f)", "($f != $f)", "($i < $f)", "($i % 2 == 0)", "($i % 3 != 0)", "($b and $b)",
        "($b or $b)", "($b and $b or $b)", "(not $b)", "($b == $b)", "($s < $s)", "($s == $s)",
        "($a == $a)", "($v == $v)", "($k == $k)", "($n == $n)", "($o != $o)", "($e == $e)",
        "is_valid($e)", "(tick_count() % 2 == 0)", "(tick_count() > 2)", "set_contains($t, $i)",
        "array_contains($r, $n)", "map_find($m, $s).found", "+($p != $p)", "+alike($m, $m)"}},
      {'s', "string", {R"("text")", R"("a")", R"("\"\\ */ %s {} 猫 and some more")"},
       {"''", "'a'", "'b'", "'fifteen letters'", "'more than fifteen letters'"},
       {"concat($s, 'x')", "concat('at least sixteen ', $s)", "concat($s, to_string($i))",
        "to_string($f)", "to_string($b)", "to_string($v)", "to_string($k)", "$w[#]", "string_upper($s)",
        "string_left(to_string($n), 40)", "string_right(string_join($a), 20)", "string_reverse($s)",
        "string_split_once($s, 'e').after", "+$p.label", "+shout($s)", "+last_or($w, $s)",
        "+split_digit($i).sign", "+{get:Tank.title}"},
       {"&w[#]", "+&p.label", "+{get:Tank.title}"}},
      {'v', "vec3", {"[1, 2, 3]", "[0, -0.5, 0.1]"}, {},
       {"make_vec3($f, $f, $f)", "($v + $v)", "($v - $v)", "($v * $v)", "($v * $f)", "($f * $v)",
        "($v / $f)", "($v + $v * $f)", "($v * $v + $v)", "($v * $i)", "(-$v)", "abs($v)", "min($v, $v)",
        "lerp($v, $v, $f)", "{get:Transform.position}", "{get:Transform.scale}"}},
      {'e', "entity", {"null"}, {"self()"}},
      {'a', "array<int>", {"[5, -1, 0]", "[1, 2, 3, 4]"}, {},
       {"$g[#]", "map_values($m)", "map_get($l, $i, $a)", "make_array($i, $i, $i)", "array_reversed($a)",
        "array_sorted($a)", "array_slice($a, 0, 3)", "set_to_array($t)", "map_keys($l)", "+$p.sizes",
        "+{get:Tank.marks}", "+{get:Tank.readings}", "+last_or($g, $a)"},
       {"&g[#]", "map_get(&l, $i, $a)", "+&p.sizes", "+{get:Tank.marks}", "+{get:Tank.readings}"}},
      {'g', "array<array<int>>", {"[[1, 2, 3], [4, 5, 6], [7, 8, 9]]"}, {}, {"make_array($a, $a)"}},
      {'w', "array<string>", {R"(["a", "a word of some length", ""])"}, {},
       {"map_keys($m)", "make_array($s, $s, $s)", "array_unique($w)"}},
      {'m', "map<string,int>", {R"([["a", 1], ["b", 2], ["", 3]])"}, {}, {"map_merge($m, $m)"}},
      {'l', "map<int,array<int>>", {"[[1, [3, 2, 1]]]"}},
      {'t', "set<int>", {"[3, 1, 8]", "[]"}, {}, {"set_from_array($a)", "set_union($t, $t)"}},
      // An enum, a struct, a struct that holds that one, and an array of the first.
      {'k', "", {}, {}, {"int_to_enum($i % 4, $k)"}},
      {'n', "", {}, {}, {"$r[#]", "array_get_or($r, $i, $n)"}, {"&r[#]"}},
      {'o', ""},
      {'r', "", {}, {}, {"make_array($n, $n)", "array_reversed($r)"}},
      {'p', "Parcel", {R"({"count": 2})"}, {}, {"+{get:Tank.parcel}"}, {"+{get:Tank.parcel}"}},
      {'c', "Cell", {R"({"x": 1, "y": 2})"}, {}, {"+cell_of($i)"}}};
  // clang-format on
  return *std::ranges::find(types, letter, &RandomType::letter);
}

}  // namespace magnetar::testing::differential
