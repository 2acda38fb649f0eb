#include "blueprint/nodes/io/http_client.hpp"

#include <curl/curl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <memory>
#include <new>

#include "blueprint/nodes/network/addresses.hpp"
#include "core/ascii.hpp"

namespace magnetar::nodes::io {
namespace {

constexpr int most_redirects = 10;
constexpr std::string_view methods[] = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"};
// With these a graph could reach another site on the same server, or smuggle in a second request.
constexpr std::string_view reserved_headers[] = {
    "host", "content-length", "transfer-encoding", "connection", "upgrade", "expect"};

template <auto Free>
struct Freeing {
  void operator()(auto* handle) const { Free(handle); }
};
template <class T, auto Free>
using Owned = std::unique_ptr<T, Freeing<Free>>;

template <class T>
T* allocated(T* handle) {
  if (handle == nullptr) throw std::bad_alloc();
  return handle;
}

// The very handle that is checked is given to curl, so the two cannot read a URL differently.
struct Address {
  [[nodiscard]] std::string part(CURLUPart which) const {
    char* text = nullptr;
    curl_url_get(handle.get(), which, &text, CURLU_DEFAULT_PORT);
    const Owned<char, curl_free> owned(text);
    return text != nullptr ? text : "";
  }
  [[nodiscard]] std::string origin() const {
    return fmt::format("{}://{}:{}", part(CURLUPART_SCHEME), part(CURLUPART_HOST),
                       part(CURLUPART_PORT));
  }
  [[nodiscard]] bool is_on_this_machine() const {
    const std::string host = part(CURLUPART_HOST);
    return is_loopback(host.starts_with('[') ? host.substr(1, host.size() - 2) : host);
  }

  Owned<CURLU, curl_url_cleanup> handle{allocated(curl_url())};
};

Attempt<Address> permitted_address(const std::string& url, const Grant& hosts) {
  Address address;
  const bool is_url = !url.contains('\0') && curl_url_set(address.handle.get(), CURLUPART_URL,
                                                          url.c_str(), 0) == CURLUE_OK;
  if (const std::string scheme = address.part(CURLUPART_SCHEME);
      !is_url || (scheme != "http" && scheme != "https")) {
    return failure(url, "is not an http or https URL");
  }
  const std::string host = address.part(CURLUPART_HOST);
  if (!hosts.has_host(host, ascii::to_number<int>(address.part(CURLUPART_PORT)).value_or(0))) {
    return refusal(address.origin(), "is not among the hosts that the game may reach", "network",
                   fmt::format(R"(["{}"])", host));
  }
  return address;
}

Attempt<> check_header(std::string_view name, std::string_view value) {
  const auto is_in_token = [](char c) {
    return ascii::is_alphanumeric(c) || std::string_view("!#$%&'*+-.^_`|~").contains(c);
  };
  const auto is_control = [](unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7F; };
  if (name.empty() || !std::ranges::all_of(name, is_in_token)) {
    return failure(name, "is not a header's name");
  }
  if (std::ranges::any_of(value, is_control)) {
    return failure(name, "has a line break or other control character in its value");
  }
  for (const std::string_view reserved : reserved_headers) {
    if (ascii::equal_ignoring_case(name, reserved)) {
      return failure(name, "is a header that the engine sets");
    }
  }
  return {};
}

Attempt<> check(const HttpRequest& request) {
  if (!std::ranges::contains(methods, request.method)) {
    return failure(request.method, fmt::format("is not one of {}", fmt::join(methods, ", ")));
  }
  if (!request.content.empty() && (request.method == "GET" || request.method == "HEAD")) {
    return failure(request.method, "cannot send content");
  }
  for (const auto& [name, value] : request.headers) {
    if (auto sound = check_header(name, value); !sound) return sound;
  }
  return check_header("Content-Type", request.content_type);
}

// libcurl looks for certificates where it was installed, which a shipped game's copy is far from.
// Null if they are there, or the system has none.
const char* system_certificates() {
  static const char* const found = []() -> const char* {
    const char* own = curl_version_info(CURLVERSION_NOW)->cainfo;
    if (own == nullptr || access(own, R_OK) == 0) return nullptr;
    for (const char* file :
         {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
          "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
      if (access(file, R_OK) == 0) return file;
    }
    return nullptr;
  }();
  return found;
}

// One request and its response.
class Exchange {
 public:
  Exchange(const HttpRequest& request, const Address& address) : most_bytes_(request.most_bytes) {
    response_.source = address.origin();
    set(CURLOPT_CURLU, address.handle.get());
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    if (const char* certificates = system_certificates()) set(CURLOPT_CAINFO, certificates);
    set(CURLOPT_NOSIGNAL, 1L);
    // Otherwise giving up would wait for a name look-up that hangs.
    set(CURLOPT_QUICK_EXIT, 1L);
    set(CURLOPT_ACCEPT_ENCODING, "");
    set(CURLOPT_USERAGENT, "Magnetar");
    set(CURLOPT_WRITEFUNCTION, &Exchange::receive);
    set(CURLOPT_WRITEDATA, this);
    // To a proxy, loopback means the proxy's own machine.
    if (address.is_on_this_machine()) set(CURLOPT_PROXY, "");
    set_content(request);
    for (const auto& [name, value] : request.headers) add_header(name, value);
    set(CURLOPT_HTTPHEADER, headers_.get());
  }
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;
  ~Exchange() { curl_multi_remove_handle(multi_.get(), easy_.get()); }

  Attempt<HttpResponse> perform(const Patience& patience) {
    const std::stop_callback wake(patience.stop, [this] { curl_multi_wakeup(multi_.get()); });
    CURLMcode state = curl_multi_add_handle(multi_.get(), easy_.get());
    for (int running = 1; running != 0 && state == CURLM_OK && code_ == CURLE_OK;) {
      if (const auto wanted = patience.check(response_.source); !wanted) {
        return std::unexpected(wanted.error());
      }
      state = curl_multi_perform(multi_.get(), &running);
      if (running != 0 && state == CURLM_OK) {
        state =
            curl_multi_poll(multi_.get(), nullptr, 0, patience.milliseconds_left(1000), nullptr);
      }
    }
    int more = 0;
    if (const CURLMsg* done = curl_multi_info_read(multi_.get(), &more)) code_ = done->data.result;
    if (is_too_large_) return too_large(response_.source, most_bytes_);
    if (state != CURLM_OK || code_ != CURLE_OK) {
      return failure(response_.source, fmt::format("gave no response: {}",
                                                   state != CURLM_OK ? curl_multi_strerror(state)
                                                                     : curl_easy_strerror(code_)));
    }
    read_head();
    return std::move(response_);
  }

  // Empty unless the response is a redirect.
  [[nodiscard]] std::string next_url() const {
    const char* url = nullptr;
    curl_easy_getinfo(easy_.get(), CURLINFO_REDIRECT_URL, &url);
    return url != nullptr ? url : "";
  }

 private:
  void set(CURLoption option, auto value) {
    if (code_ == CURLE_OK) code_ = curl_easy_setopt(easy_.get(), option, value);
  }

  void add_header(std::string_view name, std::string_view value) {
    // To curl, a colon with nothing after it means to leave the header out.
    const bool is_blank = value.find_first_not_of(" \t") == std::string::npos;
    const std::string line =
        is_blank ? fmt::format("{};", name) : fmt::format("{}: {}", name, value);
    curl_slist* list = allocated(curl_slist_append(headers_.get(), line.c_str()));
    if (headers_ == nullptr) headers_.reset(list);
  }

  void set_content(const HttpRequest& request) {
    if (request.method == "GET") return;
    if (request.method == "HEAD") return set(CURLOPT_NOBODY, 1L);
    set(CURLOPT_CUSTOMREQUEST, request.method.c_str());
    if (request.content.empty() && (request.method == "DELETE" || request.method == "OPTIONS")) {
      return;
    }
    set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.content.size()));
    set(CURLOPT_POSTFIELDS, request.content.data());
    const auto is_content_type = [](const auto& header) {
      return ascii::equal_ignoring_case(header.first, "content-type");
    };
    if (std::ranges::none_of(request.headers, is_content_type)) {
      add_header("Content-Type", request.content_type);
    }
  }

  static std::size_t receive(char* bytes, std::size_t, std::size_t count, void* exchange) noexcept {
    Exchange& self = *static_cast<Exchange*>(exchange);
    self.is_too_large_ = self.response_.body.size() + count > self.most_bytes_;
    if (self.is_too_large_) return CURL_WRITEFUNC_ERROR;
    try {
      self.response_.body.append(bytes, count);
    } catch (const std::bad_alloc&) {
      return CURL_WRITEFUNC_ERROR;
    }
    return count;
  }

  void read_head() {
    long status = 0;
    curl_easy_getinfo(easy_.get(), CURLINFO_RESPONSE_CODE, &status);
    response_.status = static_cast<int>(status);
    for (curl_header* header = nullptr;
         (header = curl_easy_nextheader(easy_.get(), CURLH_HEADER, -1, header)) != nullptr;) {
      std::string name = as_utf8(header->name);
      std::ranges::transform(name, name.begin(), ascii::to_lower);
      std::string& value = response_.headers[name];
      value.append(value.empty() ? "" : ", ").append(as_utf8(header->value));
    }
  }

  Owned<curl_slist, curl_slist_free_all> headers_;
  Owned<CURLM, curl_multi_cleanup> multi_{allocated(curl_multi_init())};
  Owned<CURL, curl_easy_cleanup> easy_{allocated(curl_easy_init())};
  CURLcode code_ = CURLE_OK;
  HttpResponse response_;
  std::size_t most_bytes_;
  bool is_too_large_ = false;
};

// As browsers do.
bool turns_into_get(std::string_view method, int status) {
  return (status == 303 && method != "HEAD") ||
         ((status == 301 || status == 302) && method == "POST");
}

}  // namespace

Attempt<HttpResponse> fetch(HttpRequest request, const Grant& hosts, const Patience& patience) {
  static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
  if (started != CURLE_OK) return failure("libcurl", "could not be started");
  if (const auto sound = check(request); !sound) return std::unexpected(sound.error());
  std::string first_origin;
  for (int redirects = 0; redirects <= most_redirects; ++redirects) {
    const Attempt<Address> address = permitted_address(request.url, hosts);
    if (!address) return std::unexpected(address.error());
    if (redirects == 0) first_origin = address->origin();
    // Any header may hold a key that was meant for the first server alone.
    if (address->origin() != first_origin) request.headers.clear();

    Exchange exchange(request, *address);
    Attempt<HttpResponse> response = exchange.perform(patience);
    request.url = exchange.next_url();
    if (!response || request.url.empty()) return response;
    if (turns_into_get(request.method, response->status)) {
      request.method = "GET";
      request.content.clear();
    }
  }
  return failure(first_origin, fmt::format("redirects more than {} times", most_redirects));
}

}  // namespace magnetar::nodes::io
