#include "live/game_end.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <cstdlib>

#include "live/game/crash_recorder.hpp"
#include "live/game/sender.hpp"
#include "live/game/watchdog.hpp"
#include "live/shared/frame_writer.hpp"
#include "live/system/inheritance.hpp"
#include "live/wire/codec.hpp"

namespace magnetar::live {
namespace {

constexpr std::size_t bytes_at_a_time = 1 << 16;

void await_orders(GameEnd::Clock::duration longest) {
  const std::chrono::nanoseconds span = longest;
  const timespec timeout{span.count() / std::nano::den, span.count() % std::nano::den};
  pollfd socket{inherited::socket, POLLIN};
  ::ppoll(&socket, 1, &timeout, nullptr);
}

// The controller's hello was written before this process began. Ours goes out whatever that says,
// so that both ends can name both versions.
std::expected<void, std::string> shake_hands(Inbox& inbox) {
  Sender().send(hello());
  inbox.fill(inherited::socket, bytes_at_a_time);
  return check_hello(inbox.next().value_or(std::nullopt).value_or(""))
      .transform_error([](const std::string& why) { return "its parent is no match: " + why; });
}

// A controller is trusted, so this is a bug of ours, and is reported as a crash.
template <class T>
T sound(std::expected<T, std::string> order) {
  if (order) return *std::move(order);
  fmt::println(stderr, "error: the game was sent a broken message: {}", order.error());
  std::abort();
}

}  // namespace

struct GameEnd::Parts {
  SharedMemory memory;
  Inbox inbox;
  Sender sender{};
  FrameWriter frames{memory};
  CrashRecorder recorder{memory.board(), sender.unsent()};
  Watchdog watchdog{memory.board(), sender};
  bool has_warned_of_size = false;
};

std::expected<std::unique_ptr<GameEnd>, std::string> GameEnd::connect() {
  if (!SharedMemory::is_sealed(inherited::memory))
    return std::unexpected("it was not started by a controller, such as the editor");
  for (const int number : {inherited::socket, inherited::memory, inherited::lifeline})
    ::fcntl(number, F_SETFD, FD_CLOEXEC);
  Inbox inbox;
  return shake_hands(inbox)
      .and_then([] { return SharedMemory::map(inherited::memory); })
      .transform([&](SharedMemory memory) {
        return std::unique_ptr<GameEnd>(
            new GameEnd(std::make_unique<Parts>(std::move(memory), std::move(inbox))));
      });
}

GameEnd::GameEnd(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

GameEnd::~GameEnd() { parts_->sender.finish(); }

void GameEnd::guard_this_thread(Locate locate, const void* data) {
  parts_->recorder.guard_this_thread(locate, data);
}

std::optional<Order> GameEnd::receive(Clock::time_point deadline) {
  Inbox& inbox = parts_->inbox;
  while (true) {
    ++parts_->memory.board().pulse;
    if (const auto message = sound(inbox.next())) return sound(decode_order(*message));
    if (inbox.fill(inherited::socket, bytes_at_a_time) != 0) continue;
    if (inbox.is_closed()) end_session();
    const Clock::time_point now = Clock::now();
    if (now >= deadline) return std::nullopt;
    parts_->watchdog.is_game_idle = true;
    await_orders(deadline - now);
    parts_->watchdog.is_game_idle = false;
  }
}

void GameEnd::send(const Report& report) {
  const std::string message = encode(report);
  if (message.size() <= largest_message) return parts_->sender.send(message);
  send(Logged{fmt::format("warning: the game cannot send a report of {} MiB, as the limit is {}\n",
                          message.size() >> 20, largest_message >> 20)});
  // Someone waits for this one.
  if (std::holds_alternative<State>(report)) send(State());
}

void GameEnd::publish(const frame::Frame& frame, double seconds) {
  if (parts_->frames.publish(frame, Clock::now(), seconds)) return;
  if (std::exchange(parts_->has_warned_of_size, true)) return;
  send(Logged{fmt::format(
      "warning: some of the picture is too large to be shown: a frame may take {} MiB, a mesh or "
      "texture {}, and all together {}\n",
      largest_frame >> 20, largest_resource >> 20, SharedMemory::heap_size >> 20)});
}

}  // namespace magnetar::live
