#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "live/controller.hpp"
#include "project/watching/changes.hpp"

namespace magnetar::watch {

// Decides when a watched game plays, and tells the user what has come of each change.
class Referee {
 public:
  struct Rules {
    bool waits_for_repairs = true;  // or else it gives up on a crash, or a game that does not load
    bool prints_hash = false;
  };

  Referee(live::Controller& game, Rules rules) : game_(game), rules_(rules) {}

  void apply(watching::Changes changes);
  void hear(const live::News& news);
  // With `end_play`, if it is playing.
  void stop();

  [[nodiscard]] bool is_playing() const { return state_ == State::playing; }
  [[nodiscard]] bool has_ended() const { return state_ == State::ended; }
  [[nodiscard]] bool has_succeeded() const { return has_succeeded_; }
  // Why nothing moves, for the window. Empty while it does.
  [[nodiscard]] std::string_view notice() const;

 private:
  enum class State : std::uint8_t {
    loading,  // it plays as soon as it is loaded
    broken,   // likewise, but that takes another change
    crashed,  // it is loaded again, but would only crash again if it were played
    playing,
    stopping,
    ended,
  };

  [[nodiscard]] bool holds_media_back(const watching::Changes& changes) const;
  void restart();
  void play();
  void wait(State state);
  void on(const live::Edited& edited);
  void on(const live::Restarted& restarted);
  void on(const live::Crash& crash);
  void on(const live::Ended& ended);
  void on(const live::Tiers& tiers);
  void on(const live::Printed& printed);
  void on(const live::Logged& logged);
  void on(const live::Refused& refused);
  void on(const live::Report& report);
  void on(const auto&) {}

  live::Controller& game_;
  Rules rules_;
  State state_ = State::loading;
  bool has_succeeded_ = false;

  std::set<std::string> untaken_;         // documents that the game has yet to take
  std::optional<std::uint64_t> awaited_;  // the newest edit of documents, until it is answered
  std::set<std::string> held_media_;      // since the game stood still
  std::string last_diagnostics_;

  bool are_all_native_ = false;
  bool is_restarting_ = false;
  bool retries_restart_ = false;  // the last one failed for something that a document may put right
};

}  // namespace magnetar::watch
