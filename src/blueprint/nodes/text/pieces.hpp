#pragma once

#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

Array<String> string_split(std::string_view text, std::string_view separator, bool keep_empty);
MAGNETAR_DECLARE(
    data_node<string_split>("string_split",
                            "The pieces between separators, of which an empty text has none.")
        .inputs("text", R"(separator = ",")", "keep_empty = true")
        .category("Text")
        .effects(Effects::none));

bool string_split_once(std::string_view text, std::string_view separator, bool from_end,
                       Out<String> before, Out<String> after);
MAGNETAR_DECLARE(
    data_node<string_split_once>(
        "string_split_once",
        "What lies around the first or last separator, with all of it before if there is none.")
        .inputs("text", "separator", "from_end = false")
        .outputs("before", "after", "found")
        .category("Text")
        .effects(Effects::none));

Array<String> string_lines(std::string_view text);
MAGNETAR_DECLARE(data_node<string_lines>("string_lines", "The lines, without their LF, CRLF or CR.")
                     .inputs("text")
                     .category("Text")
                     .effects(Effects::none));

Array<String> string_words(std::string_view text);
MAGNETAR_DECLARE(data_node<string_words>("string_words", "The pieces between runs of white space.")
                     .inputs("text")
                     .category("Text")
                     .effects(Effects::none));

String string_join(Any<"array<T>"> values, std::string_view separator);
MAGNETAR_DECLARE(data_node<string_join>(
                     "string_join",
                     "The elements of any array as one text, with the separator between them.")
                     .inputs("values", R"(separator = ", ")")
                     .category("Text")
                     .effects(Effects::may_fail));

String fill_template(std::string_view text, Any<"T"> values);
MAGNETAR_DECLARE(
    data_node<fill_template>(
        "fill_template",
        "Fills each {name} from a map or struct, or {0} from an array, with {{ and }} for braces.")
        .inputs("text", "values")
        .category("Text")
        .effects(Effects::may_fail));

}  // namespace magnetar::nodes
