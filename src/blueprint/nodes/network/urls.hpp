#pragma once

// These work on text alone. The parts of a URL stay percent-encoded, so that none is ambiguous.

#include <cstdint>
#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

bool is_url(std::string_view text);
MAGNETAR_DECLARE(
    data_node<is_url>("is_url",
                      "Whether the text is an absolute URL, as in https://example.com/page.")
        .inputs("text")
        .category("URLs")
        .effects(Effects::none));

bool parse_url(std::string_view url, Out<String> scheme, Out<String> host, Out<std::int64_t> port,
               Out<String> path, Out<String> query, Out<String> fragment, Out<String> user,
               Out<String> password);
MAGNETAR_DECLARE(
    data_node<parse_url>(
        "parse_url",
        "The parts of a URL, still encoded, with the scheme's usual port or 0 if it names none.")
        .inputs("url")
        .outputs("scheme", "host", "port", "path", "query", "fragment", "user", "password",
                 "success")
        .category("URLs")
        .effects(Effects::none));

String build_url(std::string_view scheme, std::string_view host, std::int64_t port,
                 std::string_view path, std::string_view query, std::string_view fragment,
                 std::string_view user, std::string_view password, Out<bool> success);
MAGNETAR_DECLARE(data_node<build_url>("build_url",
                                      "A URL from its parts, encoding what may not stand in them.")
                     .inputs(R"(scheme = "https")", "host", "port = 0", R"(path = "")",
                             R"(query = "")", R"(fragment = "")", R"(user = "")",
                             R"(password = "")")
                     .outputs("success")
                     .category("URLs")
                     .effects(Effects::may_fail));

String resolve_url(std::string_view base, std::string_view link, Out<bool> success);
MAGNETAR_DECLARE(data_node<resolve_url>("resolve_url",
                                        "Where a link, such as ../page, leads from a base URL.")
                     .inputs("base", "link")
                     .outputs("success")
                     .category("URLs")
                     .effects(Effects::may_fail));

}  // namespace magnetar::nodes
