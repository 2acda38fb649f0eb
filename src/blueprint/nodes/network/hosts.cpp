#include "blueprint/nodes/network/hosts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>

#include "blueprint/nodes/network/addresses.hpp"
#include "blueprint/nodes/text/text_builder.hpp"
#include "core/ascii.hpp"

namespace magnetar::nodes {

// RFC 1123. A last label of digits would make a mistyped IPv4 address pass for a name.
bool is_host_name(std::string_view text) {
  if (text.ends_with('.')) text.remove_suffix(1);
  if (text.empty() || text.size() > 253 || text.ends_with('.')) return false;
  std::string_view label;
  while (!text.empty()) {
    label = ascii::take_until(text, '.');
    if (label.empty() || label.size() > 63 || label.starts_with('-') || label.ends_with('-') ||
        !std::ranges::all_of(label, [](char c) { return ascii::is_alphanumeric(c) || c == '-'; })) {
      return false;
    }
  }
  return !std::ranges::all_of(label, ascii::is_digit);
}

bool is_port(std::int64_t port) { return port >= 1 && port <= 65535; }

PortClass port_class(std::int64_t port) {
  if (!is_port(port)) return PortClass::invalid;
  if (port <= 1023) return PortClass::well_known;
  return port <= 49151 ? PortClass::registered : PortClass::dynamic;
}

String join_host_port(std::string_view host, std::int64_t port) {
  if (!is_port(port))
    throw std::out_of_range(fmt::format("a port must be from 1 to 65535, not {}", port));
  const bool needs_brackets = host.contains(':') && !host.starts_with('[');
  return TextBuilder::join(needs_brackets ? "[" : "", host, needs_brackets ? "]:" : ":",
                           std::to_string(port));
}

bool split_host_port(std::string_view text, std::int64_t default_port, Out<String> host,
                     Out<std::int64_t> port) {
  std::string_view name = text;
  std::optional<std::int64_t> number = default_port;
  if (!is_ipv6(text)) {
    const bool in_brackets = ascii::take(text, "[");
    name = text.substr(0, text.find(in_brackets ? ']' : ':'));
    text.remove_prefix(name.size());
    if (in_brackets ? !is_ipv6(name) || !ascii::take(text, "]")
                    : !is_ipv4(name) && !is_host_name(name))
      return false;
    if (!text.empty()) {
      number = ascii::take(text, ":") ? ascii::to_number<std::int64_t>(text) : std::nullopt;
      if (!number || !is_port(*number)) return false;
    }
  }
  host = name;
  port = *number;
  return true;
}

}  // namespace magnetar::nodes
