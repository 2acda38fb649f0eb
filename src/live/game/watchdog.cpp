#include "live/game/watchdog.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <chrono>

#include "core/expected_wait.hpp"
#include "live/game/crash_recorder.hpp"
#include "live/system/inheritance.hpp"
#include "live/system/session.hpp"

namespace magnetar::live {
namespace {

using Clock = std::chrono::steady_clock;

// A game can fill some 50 MB of fresh memory in this time.
constexpr int milliseconds_between_looks = 10;
constexpr std::chrono::seconds time_for_last_words{2};

// If the machine runs out all the same, the system is to pick the game and not the editor.
void volunteer_to_be_killed() {
  const Descriptor file(::open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC));
  [[maybe_unused]] const ssize_t written = ::write(file.number(), "1000", 4);
}

}  // namespace

void end_session() {
  kill_session(::getpid());
  std::raise(SIGKILL);
  std::unreachable();
}

Watchdog::Watchdog(Board& board, Sender& sender)
    : board_(board),
      sender_(sender),
      memory_cap_(board.memory_cap),
      memory_figures_(::open("/proc/self/statm", O_RDONLY | O_CLOEXEC)),
      thread_([this] { run(); }) {
  volunteer_to_be_killed();
  // Until now the system would have killed the process group when the lifeline closed. This thread
  // reaches further, and only needs the process not to be stopped.
  ::fcntl(inherited::lifeline, F_SETSIG, SIGCONT);
}

Watchdog::~Watchdog() {
  ::fcntl(inherited::lifeline, F_SETSIG, SIGKILL);
  should_end_ = true;
  thread_.join();
}

// What is resident and backed by no file. A limit on address space would count what the VM and the
// sanitizers only reserve, and compilers would inherit it.
std::size_t Watchdog::memory_in_use() const {
  std::array<char, 128> text{};
  const ssize_t size = ::pread(memory_figures_.number(), text.data(), text.size() - 1, 0);
  const char* const end = text.data() + std::max<ssize_t>(size, 0);
  const char* at = text.data();
  std::array<std::size_t, 3> pages{};
  for (std::size_t& count : pages) at = std::min(std::from_chars(at, end, count).ptr + 1, end);
  const auto [reserved, resident, shared] = pages;
  return (resident - std::min(shared, resident)) * static_cast<std::size_t>(::getpagesize());
}

void Watchdog::await_work() {
  const bool has_backlog = sender_.unsent() != 0 && sender_.try_flush() && sender_.unsent() != 0;
  pollfd watched[] = {{inherited::lifeline, 0}, {has_backlog ? inherited::socket : -1, POLLOUT}};
  ::poll(watched, 2, milliseconds_between_looks);
  if (watched[0].revents != 0) end_session();
}

void Watchdog::run() {
  ::pthread_setname_np(::pthread_self(), "live watchdog");
  std::optional<Clock::time_point> deadline;
  do {
    await_work();
    if (is_game_idle || ExpectedWait::is_any()) ++board_.pulse;
    if (!deadline && memory_in_use() > memory_cap_) {
      CrashRecorder::report_memory_cap();
      deadline = Clock::now() + time_for_last_words;
    }
    if (deadline && Clock::now() > *deadline) end_session();
  } while (!should_end_);
}

}  // namespace magnetar::live
