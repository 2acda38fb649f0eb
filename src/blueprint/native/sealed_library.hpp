#pragma once

#include <expected>
#include <memory>
#include <string>
#include <string_view>

#include "magnetar/detail/native_abi.hpp"

namespace magnetar::native {

// A library of generated code, loaded from memory that nothing can change.
class SealedLibrary {
 public:
  // Seals a copy of the bytes, checks that copy against `digest` and our ABI, and only then loads
  // it. So the bytes that were checked are the bytes that run.
  static std::expected<std::unique_ptr<SealedLibrary>, std::string> load(
      std::string_view bytes, std::string_view digest, std::string_view build_key);
  SealedLibrary(const SealedLibrary&) = delete;
  SealedLibrary& operator=(const SealedLibrary&) = delete;
  ~SealedLibrary();

  [[nodiscard]] const detail::NativeModule& module() const { return *module_; }

 private:
  SealedLibrary() = default;
  std::expected<void, std::string> seal(std::string_view bytes, std::string_view digest);
  [[nodiscard]] std::string path() const;

  int descriptor_ = -1;
  void* handle_ = nullptr;
  const detail::NativeModule* module_ = nullptr;
};

}  // namespace magnetar::native
