#pragma once

// A part matches whole characters only, and case matters unless `ignore_case` is set.

#include <cstdint>
#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

bool string_contains(std::string_view text, std::string_view part, bool ignore_case);
MAGNETAR_DECLARE(data_node<string_contains>("string_contains",
                                            "Whether the part is anywhere in the text.")
                     .inputs("text", "part", "ignore_case = false")
                     .category("Text")
                     .effects(Effects::none));

bool string_starts_with(std::string_view text, std::string_view part, bool ignore_case);
MAGNETAR_DECLARE(data_node<string_starts_with>("string_starts_with",
                                               "Whether the text starts with the part.")
                     .inputs("text", "part", "ignore_case = false")
                     .category("Text")
                     .effects(Effects::none));

bool string_ends_with(std::string_view text, std::string_view part, bool ignore_case);
MAGNETAR_DECLARE(data_node<string_ends_with>("string_ends_with",
                                             "Whether the text ends with the part.")
                     .inputs("text", "part", "ignore_case = false")
                     .category("Text")
                     .effects(Effects::none));

std::int64_t string_find(std::string_view text, std::string_view part, std::int64_t start,
                         bool ignore_case, Out<bool> found);
MAGNETAR_DECLARE(data_node<string_find>("string_find",
                                        "The index of the first match at or after start, or -1.")
                     .inputs("text", "part", "start = 0", "ignore_case = false")
                     .outputs("found")
                     .category("Text")
                     .effects(Effects::none));

std::int64_t string_find_last(std::string_view text, std::string_view part, bool ignore_case,
                              Out<bool> found);
MAGNETAR_DECLARE(data_node<string_find_last>("string_find_last",
                                             "The index of the last match, or -1.")
                     .inputs("text", "part", "ignore_case = false")
                     .outputs("found")
                     .category("Text")
                     .effects(Effects::none));

std::int64_t string_count(std::string_view text, std::string_view part, bool ignore_case);
MAGNETAR_DECLARE(data_node<string_count>("string_count",
                                         "How often the part occurs, without overlapping.")
                     .inputs("text", "part", "ignore_case = false")
                     .category("Text")
                     .effects(Effects::none));

String string_replace(std::string_view text, std::string_view part, std::string_view replacement,
                      bool ignore_case);
MAGNETAR_DECLARE(data_node<string_replace>("string_replace",
                                           "The text with every match of the part replaced.")
                     .inputs("text", "part", "replacement", "ignore_case = false")
                     .category("Text")
                     .effects(Effects::may_fail));

String string_replace_first(std::string_view text, std::string_view part,
                            std::string_view replacement, bool ignore_case);
MAGNETAR_DECLARE(data_node<string_replace_first>(
                     "string_replace_first", "The text with the first match of the part replaced.")
                     .inputs("text", "part", "replacement", "ignore_case = false")
                     .category("Text")
                     .effects(Effects::may_fail));

String string_remove_prefix(std::string_view text, std::string_view prefix, bool ignore_case);
MAGNETAR_DECLARE(data_node<string_remove_prefix>(
                     "string_remove_prefix", "The text without the prefix, if it starts with it.")
                     .inputs("text", "prefix", "ignore_case = false")
                     .category("Text")
                     .effects(Effects::none));

String string_remove_suffix(std::string_view text, std::string_view suffix, bool ignore_case);
MAGNETAR_DECLARE(data_node<string_remove_suffix>("string_remove_suffix",
                                                 "The text without the suffix, if it ends with it.")
                     .inputs("text", "suffix", "ignore_case = false")
                     .category("Text")
                     .effects(Effects::none));

bool string_matches(std::string_view text, std::string_view pattern, bool ignore_case);
MAGNETAR_DECLARE(
    data_node<string_matches>(
        "string_matches",
        "Whether the whole text fits a pattern, where ? is one character and * any number.")
        .inputs("text", "pattern", "ignore_case = false")
        .category("Text")
        .effects(Effects::may_fail));

}  // namespace magnetar::nodes
