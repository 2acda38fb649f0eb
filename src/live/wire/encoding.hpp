#pragma once

// Values as bytes. A number is as it lies in memory, since both ends are on one machine. A struct
// is its fields in order. A list or text follows its 32-bit count, an optional value a bool, and a
// variant's value the byte of its index.

#include <cstdint>
#include <cstring>
#include <expected>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "live/wire/fields.hpp"

namespace magnetar::live {

// One of a few named values. A wider enumeration, such as `Entity`, is a number.
template <class T>
concept Choice = std::is_enum_v<T> && sizeof(T) == 1;

// Whether any bytes make a good `T`, and it has no padding, so that it can be copied whole.
template <class T>
consteval bool is_plain() {
  if constexpr (std::is_scalar_v<T>) {
    return !std::is_same_v<T, bool> && !std::is_pointer_v<T> && !Choice<T>;
  } else if constexpr (std::is_aggregate_v<T> && std::is_trivially_copyable_v<T>) {
    return []<class... Fields>(TypeList<Fields...>) {
      return (is_plain<Fields>() && ...) && (sizeof(Fields) + ... + 0) == sizeof(T);
    }(FieldTypes<T>());
  } else {
    return false;
  }
}

// No `T` is encoded in fewer bytes.
template <class T>
consteval std::size_t least_size() {
  if constexpr (std::is_scalar_v<T>) {
    return sizeof(T);
  } else if constexpr (std::is_aggregate_v<T>) {
    return []<class... Fields>(TypeList<Fields...>) {
      return (least_size<Fields>() + ... + 0);
    }(FieldTypes<T>());
  } else {
    return 1;
  }
}

// With no room it only measures, so that what it then writes is copied once.
class Writer {
 public:
  explicit Writer(char* room = nullptr) : room_(room) {}

  [[nodiscard]] std::size_t size() const { return size_; }

  template <class T>
  void write(const T& value) {
    if constexpr (std::is_scalar_v<T> || is_plain<T>()) {
      copy(&value, sizeof value);
    } else {
      with_fields(value, [&](const auto&... fields) { (write(fields), ...); });
    }
  }
  template <class T>
  void write(const std::vector<T>& items) {
    write(static_cast<std::uint32_t>(items.size()));
    if constexpr (is_plain<T>()) {
      copy(items.data(), items.size() * sizeof(T));
    } else {
      for (const T& item : items) write(item);
    }
  }
  template <class T>
  void write(const std::optional<T>& value) {
    write(value.has_value());
    if (value) write(*value);
  }
  template <class... Kinds>
  void write(const std::variant<Kinds...>& value) {
    write(static_cast<std::uint8_t>(value.index()));
    std::visit([&](const auto& held) { write(held); }, value);
  }
  void write(const std::string& text) {
    write(static_cast<std::uint32_t>(text.size()));
    copy(text.data(), text.size());
  }
  void write(const std::filesystem::path& path) { write(path.native()); }

 private:
  void copy(const void* bytes, std::size_t size) {
    if (room_ != nullptr && size != 0) std::memcpy(room_ + size_, bytes, size);
    size_ += size;
  }

  char* room_;
  std::size_t size_ = 0;
};

// Thrown within this module, and caught by `unless_malformed`.
struct Malformed {
  const char* fault;  // a phrase
};

inline void require(bool holds, const char* fault) {
  if (!holds) [[unlikely]] {
    throw Malformed{fault};
  }
}

template <class Read>
auto unless_malformed(Read read) -> std::expected<std::invoke_result_t<Read>, std::string> {
  try {
    return read();
  } catch (const Malformed& malformed) {
    return std::unexpected(malformed.fault);
  }
}

// Any bytes are safe to read, even while they change: each is copied once, and the copy is checked.
class Reader {
 public:
  enum class Text : std::uint8_t {
    raw,
    mended,  // what is not UTF-8 becomes U+FFFD
  };

  explicit Reader(std::string_view bytes, Text text = Text::raw) : rest_(bytes), text_(text) {}

  template <class T>
  void read(T& value) {
    if constexpr (is_plain<T>()) {
      copy(&value, sizeof value);
    } else if constexpr (Choice<T>) {
      value = static_cast<T>(byte_below(enumerator_count<T>()));
    } else {
      with_fields(value, [&](auto&... fields) { (read(fields), ...); });
    }
  }
  template <class T>
  void read(std::vector<T>& items) {
    items.resize(count(least_size<T>(), sizeof(T)));
    if constexpr (is_plain<T>()) {
      copy(items.data(), items.size() * sizeof(T));
    } else {
      for (T& item : items) read(item);
    }
  }
  template <class T>
  void read(std::optional<T>& value) {
    value.reset();
    if (byte_below(2) != 0) read(value.emplace());
  }
  template <class... Kinds>
  void read(std::variant<Kinds...>& value) {
    const std::size_t wanted = byte_below(sizeof...(Kinds));
    std::size_t index = 0;
    ((index++ == wanted ? read(value.template emplace<Kinds>()) : void()), ...);
  }
  void read(bool& value) { value = byte_below(2) != 0; }
  void read(std::string& text);
  void read(std::filesystem::path& path);

  void finish() const { require(rest_.empty(), "it goes on after its end"); }

 private:
  void copy(void* into, std::size_t size) {
    require(size <= rest_.size(), "it is cut short");
    if (size != 0) std::memcpy(into, rest_.data(), size);
    rest_.remove_prefix(size);
  }
  std::uint8_t byte_below(std::size_t limit) {
    std::uint8_t byte = 0;
    copy(&byte, 1);
    require(byte < limit, "a choice is out of range");
    return byte;
  }
  std::size_t count(std::size_t least_encoded, std::size_t in_memory);
  std::string raw_text();

  std::string_view rest_;
  Text text_;
  // Empty items take far more memory than bytes, so the size of the input is no bound on it.
  std::size_t memory_left_ = std::size_t{1} << 30;
};

template <class Message>
std::string bytes_of(const Message& message) {
  Writer measure;
  measure.write(message);
  std::string bytes(measure.size(), '\0');
  Writer(bytes.data()).write(message);
  return bytes;
}

template <class Message>
std::expected<Message, std::string> message_in(std::string_view bytes, Reader::Text text) {
  return unless_malformed([&] {
    Message message;
    Reader reader(bytes, text);
    reader.read(message);
    reader.finish();
    return message;
  });
}

}  // namespace magnetar::live
