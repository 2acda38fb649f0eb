// A stand-in for a game. Its world is a tick count, it prints what it is given, and `SetProperty`
// names a trick for it to perform. The text of a document can tell it what to do with an edit:
//
//   bad, fatal                      turn it down, or crash
//   bad to load, fatal to load      the same, but only if it has not yet loaded
//   bad world, fatal world          the same for `Restore`
//   unsavable                       answer `AskState` with no save

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <utility>

#include "live/system/inheritance.hpp"
#include "live/wire/codec.hpp"
#include "live/wire/stream.hpp"
#include "tricks.hpp"

namespace magnetar::live::testing {
namespace {

using Phase = Status::Phase;

class Puppet {
 public:
  explicit Puppet(GameEnd& link) : link_(link) {}

  void run() {
    while (!is_stopped_) {
      if (const auto order = link_.receive(GameEnd::Clock::time_point::max()))
        std::visit([&](const auto& held) { obey(held); }, *order);
    }
  }

 private:
  [[nodiscard]] bool holds(std::string_view text) const {
    return std::ranges::any_of(documents_, [&](const auto& at) { return at.second == text; });
  }
  void enter(Phase phase) { link_.send(Status{phase_ = phase, tick_}); }

  void obey(const Edit& edit) {
    std::string line = fmt::format("edit {}:", edit.number);
    for (const auto& [file, text] : edit.documents) {
      line += fmt::format(" {}={}", file, text.value_or("deleted").substr(0, 20));
      documents_[file] = text;
    }
    link_.send(Printed{line});
    if (holds("fatal") || (!is_loaded_ && holds("fatal to load"))) perform("segfault", link_);
    if (holds("bad") || (!is_loaded_ && holds("bad to load")))
      return link_.send(Edited{edit.number, false, {{.message = "it is bad"}}});
    const bool is_first = !std::exchange(is_loaded_, true);
    if (is_first) link_.send(Loaded());
    link_.send(Edited{edit.number, true});
    if (is_first) enter(Phase::ready);
  }
  void obey(const Play&) { enter(Phase::playing); }
  void obey(const Pause&) { enter(Phase::paused); }
  void obey(const Step& step) {
    tick_ += step.ticks;
    enter(Phase::paused);
  }
  void obey(const Stop&) {
    link_.send(Printed{"end_play"});
    link_.send(Ended{.tick = tick_});
    is_stopped_ = true;
  }
  void obey(const AskState&) {
    if (phase_ == Phase::playing) enter(Phase::paused);
    const bool can_save = phase_ != Phase::ready && !holds("unsavable");
    link_.send(can_save ? State{std::to_string(tick_)} : State());
  }
  void obey(const Restore& restore) {
    if (holds("fatal world")) perform("segfault", link_);
    if (holds("bad world")) return link_.send(Refused{"it does not fit"});
    tick_ = std::stoll(restore.save);
    enter(Phase::paused);
  }
  void obey(const SetProperty& order) {
    link_.send(Printed{"about to " + order.name});
    perform(order.name, link_);
    link_.send(Printed{"did " + order.name});
  }
  void obey(const Debug& debug) {
    link_.send(Printed{fmt::format("debug {}", debug.breakpoints.size())});
  }
  void obey(const Watch& watch) {
    link_.send(Printed{fmt::format("watch {}", watch.entities.size())});
  }
  void obey(const UseNative& use) { link_.send(Printed{fmt::format("native {}", use.is_on)}); }
  void obey(const auto&) {}

  GameEnd& link_;
  std::map<std::string, std::optional<std::string>> documents_;
  Phase phase_ = Phase::ready;
  std::int64_t tick_ = 0;
  bool is_loaded_ = false;
  bool is_stopped_ = false;
};

Whereabouts locate(const void*) {
  return {"Door.bp.json", "open", "swing", "Door", "on_tick", Entity{7}};
}

}  // namespace
}  // namespace magnetar::live::testing

int main(int count, char** words) {
  using namespace magnetar::live;
  const std::string_view role = count > 1 ? words[1] : "puppet";
  if (role == "newer") {
    Outbox outbox;
    outbox.add(hello(protocol_version + 1));
    outbox.flush(inherited::socket);
  }
  while (role != "puppet") ::pause();
  const auto link = GameEnd::connect().value();
  link->guard_this_thread(testing::locate, nullptr);
  testing::Puppet(*link).run();
}
