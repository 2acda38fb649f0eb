#pragma once

// Standard output and standard error. Colours go only to a terminal, and not if NO_COLOR is set or
// TERM is "dumb". What a game prints never has any.

#include <string_view>

namespace magnetar::terminal {

// To standard output, as it is.
void print(std::string_view text);
void print_line(std::string_view line);
// Likewise, with each line in the colour of the +, - or ~ that it starts with.
void print_changes(std::string_view text);

// To standard error, with "error:", "warning:" and "hint:" in colour. Where both streams go to one
// place, they read in order.
void log(std::string_view text);
void log_line(std::string_view line);

}  // namespace magnetar::terminal
