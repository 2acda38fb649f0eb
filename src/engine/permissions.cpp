#include "engine/permissions.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "core/ascii.hpp"

namespace magnetar {
namespace {

// Only ASCII, since other letters may turn into dots or slashes when the name is looked up.
bool is_host(std::string_view host) {
  if (host.size() > 2 && host.starts_with('[') && host.ends_with(']')) {
    return host.find_first_not_of("0123456789abcdef:.", 1) == host.size() - 1;
  }
  return !host.empty() && !host.starts_with('.') &&
         host.find_first_not_of("0123456789abcdefghijklmnopqrstuvwxyz-_.") == std::string::npos;
}

}  // namespace

std::optional<HostPattern> HostPattern::parse(std::string_view text) {
  std::uint16_t port = 0;
  if (const std::size_t colon = text.rfind(':');
      colon != std::string::npos && !text.ends_with(']')) {
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data() + colon + 1, end, port).ptr != end || port == 0) return {};
    text = text.substr(0, colon);
  }
  const bool is_family = text.starts_with("*.");
  const std::string host = ascii::lower_case(text.substr(is_family ? 2 : 0));
  if (!is_host(host)) return {};
  return HostPattern{is_family ? "." + host : host, port};
}

bool Grant::has_name(std::string_view name) const {
  return is_total || std::ranges::contains(items, name);
}

bool Grant::has_host(std::string_view host, int port) const {
  if (is_total) return true;
  const std::string name = ascii::lower_case(host);
  return is_host(name) && std::ranges::any_of(items, [&](const std::string& item) {
           const auto pattern = HostPattern::parse(item);
           return pattern && (pattern->port == 0 || pattern->port == port) &&
                  (pattern->host.starts_with('.') ? name.ends_with(pattern->host)
                                                  : name == pattern->host);
         });
}

}  // namespace magnetar
