#pragma once

#include <expected>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "blueprint/runtime/saves/points.hpp"
#include "host/session/generation.hpp"
#include "host/session/tiers.hpp"
#include "live/messages.hpp"

namespace magnetar::host {

// Stops a game at nodes, and shows what it holds there. See docs/debugging.md.
class Debugger {
 public:
  // One version of the game's code.
  struct Subject {
    const Generation& generation;
    runtime::Runtime& runtime;
    runtime::Points& points;
    Tiers& tiers;
  };

  // `obey_next` is called within a tick, after `Stopped` has been sent. It carries out one order,
  // which may call any of the functions below but the first three, and says if that leaves the
  // stop.
  Debugger(std::function<void(const live::Report&)> send,
           std::function<std::optional<live::Stride>()> obey_next);
  Debugger(const Debugger&) = delete;
  Debugger& operator=(const Debugger&) = delete;
  ~Debugger();

  // Between ticks: after a load, and around each reload. What it has been asked stays.
  void attach(const Subject& subject);
  void detach();
  // Also after `begin_play`.
  void end_tick();

  // Answers with `Debugging`, once it is attached.
  void ask(live::Debug debug);
  // The error is a sentence for `Refused`.
  std::expected<void, std::string> set_local(const live::SetLocal& order);
  // A property has been set. `former` is the value that it had, into which a stop may still point.
  void note_edit(Value former);
  live::Waiting waiting();
  live::Trail trail();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace magnetar::host
