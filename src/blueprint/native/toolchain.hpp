#pragma once

#include <expected>
#include <filesystem>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace magnetar::native {

struct Built {
  std::string bytes;                 // of the library, object or prelude
  std::vector<std::string> headers;  // that it read, apart from the system's
};

// What all generated code includes first.
std::filesystem::path generated_header();

// Compiles generated code with `cpp_compiler`.
class Toolchain {
 public:
  // A build fails soon after `stop` is requested.
  explicit Toolchain(std::span<const std::string> include_folders, bool optimises = true,
                     std::stop_token stop = {});

  [[nodiscard]] const std::string& compiler() const { return command_[0]; }
  // Changes whenever the same source might give another library, headers aside.
  [[nodiscard]] std::string identity() const;
  [[nodiscard]] std::expected<Built, std::string> build(const std::string& source,
                                                        const std::string& build_key) const;
  // For a program, whose linker can then leave out what it does not reach.
  [[nodiscard]] std::expected<Built, std::string> build_object(const std::string& source) const;

  // A prelude is a precompiled header that every library's source begins by including. It only
  // saves time: one that the compiler refuses, as when a header has changed, is done without.
  [[nodiscard]] std::expected<Built, std::string> build_prelude(
      const std::filesystem::path& header) const;
  // The bytes must outlive this. Empty ones mean none.
  void use_prelude(std::string_view bytes) { prelude_ = bytes; }

 private:
  [[nodiscard]] std::expected<Built, std::string> compile(std::string_view source,
                                                          const std::vector<std::string>& flags,
                                                          std::string_view prelude = {}) const;

  std::vector<std::string> command_;
  std::stop_token stop_;
  std::string_view prelude_;
};

}  // namespace magnetar::native
