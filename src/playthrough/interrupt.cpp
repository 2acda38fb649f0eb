#include "playthrough/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace magnetar::playthrough {
namespace {

constinit std::atomic<bool> has_come = false;

void note(int signal) {
  if (!has_come.exchange(true)) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void finish_on_interrupt() {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, note);
}

bool was_interrupted() { return has_come; }

}  // namespace magnetar::playthrough
