#pragma once

// The flags that `magnetar run` and a shipped game share.

#include <CLI/App.hpp>

#include "apps/play/status.hpp"
#include "playthrough/playthrough.hpp"

namespace magnetar::play {

// For a whole number from 0 up.
CLI::Validator count();
// Throws the parser's error unless the text is a number that `fits`, as `rule` says in words. The
// parser itself would go by the locale, and take 1,5 for 15.
double read_decimal(const char* flag, const std::string& text, bool (*fits)(double),
                    std::string_view rule);
void add_step_budget(CLI::App& command, GameOptions& options);
// Without a display there is no --screenshot.
void add_flags(CLI::App& command, playthrough::Request& request, bool has_display);

// Gives how many words come before the game's own, which follow "--".
int take_arguments(int argc, const char* const* argv, GameOptions& options);
// The exit status, which is an error if the output could not be written.
int flush_output(int status);

}  // namespace magnetar::play
