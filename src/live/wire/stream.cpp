#include "live/wire/stream.hpp"

#include <fmt/format.h>
#include <sys/socket.h>

#include <array>
#include <cassert>
#include <cerrno>
#include <cstdint>
#include <utility>

namespace magnetar::live {
namespace {

using Length = std::uint32_t;

// Only when that moves no more than it drops, so a long queue is not moved over and over.
void drop_used(std::string& bytes, std::size_t& used) {
  constexpr std::size_t room_worth_keeping = 4 << 20;
  if (used == 0 || used < bytes.size() - used) return;
  bytes.erase(0, std::exchange(used, 0));
  if (bytes.capacity() > room_worth_keeping && bytes.size() < bytes.capacity() / 4)
    bytes.shrink_to_fit();
}

}  // namespace

void Outbox::add(std::string_view message) {
  assert(message.size() <= largest_message);
  drop_used(bytes_, sent_);
  const auto length = static_cast<Length>(message.size());
  bytes_.reserve(bytes_.size() + sizeof length + length);
  bytes_.append(reinterpret_cast<const char*>(&length), sizeof length).append(message);
}

// The watchdog calls it, so it must not allocate or free.
void Outbox::flush(int socket) {
  while (backlog() != 0) {
    const ssize_t count = ::send(socket, &bytes_[sent_], backlog(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (count >= 0) {
      sent_ += static_cast<std::size_t>(count);
    } else if (errno == EAGAIN || errno == ENOBUFS || errno == ENOMEM) {
      return;
    } else if (errno != EINTR) {
      sent_ = bytes_.size();
    }
  }
}

std::size_t Inbox::fill(int socket, std::size_t enough) {
  drop_used(bytes_, taken_);
  std::array<char, 1 << 16> block;
  std::size_t total = 0;
  while (total < enough && !is_closed_) {
    const ssize_t count = ::recv(socket, block.data(), block.size(), MSG_DONTWAIT);
    if (count > 0) {
      bytes_.append(block.data(), static_cast<std::size_t>(count));
      total += static_cast<std::size_t>(count);
    } else if (count < 0 && errno == EAGAIN) {
      break;
    } else {
      is_closed_ = count == 0 || errno != EINTR;
    }
  }
  return total;
}

std::expected<std::optional<std::string_view>, std::string> Inbox::next() {
  const std::string_view rest = std::string_view(bytes_).substr(taken_);
  Length length = 0;
  if (rest.copy(reinterpret_cast<char*>(&length), sizeof length) < sizeof length)
    return std::nullopt;
  if (length > largest_message) {
    return std::unexpected(
        fmt::format("it is {} bytes long, and the limit is {}", length, largest_message));
  }
  if (rest.size() - sizeof length < length) return std::nullopt;
  taken_ += sizeof length + length;
  return rest.substr(sizeof length, length);
}

}  // namespace magnetar::live
