#pragma once

#include <expected>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "abi/native_abi.hpp"
#include "core/sealed_library.hpp"

namespace magnetar::native {

// The loaded plugins, whose nodes generated code may call.
using Providers = std::span<const SealedLibrary::Shared>;

// A library of generated code.
class BlueprintLibrary {
 public:
  static std::expected<std::unique_ptr<BlueprintLibrary>, std::string> load(
      std::string_view bytes, std::string_view digest, std::string_view build_key,
      Providers providers = {});

  [[nodiscard]] const detail::NativeModule& module() const { return *module_; }

 private:
  BlueprintLibrary() = default;

  SealedLibrary::Shared sealed_;
  const detail::NativeModule* module_ = nullptr;
};

}  // namespace magnetar::native
