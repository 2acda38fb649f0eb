#include "blueprint/nodes/network/addresses.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>

#include "blueprint/nodes/network/hosts.hpp"
#include "blueprint/nodes/text/text_builder.hpp"
#include "core/ascii.hpp"

namespace magnetar::nodes {
namespace {

struct Address {
  bool is_v6 = false;
  std::array<unsigned char, 16> bytes{};  // IPv4 has the first four

  [[nodiscard]] int family() const { return is_v6 ? AF_INET6 : AF_INET; }
  [[nodiscard]] int bit_count() const { return is_v6 ? 128 : 32; }
  bool operator==(const Address&) const = default;
};

struct Range {
  Address address;
  int prefix_length = 0;

  // The address with every bit after the prefix cleared, or set.
  [[nodiscard]] Address bound(bool last) const {
    Address result = address;
    for (int i = 0; i < address.bit_count() / 8; ++i) {
      const unsigned free = 0xFFU >> std::clamp(prefix_length - 8 * i, 0, 8);
      result.bytes[i] =
          static_cast<unsigned char>(last ? result.bytes[i] | free : result.bytes[i] & ~free);
    }
    return result;
  }

  [[nodiscard]] bool holds(const Address& other) const {
    return Range{other, prefix_length}.bound(false) == bound(false);
  }
};

std::optional<Address> read_address(std::string_view text) {
  if (text.size() >= INET6_ADDRSTRLEN || text.contains('\0')) return std::nullopt;
  Address address{.is_v6 = text.contains(':')};
  if (inet_pton(address.family(), std::string(text).c_str(), address.bytes.data()) != 1)
    return std::nullopt;
  return address;
}

String text_of(const Address& address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  inet_ntop(address.family(), address.bytes.data(), text.data(), text.size());
  return text.data();
}

std::optional<Range> read_range(std::string_view text) {
  const std::optional<Address> address = read_address(ascii::take_until(text, '/'));
  const std::optional<std::uint8_t> prefix_length = ascii::to_number<std::uint8_t>(text);
  if (!address || !prefix_length || *prefix_length > address->bit_count()) return std::nullopt;
  return Range{*address, *prefix_length};
}

// A dual-stack socket reports an IPv4 peer as ::ffff:a.b.c.d, which must count as that peer.
bool is_in_any(std::string_view text, std::initializer_list<std::string_view> ranges) {
  constexpr Range mapped{{true, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF}}, 96};
  const std::optional<Address> address = read_address(text);
  if (!address) return false;
  Address unmapped = *address;
  if (const auto& bytes = address->bytes; mapped.holds(*address)) {
    unmapped = {false, {bytes[12], bytes[13], bytes[14], bytes[15]}};
  }
  return std::ranges::any_of(ranges, [&](std::string_view spelling) {
    const std::optional<Range> range = read_range(spelling);
    return range && (range->holds(*address) || range->holds(unmapped));
  });
}

std::int64_t checked(std::string_view what, std::int64_t number, std::int64_t most) {
  if (number < 0 || number > most) {
    throw std::out_of_range(fmt::format("{} must be from 0 to {}, not {}", what, most, number));
  }
  return number;
}

}  // namespace

bool is_ipv4(std::string_view text) { return !text.contains(':') && read_address(text); }
bool is_ipv6(std::string_view text) { return text.contains(':') && read_address(text); }

bool parse_ipv4(std::string_view text, Out<std::int64_t> a, Out<std::int64_t> b,
                Out<std::int64_t> c, Out<std::int64_t> d) {
  const std::optional<Address> address = read_address(text);
  if (!address || address->is_v6) return false;
  a = address->bytes[0];
  b = address->bytes[1];
  c = address->bytes[2];
  d = address->bytes[3];
  return true;
}

String make_ipv4(std::int64_t a, std::int64_t b, std::int64_t c, std::int64_t d) {
  const auto byte = [](std::int64_t number) {
    return static_cast<unsigned char>(checked("each number", number, 255));
  };
  return text_of({false, {byte(a), byte(b), byte(c), byte(d)}});
}

Array<std::int64_t> parse_ipv6(std::string_view text, Out<bool> success) {
  const std::optional<Address> address = read_address(text);
  Array<std::int64_t> groups;
  if (!address || !address->is_v6) return groups;
  for (std::size_t i = 0; i < 16; i += 2)
    groups.push(address->bytes[i] << 8 | address->bytes[i + 1]);
  success = true;
  return groups;
}

String make_ipv6(const Array<std::int64_t>& groups) {
  if (groups.size() != 8)
    throw std::invalid_argument(fmt::format("an IPv6 address has 8 groups, not {}", groups.size()));
  Address address{.is_v6 = true};
  for (std::size_t i = 0; const std::int64_t group : groups) {
    address.bytes[i++] = static_cast<unsigned char>(checked("each group", group, 0xFFFF) >> 8);
    address.bytes[i++] = static_cast<unsigned char>(group);
  }
  return text_of(address);
}

String normalize_ip(std::string_view text, Out<bool> success) {
  const std::optional<Address> address = read_address(text);
  success = address.has_value();
  return address ? text_of(*address) : String();
}

// RFC 6761 keeps the name localhost, and all below it, for loopback.
bool is_loopback(std::string_view host) {
  const std::string_view name = host.substr(0, host.size() - (host.ends_with('.') ? 1 : 0));
  const std::string_view last_label = name.substr(name.rfind('.') + 1);
  return (is_host_name(host) && ascii::equal_ignoring_case(last_label, "localhost")) ||
         is_in_any(host, {"127.0.0.0/8", "::1/128"});
}

bool is_private_ip(std::string_view address) {
  return is_in_any(address, {"10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"});
}

bool is_link_local_ip(std::string_view address) {
  return is_in_any(address, {"169.254.0.0/16", "fe80::/10"});
}

bool parse_cidr(std::string_view text, Out<String> address, Out<std::int64_t> prefix_length,
                Out<String> first, Out<String> last) {
  const std::optional<Range> range = read_range(text);
  if (!range) return false;
  address = text_of(range->address);
  prefix_length = range->prefix_length;
  first = text_of(range->bound(false));
  last = text_of(range->bound(true));
  return true;
}

String make_cidr(std::string_view address, std::int64_t prefix_length, Out<bool> success) {
  const std::optional<Address> inside = read_address(address);
  if (!inside || prefix_length < 0 || prefix_length > inside->bit_count()) return {};
  success = true;
  const Range range{*inside, static_cast<int>(prefix_length)};
  return TextBuilder::join(text_of(range.bound(false)).view(), "/", std::to_string(prefix_length));
}

String cidr_mask(std::int64_t prefix_length, bool ipv6) {
  const Address ones = Range{{.is_v6 = ipv6}, 0}.bound(true);
  const auto length =
      static_cast<int>(checked("the prefix length", prefix_length, ones.bit_count()));
  return text_of(Range{ones, length}.bound(false));
}

bool cidr_contains(std::string_view range, std::string_view address) {
  return is_in_any(address, {range});
}

}  // namespace magnetar::nodes
