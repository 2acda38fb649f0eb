#pragma once

#include <string>

namespace magnetar {

// The shortest text that reads back as the same number, laid out as in JavaScript ("0.1", "3",
// "1e+21", and "0" for either zero), but for "nan", "inf" and "-inf". `write_number` needs room for
// `number_text_capacity` characters, returns the end, and does not allocate.
inline constexpr int number_text_capacity = 32;
char* write_number(char* out, double value);
char* write_number(char* out, float value);
std::string number_text(double value);

}  // namespace magnetar
