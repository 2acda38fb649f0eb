#pragma once

#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

String hex_encode(Any<"T"> data);
MAGNETAR_DECLARE(
    data_node<hex_encode>("hex_encode",
                          "Text or bytes as two lower-case hexadecimal digits for each byte.")
        .inputs("data")
        .among("string", "array<int>")
        .category("Encoding")
        .effects(Effects::may_fail));

bool hex_decode(std::string_view text, AnyOut<"T"> result);
MAGNETAR_DECLARE(
    data_node<hex_decode>(
        "hex_decode",
        "The bytes that hexadecimal digits spell, or their text if they are valid UTF-8.")
        .inputs("text")
        .outputs("result", "success")
        .among("string", "array<int>")
        .category("Encoding")
        .effects(Effects::none));

String base64_encode(Any<"T"> data, bool url_safe);
MAGNETAR_DECLARE(data_node<base64_encode>(
                     "base64_encode",
                     "Text or bytes as Base64, whose URL-safe form has - and _ and no padding.")
                     .inputs("data", "url_safe = false")
                     .among("string", "array<int>")
                     .category("Encoding")
                     .effects(Effects::may_fail));

bool base64_decode(std::string_view text, AnyOut<"T"> result);
MAGNETAR_DECLARE(
    data_node<base64_decode>(
        "base64_decode",
        "The bytes that either form of Base64 spells, or their text if they are valid UTF-8.")
        .inputs("text")
        .outputs("result", "success")
        .among("string", "array<int>")
        .category("Encoding")
        .effects(Effects::none));

}  // namespace magnetar::nodes
