#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "engine/game_world.hpp"
#include "loans.hpp"
#include "magnetar/batch.hpp"
#include "magnetar/game.hpp"

namespace magnetar::python {

// A game that Python holds. It never calls back: what the game prints is kept until it is taken.
class OpenGame {
 public:
  // Whether it is of the log, and its text.
  using Line = std::pair<bool, std::string>;

  // The sole use of the game. It is made and ended with the GIL held, which guards `is_in_use_`.
  class Use {
   public:
    explicit Use(OpenGame& open);
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use() { open_.is_in_use_ = false; }

    Game& game;
    GameWorld& world;

   private:
    OpenGame& open_;
  };

  OpenGame(const std::filesystem::path& path, GameOptions options,
           std::optional<std::uint64_t> seed);

  // Does what may run graphs or the sync pass, and throws the errors that they met.
  void advance(Use& use, const std::function<void()>& step);
  // Stops early once there is output, or Python should look for signals. Gives how many it ran.
  std::int64_t tick(Use& use, std::int64_t most);
  // Closing has two steps, of which the first needs the GIL. The game ends even after an error.
  void begin_to_close();
  void close(Use& use);

  [[nodiscard]] bool is_closed() const { return is_closed_; }
  std::vector<Line> take_output();

  Loans loans;
  // Guarded by the GIL.
  std::unordered_set<std::optional<batch::Program>*> programs;

 private:
  Game& claim();
  void keep(bool is_log, std::string_view line);
  bool has_output();
  void throw_errors(GameWorld& world);

  std::mutex output_mutex_;
  std::vector<Line> output_;
  bool is_in_use_ = false;
  bool is_closed_ = false;
  std::unique_ptr<Game> game_;  // last, since it may log as it ends
};

}  // namespace magnetar::python
