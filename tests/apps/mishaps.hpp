#pragma once

// Runs work in a traced child process, and has something go wrong at one of the system calls by
// which it changes files. Trying each call in turn reaches every state that the disk can be left
// in.

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace magnetar::testing {

enum class Mishap : std::uint8_t {
  killed,     // by SIGKILL, just before the call
  disk_full,  // that call fails with ENOSPC, and so does each later write to a file
};

struct Aftermath {
  bool has_happened = false;  // not if the work makes too few calls
  int status = 0;             // its own, or 128 and the signal that ended it
  std::string said;           // on standard error
};

// The work gives an exit status. Calls are counted from 0, over all its threads but not over its
// children. Nothing if the system forbids tracing.
std::optional<Aftermath> suffer(Mishap mishap, int at_call, const std::function<int()>& work);

// Work that is to run `magnetar` in a folder.
std::function<int()> command_in(const std::filesystem::path& folder,
                                std::vector<std::string> arguments);

}  // namespace magnetar::testing
