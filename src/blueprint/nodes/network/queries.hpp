#pragma once

#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

String url_encode(std::string_view text);
MAGNETAR_DECLARE(
    data_node<url_encode>(
        "url_encode",
        "Percent-encodes all but letters, digits and -._~ for use as one piece of a URL.")
        .inputs("text")
        .category("URLs")
        .effects(Effects::may_fail));

String url_decode(std::string_view text, bool plus_is_space, Out<bool> success);
MAGNETAR_DECLARE(data_node<url_decode>("url_decode",
                                       "Undoes percent-encoding, if that gives valid text.")
                     .inputs("text", "plus_is_space = false")
                     .outputs("success")
                     .category("URLs")
                     .effects(Effects::none));

Map<String, String> parse_query(std::string_view query, Out<bool> success);
MAGNETAR_DECLARE(
    data_node<parse_query>(
        "parse_query",
        "The decoded parameters of a query such as a=1&b=2, with the first value of each.")
        .inputs("query")
        .outputs("success")
        .category("URLs")
        .effects(Effects::none));

String build_query(const Map<String, String>& parameters);
MAGNETAR_DECLARE(data_node<build_query>(
                     "build_query", "A query such as a=1&b=2, with its names and values encoded.")
                     .inputs("parameters")
                     .category("URLs")
                     .effects(Effects::may_fail));

String url_get_parameter(std::string_view url, std::string_view name, Out<bool> found);
MAGNETAR_DECLARE(data_node<url_get_parameter>("url_get_parameter",
                                              "The decoded value of a parameter in a URL's query.")
                     .inputs("url", "name")
                     .outputs("found")
                     .category("URLs")
                     .effects(Effects::none));

String url_set_parameter(std::string_view url, std::string_view name, Any<"T"> value);
MAGNETAR_DECLARE(
    data_node<url_set_parameter>("url_set_parameter",
                                 "The URL with this as the only value of a parameter in its query.")
        .inputs("url", "name", "value")
        .category("URLs")
        .effects(Effects::may_fail));

String url_remove_parameter(std::string_view url, std::string_view name);
MAGNETAR_DECLARE(data_node<url_remove_parameter>("url_remove_parameter",
                                                 "The URL without a parameter in its query.")
                     .inputs("url", "name")
                     .category("URLs")
                     .effects(Effects::may_fail));

}  // namespace magnetar::nodes
