#pragma once

// Nodes of every sort that C++ can declare.

#include <magnetar/node.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "support/nodes/sample_types.hpp"

// Its name is also that of something in the namespace of generated code.
enum class Site : std::uint8_t { north, south };
MAGNETAR_DECLARE(
    enumeration<Site>("Site", "").value("North", Site::north).value("South", Site::south));

namespace sample {

using magnetar::Any;
using magnetar::AnyOut;
using magnetar::AnyPlace;
using magnetar::Context;
using magnetar::Out;

inline Int scaled(Int value, Int factor) noexcept { return value % 1000 * (factor % 1000); }
MAGNETAR_DECLARE(data_node<scaled>("scaled", "Multiplies small numbers.")
                     .inputs("value", "factor = 10")
                     .effects(Effects::none));

inline Int shifted(std::int8_t value) { return value + 1000; }
inline double shifted(double value) { return value + 0.5; }
MAGNETAR_DECLARE(
    data_node<static_cast<Int (*)(std::int8_t)>(shifted)>("shift_byte", "").inputs("value"));

template <class Number, Site Where>
std::string sited(Number number) {
  return std::to_string(number) + (Where == Site::north ? "N" : "S");
}
MAGNETAR_DECLARE(data_node<sited<std::uint8_t, Site::south>>("southern", "").inputs("number"));

inline Site opposite(Site site) { return site == Site::north ? Site::south : Site::north; }
MAGNETAR_DECLARE(data_node<opposite>("opposite", "").inputs("site"));

inline Int count_sites(const std::vector<Site>& sites) { return std::ssize(sites); }
MAGNETAR_DECLARE(data_node<count_sites>("count_sites", "").inputs("sites"));

std::string shout(std::string_view text, const std::vector<std::string>& more);
MAGNETAR_DECLARE(data_node<shout>("shout", "").inputs("text", R"(more = ["!"])"));

inline bool split_digit(Int number, Out<Int> tens, Out<std::uint8_t> units, Out<std::string> sign) {
  tens = number / 10;
  units = static_cast<std::uint8_t>(number % 10);
  if (number < 0) sign = "minus";
  return number != 0;
}
MAGNETAR_DECLARE(
    data_node<split_digit>("split_digit", "").inputs("number").outputs("tens", "units", "sign"));
MAGNETAR_DECLARE(execution_node<split_digit>("keep_digits", "")
                     .inputs("number")
                     .outputs("tens", "units", "sign", "any"));

inline void bump(Int& counter, const Int& by) {
  counter = counter % 1000 + by % 1000;
  counter += by % 1000;
}
MAGNETAR_DECLARE(
    execution_node<bump>("bump_twice", "").inputs("counter", "by = 1").effects(Effects::none));

inline void trade(Int& a, Int& b) { std::swap(a, b); }
MAGNETAR_DECLARE(execution_node<trade>("trade", "").inputs("a", "b").effects(Effects::none));

inline void exclaim(magnetar::String& text) {
  text = std::string_view(std::string(text.view()) + "!");
}
MAGNETAR_DECLARE(execution_node<exclaim>("exclaim", "").inputs("text"));

inline Cell cell_of(Int number) { return {static_cast<std::int16_t>(number % 100), number / 100}; }
MAGNETAR_DECLARE(data_node<cell_of>("cell_of", "").inputs("number").converts());

inline const Tree& first_branch(const Tree& tree) { return tree.branches[0]; }
MAGNETAR_DECLARE(data_node<first_branch>("first_branch", "").inputs("tree"));

enum class Sign : std::uint8_t { negative, zero, positive, unnamed };
inline Sign sign_of(Int number) {
  if (number == 99) return Sign::unnamed;
  return number < 0 ? Sign::negative : number == 0 ? Sign::zero : Sign::positive;
}
MAGNETAR_DECLARE(
    flow_node<sign_of>("by_sign", "").inputs("number").exits("negative", "zero", "positive"));

struct Turns {
  Int taken = 0;
};
MAGNETAR_DECLARE(structure<Turns>("Turns", "").field<&Turns::taken>("taken"));

enum class Turn : std::uint8_t { body, completed };
inline Turn repeat(magnetar::Loop<Turns> turns, Int times, Out<Int> turn) {
  turn = turns->taken;
  return turns->taken++ < times ? Turn::body : Turn::completed;
}
MAGNETAR_DECLARE(flow_node<repeat>("repeat_turns", "")
                     .inputs("times")
                     .outputs("turn")
                     .exits("body", "completed"));

// Each throws if it is given a value that is not aligned for its type.
void last_or(Any<"array<T>"> array, Any<"T"> fallback, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<last_or>("last_or", "").inputs("array", "fallback"));
void push_twice(AnyPlace<"array<T>"> array, Any<"T"> value);
MAGNETAR_DECLARE(execution_node<push_twice>("push_twice", "").inputs("array", "value"));
bool alike(Any<"T"> a, Any<"T"> b);
MAGNETAR_DECLARE(data_node<alike>("alike", "").inputs("a", "b"));

// Throws an int for 0, and a standard exception for less.
Int insist(Int number);
MAGNETAR_DECLARE(data_node<insist>("insist", "").inputs("number"));

// Dividing by 0 ends the program.
inline Int share_of(Int count) { return 100 / count; }
MAGNETAR_DECLARE(data_node<share_of>("share_of", "").inputs("count").effects(Effects::none));

inline constexpr magnetar::Event<std::int32_t, std::string> on_knock{"on_knock"};
MAGNETAR_DECLARE(event_node(on_knock, "").outputs("times", "who"));

// Each calls Main.meddle on its own entity before it uses its inputs.
std::string meddle_then_read(const Context& context, const magnetar::Array<magnetar::String>& words,
                             std::string_view text, const Int& number);
MAGNETAR_DECLARE(
    execution_node<meddle_then_read>("meddle_then_read", "").inputs("words", "text", "number"));
void meddle_then_bump(const Context& context, Int& counter);
MAGNETAR_DECLARE(execution_node<meddle_then_bump>("meddle_then_bump", "").inputs("counter"));

}  // namespace sample
