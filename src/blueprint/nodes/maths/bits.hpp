#pragma once

#include <cstdint>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

inline std::int64_t bit_and(std::int64_t a, std::int64_t b) { return a & b; }
MAGNETAR_DECLARE(data_node<bit_and>("bit_and", "The bits that are set in both.")
                     .inputs("a", "b")
                     .category("Bits")
                     .effects(Effects::none));

inline std::int64_t bit_or(std::int64_t a, std::int64_t b) { return a | b; }
MAGNETAR_DECLARE(data_node<bit_or>("bit_or", "The bits that are set in either.")
                     .inputs("a", "b")
                     .category("Bits")
                     .effects(Effects::none));

inline std::int64_t bit_xor(std::int64_t a, std::int64_t b) { return a ^ b; }
MAGNETAR_DECLARE(data_node<bit_xor>("bit_xor", "The bits that are set in just one of the two.")
                     .inputs("a", "b")
                     .category("Bits")
                     .effects(Effects::none));

inline std::int64_t bit_not(std::int64_t value) { return ~value; }
MAGNETAR_DECLARE(data_node<bit_not>("bit_not", "Flips all 64 bits.")
                     .inputs("value")
                     .category("Bits")
                     .effects(Effects::none));

inline std::int64_t shift_left(std::int64_t value, std::int64_t count) {
  if (count >= 0) return count < 64 ? value << count : 0;
  return value >> (count > -64 ? -count : 63);
}
MAGNETAR_DECLARE(data_node<shift_left>("shift_left",
                                       "Moves the bits up, or down for a negative count.")
                     .inputs("value", "count = 1")
                     .category("Bits")
                     .effects(Effects::none));

inline std::int64_t shift_right(std::int64_t value, std::int64_t count) {
  return shift_left(value, count > -64 ? -count : 64);
}
MAGNETAR_DECLARE(
    data_node<shift_right>("shift_right",
                           "Moves the bits down and keeps the sign, or up for a negative count.")
        .inputs("value", "count = 1")
        .category("Bits")
        .effects(Effects::none));

inline std::int64_t count_bits(std::int64_t value) {
  return __builtin_popcountll(static_cast<std::uint64_t>(value));
}
MAGNETAR_DECLARE(data_node<count_bits>("count_bits", "How many bits are set.")
                     .inputs("value")
                     .category("Bits")
                     .effects(Effects::none));

inline bool has_bits(std::int64_t value, std::int64_t mask) { return (value & mask) == mask; }
MAGNETAR_DECLARE(data_node<has_bits>("has_bits", "Whether every bit of the mask is set.")
                     .inputs("value", "mask")
                     .category("Bits")
                     .effects(Effects::none));

bool get_bit(std::int64_t value, std::int64_t index);
MAGNETAR_DECLARE(data_node<get_bit>("get_bit", "Whether one bit is set. The lowest has index 0.")
                     .inputs("value", "index")
                     .category("Bits")
                     .effects(Effects::may_fail));

std::int64_t set_bit(std::int64_t value, std::int64_t index, bool on);
MAGNETAR_DECLARE(data_node<set_bit>("set_bit", "The value with one bit set, or cleared.")
                     .inputs("value", "index", "on = true")
                     .category("Bits")
                     .effects(Effects::may_fail));

std::int64_t toggle_bit(std::int64_t value, std::int64_t index);
MAGNETAR_DECLARE(data_node<toggle_bit>("toggle_bit", "The value with one bit flipped.")
                     .inputs("value", "index")
                     .category("Bits")
                     .effects(Effects::may_fail));

inline bool is_power_of_two(std::int64_t value) { return value > 0 && count_bits(value) == 1; }
MAGNETAR_DECLARE(data_node<is_power_of_two>("is_power_of_two",
                                            "Whether it is one of 1, 2, 4, 8 and so on.")
                     .inputs("value")
                     .category("Bits")
                     .effects(Effects::none));

std::int64_t next_power_of_two(std::int64_t value);
MAGNETAR_DECLARE(
    data_node<next_power_of_two>("next_power_of_two",
                                 "The first of 1, 2, 4, 8 and so on that is at least the value.")
        .inputs("value")
        .category("Bits")
        .effects(Effects::may_fail));

}  // namespace magnetar::nodes
