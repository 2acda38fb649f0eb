#pragma once

// A status of 400 or above takes `failed`, with every output set. See docs/permissions.md.

#include <cstdint>
#include <string_view>

#include "blueprint/nodes/io/ending.hpp"
#include "magnetar/node.hpp"

namespace magnetar::nodes {

using HttpHeaders = Map<String, String>;

Ending http_get(const Context& context, Wait wait, std::string_view url, const HttpHeaders& headers,
                double timeout, std::int64_t max_bytes, Out<std::int64_t> status, Out<String> body,
                Out<HttpHeaders> response_headers, Out<String> error);
MAGNETAR_DECLARE(flow_node<http_get>("http_get", "Fetches text from a URL.")
                     .inputs("url", "headers = []", "timeout = 30", "max_bytes = 16777216")
                     .outputs("status", "body", "response_headers", "error")
                     .exits("then", "failed")
                     .category("HTTP")
                     .effects(Effects::writes_world | Effects::may_fail));

Ending http_post(const Context& context, Wait wait, std::string_view url, std::string_view content,
                 std::string_view content_type, const HttpHeaders& headers, double timeout,
                 std::int64_t max_bytes, Out<std::int64_t> status, Out<String> body,
                 Out<HttpHeaders> response_headers, Out<String> error);
MAGNETAR_DECLARE(flow_node<http_post>("http_post", "Sends text to a URL, and gives the answer.")
                     .inputs("url", "content", R"(content_type = "application/json")",
                             "headers = []", "timeout = 30", "max_bytes = 16777216")
                     .outputs("status", "body", "response_headers", "error")
                     .exits("then", "failed")
                     .category("HTTP")
                     .effects(Effects::writes_world | Effects::may_fail));

Ending http_request(const Context& context, Wait wait, std::string_view method,
                    std::string_view url, std::string_view content, std::string_view content_type,
                    const HttpHeaders& headers, double timeout, std::int64_t max_bytes,
                    Out<std::int64_t> status, Out<String> body, Out<HttpHeaders> response_headers,
                    Out<String> error);
MAGNETAR_DECLARE(flow_node<http_request>(
                     "http_request",
                     "Makes a GET, HEAD, POST, PUT, PATCH, DELETE or OPTIONS request, in text.")
                     .inputs(R"(method = "GET")", "url", R"(content = "")",
                             R"(content_type = "application/json")", "headers = []", "timeout = 30",
                             "max_bytes = 16777216")
                     .outputs("status", "body", "response_headers", "error")
                     .exits("then", "failed")
                     .category("HTTP")
                     .effects(Effects::writes_world | Effects::may_fail));

Ending http_request_bytes(const Context& context, Wait wait, std::string_view method,
                          std::string_view url, const Array<std::int64_t>& content,
                          std::string_view content_type, const HttpHeaders& headers, double timeout,
                          std::int64_t max_bytes, Out<std::int64_t> status,
                          Out<Array<std::int64_t>> body, Out<HttpHeaders> response_headers,
                          Out<String> error);
MAGNETAR_DECLARE(flow_node<http_request_bytes>(
                     "http_request_bytes",
                     "Makes a request that sends and receives bytes, such as those of a picture.")
                     .inputs(R"(method = "GET")", "url", "content = []",
                             R"(content_type = "application/octet-stream")", "headers = []",
                             "timeout = 30", "max_bytes = 16777216")
                     .outputs("status", "body", "response_headers", "error")
                     .exits("then", "failed")
                     .category("HTTP")
                     .effects(Effects::writes_world | Effects::may_fail));

}  // namespace magnetar::nodes
