#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "frame/frame.hpp"
#include "live/messages.hpp"

namespace magnetar::live {

// A child has been lost.
struct Crash {
  enum class Cause : std::uint8_t {
    signal,
    exit,  // before it said `Ended`
    hang,
    memory,     // it went over its cap
    nonsense,   // it broke the protocol, or speaks another version
    no_launch,  // it could not be started
  };

  Cause cause = Cause::signal;
  int code = 0;  // the signal, or the exit status
  std::string message;
  std::vector<std::string> stack;  // from the inside out
  NodeName at;
  std::string component;
  std::string routine;
  Entity entity = Entity::none;
  // It was to replace the running child, which goes on.
  bool was_successor = false;
};
// Ready to be shown, with no last line end.
std::string to_text(const Crash& crash);

// The outcome of `Controller::restart`. Without success the old child goes on.
struct Restarted {
  bool has_succeeded = false;
  std::vector<Diagnostic> diagnostics;
};

using News = std::variant<Report, Crash, Restarted>;

// Keeps a game running in a child process. No call waits for the child, and nothing that the child
// writes is trusted. After a crash a fresh child is loaded, and is then `ready` to be played.
class Controller {
 public:
  using Clock = std::chrono::steady_clock;

  struct Options {
    std::vector<std::string> command;
    std::chrono::milliseconds patience{10'000};  // for one tick, or for loading; 0 is no limit
    std::size_t memory_cap = 0;                  // in bytes; 0 for half of the machine's
  };
  struct Picture {
    const frame::Frame* frame = nullptr;  // good until the next call, and outlives a crash
    float moment = 1;                     // between its two ticks
  };

  // Launches the child, which loads the game with these documents.
  explicit Controller(Options options, std::vector<Document> documents = {});
  Controller(const Controller&) = delete;
  Controller& operator=(const Controller&) = delete;
  // Kills it, and whatever it has started.
  ~Controller();

  // Gives the number by which `Edited` answers. The documents are kept for later children, as is
  // the last `Debug`, `Watch`, `UseNative` and `TimeNodes`. If there is no child, this launches
  // one.
  std::uint64_t edit(std::vector<Document> documents, std::vector<std::string> media = {});
  void send(Order order);
  // For changed C++ or settings. The game runs on while a second child builds and loads, and then
  // that takes over its world. A later call wins over one that is under way.
  void restart();

  // What has happened since the last call, in order. Call it often: it also keeps watch.
  std::vector<News> poll();
  // Sleeps until there may be news, or for that long.
  void await(std::chrono::milliseconds longest);
  Picture picture(Clock::time_point now);
  // Of the running child, or 0.
  [[nodiscard]] int process_id() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace magnetar::live
