#pragma once

// These work on text alone, and look up no names.

#include <cstdint>
#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

bool is_ipv4(std::string_view text);
MAGNETAR_DECLARE(data_node<is_ipv4>("is_ipv4",
                                    "Whether the text is an IPv4 address, as in 192.0.2.1.")
                     .inputs("text")
                     .category("Addresses")
                     .effects(Effects::none));

bool is_ipv6(std::string_view text);
MAGNETAR_DECLARE(data_node<is_ipv6>("is_ipv6",
                                    "Whether the text is an IPv6 address, as in 2001:db8::1.")
                     .inputs("text")
                     .category("Addresses")
                     .effects(Effects::none));

bool parse_ipv4(std::string_view text, Out<std::int64_t> a, Out<std::int64_t> b,
                Out<std::int64_t> c, Out<std::int64_t> d);
MAGNETAR_DECLARE(data_node<parse_ipv4>("parse_ipv4", "The four numbers of an IPv4 address.")
                     .inputs("text")
                     .outputs("a", "b", "c", "d", "success")
                     .category("Addresses")
                     .effects(Effects::none));

String make_ipv4(std::int64_t a, std::int64_t b, std::int64_t c, std::int64_t d);
MAGNETAR_DECLARE(data_node<make_ipv4>("make_ipv4",
                                      "An IPv4 address from four numbers, each from 0 to 255.")
                     .inputs("a", "b", "c", "d")
                     .category("Addresses")
                     .effects(Effects::may_fail));

Array<std::int64_t> parse_ipv6(std::string_view text, Out<bool> success);
MAGNETAR_DECLARE(data_node<parse_ipv6>("parse_ipv6", "The eight groups of an IPv6 address.")
                     .inputs("text")
                     .outputs("success")
                     .category("Addresses")
                     .effects(Effects::none));

String make_ipv6(const Array<std::int64_t>& groups);
MAGNETAR_DECLARE(data_node<make_ipv6>("make_ipv6",
                                      "An IPv6 address from eight groups, each from 0 to 65535.")
                     .inputs("groups")
                     .category("Addresses")
                     .effects(Effects::may_fail));

String normalize_ip(std::string_view text, Out<bool> success);
MAGNETAR_DECLARE(data_node<normalize_ip>("normalize_ip",
                                         "The one standard spelling of an IPv4 or IPv6 address.")
                     .inputs("text")
                     .outputs("success")
                     .category("Addresses")
                     .effects(Effects::none));

bool is_loopback(std::string_view host);
MAGNETAR_DECLARE(data_node<is_loopback>(
                     "is_loopback",
                     "Whether a host is localhost, or an address that stands for this machine.")
                     .inputs("host")
                     .category("Addresses")
                     .effects(Effects::none));

bool is_private_ip(std::string_view address);
MAGNETAR_DECLARE(data_node<is_private_ip>(
                     "is_private_ip", "Whether an address is in a range kept for private networks.")
                     .inputs("address")
                     .category("Addresses")
                     .effects(Effects::none));

bool is_link_local_ip(std::string_view address);
MAGNETAR_DECLARE(
    data_node<is_link_local_ip>("is_link_local_ip",
                                "Whether an address is in a range that no router passes on.")
        .inputs("address")
        .category("Addresses")
        .effects(Effects::none));

bool parse_cidr(std::string_view text, Out<String> address, Out<std::int64_t> prefix_length,
                Out<String> first, Out<String> last);
MAGNETAR_DECLARE(data_node<parse_cidr>(
                     "parse_cidr",
                     "The parts of a range such as 192.0.2.0/24, and its first and last addresses.")
                     .inputs("text")
                     .outputs("address", "prefix_length", "first", "last", "success")
                     .category("Addresses")
                     .effects(Effects::none));

String make_cidr(std::string_view address, std::int64_t prefix_length, Out<bool> success);
MAGNETAR_DECLARE(data_node<make_cidr>(
                     "make_cidr",
                     "The range with so long a prefix that holds an address, as in 192.0.2.0/24.")
                     .inputs("address", "prefix_length")
                     .outputs("success")
                     .category("Addresses")
                     .effects(Effects::none));

String cidr_mask(std::int64_t prefix_length, bool ipv6);
MAGNETAR_DECLARE(data_node<cidr_mask>("cidr_mask",
                                      "The mask for a prefix length, as in 255.255.255.0 for 24.")
                     .inputs("prefix_length", "ipv6 = false")
                     .category("Addresses")
                     .effects(Effects::may_fail));

bool cidr_contains(std::string_view range, std::string_view address);
MAGNETAR_DECLARE(data_node<cidr_contains>("cidr_contains",
                                          "Whether a range such as 192.0.2.0/24 holds an address.")
                     .inputs("range", "address")
                     .category("Addresses")
                     .effects(Effects::none));

}  // namespace magnetar::nodes
