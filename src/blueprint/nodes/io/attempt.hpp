#pragma once

// What the work behind an input or output node is written in. All of it suits any thread.

#include <chrono>
#include <cstdint>
#include <expected>
#include <stop_token>
#include <string>
#include <string_view>

namespace magnetar::nodes::io {

struct Failure {
  std::string text;
  std::string missed_setting;  // of [permissions], if that is the cause
};

template <class T = void>
using Attempt = std::expected<T, Failure>;

// "'subject' phrase"
std::unexpected<Failure> failure(std::string_view subject, std::string_view phrase);
// "'subject' cannot be done: what the system says of that errno"
std::unexpected<Failure> cannot_be(std::string_view subject, std::string_view done, int error);
// "'subject' phrase: add setting = value under [permissions] in magnetar.toml"
std::unexpected<Failure> refusal(std::string_view subject, std::string_view phrase,
                                 std::string_view setting, std::string_view value);
std::unexpected<Failure> too_large(std::string_view subject, std::size_t most_bytes);

// With U+FFFD for each byte that is not part of a character.
std::string as_utf8(std::string_view bytes);
// A `max_bytes` pin's value, within what a string can hold.
std::size_t byte_limit(std::int64_t most);

// How long work may go on: until its time-out, which starts now, or until nobody waits for it.
class Patience {
 public:
  // A time-out that is not above 0 is none.
  Patience(std::stop_token token, double seconds);

  [[nodiscard]] Attempt<> check(std::string_view subject) const;
  // What to hand to `poll`: the time that is left, rounded up, but no more than `most`.
  [[nodiscard]] int milliseconds_left(int most) const;

  std::stop_token stop;

 private:
  [[nodiscard]] double seconds_left() const;

  double seconds_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace magnetar::nodes::io
