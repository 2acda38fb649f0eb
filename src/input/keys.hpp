#pragma once

#include <cstdint>

namespace magnetar::input {

// A place on the keyboard, named for what a US layout has there. The numbers are USB's usage ids,
// which SDL's scancodes are too.
// clang-format off
enum class Key : std::uint8_t {
  a = 4, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, digit_1,
  digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0, enter,
  escape, backspace, tab, space, minus, equals, left_bracket, right_bracket, backslash,
  semicolon = 51, apostrophe, grave, comma, period, slash, caps_lock, f1, f2, f3, f4, f5, f6, f7,
  f8, f9, f10, f11, f12, print_screen, scroll_lock, pause, insert, home, page_up, delete_, end,
  page_down, right, left, down, up, num_lock, numpad_divide, numpad_multiply, numpad_minus,
  numpad_plus, numpad_enter, numpad_1, numpad_2, numpad_3, numpad_4, numpad_5, numpad_6,
  numpad_7, numpad_8, numpad_9, numpad_0, numpad_period, iso_backslash, menu,
  numpad_equals = 103, f13, f14, f15, f16, f17, f18, f19, f20, f21, f22, f23, f24,
  ro = 135, kana, yen, convert, non_convert,
  left_control = 224, left_shift, left_alt, left_meta, right_control, right_shift, right_alt,
  right_meta,
};
// clang-format on

}  // namespace magnetar::input
