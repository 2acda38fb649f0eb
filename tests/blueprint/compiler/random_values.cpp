#include "blueprint/compiler/random_values.hpp"

#include <algorithm>

namespace magnetar::testing {
namespace {

const RandomType& type_of(char letter) {
  return *std::ranges::find(random_types(), letter, &RandomType::letter);
}

}  // namespace

// No pattern joins two texts of any length, or a loop would double one until memory ran out.
// clang-format off
const std::vector<RandomType>& random_types() {
  static const std::vector<RandomType> types{
      {'i', "int", "3",
       {"0", "1", "2", "3", "(-1)", "7", "8", "(-5)", "9223372036854775807", "4294967296"},
       {"($i + $i)", "($i - $i)", "($i * $i)", "($i / $i)", "($i % $i)", "($i * $i + $i)",
        "($i + $i + $i)", "($i / 4)", "($i % 3)", "($i / 7)", "($i % 8)", "(-$i)", "abs($i)",
        "min($i, $i)", "max($i, $i)", "to_int($f)", "$a[#]", "array_length($a)", "map_get($m, $s, $i)",
        "$p.count", "$c.x", "$c.y", "tick_count()", "scaled($i, $i)", "split_digit($i).tens",
        "last_or($a, $i)", "{get:Tank.level}", "{get:Tank.medium}", "{get:Tank.tiny}",
        "{call:Tank.room}", "array_length(map_values($m))"},
       {"&a[#]", "map_get(&m, $s, $i)", "&p.count", "&c.x", "&c.y", "{get:Tank.level}",
        "{get:Tank.tiny}"}},
      {'f', "float", "1.5", {"0.0", "(-0.0)", "0.1", "1.0", "(-2.5)", "1e308", "3.0"},
       {"($f + $f)", "($f - $f)", "($f * $f)", "($f / $f)", "($f % $f)", "($f * $f + $f)",
        "($f - $f * $f)", "(($f - $f) * $f)", "($f + ($f - $f))", "($i + $f)", "(-$f)", "abs($f)",
        "min($f, $f)", "max($f, $f)", "sqrt($f)", "sin($f)", "cos($f)", "floor($f)", "to_float($i)",
        "$v.x", "$v.z", "break_vec3($v).y", "{get:Tank.ratio}"}},
      {'b', "bool", "true", {"true", "false"},
       {"($i < $i)", "($i <= $i)", "($i == $i)", "($i != $i)", "($i > $i)", "($f < $f)", "($f >= $f)",
        "($f == $f)", "($f != $f)", "($i < $f)", "($i % 2 == 0)", "($i % 3 != 0)", "($b and $b)",
        "($b or $b)", "($b and $b or $b)", "(not $b)", "($b == $b)", "($s < $s)", "($s == $s)",
        "($a == $a)", "($v == $v)", "($p != $p)", "alike($m, $m)"}},
      {'s', "string", R"("text")", {"''", "'a'", "'b'", "'fifteen letters'", "'more than fifteen letters'"},
       {"concat($s, 'x')", "concat('at least sixteen ', $s)", "concat($s, to_string($i))",
        "to_string($f)", "to_string($b)", "to_string($v)", "to_string($a)", "$w[#]", "$p.label",
        "shout($s)", "last_or($w, $s)", "split_digit($i).sign", "{get:Tank.title}"},
       {"&w[#]", "&p.label", "{get:Tank.title}"}},
      {'v', "vec3", "[1, 2, 3]", {},
       {"make_vec3($f, $f, $f)", "($v + $v)", "($v - $v)", "($v * $v)", "($v * $f)", "($f * $v)",
        "($v / $f)", "($v + $v * $f)", "($v * $v + $v)", "($v * $i)", "(-$v)", "abs($v)", "min($v, $v)",
        "{get:Transform.position}", "{get:Transform.scale}"}},
      {'a', "array<int>", "[5, -1, 0]", {},
       {"$g[#]", "map_values($m)", "map_get($l, $i, $a)", "$p.sizes", "{get:Tank.marks}",
        "{get:Tank.readings}", "last_or($g, $a)"},
       {"&g[#]", "map_get(&l, $i, $a)", "&p.sizes", "{get:Tank.marks}", "{get:Tank.readings}"}},
      {'g', "array<array<int>>", "[[1, 2, 3], [4, 5, 6], [7, 8, 9]]"},
      {'w', "array<string>", R"(["a", "a word of some length", ""])"},
      {'m', "map<string,int>", R"([["a", 1], ["b", 2], ["", 3]])"},
      {'l', "map<int,array<int>>", "[[1, [3, 2, 1]]]"},
      {'p', "Parcel", R"({"count": 2})", {}, {"{get:Tank.parcel}"}, {"{get:Tank.parcel}"}},
      {'c', "Cell", R"({"x": 1, "y": 2})", {}, {"cell_of($i)"}}};
  return types;
}
// clang-format on

const RandomType& RandomValues::type() {
  return one_in(2) ? pick(random_types()) : random_types()[below(3)];
}

std::string RandomValues::value(char letter, int depth) {
  const RandomType& wanted = type_of(letter);
  if (depth > 0 && one_in(7)) {
    return expand(std::string("select($b, $") + letter + ", $" + letter + ")", depth - 1);
  }
  if (depth > 0 && !wanted.patterns.empty() && !one_in(5)) {
    // Repeating a formula is what gives value numbering its chances, and its traps.
    std::vector<std::string>& earlier = earlier_[letter];
    if (!earlier.empty() && one_in(4)) return pick(earlier);
    std::string made = expand(pick(wanted.patterns), depth - 1);
    const bool is_in_any_scope = !made.contains("{n") && !made.contains("own_");
    if (is_in_any_scope && made.size() < 60) earlier.push_back(made);
    return made;
  }
  if (!wires[letter].empty() && one_in(2)) return "{" + pick(wires[letter]) + "}";
  if (!wanted.literals.empty() && one_in(3)) return std::string(pick(wanted.literals));
  return pick(names[letter]);
}

std::string RandomValues::place(char letter, int depth) {
  const std::vector<std::string_view>& places = type_of(letter).places;
  return places.empty() || one_in(2) ? pick(names[letter]) : expand(pick(places), depth);
}

std::string RandomValues::expand(std::string_view pattern, int depth) {
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '$') {
      text += value(pattern[++i], depth);
    } else if (pattern[i] == '&') {
      text += place(pattern[++i], depth);
    } else if (pattern[i] == '#') {
      text += expand(one_in(12) ? "$i" : one_in(2) ? "abs($i % 3)" : "1", depth);
    } else {
      text += pattern[i];
    }
  }
  return text;
}

}  // namespace magnetar::testing
