#include "blueprint/nodes/io/http.hpp"

#include <fmt/format.h>

#include "blueprint/nodes/encoding/bytes.hpp"
#include "blueprint/nodes/io/errand.hpp"
#include "blueprint/nodes/io/http_client.hpp"
#include "core/ascii.hpp"
#include "core/utf8.hpp"

namespace magnetar::nodes {
namespace {

using io::Attempt;

constexpr int first_error_status = 400;

std::string bytes_of(std::string_view text) { return std::string(text); }
std::string bytes_of(const Array<std::int64_t>& bytes) { return io::packed(bytes); }

Attempt<> store_body(const io::HttpResponse& response, Out<String> body) {
  std::string_view text = response.body;
  ascii::take(text, utf8::byte_order_mark);
  if (utf8::find_invalid(text)) {
    return io::failure(response.source, "sent what is not UTF-8 text: use http_request_bytes");
  }
  body = text;
  return {};
}

Attempt<> store_body(const io::HttpResponse& response, Out<Array<std::int64_t>> body) {
  body = byte_array(response.body);
  return {};
}

template <class Content, class Body>
Ending exchange(io::Errand errand, std::string_view method, std::string_view url,
                const Content& content, std::string_view content_type, const HttpHeaders& headers,
                double timeout, std::int64_t max_bytes, Out<std::int64_t> status, Out<Body> body,
                Out<HttpHeaders> response_headers) {
  const auto prepare = [&] {
    io::HttpRequest made{.method = std::string(method),
                         .url = std::string(url),
                         .content = bytes_of(content),
                         .content_type = std::string(content_type),
                         .most_bytes = io::byte_limit(max_bytes)};
    for (std::int64_t i = 0; i < headers.keys().size(); ++i) {
      made.headers.emplace_back(headers.keys()[i].view(), headers.values()[i].view());
    }
    return [request = std::move(made), hosts = io::permissions_of(errand.context).network,
            timeout](const std::stop_token& stop) mutable {
      return io::fetch(std::move(request), hosts, {stop, timeout});
    };
  };
  const auto deliver = [&](const io::HttpResponse& response) -> Attempt<> {
    status = response.status;
    HttpHeaders received;
    for (const auto& [name, value] : response.headers) received.change(String(name), String(value));
    response_headers = received;
    Attempt<> stored = store_body(response, body);
    if (response.status < first_error_status) return stored;
    return io::failure(response.source, fmt::format("answered with status {}", response.status));
  };
  return errand.run(io::Errand::Kind::blocks, prepare, deliver);
}

}  // namespace

Ending http_get(const Context& context, Wait wait, std::string_view url, const HttpHeaders& headers,
                double timeout, std::int64_t max_bytes, Out<std::int64_t> status, Out<String> body,
                Out<HttpHeaders> response_headers, Out<String> error) {
  return http_request(context, wait, "GET", url, "", "", headers, timeout, max_bytes, status, body,
                      response_headers, error);
}

Ending http_post(const Context& context, Wait wait, std::string_view url, std::string_view content,
                 std::string_view content_type, const HttpHeaders& headers, double timeout,
                 std::int64_t max_bytes, Out<std::int64_t> status, Out<String> body,
                 Out<HttpHeaders> response_headers, Out<String> error) {
  return http_request(context, wait, "POST", url, content, content_type, headers, timeout,
                      max_bytes, status, body, response_headers, error);
}

Ending http_request(const Context& context, Wait wait, std::string_view method,
                    std::string_view url, std::string_view content, std::string_view content_type,
                    const HttpHeaders& headers, double timeout, std::int64_t max_bytes,
                    Out<std::int64_t> status, Out<String> body, Out<HttpHeaders> response_headers,
                    Out<String> error) {
  return exchange({context, wait, error}, method, url, content, content_type, headers, timeout,
                  max_bytes, status, body, response_headers);
}

Ending http_request_bytes(const Context& context, Wait wait, std::string_view method,
                          std::string_view url, const Array<std::int64_t>& content,
                          std::string_view content_type, const HttpHeaders& headers, double timeout,
                          std::int64_t max_bytes, Out<std::int64_t> status,
                          Out<Array<std::int64_t>> body, Out<HttpHeaders> response_headers,
                          Out<String> error) {
  return exchange({context, wait, error}, method, url, content, content_type, headers, timeout,
                  max_bytes, status, body, response_headers);
}

}  // namespace magnetar::nodes
