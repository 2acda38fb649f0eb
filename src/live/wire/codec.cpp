#include "live/wire/codec.hpp"

#include <fmt/format.h>

#include "live/wire/encoding.hpp"

namespace magnetar::live {
namespace {

constexpr std::string_view greeting = "MGNTRLIV";

}  // namespace

std::string encode(const Order& order) { return bytes_of(order); }
std::string encode(const Report& report) { return bytes_of(report); }

std::expected<Order, std::string> decode_order(std::string_view bytes) {
  return message_in<Order>(bytes, Reader::Text::raw);
}

std::expected<Report, std::string> decode_report(std::string_view bytes) {
  const bool is_save = bytes.starts_with(static_cast<char>(Report(State()).index()));
  return message_in<Report>(bytes, is_save ? Reader::Text::raw : Reader::Text::mended);
}

std::string hello(std::uint32_t version) { return std::string(greeting) + bytes_of(version); }

std::expected<void, std::string> check_hello(std::string_view bytes) {
  std::uint32_t version = 0;
  if (!bytes.starts_with(greeting) || bytes.size() != greeting.size() + sizeof version)
    return std::unexpected("it does not speak Magnetar's live protocol");
  Reader(bytes.substr(greeting.size())).read(version);
  if (version == protocol_version) return {};
  return std::unexpected(
      fmt::format("it speaks version {} of the live protocol, and this program version {}; both "
                  "must come from one release of Magnetar",
                  version, protocol_version));
}

}  // namespace magnetar::live
