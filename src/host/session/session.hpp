#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "host/session/server.hpp"

namespace magnetar::host {

// A game that is being edited. It carries out a controller's orders, and keeps no time of its own.
class Session {
 public:
  struct Link {
    std::function<void(const live::Report&)> send;  // from any thread
    // Waits for the next order, while the debugger stands within a tick.
    std::function<live::Order()> await_order;
    std::function<void(Game&)> has_changed;  // what the game looks like; it may be missing
  };

  // The first `Edit` loads the game.
  Session(std::filesystem::path path, GameOptions options, Link link, ServerHooks hooks = {});
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  // Between ticks. A `Step` only notes its ticks, in `steps_left`.
  void obey(live::Order order);
  // Runs one, if it plays or has steps left.
  void tick();
  // Between ticks, does a little of what reloads have put off, such as swapping in native code.
  // Gives whether there is more to do at once.
  bool tend();
  // Whether a compiler is at work, for which `tend` will be needed.
  [[nodiscard]] bool is_building() const;

  [[nodiscard]] bool is_playing() const;
  [[nodiscard]] std::int64_t steps_left() const;
  [[nodiscard]] bool has_ended() const;
  [[nodiscard]] bool had_errors() const;
  // Null until it is loaded.
  [[nodiscard]] Game* game() const;
  // It only reads, so a signal handler may call it.
  [[nodiscard]] live::Whereabouts whereabouts() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace magnetar::host
