#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "live/controller.hpp"

namespace magnetar::live::testing {

// Throws if that takes a minute.
void wait_until(const std::function<bool()>& holds);
// A zombie counts as gone.
bool is_gone(int process);

// A controller of puppet/puppet.cpp, whose news is read in order.
class Puppeteer : public Controller {
 public:
  // With no command it runs the puppet, and with the default patience it has no limit.
  explicit Puppeteer(std::vector<Document> documents = {}, Options options = {});

  // These skip other news. They throw at a crash that was not asked for.
  template <class T>
  T next() {
    while (true) {
      News news = next_news(std::is_same_v<T, Crash>);
      if constexpr (std::is_constructible_v<Report, T>) {
        if (auto* found = std::get_if<T>(std::get_if<Report>(&news))) return std::move(*found);
      } else {
        if (auto* found = std::get_if<T>(&news)) return std::move(*found);
      }
    }
  }
  std::string line_starting(std::string_view start);
  int next_process() { return std::stoi(line_starting("process ").substr(8)); }

  void perform(std::string trick) { send(SetProperty{.name = std::move(trick)}); }
  Crash crash_by(std::string trick);

  std::vector<std::string> lines;  // that have been read or skipped

 private:
  News next_news(bool may_be_crash);

  std::deque<News> unread_;
};

}  // namespace magnetar::live::testing
