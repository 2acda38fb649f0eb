#include "blueprint/nodes/io/attempt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <system_error>
#include <utility>

#include "core/utf8.hpp"
#include "magnetar/string.hpp"

namespace magnetar::nodes::io {
namespace {

// Subjects may come from a player or a server, and end up in the log.
std::string on_one_line(std::string_view text) {
  constexpr std::size_t longest = 400;
  std::string line;
  while (!text.empty() && line.size() < longest) {
    const utf8::Character next = utf8::first_character(text);
    utf8::append(line, utf8::is_control(next.code) ? utf8::replacement_character : next.code);
    text.remove_prefix(next.size);
  }
  return text.empty() ? line : line + "...";
}

}  // namespace

std::unexpected<Failure> failure(std::string_view subject, std::string_view phrase) {
  return std::unexpected(
      Failure{fmt::format("'{}' {}", on_one_line(subject), on_one_line(phrase))});
}

std::unexpected<Failure> cannot_be(std::string_view subject, std::string_view done, int error) {
  return failure(subject,
                 fmt::format("cannot be {}: {}", done, std::generic_category().message(error)));
}

std::unexpected<Failure> refusal(std::string_view subject, std::string_view phrase,
                                 std::string_view setting, std::string_view value) {
  auto refused = failure(
      subject,
      fmt::format("{}: add {} = {} under [permissions] in magnetar.toml", phrase, setting, value));
  refused.error().missed_setting = setting;
  return refused;
}

std::unexpected<Failure> too_large(std::string_view subject, std::size_t most_bytes) {
  return failure(subject, fmt::format("gives more than {} bytes: raise max_bytes", most_bytes));
}

std::string as_utf8(std::string_view bytes) {
  std::string text;
  while (const auto invalid = utf8::find_invalid(bytes)) {
    text += bytes.substr(0, *invalid);
    utf8::append(text, utf8::replacement_character);
    bytes.remove_prefix(*invalid + 1);
  }
  text += bytes;
  return text;
}

// Decoding or repairing text can make it three times as long.
std::size_t byte_limit(std::int64_t most) {
  return static_cast<std::size_t>(std::clamp<std::int64_t>(most, 0, String::longest / 4));
}

Patience::Patience(std::stop_token token, double seconds)
    : stop(std::move(token)),
      seconds_(seconds > 0 ? seconds : std::numeric_limits<double>::infinity()) {}

double Patience::seconds_left() const {
  return seconds_ -
         std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

Attempt<> Patience::check(std::string_view subject) const {
  if (stop.stop_requested()) return failure(subject, "is no longer wanted");
  if (seconds_left() > 0) return {};
  return failure(subject, fmt::format("took more than {} s: raise timeout", seconds_));
}

int Patience::milliseconds_left(int most) const {
  return static_cast<int>(std::clamp<double>(std::ceil(seconds_left() * 1000), 0, most));
}

}  // namespace magnetar::nodes::io
