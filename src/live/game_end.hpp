#pragma once

#include <chrono>
#include <expected>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "frame/frame.hpp"
#include "live/messages.hpp"

namespace magnetar::live {

// What the game was running. Parts that are not known stay empty.
struct Whereabouts {
  std::string_view file;
  std::string_view graph;
  std::string_view node;
  std::string_view component;
  std::string_view routine;  // the event or function
  Entity entity = Entity::none;
};

// The child's end of the link. It ends the process when the controller has gone.
class GameEnd {
 public:
  using Clock = std::chrono::steady_clock;
  // It is called in a signal handler, on the game's thread, so it may only read.
  using Locate = Whereabouts (*)(const void* data);

  // To the socket and memory that this process has inherited. The error is a phrase.
  static std::expected<std::unique_ptr<GameEnd>, std::string> connect();
  GameEnd(const GameEnd&) = delete;
  GameEnd& operator=(const GameEnd&) = delete;
  // Sends what is left.
  ~GameEnd();

  // Makes this the game's thread, whose crashes are located and which must keep calling `receive`.
  void guard_this_thread(Locate locate, const void* data);

  // Waits until the deadline at most. A game that neither calls this nor waits here has hung.
  std::optional<Order> receive(Clock::time_point deadline);
  // From any thread. It waits only if the controller is very far behind.
  void send(const Report& report);
  // `seconds` is how long until the next frame is due.
  void publish(const frame::Frame& frame, double seconds);

 private:
  struct Parts;
  explicit GameEnd(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace magnetar::live
