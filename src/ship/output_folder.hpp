#pragma once

#include <filesystem>

namespace magnetar::ship {

// Fails, by name, if the folder holds anything that a build did not put there.
void require_replaceable(const std::filesystem::path& out);

// A hidden folder beside `out`, in which a game is put together.
class Staging {
 public:
  explicit Staging(std::filesystem::path out);
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging();

  [[nodiscard]] std::filesystem::path folder() const { return holder_ / "game"; }
  // Records what it holds, and has it take the place of `out` in one step.
  void swap_in();

 private:
  void exchange();

  std::filesystem::path out_;
  std::filesystem::path holder_;
};

}  // namespace magnetar::ship
