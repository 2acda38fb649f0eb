#include "core/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace magnetar::terminal {
namespace {

constexpr std::string_view red = "31", green = "32", yellow = "33";
constexpr std::string_view bold_red = "1;31", bold_yellow = "1;33", cyan = "36";

bool shows_colour(int descriptor) {
  const char* refusal = std::getenv("NO_COLOR");
  const char* kind = std::getenv("TERM");
  return (refusal == nullptr || *refusal == '\0') && kind != nullptr &&
         std::string_view(kind) != "dumb" && ::isatty(descriptor) != 0;
}

std::string painted(std::string_view text, std::string_view colour) {
  return fmt::format("\x1b[{}m{}\x1b[0m", colour, text);
}

std::string painted_change(std::string_view line) {
  if (line.starts_with("+ ")) return painted(line, green);
  if (line.starts_with("- ")) return painted(line, red);
  return line.starts_with("~ ") ? painted(line, yellow) : std::string(line);
}

// The label starts the line, or follows a place such as "Door.bp.json:4:5: ".
std::string painted_message(std::string_view line) {
  for (std::size_t at = line.find_first_not_of(' '); at != std::string_view::npos;) {
    const std::size_t end = line.find(": ", at);
    if (end == std::string_view::npos) break;
    const std::string_view label = line.substr(at, end + 1 - at);
    const std::string_view colour = label == "error:"     ? bold_red
                                    : label == "warning:" ? bold_yellow
                                    : label == "hint:"    ? cyan
                                                          : "";
    if (!colour.empty())
      return fmt::format("{}{}{}", line.substr(0, at), painted(label, colour),
                         line.substr(end + 1));
    at = end + 2;
  }
  return std::string(line);
}

std::string painted_lines(std::string_view text, std::string (*paint)(std::string_view)) {
  std::string result;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    result += paint(text.substr(0, end)) + '\n';
    text.remove_prefix(end + 1);
  }
  return result + paint(text);
}

void write(std::FILE* stream, std::string_view text) {
  if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stream);
}

}  // namespace

void print(std::string_view text) { write(stdout, text); }

void print_line(std::string_view line) {
  print(line);
  std::fputc('\n', stdout);
}

void print_changes(std::string_view text) {
  shows_colour(STDOUT_FILENO) ? print(painted_lines(text, painted_change)) : print(text);
}

void log(std::string_view text) {
  static const bool has_colour = shows_colour(STDERR_FILENO);
  std::fflush(stdout);
  has_colour ? write(stderr, painted_lines(text, painted_message)) : write(stderr, text);
}

void log_line(std::string_view line) { log(std::string(line) + '\n'); }

}  // namespace magnetar::terminal
