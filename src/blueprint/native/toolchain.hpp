#pragma once

#include <expected>
#include <filesystem>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

namespace magnetar::native {

struct Built {
  std::string bytes;                 // of the library or object
  std::vector<std::string> headers;  // that it read, apart from the system's
};

// The C++ compiler that built the engine, or the one that MAGNETAR_CXX names.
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

 private:
  [[nodiscard]] std::expected<Built, std::string> compile(const std::string& source,
                                                          std::vector<std::string> flags) const;

  std::vector<std::string> command_;
  std::stop_token stop_;
};

}  // namespace magnetar::native
