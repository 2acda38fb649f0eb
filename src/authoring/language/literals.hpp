#pragma once

// Literals as a user reads and types them.

#include <string>
#include <string_view>

#include "authoring/language/vocabulary.hpp"
#include "reflect/problem.hpp"

namespace magnetar::authoring {

// Text without its quotes, a number as it is spelt, and anything else as JSON.
std::string literal_text(const Json& value);
// Likewise where the text has to say its own type, so text that looks like a number has quotes.
std::string loose_text(const Json& value);
// For an int, float or string. With any other type, the text itself says what it is.
Outcome<Json> read_literal(std::string_view text, const TypeName& type);

// How many numbers a vector is shown as, and their letters. A quat is pitch, yaw and roll.
std::string_view shown_lanes(const TypeName& type);
// Angles are in degrees.
std::string lane_text(const Json& vector, const TypeName& type, std::size_t lane);
Outcome<Json> with_lane(const Json& vector, const TypeName& type, std::size_t lane,
                        std::string_view text);

// With no more digits than it was worth, as after a drag.
Json rounded(double number, int decimals);

}  // namespace magnetar::authoring
