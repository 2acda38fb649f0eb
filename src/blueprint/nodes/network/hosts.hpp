#pragma once

#include <cstdint>
#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

enum class PortClass { invalid, well_known, registered, dynamic };
MAGNETAR_DECLARE(enumeration<PortClass>("PortClass", "The range that a port lies in.")
                     .value("Invalid", PortClass::invalid)
                     .value("WellKnown", PortClass::well_known)
                     .value("Registered", PortClass::registered)
                     .value("Dynamic", PortClass::dynamic));

bool is_host_name(std::string_view text);
MAGNETAR_DECLARE(
    data_node<is_host_name>(
        "is_host_name",
        "Whether the text has the form of a host's name in ASCII, as in play.example.com.")
        .inputs("text")
        .category("Addresses")
        .effects(Effects::none));

bool is_port(std::int64_t port);
MAGNETAR_DECLARE(data_node<is_port>("is_port",
                                    "Whether a number is a port to connect to, from 1 to 65535.")
                     .inputs("port")
                     .category("Addresses")
                     .effects(Effects::none));

PortClass port_class(std::int64_t port);
MAGNETAR_DECLARE(data_node<port_class>(
                     "port_class",
                     "Whether a port is well known (to 1023), registered (to 49151) or dynamic.")
                     .inputs("port")
                     .category("Addresses")
                     .effects(Effects::none));

String join_host_port(std::string_view host, std::int64_t port);
MAGNETAR_DECLARE(
    data_node<join_host_port>(
        "join_host_port",
        "A host and port as in example.com:7777, with brackets around an IPv6 address.")
        .inputs("host", "port")
        .category("Addresses")
        .effects(Effects::may_fail));

bool split_host_port(std::string_view text, std::int64_t default_port, Out<String> host,
                     Out<std::int64_t> port);
MAGNETAR_DECLARE(data_node<split_host_port>("split_host_port",
                                            "The host and port of example.com:7777 or "
                                            "[2001:db8::1]:7777, where the port may be left out.")
                     .inputs("text", "default_port = 0")
                     .outputs("host", "port", "success")
                     .category("Addresses")
                     .effects(Effects::none));

}  // namespace magnetar::nodes
