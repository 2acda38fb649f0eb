#pragma once

// The container of every cooked file: an 8-letter tag, a 32-bit version, the SHA-256 of the rest in
// hexadecimal, and then values in order. Numbers are little-endian, and a list follows its count.

#include <cstdint>
#include <cstring>
#include <expected>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace magnetar::frame {

class RecordWriter {
 public:
  explicit RecordWriter(std::string_view tag);

  // `T` must have no padding, so that equal values give equal files.
  template <class T>
    requires std::is_trivially_copyable_v<T>
  void value(const T& item) {
    bytes_.append(reinterpret_cast<const char*>(&item), sizeof item);
  }
  template <class T>
  void list(const std::vector<T>& items) {
    count(items.size());
    bytes_.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T));
  }
  void count(std::size_t number) { value(std::uint64_t{number}); }
  void text(std::string_view letters);
  // As text that holds a Zstandard frame.
  void packed(const std::vector<std::uint8_t>& bytes);
  [[nodiscard]] std::string finish() &&;

 private:
  std::string bytes_;
};

// Its text is a phrase to follow the file's name.
struct BadRecord : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Any bytes are safe to read. Each function may throw `BadRecord`.
class RecordReader {
 public:
  RecordReader(std::string_view bytes, std::string_view tag);

  template <class T>
    requires(std::is_trivially_copyable_v<T> && !std::is_enum_v<T> && !std::is_same_v<T, bool>)
  T value() {
    T item;
    const std::string_view bytes = take(sizeof item);
    std::memcpy(&item, bytes.data(), bytes.size());
    return item;
  }
  // A bool, or an enumeration of one byte.
  template <class T>
  T choice(T last) {
    const auto number = value<std::uint8_t>();
    require(number <= static_cast<std::uint8_t>(last), "a setting is out of range");
    return static_cast<T>(number);
  }
  template <class T>
  std::vector<T> list() {
    std::vector<T> items(count(sizeof(T)));
    const std::string_view bytes = take(items.size() * sizeof(T));
    if (!items.empty()) std::memcpy(items.data(), bytes.data(), bytes.size());
    return items;
  }
  // Of items that each take at least so many bytes.
  std::size_t count(std::size_t item_size);
  std::string text() { return std::string(take(count(1))); }
  std::vector<std::uint8_t> packed(std::size_t size);
  void finish() const { require(rest_.empty(), "it goes on after its end"); }

  static void require(bool holds, const char* fault) {
    if (!holds) [[unlikely]] {
      refuse(fault);
    }
  }

 private:
  [[noreturn]] static void refuse(const char* fault);
  std::string_view take(std::size_t size);

  std::string_view rest_;
};

template <class Read>
auto read_record(std::string_view bytes, std::string_view tag, Read read)
    -> std::expected<std::invoke_result_t<Read, RecordReader&>, std::string> {
  try {
    RecordReader reader(bytes, tag);
    auto result = read(reader);
    reader.finish();
    return result;
  } catch (const BadRecord& fault) {
    return std::unexpected(fault.what());
  }
}

// What a record gives as its checksum, unverified. Empty if it is too short to have one.
std::string_view checksum_in(std::string_view record);

}  // namespace magnetar::frame
