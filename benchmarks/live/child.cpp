#include "child.hpp"

#include <unistd.h>

#include <csignal>
#include <fstream>
#include <stdexcept>
#include <utility>

namespace magnetar::measure {

Child::Child(const std::filesystem::path& project)
    : controller_(
          {.command = {MAGNETAR_COMMAND, "serve", project, "--headless", "--backend", "vm"}}) {
  await<live::Status>();
}

live::Report Child::await(const std::function<bool(const live::Report&)>& is_wanted) {
  while (true) {
    while (news_.empty()) {
      controller_.await(std::chrono::milliseconds(100));
      news_.append_range(controller_.poll());
    }
    const live::News next = std::move(news_.front());
    news_.pop_front();
    if (const auto* crash = std::get_if<live::Crash>(&next);
        crash != nullptr && !std::exchange(expects_crash_, false))
      throw std::runtime_error(live::to_text(*crash));
    const auto* report = std::get_if<live::Report>(&next);
    if (report == nullptr) continue;
    if (const auto* logged = std::get_if<live::Logged>(report))
      throw std::runtime_error(logged->text);
    if (const auto* edited = std::get_if<live::Edited>(report);
        edited != nullptr && !edited->is_taken)
      throw std::runtime_error(to_text(edited->diagnostics.at(0)));
    if (is_wanted(*report)) return *report;
  }
}

double Child::edit(std::string file, std::string text) {
  controller_.edit({{std::move(file), std::move(text)}});
  return await<live::Edited>().seconds;
}

void Child::step(std::int64_t ticks) {
  controller_.send(live::Step{ticks});
  await<live::Status>();
}

void Child::await_tier(live::Tier tier) {
  await([&](const live::Report& next) {
    const auto* tiers = std::get_if<live::Tiers>(&next);
    return tiers != nullptr && tiers->classes.at(0).tier == tier;
  });
}

void Child::crash() {
  expects_crash_ = true;
  kill(controller_.process_id(), SIGSEGV);
  await<live::Status>();
}

std::filesystem::path Child::process_folder() const {
  return "/proc/" + std::to_string(controller_.process_id());
}

double Child::resident_megabytes() const {
  double size = 0;
  double resident = 0;
  std::ifstream(process_folder() / "statm") >> size >> resident;
  return resident * getpagesize() / 1e6;
}

double Child::open_files() const {
  return static_cast<double>(
      std::ranges::distance(std::filesystem::directory_iterator(process_folder() / "fd")));
}

}  // namespace magnetar::measure
