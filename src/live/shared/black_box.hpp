#pragma once

#include <array>
#include <csignal>
#include <cstdint>
#include <string_view>

#include "magnetar/entity.hpp"

namespace magnetar::live {

// Sent to the game's thread, it has that record where it is, and end the process.
inline constexpr int last_words_signal = SIGQUIT;

// Longer texts are cut.
template <std::size_t Size>
struct FixedText {
  void set(std::string_view text) { letters[text.copy(letters.data(), Size - 1)] = '\0'; }
  [[nodiscard]] std::string_view view() const {
    const std::string_view all(letters.data(), Size);
    return all.substr(0, all.find('\0'));
  }

  std::array<char, Size> letters;
};

// What a dying game leaves behind. It may be half filled in, and any bytes are safe to read as one.
struct BlackBox {
  static constexpr std::uint64_t written = 0x5344'524F'5754'534C;

  enum class Trouble : std::uint8_t { unknown, bad_address, stack_overflow, exception, memory };
  struct Call {
    std::uint64_t address;    // within its library, once that is known
    FixedText<64> library;    // empty for the program, and for one that was loaded from memory
    FixedText<952> function;  // as the linker spells it
  };

  std::uint64_t mark;  // `written`, or the rest means nothing
  std::int32_t signal;
  Trouble trouble;
  std::uint8_t is_on_another_thread;
  std::uint64_t address;
  FixedText<1024> exception;

  FixedText<1024> file;
  FixedText<256> graph;
  FixedText<1024> node;
  FixedText<256> component;
  FixedText<256> routine;
  Entity entity;

  std::uint32_t depth;
  std::array<Call, 96> calls;  // from the inside out
};

}  // namespace magnetar::live
