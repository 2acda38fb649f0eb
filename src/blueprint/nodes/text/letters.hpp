#pragma once

// Case follows Unicode's default rules, whatever the language of the game or the machine.

#include <cstdint>
#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

String string_upper(std::string_view text);
MAGNETAR_DECLARE(data_node<string_upper>("string_upper", "The text in upper case.")
                     .inputs("text")
                     .category("Text")
                     .effects(Effects::may_fail));

String string_lower(std::string_view text);
MAGNETAR_DECLARE(data_node<string_lower>("string_lower", "The text in lower case.")
                     .inputs("text")
                     .category("Text")
                     .effects(Effects::may_fail));

String string_capitalize(std::string_view text);
MAGNETAR_DECLARE(data_node<string_capitalize>("string_capitalize",
                                              "The text with its first character as a capital.")
                     .inputs("text")
                     .category("Text")
                     .effects(Effects::may_fail));

String string_title_case(std::string_view text);
MAGNETAR_DECLARE(data_node<string_title_case>(
                     "string_title_case",
                     "The text in lower case, with a capital at the start of each word.")
                     .inputs("text")
                     .category("Text")
                     .effects(Effects::may_fail));

String string_fold_case(std::string_view text);
MAGNETAR_DECLARE(data_node<string_fold_case>(
                     "string_fold_case",
                     "A form that is alike for texts that differ only in case, for use as a key.")
                     .inputs("text")
                     .category("Text")
                     .effects(Effects::may_fail));

bool string_equals(std::string_view a, std::string_view b, bool ignore_case);
MAGNETAR_DECLARE(data_node<string_equals>("string_equals",
                                          "Whether two texts are the same, ignoring case if asked.")
                     .inputs("a", "b", "ignore_case = false")
                     .category("Text")
                     .effects(Effects::none));

std::int64_t string_compare(std::string_view a, std::string_view b, bool ignore_case);
MAGNETAR_DECLARE(data_node<string_compare>(
                     "string_compare",
                     "Gives -1, 0 or 1 as a comes before, with or after b, by code points.")
                     .inputs("a", "b", "ignore_case = false")
                     .category("Text")
                     .effects(Effects::none));

enum class NormalForm { nfc, nfd, nfkc, nfkd };
MAGNETAR_DECLARE(enumeration<NormalForm>("NormalForm", "One of Unicode's normalisation forms.")
                     .value("NFC", NormalForm::nfc)
                     .value("NFD", NormalForm::nfd)
                     .value("NFKC", NormalForm::nfkc)
                     .value("NFKD", NormalForm::nfkd));

String string_normalize(std::string_view text, NormalForm form);
MAGNETAR_DECLARE(
    data_node<string_normalize>(
        "string_normalize",
        "Spells characters in one standard way, so that texts which read alike are equal.")
        .inputs("text", R"(form = "NFC")")
        .category("Text")
        .effects(Effects::may_fail));

String string_remove_accents(std::string_view text);
MAGNETAR_DECLARE(data_node<string_remove_accents>(
                     "string_remove_accents",
                     "The text without the accents on Latin, Greek and Cyrillic letters.")
                     .inputs("text")
                     .category("Text")
                     .effects(Effects::may_fail));

}  // namespace magnetar::nodes
