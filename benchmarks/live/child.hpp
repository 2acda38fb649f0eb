#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <string>

#include "live/controller.hpp"

namespace magnetar::measure {

// `magnetar serve`, with calls that wait for their answers. They throw if anything goes wrong.
class Child {
 public:
  // Until it has loaded.
  explicit Child(const std::filesystem::path& project);

  // Gives the seconds that the game has taken.
  double edit(std::string file, std::string text);
  void step(std::int64_t ticks);
  void use_native(bool is_on) { controller_.send(live::UseNative{is_on}); }
  void await_tier(live::Tier tier);
  // Until a fresh one has loaded.
  void crash();

  [[nodiscard]] double resident_megabytes() const;
  [[nodiscard]] double open_files() const;

 private:
  live::Report await(const std::function<bool(const live::Report&)>& is_wanted);
  template <class Report>
  Report await() {
    return std::get<Report>(
        await([](const live::Report& next) { return std::holds_alternative<Report>(next); }));
  }
  [[nodiscard]] std::filesystem::path process_folder() const;

  live::Controller controller_;
  std::deque<live::News> news_;
  bool expects_crash_ = false;
};

}  // namespace magnetar::measure
