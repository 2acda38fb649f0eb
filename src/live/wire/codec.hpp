#pragma once

// Messages as bytes. Any bytes are safe to decode, and an error is a phrase.

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>

#include "live/messages.hpp"

namespace magnetar::live {

std::string encode(const Order& order);
std::string encode(const Report& report);

std::expected<Order, std::string> decode_order(std::string_view bytes);
// Its texts are UTF-8, whatever the game has printed. Only a save and a path stay as they are.
std::expected<Report, std::string> decode_report(std::string_view bytes);

// The first message each way. Its form is the same in every version.
std::string hello(std::uint32_t version = protocol_version);
// In the error, "it" is the other end.
std::expected<void, std::string> check_hello(std::string_view bytes);

}  // namespace magnetar::live
