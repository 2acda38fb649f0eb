#include "differential/crowd_plan.hpp"

#include <fmt/format.h>

namespace magnetar::testing::differential {

std::string CrowdPlan::named(std::string_view stem) const {
  return fmt::format("{}{}", stem, seed);
}

std::string CrowdPlan::spelling(char type) const {
  constexpr const char* spellings[] = {"float", "int",    "bool", "vec3",   "vec2", "vec4",
                                       "quat",  "entity", "Kind", "Bundle", "Mood"};
  const char* name = spellings[crowd_types.find(type)];
  return type == 'k' || type == 's' ? named(name) : name;
}

std::string CrowdPlan::variable(char type) {
  return fmt::format("{}{}", type, dice.below(variable_count(type)));
}

std::string CrowdPlan::literal(char type) {
  const bool is_edge = dice.one_in(edge_rarity);
  const auto small = [&](int most) { return static_cast<int>(dice.below(2 * most + 1)) - most; };
  const auto lanes = [&](std::size_t count) {
    Strings items(count);
    const bool is_zero = is_edge && dice.one_in(2);
    for (std::string& item : items) item = is_zero ? dice.pick({"0.0", "-0.0"}) : literal('l');
    return list(items);
  };
  switch (type) {
    case 'f':
      if (!is_edge || dice.one_in(3)) return literal('l');
      return dice.pick({"1e300", "-1e300", "5e-324", "3.5e38", "-3.5e38", "9223372036854775808.0",
                        "-9223372036854775808.0", "4503599627370497.0", "0.49999999999999994"});
    case 'l':  // a vector's lane
      if (!is_edge) return fmt::format("{:.3f}", small(400) / (dice.one_in(2) ? 40.0 : 2.0));
      return dice.pick(
          {R"("nan")", R"("inf")", R"("-inf")", "-0.0", "0.0", "1.0", "3e38", "1e-44"});
    case 'i':
      if (!is_edge) return std::to_string(small(dice.one_in(2) ? 9 : 100'000));
      return dice.pick({"9223372036854775807", "-9223372036854775808", "-1", "0", "2147483648",
                        "-2147483649", "4294967296", "9007199254740993"});
    case 'b': return dice.pick({"true", "false"});
    case 'v': return lanes(3);
    case 'w': return lanes(2);
    case 'u':
    case 'q': return lanes(4);
    case 'k': return in_quotes(dice.pick({"A", "B", "C"}));
    case 'm': return in_quotes(dice.pick({"Calm", "Angry", "Sleepy"}));
    case 's': return object({{"f", literal('f')}, {"b", literal('b')}, {"v", literal('v')}});
    default: return "null";
  }
}

}  // namespace magnetar::testing::differential
