#pragma once

#include <csignal>
#include <filesystem>
#include <reproc++/run.hpp>
#include <string>
#include <system_error>
#include <vector>

#include "support/paths.hpp"

namespace magnetar::testing {

struct Finished {
  int status = 0;
  std::string out;
  std::string err;
};

// Qt handles SIGCHLD, and reproc gives up a wait that a signal has interrupted.
class Uninterrupted {
 public:
  Uninterrupted() {
    sigset_t children;
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    pthread_sigmask(SIG_BLOCK, &children, &before_);
  }
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

// Runs a program in a folder, with an empty environment.
inline Finished run_program(const std::filesystem::path& folder,
                            const std::vector<std::string>& command) {
  reproc::options options;
  options.working_directory = folder.c_str();
  options.env.behavior = reproc::env::empty;
  options.redirect.in.type = reproc::redirect::discard;
  options.redirect.err.type = reproc::redirect::pipe;
  Finished finished;
  const Uninterrupted waiting;
  const auto [status, error] = reproc::run(command, options, reproc::sink::string(finished.out),
                                           reproc::sink::string(finished.err));
  if (error) throw std::system_error(error, command[0]);
  finished.status = status;
  return finished;
}

inline Finished run_magnetar(const std::filesystem::path& folder,
                             std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), MAGNETAR_COMMAND);
  return run_program(folder, arguments);
}

}  // namespace magnetar::testing
