#pragma once

#include <cstdint>
#include <expected>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace magnetar {

// A shared library, loaded from memory that nothing can change. Its symbols are seen only by the
// libraries that are given it as a provider, so two builds of one library never meet.
class SealedLibrary {
 public:
  using Shared = std::shared_ptr<const SealedLibrary>;

  // The number that a library must hold, at the start of a section of its file.
  struct Abi {
    std::string_view section;
    std::uint64_t number = 0;
  };
  struct Refusal {
    enum class Reason : std::uint8_t { digest, not_a_library, no_abi, abi, symbol, system };
    Reason reason;
    std::string message;  // in which "it" is the library
  };

  // Seals a copy of the bytes, checks that copy against `digest` and `abi`, and only then loads it.
  // So the bytes that were checked are the bytes that run. What the library leaves undefined is
  // looked for in the program and then in the providers, which it keeps loaded.
  static std::expected<Shared, Refusal> load(std::string_view bytes, std::string_view digest,
                                             Abi abi, std::span<const Shared> providers = {});
  SealedLibrary(const SealedLibrary&) = delete;
  SealedLibrary& operator=(const SealedLibrary&) = delete;
  ~SealedLibrary();

  // Null if it has no such symbol. Its providers are not searched.
  [[nodiscard]] void* find(const char* symbol) const;

 private:
  SealedLibrary() = default;
  std::expected<void, Refusal> seal(std::string_view bytes);
  [[nodiscard]] std::expected<void, Refusal> check(std::string_view digest, Abi abi) const;
  std::expected<void, Refusal> open();
  std::expected<void, Refusal> open_beside_providers();
  [[nodiscard]] std::string path() const;

  std::vector<Shared> providers_;
  int descriptor_ = -1;
  void* handle_ = nullptr;
};

}  // namespace magnetar
