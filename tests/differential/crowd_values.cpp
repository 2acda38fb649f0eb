#include "differential/crowd_values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace magnetar::testing::differential {
namespace {

// Each list has `;` between its items.
// clang-format off
constexpr std::pair<char, std::string_view> patterns[] = {
    {'f', "($f + $f);($f - $f);($f * $f);($f / $f);($f * $f + $f);($f - $f * $f);($f + $i);(-$f);"
          "min($f, $f);max($f, $f);abs($f);sqrt(abs($f));to_float($i);$v.x;$v.y;$v.z;$w.y;$u.w;$s.f"},
    {'f', "($f % $f);sqrt($f);sin($f);cos($f);floor($f);ceil($f);round($f);truncate($f);"
          "fraction($f);sign($f);lerp($f, $f, $f);clamp($f, $f, $f);dot($v, $v);dot($w, $w);"
          "dot($u, $u);length($v);length($w);length($u);length_squared($v);distance($v, $v);"
          "distance_squared($w, $w);tan($f);asin($f);acos($f);atan($f);atan2($f, $f);exp($f);"
          "power($f, $f);natural_log($f);log2($f);log10($f);tanh($f);wrap($f, $f, $f);"
          "smoothstep($f, $f, $f);inverse_lerp($f, $f, $f);move_towards($f, $f, $f);snap($f, $f);"
          "degrees_to_radians($f);max_component($v);cross_2d($w, $w);wrap_angle($f);ease($f);"
          "pi();game_time();delta_time()"},
    {'i', "($i + $i);($i - $i);($i * $i);(-$i);abs($i);min($i, $i);max($i, $i);to_int($f);($i / 7);"
          "($i % 5);($i / -1);($i % -1);($i / 8);($i % 4);$s.i;tick_count()"},
    {'i', "($i / $i);($i % $i);clamp($i, $i, $i);sign($i);bit_and($i, $i);"
          "bit_xor($i, $i);shift_left($i, $i);count_bits($i);enum_to_int($k);enum_to_int($m);"
          "floor_divide($i, 3);wrap($i, -5, 9)"},
    {'b', "($f < $f);($f <= $f);($f > $f);($f >= $f);($f == $f);($f != $f);($i < $i);($i >= $i);"
          "($i == $i);($i < $f);($b and $b);($b or $b);(not $b);$s.b"},
    {'b', "($b == $b);($b != $b);($v == $v);($w != $w);($k == $k);($m != $m);($e == $e);($s == $s);"
          "xor($b, $b);is_nan($f);is_finite($f);is_finite($v);is_between($f, $f, $f);"
          "nearly_equal($v, $v, $f)"},
    {'v', "($v + $v);($v - $v);($v * $v);($v / $v);($v * $f);($f * $v);($v / $f);($v + $v * $f);"
          "(-$v);abs($v);min($v, $v);max($v, $v);make_vec3($f, $f, $f);$s.v"},
    {'v', "normalize($v);cross($v, $v);lerp($v, $v, $f);clamp($v, $v, $v);with_y($v, $f);sign($v);"
          "clamp_length($v, $f, $f);reflect($v, $v);direction_to($v, $v);with_length($v, $f);"
          "move_towards($v, $v, $f);rotate_vector($q, $v);to_vec3($w);to_vec3($f);"
          "project($v, $v);project_on_plane($v, $v);with_z($v, $f)"},
    {'w', "($w + $w);($w * $f);make_vec2($f, $f);normalize($w);to_vec2($v);rotate_2d($w, $f);"
          "lerp($w, $w, $f);perpendicular($w);with_x($w, $f);clamp($w, $w, $w);reflect($w, $w)"},
    {'u', "($u - $u);($u * $u);make_vec4($f, $f, $f, $f);normalize($u);to_vec4($v);min($u, $u);"
          "lerp($u, $u, $f);sign($u);move_towards($u, $u, $f)"},
    {'q', "make_quat($f, $f, $f, $f);normalize($q);lerp($q, $q, $f);combine_rotations($q, $q);"
          "rotation_from_axis_angle($v, $f)"},
    {'k', "$s.k"},
    {'e', "self()"}};
// clang-format on

// Empty for an empty list.
std::string_view pick_from(std::string_view items, Dice& dice) {
  for (auto skip = dice.below(std::ranges::count(items, ';') + 1); skip > 0; --skip) {
    items.remove_prefix(items.find(';') + 1);
  }
  return items.substr(0, items.find(';'));
}

}  // namespace

std::string CrowdValues::expand(std::string_view pattern, int depth) {
  std::string made;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    made += pattern[i] == '$' ? value(pattern[++i], depth) : std::string(1, pattern[i]);
  }
  return made;
}

std::string CrowdValues::value(char type, int depth) {
  if (depth <= 0 || dice_.one_in(5)) return leaf(type);
  if (dice_.one_in(10)) return expand(fmt::format("select($b, ${0}, ${0})", type), depth - 1);
  std::string made = dice_.one_in(6) ? from_special_node(type, depth - 1) : "";
  if (!made.empty()) return made;
  std::string_view chosen;
  for (const auto& [result, items] : patterns) {
    if (result == type && (chosen.empty() || dice_.one_in(3))) chosen = items;
  }
  if (chosen.empty()) return leaf(type);
  made = expand(pick_from(chosen, dice_), depth - 1);
  // A formula that comes again, after a write to what it reads, is a trap for value numbering.
  if (made.size() < 50 && dice_.one_in(4)) known[type].push_back(made);
  return made;
}

std::string CrowdValues::constant(char type) {
  const std::string types = object({{"T", in_quotes(plan_.spelling(type))}});
  return graph_.output(
      graph_.add("literal", {{"value", "=" + plan_.literal(type)}}, {{"types", types}}));
}

std::string CrowdValues::leaf(char type) {
  if (!known[type].empty() && dice_.below(has_variables_ ? 8 : 3) < 2)
    return dice_.pick(known[type]);
  if (!has_variables_ || dice_.one_in(6)) return constant(type);
  // These stay fresh when the variables have all become NaN, or huge.
  if (type == 'i' && dice_.one_in(4)) return "((luck + tick_count()) % 61 - 20)";
  if (type == 'i' && dice_.one_in(12)) return "history[abs(luck + age) % array_length(history)]";
  if (type == 'f' && dice_.one_in(4)) return "(luck % 1009 / 37.0 - 9.0 - game_time())";
  if (dice_.one_in(3)) {
    if (const std::string field = own_field(type); !field.empty())
      return graph_.output(graph_.add("get:" + field));
  }
  const std::string others = dice_.one_in(5) ? others_field(type) : "";
  return others.empty() ? plan_.variable(type) : others;
}

std::string CrowdValues::own_field(char type) {
  Strings fields;
  if (type == 'v') fields = {"Transform.position", "Transform.position", "Transform.scale"};
  if (type == 'q') fields = {"Transform.rotation"};
  if (plan_.uses_extra && std::string_view("fibv").contains(type))
    fields.push_back(fmt::format("{}.{}", plan_.named("Extra"), type));
  if (plan_.uses_tank && type == 'f') fields.emplace_back("Tank.ratio");
  if (plan_.uses_tank && type == 'i') {
    fields.emplace_back(dice_.pick({"Tank.level", "Tank.medium", "Tank.huge"}));
    if (plan_.uses_small_fields) fields.emplace_back(dice_.pick({"Tank.tiny", "Tank.positive"}));
  }
  if (plan_.uses_tank && plan_.uses_small_fields && type == 'm') fields = {"Tank.mood"};
  return fields.empty() ? "" : dice_.pick(fields);
}

std::string CrowdValues::others_field(char type) {
  const auto read = [&](const std::string& field, const char* target) {
    return graph_.output(graph_.add("get:" + field, {{"target", target}}));
  };
  const std::string mote = plan_.named("Mote");
  if (plan_.reach == CrowdPlan::Reach::any_field && dice_.one_in(2)) {
    if (type == 'b') return "is_valid(buddy)";
    const std::string field = dice_.one_in(2) ? own_field(type) : "";
    return read(field.empty() ? mote + "." + plan_.variable(type) : field, "buddy");
  }
  if (plan_.reach != CrowdPlan::Reach::none && dice_.one_in(2)) {
    if (type == 'i') return read(mote + ".luck", "buddy");
    if (type == 'f') return read(mote + ".weight", "buddy");
    if (type == 'e') return read(mote + ".buddy", "buddy");
  }
  if (!plan_.uses_hub || !std::string_view("fiv").contains(type)) return "";
  if (type == 'v' && dice_.one_in(4)) return read("Transform.position", "hub");
  return read(fmt::format("{}.{}", plan_.named("Hub"), type), "hub");
}

std::string CrowdValues::from_special_node(char type, int depth) {
  for (const CrowdPlan::Function& function : plan_.functions) {
    if (function.is_pure && function.result == type && !dice_.one_in(3))
      return graph_.output(call(function, depth));
  }
  if (plan_.asks_world && has_variables_ && dice_.one_in(2)) {
    if (type == 'f') return "time_scale()";
    if (type == 'i') return "counter_get('rings')";
    if (type == 'b') return dice_.pick({"is_valid(buddy)", "is_valid(buddy)", "is_paused()"});
  }
  if (type == 's') {
    return graph_.output(
        graph_.add("make:" + plan_.spelling('s'),
                   {{"f", value('f', depth)}, {"i", value('i', depth)}, {"k", value('k', depth)}}));
  }
  if (type == 'v' && dice_.one_in(2)) {
    const Graph::Inputs inputs{{"from", value('v', depth)},
                               {"to", value('v', 0)},
                               {"velocity", value('v', 0)},
                               {"smooth_time", "=0.3"},
                               {"delta_time", "=0.02"}};
    return graph_.output(graph_.add("spring", inputs), dice_.pick({"result", "new_velocity"}));
  }
  if (type == 'b' && plan_.is_mixed && plan_.uses_extra && dice_.one_in(4))
    return graph_.output(graph_.add("has:" + plan_.named("Extra")));
  if (type == 'i' && plan_.is_mixed && plan_.uses_tank && has_variables_ && dice_.one_in(4))
    return graph_.output(graph_.add("call:Tank.room"));
  return "";
}

std::string CrowdValues::call(const CrowdPlan::Function& function, int depth) {
  Graph::Inputs inputs;
  for (const char type : function.params) {
    inputs.emplace_back(fmt::format("p{}", inputs.size()), value(type, depth));
  }
  return graph_.add("call:" + function.name, inputs);
}

std::string CrowdValues::seldom() {
  const std::size_t period = !plan_.is_large && dice_.one_in(8) ? 3 : 30 + dice_.below(150);
  // One in a while picks the same instances on every tick.
  const std::string turn = fmt::format("(luck + tick_count() * {}) % {} == {}", dice_.below(8),
                                       period, dice_.below(period));
  return dice_.one_in(4) ? turn + expand(" and $b", 1) : turn;
}

}  // namespace magnetar::testing::differential
