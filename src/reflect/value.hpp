#pragma once

#include <cstddef>
#include <utility>

namespace magnetar {

class TypeInfo;

// Owns one value of a type known only at run time. The type must outlive it.
class Value {
 public:
  Value() = default;
  // The type's default.
  explicit Value(const TypeInfo& type);
  Value(const TypeInfo& type, const void* original);
  Value(const Value& other);
  Value(Value&& other) noexcept
      : type_(std::exchange(other.type_, nullptr)), data_(std::exchange(other.data_, nullptr)) {}
  Value& operator=(Value other) noexcept {
    std::swap(type_, other.type_);
    std::swap(data_, other.data_);
    return *this;
  }
  ~Value();

  explicit operator bool() const { return type_ != nullptr; }
  [[nodiscard]] const TypeInfo& type() const { return *type_; }
  [[nodiscard]] void* data() { return data_; }
  [[nodiscard]] const void* data() const { return data_; }

  // For a type whose values are laid out just as its own.
  void retype(const TypeInfo& type) { type_ = &type; }

  template <class T>
  [[nodiscard]] const T& as() const {
    return *static_cast<const T*>(data_);
  }

 private:
  const TypeInfo* type_ = nullptr;
  void* data_ = nullptr;
};

}  // namespace magnetar
