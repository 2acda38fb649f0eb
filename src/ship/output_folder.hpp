#pragma once

#include <array>
#include <csignal>
#include <filesystem>

#include "core/held_folder.hpp"

namespace magnetar::ship {

// Fails, by name, if the folder holds anything that a build did not put there.
void require_replaceable(const std::filesystem::path& out);

// A hidden folder beside `out`, in which a game is put together. SIGINT and SIGTERM are put off
// while it is there, so that an interrupted build leaves nothing. What a killed one has left is
// removed by the next.
class Staging {
 public:
  explicit Staging(std::filesystem::path out);
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging();

  [[nodiscard]] std::filesystem::path folder() const { return holder_.path() / "game"; }
  // Records what it holds, and has it take the place of `out` in one step.
  void swap_in();

 private:
  void exchange();

  class Deferral {
   public:
    Deferral();
    Deferral(const Deferral&) = delete;
    Deferral& operator=(const Deferral&) = delete;
    ~Deferral();

   private:
    std::array<struct sigaction, 2> usual_{};
  };

  Deferral deferral_;
  std::filesystem::path out_;
  HeldFolder holder_;
};

}  // namespace magnetar::ship
