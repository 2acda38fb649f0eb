#include "player/desktop.hpp"

#include <bit>
#include <csignal>
#include <cstring>
#include <reproc++/drain.hpp>
#include <thread>

#include "core/files.hpp"

namespace magnetar::testing {
namespace {

using namespace std::chrono_literals;

constexpr const char* xvfb = "/usr/bin/Xvfb";
constexpr const char* xdotool_program = "/usr/bin/xdotool";
constexpr auto patience = 60s;

void check(std::error_code error, const std::string& doing) {
  if (error) throw std::system_error(error, doing);
}

}  // namespace

Running::Running(const std::filesystem::path& folder, const Words& command,
                 const Environment& variables) {
  reproc::options options;
  options.working_directory = folder.c_str();
  options.env = {reproc::env::empty, variables};
  options.redirect.in.type = reproc::redirect::discard;
  options.redirect.err.type = reproc::redirect::pipe;
  options.stop = {{reproc::stop::terminate, 5s}, {reproc::stop::kill, 5s}};
  options.deadline = 2 * patience;
  check(process_.start(command, options), command[0]);
}

std::string Running::next_line() {
  const Uninterrupted waiting;
  while (!unread_.contains('\n')) {
    const auto [events, error] = process_.poll(reproc::event::out, patience);
    check(error, "waiting for a line");
    if ((events & reproc::event::out) == 0) throw std::runtime_error("no line came");
    std::array<std::uint8_t, 256> bytes{};
    const auto [count, ended] = process_.read(reproc::stream::out, bytes.data(), bytes.size());
    if (ended) throw std::runtime_error("it has ended: " + finish().err);
    unread_.append(bytes.begin(), bytes.begin() + count);
  }
  std::string line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  return line;
}

void Running::interrupt() { ::kill(process_.pid().first, SIGINT); }

Finished Running::finish() {
  const Uninterrupted waiting;
  Finished finished{.out = std::move(unread_)};
  check(reproc::drain(process_, reproc::sink::string(finished.out),
                      reproc::sink::string(finished.err)),
        "reading to the end");
  finished.status = process_.wait(patience).first;
  return finished;
}

bool Desktop::is_installed() {
  return std::filesystem::exists(xvfb) && std::filesystem::exists(xdotool_program);
}

Desktop::Desktop(const std::string& size)
    : server_(folder_.path(),
              {xvfb, "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
               size + "x24", "-fbdir", "."},
              {}),
      display_(':' + server_.next_line()) {}

std::string Desktop::xdotool(Words arguments) const {
  arguments.insert(arguments.begin(), xdotool_program);
  const Finished finished = Running("/", arguments, variables()).finish();
  if (finished.status != 0) throw std::runtime_error("xdotool failed: " + finished.err);
  return finished.out.substr(0, finished.out.find('\n'));
}

// The screen is an XWD file: a header of big-endian words, a colour table, and rows of BGRX.
Rgb Desktop::pixel(int x, int y) const {
  const std::string file = read_bytes(folder_.path() / "Xvfb_screen0").value();
  const auto word = [&](std::size_t index) {
    std::uint32_t value = 0;
    std::memcpy(&value, &file.at(4 * index), sizeof value);
    return std::size_t{std::byteswap(value)};
  };
  const std::size_t at = word(0) + word(19) * 12 + word(12) * y + 4 * x;
  const auto channel = [&](std::size_t i) { return static_cast<std::uint8_t>(file.at(at + i)); };
  return {channel(2), channel(1), channel(0)};
}

Rgb Desktop::await_pixel(int x, int y, Rgb wanted) const {
  return await_pixel_like(x, y, [&](Rgb color) { return color == wanted; }) ? wanted : pixel(x, y);
}

bool Desktop::await_pixel_like(int x, int y, const std::function<bool(Rgb)>& fits) const {
  const auto end = std::chrono::steady_clock::now() + patience;
  while (!fits(pixel(x, y))) {
    if (std::chrono::steady_clock::now() >= end) return false;
    std::this_thread::sleep_for(20ms);
  }
  return true;
}

}  // namespace magnetar::testing
