#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "reflect/type_info.hpp"

// How users' names and values are written in C++. Their text only ever gets there through these.
namespace magnetar::codegen {

// "Hit Points" as "hit_points_v3". The letter and number keep it apart from every other name, and
// from keywords and macros.
std::string identifier(std::string_view name, char letter, std::size_t number);

// A string literal of printable ASCII, which is also safe at the end of a comment.
std::string string_literal(std::string_view text);

// An expression for the value, if it is one that takes no allocation to make.
std::optional<std::string> literal(const Value& value);

}  // namespace magnetar::codegen
