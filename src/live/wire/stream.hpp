#pragma once

// Messages on a socket, each after its 32-bit length. Nothing here waits.

#include <cstddef>
#include <expected>
#include <optional>
#include <string>
#include <string_view>

namespace magnetar::live {

inline constexpr std::size_t largest_message = std::size_t{256} << 20;

class Outbox {
 public:
  // It must be no larger than `largest_message`.
  void add(std::string_view message);
  // Writes what the socket will take. If nobody reads any more, all is dropped.
  void flush(int socket);
  [[nodiscard]] std::size_t backlog() const { return bytes_.size() - sent_; }

 private:
  std::string bytes_;
  std::size_t sent_ = 0;
};

class Inbox {
 public:
  // Gives how many bytes there were. It stops soon after `enough`.
  std::size_t fill(int socket, std::size_t enough);
  // The next whole message, which is good until `fill` is called. The error is a phrase.
  std::expected<std::optional<std::string_view>, std::string> next();
  [[nodiscard]] bool is_closed() const { return is_closed_; }

 private:
  std::string bytes_;
  std::size_t taken_ = 0;
  bool is_closed_ = false;
};

}  // namespace magnetar::live
