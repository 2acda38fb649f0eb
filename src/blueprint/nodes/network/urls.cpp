#include "blueprint/nodes/network/urls.hpp"

#include <curl/curl.h>

#include <memory>
#include <new>
#include <optional>
#include <string>

#include "blueprint/nodes/network/addresses.hpp"
#include "blueprint/nodes/network/percent_encoding.hpp"
#include "core/ascii.hpp"
#include "core/utf8.hpp"

namespace magnetar::nodes {
namespace {

// libcurl's parser, so that a URL means the same here as where it is fetched.
class CurlUrl {
 public:
  CurlUrl() : handle_(curl_url(), curl_url_cleanup) {
    if (handle_ == nullptr) throw std::bad_alloc();
  }

  // A whole URL may be relative to the one that is held.
  bool set(CURLUPart part, std::string_view text) {
    return !text.contains('\0') && curl_url_set(handle_.get(), part, std::string(text).c_str(),
                                                CURLU_NON_SUPPORT_SCHEME) == CURLUE_OK;
  }

  // libcurl decodes the host, which may leave it as something other than UTF-8.
  bool read(std::string_view url) {
    return set(CURLUPART_URL, url) && get(CURLUPART_URL).has_value();
  }

  [[nodiscard]] std::optional<String> get(CURLUPart part, unsigned flags = 0) const {
    char* text = nullptr;
    if (curl_url_get(handle_.get(), part, &text, flags) != CURLUE_OK) return std::nullopt;
    const std::unique_ptr<char, decltype(&curl_free)> owner(text, curl_free);
    if (utf8::find_invalid(text)) return std::nullopt;
    return text;
  }

 private:
  std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> handle_;
};

// What RFC 3986 allows in each part.
constexpr std::string_view kept_in_login = "%!$&'()*+,=";
constexpr std::string_view kept_in_path = "%!$&'()*+,;=:@/";
constexpr std::string_view kept_in_query = "%!$&'()*+,;=:@/?";

}  // namespace

bool is_url(std::string_view text) { return CurlUrl().read(text); }

bool parse_url(std::string_view url, Out<String> scheme, Out<String> host, Out<std::int64_t> port,
               Out<String> path, Out<String> query, Out<String> fragment, Out<String> user,
               Out<String> password) {
  CurlUrl parsed;
  if (!parsed.read(url)) return false;
  const auto part = [&](CURLUPart which) {
    return parsed.get(which, CURLU_DEFAULT_PORT).value_or("");
  };
  const String name = part(CURLUPART_HOST);
  scheme = part(CURLUPART_SCHEME);
  host = name.view().starts_with('[') ? name.view().substr(1, name.size() - 2) : name.view();
  port = ascii::to_number<std::int64_t>(part(CURLUPART_PORT).view()).value_or(0);
  path = part(CURLUPART_PATH);
  query = part(CURLUPART_QUERY);
  fragment = part(CURLUPART_FRAGMENT);
  user = part(CURLUPART_USER);
  password = part(CURLUPART_PASSWORD);
  return true;
}

String build_url(std::string_view scheme, std::string_view host, std::int64_t port,
                 std::string_view path, std::string_view query, std::string_view fragment,
                 std::string_view user, std::string_view password, Out<bool> success) {
  CurlUrl url;
  const auto set = [&](CURLUPart part, std::string_view text, std::string_view kept) {
    return text.empty() || url.set(part, percent_encoded(text, kept).view());
  };
  const std::string name = is_ipv6(host) ? "[" + std::string(host) + "]" : std::string(host);
  const bool is_set =
      url.set(CURLUPART_SCHEME, scheme) && (name.empty() || url.set(CURLUPART_HOST, name)) &&
      (port == 0 || url.set(CURLUPART_PORT, std::to_string(port))) &&
      set(CURLUPART_PATH, path, kept_in_path) && set(CURLUPART_QUERY, query, kept_in_query) &&
      set(CURLUPART_FRAGMENT, fragment, kept_in_query) &&
      set(CURLUPART_USER, user, kept_in_login) && set(CURLUPART_PASSWORD, password, kept_in_login);
  const std::optional<String> text =
      is_set ? url.get(CURLUPART_URL, CURLU_NO_DEFAULT_PORT) : std::nullopt;
  // libcurl checks a part less strictly than a whole.
  if (!text || !is_url(text->view())) return {};
  success = true;
  return *text;
}

String resolve_url(std::string_view base, std::string_view link, Out<bool> success) {
  CurlUrl url;
  if (!url.read(base) || !url.read(percent_encoded(link, "%!$&'()*+,;=:@/?#[]").view())) return {};
  success = true;
  return *url.get(CURLUPART_URL);
}

}  // namespace magnetar::nodes
