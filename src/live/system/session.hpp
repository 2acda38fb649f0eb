#pragma once

#include <sys/types.h>

namespace magnetar::live {

// Kills every process in that session but the caller. A process group would not do, as Ninja gives
// each compiler its own. It takes no lock and allocates nothing.
void kill_session(pid_t leader);

// Both may be called in a signal handler.
pid_t this_thread_id();
bool signal_thread(pid_t process, pid_t thread, int signal);

}  // namespace magnetar::live
