#include "watch/console.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "core/one_line.hpp"

namespace magnetar::watch {
namespace {

constexpr std::size_t most_listed = 3;

void write_line(std::FILE* stream, std::string_view line) {
  std::fwrite(line.data(), 1, line.size(), stream);
  std::fputc('\n', stream);
}

}  // namespace

void print(std::string_view line) { write_line(stdout, line); }

void log(std::string_view line) {
  std::fflush(stdout);
  write_line(stderr, line);
}

std::string listed(const std::set<std::string>& names) {
  std::string text;
  for (std::size_t count = 0; const std::string& name : names) {
    if (++count == most_listed && names.size() > most_listed) {
      text += fmt::format(" and {} more", names.size() - count + 1);
      break;
    }
    text += (count == 1 ? "" : count == names.size() ? " and " : ", ") + name;
  }
  text = as_one_line(text);
  text.pop_back();
  return text;
}

}  // namespace magnetar::watch
