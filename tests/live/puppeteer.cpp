#include "live/puppeteer.hpp"

#include <fmt/format.h>

#include <fstream>
#include <stdexcept>
#include <thread>

namespace magnetar::live::testing {
namespace {

using namespace std::chrono_literals;

Controller::Options for_puppet(Controller::Options options) {
  if (options.command.empty()) options.command = {MAGNETAR_PUPPET};
  if (options.patience == Controller::Options().patience) options.patience = 0ms;
  return options;
}

}  // namespace

void wait_until(const std::function<bool()>& holds) {
  const auto deadline = Controller::Clock::now() + 1min;
  while (!holds()) {
    if (Controller::Clock::now() > deadline) throw std::runtime_error("it never happened");
    std::this_thread::sleep_for(200us);
  }
}

bool is_gone(int process) {
  std::string figures;
  std::getline(std::ifstream(fmt::format("/proc/{}/stat", process)), figures);
  return figures.empty() || figures.contains(") Z ");
}

Puppeteer::Puppeteer(std::vector<Document> documents, Options options)
    : Controller(for_puppet(std::move(options)), std::move(documents)) {}

News Puppeteer::next_news(bool may_be_crash) {
  wait_until([&] {
    if (unread_.empty()) {
      await(1s);
      for (News& news : poll()) unread_.push_back(std::move(news));
    }
    return !unread_.empty();
  });
  News news = std::move(unread_.front());
  unread_.pop_front();
  if (const auto* crash = std::get_if<Crash>(&news); crash != nullptr && !may_be_crash)
    throw std::runtime_error(to_text(*crash));
  if (const auto* printed = std::get_if<Printed>(std::get_if<Report>(&news)))
    lines.push_back(printed->line);
  return news;
}

std::string Puppeteer::line_starting(std::string_view start) {
  while (true) {
    if (std::string line = next<Printed>().line; line.starts_with(start)) return line;
  }
}

Crash Puppeteer::crash_by(std::string trick) {
  perform(std::move(trick));
  return next<Crash>();
}

}  // namespace magnetar::live::testing
