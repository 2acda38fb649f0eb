#pragma once

#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

bool is_blank(std::string_view text);
MAGNETAR_DECLARE(data_node<is_blank>("is_blank", "Whether the text is empty or all white space.")
                     .inputs("text")
                     .category("Validation")
                     .effects(Effects::none));

bool is_letters(std::string_view text);
MAGNETAR_DECLARE(data_node<is_letters>("is_letters",
                                       "Whether the text is one or more letters, of any script.")
                     .inputs("text")
                     .category("Validation")
                     .effects(Effects::none));

bool is_digits(std::string_view text);
MAGNETAR_DECLARE(data_node<is_digits>("is_digits",
                                      "Whether the text is one or more of the digits 0 to 9.")
                     .inputs("text")
                     .category("Validation")
                     .effects(Effects::none));

bool is_alphanumeric(std::string_view text);
MAGNETAR_DECLARE(
    data_node<is_alphanumeric>("is_alphanumeric",
                               "Whether the text is one or more letters or digits, of any script.")
        .inputs("text")
        .category("Validation")
        .effects(Effects::none));

bool is_upper_case(std::string_view text);
MAGNETAR_DECLARE(
    data_node<is_upper_case>("is_upper_case",
                             "Whether the text has upper-case letters and no lower-case ones.")
        .inputs("text")
        .category("Validation")
        .effects(Effects::none));

bool is_lower_case(std::string_view text);
MAGNETAR_DECLARE(
    data_node<is_lower_case>("is_lower_case",
                             "Whether the text has lower-case letters and no upper-case ones.")
        .inputs("text")
        .category("Validation")
        .effects(Effects::none));

bool is_ascii(std::string_view text);
MAGNETAR_DECLARE(data_node<is_ascii>("is_ascii",
                                     "Whether the text has nothing but ASCII characters.")
                     .inputs("text")
                     .category("Validation")
                     .effects(Effects::none));

bool is_integer(std::string_view text);
MAGNETAR_DECLARE(data_node<is_integer>("is_integer", "Whether parse_int can read the text.")
                     .inputs("text")
                     .category("Validation")
                     .effects(Effects::none));

bool is_number(std::string_view text);
MAGNETAR_DECLARE(data_node<is_number>("is_number", "Whether parse_float can read the text.")
                     .inputs("text")
                     .category("Validation")
                     .effects(Effects::none));

bool is_email(std::string_view text);
MAGNETAR_DECLARE(data_node<is_email>(
                     "is_email",
                     "Whether the text has the form of an email address, as in name@example.com.")
                     .inputs("text")
                     .category("Validation")
                     .effects(Effects::none));

}  // namespace magnetar::nodes
