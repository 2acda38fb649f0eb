#pragma once

// Lengths and indices count characters as a reader sees them, from 0. A range that reaches beyond
// the text is cut to fit.

#include <cstdint>
#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

std::int64_t string_length(std::string_view text);
MAGNETAR_DECLARE(
    data_node<string_length>(
        "string_length",
        "How many characters a reader would count, with an emoji or accented letter as one.")
        .inputs("text")
        .category("Text")
        .effects(Effects::none));

std::int64_t string_byte_count(std::string_view text);
MAGNETAR_DECLARE(data_node<string_byte_count>("string_byte_count",
                                              "How many bytes the text takes as UTF-8.")
                     .inputs("text")
                     .category("Text")
                     .effects(Effects::none));

bool string_is_empty(std::string_view text);
MAGNETAR_DECLARE(data_node<string_is_empty>("string_is_empty",
                                            "Whether the text has no characters at all.")
                     .inputs("text")
                     .category("Text")
                     .effects(Effects::none));

Array<String> string_characters(std::string_view text);
MAGNETAR_DECLARE(data_node<string_characters>("string_characters",
                                              "Each character as a text of its own.")
                     .inputs("text")
                     .category("Text")
                     .effects(Effects::none));

String string_character_at(std::string_view text, std::int64_t index);
MAGNETAR_DECLARE(data_node<string_character_at>("string_character_at",
                                                "One character, where the first has index 0.")
                     .inputs("text", "index")
                     .category("Text")
                     .effects(Effects::may_fail));

String string_substring(std::string_view text, std::int64_t start, std::int64_t count);
MAGNETAR_DECLARE(
    data_node<string_substring>("string_substring",
                                "So many characters from the index start, or as many as there are.")
        .inputs("text", "start", "count")
        .category("Text")
        .effects(Effects::none));

String string_left(std::string_view text, std::int64_t count);
MAGNETAR_DECLARE(data_node<string_left>("string_left", "The first characters.")
                     .inputs("text", "count = 1")
                     .category("Text")
                     .effects(Effects::none));

String string_right(std::string_view text, std::int64_t count);
MAGNETAR_DECLARE(data_node<string_right>("string_right", "The last characters.")
                     .inputs("text", "count = 1")
                     .category("Text")
                     .effects(Effects::none));

String string_drop_left(std::string_view text, std::int64_t count);
MAGNETAR_DECLARE(data_node<string_drop_left>("string_drop_left",
                                             "The text without its first characters.")
                     .inputs("text", "count = 1")
                     .category("Text")
                     .effects(Effects::none));

String string_drop_right(std::string_view text, std::int64_t count);
MAGNETAR_DECLARE(data_node<string_drop_right>("string_drop_right",
                                              "The text without its last characters.")
                     .inputs("text", "count = 1")
                     .category("Text")
                     .effects(Effects::none));

String string_insert(std::string_view text, std::int64_t index, std::string_view part);
MAGNETAR_DECLARE(
    data_node<string_insert>("string_insert",
                             "The text with a part put in before the index, or at the nearest end.")
        .inputs("text", "index", "part")
        .category("Text")
        .effects(Effects::may_fail));

String string_remove(std::string_view text, std::int64_t start, std::int64_t count);
MAGNETAR_DECLARE(data_node<string_remove>(
                     "string_remove", "The text without so many characters from the index start.")
                     .inputs("text", "start", "count = 1")
                     .category("Text")
                     .effects(Effects::none));

String string_reverse(std::string_view text);
MAGNETAR_DECLARE(data_node<string_reverse>("string_reverse",
                                           "The characters in the opposite order.")
                     .inputs("text")
                     .category("Text")
                     .effects(Effects::none));

String string_repeat(std::string_view text, std::int64_t count);
MAGNETAR_DECLARE(data_node<string_repeat>("string_repeat", "The text so many times over.")
                     .inputs("text", "count")
                     .category("Text")
                     .effects(Effects::may_fail));

String string_pad_left(std::string_view text, std::int64_t length, std::string_view fill);
MAGNETAR_DECLARE(data_node<string_pad_left>(
                     "string_pad_left",
                     "Fills in before the text until it has the length, which aligns it right.")
                     .inputs("text", "length", R"(fill = " ")")
                     .category("Text")
                     .effects(Effects::may_fail));

String string_pad_right(std::string_view text, std::int64_t length, std::string_view fill);
MAGNETAR_DECLARE(data_node<string_pad_right>(
                     "string_pad_right",
                     "Fills in after the text until it has the length, which aligns it left.")
                     .inputs("text", "length", R"(fill = " ")")
                     .category("Text")
                     .effects(Effects::may_fail));

String string_center(std::string_view text, std::int64_t length, std::string_view fill);
MAGNETAR_DECLARE(data_node<string_center>(
                     "string_center", "Fills in on both sides of the text until it has the length.")
                     .inputs("text", "length", R"(fill = " ")")
                     .category("Text")
                     .effects(Effects::may_fail));

String string_shorten(std::string_view text, std::int64_t length, std::string_view ending);
MAGNETAR_DECLARE(
    data_node<string_shorten>("string_shorten",
                              "Cuts a longer text down to the length, which includes the ending.")
        .inputs("text", "length", R"(ending = "…")")
        .category("Text")
        .effects(Effects::may_fail));

String string_trim(std::string_view text);
MAGNETAR_DECLARE(data_node<string_trim>("string_trim",
                                        "The text without white space at either end.")
                     .inputs("text")
                     .category("Text")
                     .effects(Effects::none));

String string_trim_left(std::string_view text);
MAGNETAR_DECLARE(data_node<string_trim_left>("string_trim_left",
                                             "The text without white space at its start.")
                     .inputs("text")
                     .category("Text")
                     .effects(Effects::none));

String string_trim_right(std::string_view text);
MAGNETAR_DECLARE(data_node<string_trim_right>("string_trim_right",
                                              "The text without white space at its end.")
                     .inputs("text")
                     .category("Text")
                     .effects(Effects::none));

}  // namespace magnetar::nodes
