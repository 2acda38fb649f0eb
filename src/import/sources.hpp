#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "frame/cooked/receipt.hpp"

namespace magnetar::import {

// Why a file cannot be used, as a phrase to follow its name.
struct Refusal : std::runtime_error {
  explicit Refusal(const std::string& phrase, std::string advice = "export it again")
      : std::runtime_error(phrase), hint(std::move(advice)) {}
  std::string hint;
};

// The file that is being imported and those that it names, with an account of all that is read.
class Sources {
 public:
  struct File {
    std::filesystem::path path;  // from the main file's folder
    std::string bytes;
  };

  explicit Sources(std::filesystem::path main) : main_(std::move(main)) {}

  // These three may throw a `Refusal`.
  std::string read_main();
  // Finds a name as other systems write it: with backslashes, percent escapes, the wrong case
  // or other accents. Failing that, a file of its last part in `folder`, or in `textures` there.
  File read(std::string_view name, const std::filesystem::path& folder = {});
  [[nodiscard]] bool has(std::string_view name);

  // Each is noted once, however often it is said.
  void warning(std::string message, std::string hint = {});
  void error(std::string message, std::string hint = {});
  [[nodiscard]] bool has_errors() const;

  frame::Receipt receipt;

 private:
  std::optional<std::filesystem::path> find(std::string_view name,
                                            const std::filesystem::path& folder);
  [[nodiscard]] std::optional<std::filesystem::path> in_any_case(
      const std::filesystem::path& path) const;
  std::string read_at(const std::filesystem::path& path);
  void note(frame::Receipt::Note note);

  std::filesystem::path main_;
};

}  // namespace magnetar::import
